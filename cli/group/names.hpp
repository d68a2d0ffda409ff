// Which columns hold the coordinates, by their names or by --columns.
#pragma once

#include "group/reader.hpp"

namespace nearhit::files {

/// The positions of x1, y1, x2 and y2 among names in any usual spelling, or nothing.
/// Throws a Fault at `place` if there is more than one way.
std::optional<std::array<std::size_t, 4>> find_coordinates(const Names& names, const char* place);

/// Whether every column that --columns gives is among the names.
bool has_columns(const Names& names, const Names& wanted);

/// The positions of the columns that --columns gives, by name or by position from 1.
std::vector<std::size_t> chosen_columns(const Names& names, const Names& wanted, const char* place);

/// What the names, or else --columns, make of a row: a point, a segment, a box or nothing known.
/// Throws a Fault at `place` if they show that it is something else.
Meaning row_meaning(const Names& names, const TableOptions& options, const char* place);

/// The refusal of names that are not those of two ends.
Fault not_two_ends(const Names& names, const char* place);

// For names in a comment or a title, where the table has no plain header.

/// Each way to split a line into names, whatever the table's own delimiter is.
std::vector<Names> splittings(std::string_view line);

/// Whether the line reads as a remark, and not as a list of names.
bool is_prose(std::string_view line);

/// Whether the line is no sentence, and could name about `width` columns that are not two ends.
bool could_be_header(std::string_view line, std::size_t width);

/// Refuses a line that puts the coordinates in another order than x1, y1, x2, y2, or that lists
/// other quantities after a point, as "x y w h" does.
void refuse_other_order(std::string_view line);

/// The runs of letters and digits, in lower case.
Names words_of(std::string_view text);

}  // namespace nearhit::files
