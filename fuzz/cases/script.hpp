// The operations of a scene. They are called actions here, since an Operation is a row of the
// table.
#pragma once

#include <bitset>

#include "cases/shape.hpp"

namespace nearhit::kit {

/// In the order of the C interface.
enum class Verb : std::uint8_t {
  // To an index
  insert,
  move,
  remove,
  clear,
  query,
  within,
  nearest,
  ray,
  pairs,
  // An obstacle, or a segment to be grouped
  box,
  segment,
  walk,  // a mover's move
};
inline constexpr std::array<std::string_view, 12> kVerbNames{"insert", "move",   "remove",  "clear",
                                                             "query",  "within", "nearest", "ray",
                                                             "pairs",  "box",    "segment", "walk"};

inline std::string_view name(Verb verb) { return kVerbNames[static_cast<int>(verb)]; }
inline bool is_question(Verb verb) { return Verb::query <= verb && verb <= Verb::pairs; }
inline bool has_id(Verb verb) { return verb <= Verb::remove; }
inline bool places_item(Verb verb) { return verb <= Verb::move; }
inline bool adds_shape(Verb verb) {
  return verb == Verb::insert || verb == Verb::box || verb == Verb::segment;
}
inline bool takes_shape(Verb verb) {
  return verb != Verb::remove && verb != Verb::clear && verb != Verb::pairs;
}

using Verbs = std::bitset<kVerbNames.size()>;
constexpr Verbs only(Verb verb) { return 1UL << static_cast<unsigned>(verb); }
inline bool has(Verbs verbs, Verb verb) { return verbs[static_cast<std::size_t>(verb)]; }

struct Action {
  Verb verb;
  Shape shape{};         // `within` has a circle, and `walk` its vector as a point
  std::uint32_t id = 0;  // or the K of `nearest`
};
using Script = std::vector<Action>;

/// A scene with more is refused.
inline constexpr std::size_t kMostActions = 1000;

}  // namespace nearhit::kit
