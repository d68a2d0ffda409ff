// What a table's names say that its rows are. Files and Python's data frames share these rules, so
// they use only the standard library.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nearhit::files {

using Names = std::vector<std::string>;

/// With the columns that `places` then has.
enum class Holds : std::uint8_t {
  unknown,     // none
  points,      // x and y
  segments,    // x1, y1, x2 and y2
  rival_ends,  // all that might be those four
  boxes,       // the least x and y, and the greatest
  extents,     // x and y, and then those that give each row a size or a second point
  vertices,    // x and y, and the one that orders them along a line
};

struct Meaning {
  Holds holds = Holds::unknown;
  std::vector<std::size_t> places{};
};

/// Names such as x1, X_start, "End Y (px)", p0x, from_lon and stop_lat may come in any order.
Meaning meaning_of(const Names& names);

/// The column that gives each vertex its place in a line, such as shape_pt_sequence.
std::optional<std::size_t> order_column(const Names& names);

/// Whether the names are the x and y of one point, in either order.
bool names_a_point(std::string_view first, std::string_view second);

/// Names such as 0, 1, 2, 3 or V1, V2, V3, V4, which tools give to columns that have none.
bool are_placeholders(const Names& names);

}  // namespace nearhit::files
