// The benchmark's queries and their inputs.
#pragma once

#include <array>
#include <cstdint>
#include <nearhit/shapes.hpp>
#include <string_view>
#include <vector>

namespace nearhit::bench {

enum class Query : std::uint8_t {
  segments_within,
  circle_segment,
  segments,
  circle_box,
  point_segment
};
inline constexpr std::array<std::string_view, 5> kQueries{
    "segment-segment-within", "circle-segment", "segment-segment", "circle-box", "point-segment"};

enum class Mix : std::uint8_t { uniform, far, pixels, ties, large_ties, near_ties, extreme };
inline constexpr std::array<std::string_view, 7> kMixes{"uniform",    "far",       "pixels", "ties",
                                                        "large-ties", "near-ties", "extreme"};

/// Every query's shapes. The point and the circle's centre are s.a, and the box has t's corners.
struct Input {
  Segment s, t;
  double r;
};

inline Circle circle_of(const Input& in) { return {in.s.a, in.r}; }
inline Box box_of(const Input& in) { return Box::from_corners(in.t.a, in.t.b); }

/// Too many for a branch predictor to learn.
inline constexpr std::size_t kInputs = 1U << 16U;

/// The same on every call.
const std::vector<Input>& inputs(Query query, Mix mix);

bool exact_answer(Query query, const Input& in);

}  // namespace nearhit::bench
