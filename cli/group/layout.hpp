// Works out a table's delimiter, header and coordinate columns, or says what would settle them.
#pragma once

#include "group/rows.hpp"

namespace nearhit::files {

/// For WKT and for polylines it holds nothing known, and its one place is that of any WKT.
struct Layout : Meaning {
  char delimiter;
  Names names;              // one for each field of a row
  std::string_view body{};  // from the first row of data
};

/// What to give if rows of numbers like this one are polylines.
std::string polyline_advice(const Row& row);

/// Nothing if the text has only blanks and comments.
std::optional<Layout> find_layout(std::string_view text, const TableOptions& options,
                                  Reading& reading);

// The first stage: the delimiter, the header and the first row, below any titles and comments.

inline constexpr std::size_t kMostTitles = 200;  // lines above the table
inline constexpr std::size_t kSampled = 50;      // rows that show what each column holds

struct Line {
  std::string_view from;  // the text from its start on
  Row row;
  bool comment;
};

/// One reading of the top of the file.
struct Attempt {
  char delimiter;
  std::vector<Line> lines;
  std::optional<std::size_t> header{};
  std::size_t first = 0;  // row of data
  std::size_t top = 0;    // the table's first line, which may be the header
  bool named = false;     // whether the header names the coordinates
};

std::size_t count_numbers(const Row& row);
bool has_wkt(const Row& row);

/// Whether the names are those of two ends, or those that --columns gives.
bool names_coordinates(const Names& names, const TableOptions& options);

/// Whether the row's numbers are 0, 1, 2, 3 and so on, as pandas calls columns that have no names.
bool numbers_columns(const Row& row);

/// The empty name above the index shows that ",0,1,2,3" is no segment.
bool is_numbered_header(const Row& row);

/// The top of the file under one delimiter. A comment is split without its mark, since NumPy writes
/// its header as one.
std::vector<Line> top_lines(std::string_view text, char delimiter);

/// Nothing if no delimiter shows a table.
std::optional<Attempt> best_attempt(std::string_view text, const TableOptions& options);

}  // namespace nearhit::files
