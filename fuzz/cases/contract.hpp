// What a candidate promises, and so what it is judged against.
#pragma once

#include <limits>

#include "cases/preconditions.hpp"

namespace nearhit::kit {

enum class Touching : std::uint8_t { hit, miss, either };
inline constexpr std::array<std::string_view, 3> kTouchingNames{"hit", "miss", "either"};

using oracle::PolygonClass;
inline constexpr std::array<std::string_view, 5> kPolygonClassNames{"rectangle", "convex", "simple",
                                                                    "holes", "any"};

enum class Winding : std::uint8_t { any, ccw, cw };

/// How a mover travels.
enum class Travel : std::uint8_t { any, axes, straight };
inline constexpr Verbs kBothObstacles{(1UL << static_cast<int>(Verb::box)) |
                                      (1UL << static_cast<int>(Verb::segment))};

// Where no flag states a limit, most cases keep to the default one, and a few go to the wide one.
inline constexpr std::size_t kDefaultMaxVertices = 12;
inline constexpr std::size_t kWideMaxVertices = 300;

inline constexpr double kIntegerRange = 10'000;
inline constexpr double kDefaultRange = 0x1p20;
inline constexpr double kWideRange = 4e9;  // of doubles only
inline constexpr double kFullRange = std::numeric_limits<double>::infinity();

struct Contract {
  Touching touching = Touching::hit;
  std::optional<double> tolerance{};
  double range = kDefaultRange;
  std::optional<double> relative_tolerance{}, skin{};
  double min_size = 0;
  Breaches skipped{};
  bool strict = false;
  PolygonClass polygons = PolygonClass::simple;  // a rectangle has exactly four vertices
  Winding winding = Winding::any;
  std::size_t max_vertices = kDefaultMaxVertices;  // of one polygon or polyline
  bool start_inside_misses = false;
  bool unit_directions = false;
  bool states_range = false, states_max_vertices = false, states_polygons = false;
  // Of an index
  Verbs ops = only(Verb::query);  // besides insert
  bool is_static = false, superset = false, repeats = false, world_at_origin = false;

  // Of a mover
  Travel path = Travel::any;
  bool slides = false;
  Verbs obstacles = kBothObstacles;
  double max_move = 50;  // in its least widths

  bool operator==(const Contract&) const = default;
};

inline bool skips(const Contract& contract, Breach breach) {
  return (contract.skipped & only(breach)).any();
}

/// With no case beyond the default limits.
inline Contract without_wide_cases(Contract contract) {
  contract.states_range = contract.states_max_vertices = true;
  return contract;
}

inline std::size_t most_vertices(const Contract& contract) {
  const bool wide = !contract.states_max_vertices && contract.max_vertices == kDefaultMaxVertices;
  return wide ? kWideMaxVertices : contract.max_vertices;
}

/// The error that both tolerances allow on the case. Nothing if the contract has neither.
std::optional<double> tolerance_on(const Contract& contract, const Case& c);
/// The gap across which a hit may be said: that, or the skin.
std::optional<double> gap_allowed(const Contract& contract, const Case& c);

/// The contract, with no more of a polygon than the query takes.
Contract contract_for(const Query& query, Contract contract);

/// The magnitudes that a nonzero number may have.
struct Range {
  double least, most;
};
Range range_of(const Contract& contract, Precision precision);

/// Whether the contract's rules on polygons admit the shape, which must be valid. Each ring has
/// three vertices or more.
bool admits(const Contract& contract, const Shape& shape);

/// The same sets of points, with the winding and the length of direction that the contract wants.
Case conformed(const Contract& contract, Case c);

/// Whether the numbers and the sizes keep to the contract, and nothing is there that it skips.
bool covers_sizes(const Contract& contract, const Case& c);

/// Whether the case is valid and the candidate has promised to handle it. The kit's searches never
/// show a candidate any other.
bool covers(const Contract& contract, const Case& c);

}  // namespace nearhit::kit
