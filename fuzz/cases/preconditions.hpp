// The one table of preconditions: the kinds of input that a flag leaves out. The flag --skip, the
// hints, the traits and the summary all read it.
#pragma once

#include <bitset>

#include "cases/case.hpp"
#include "oracle/rings.hpp"

namespace nearhit::kit {

/// How a case breaks a precondition. Each is a row of the table, in this order.
enum class Breach : std::uint8_t {
  zero_length,
  flat_box,
  zero_area,
  repeated_vertex,
  collinear_vertex,
  zero_radius,
  sliver,
  start_inside,
  parallel,
  self_crossing,
  not_simple,
  concave,
  clockwise,
  counterclockwise,
  long_direction,
  coincident,
  border,
  start_touching,
  exact_fit,
  not_rectangle,
};
inline constexpr std::size_t kBreachCount = static_cast<std::size_t>(Breach::not_rectangle) + 1;
using Breaches = std::bitset<kBreachCount>;
constexpr Breaches only(Breach breach) { return 1UL << static_cast<unsigned>(breach); }

struct Precondition {
  std::string_view flag, value;  // that state it
  std::string_view phrase;       // what a case has that breaks it
  /// How much it leaves unchecked. One of cost 1 or 2 concerns only what few cases have.
  int cost;
  /// The second test is asked of each triangle, polyline and polygon. Scenes have their own.
  bool (*case_breaks)(const Case&) = nullptr;
  bool (*shape_breaks)(const Shape&, const oracle::RingFacts&) = nullptr;
};
inline constexpr std::string_view kSkipFlag = "--skip";

std::span<const Precondition, kBreachCount> preconditions();
inline const Precondition& precondition(Breach breach) {
  return preconditions()[static_cast<std::size_t>(breach)];
}

/// Those among `wanted` that the case has.
Breaches breaches(const Case& c, Breaches wanted = ~Breaches());
inline bool has(const Case& c, Breach breach) { return breaches(c, only(breach)).any(); }

/// The least edge, side, radius, move or width. A polygon is as narrow as a vertex comes to an edge
/// that is not its own. A ray's direction counts as a move, unless it has length 1.
double least_size(const Case& c);

/// A ray or a sweep that starts in contact, or within that distance of it.
bool starts_within(const Case& c, double distance);

}  // namespace nearhit::kit
