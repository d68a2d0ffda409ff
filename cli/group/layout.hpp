// Works out a table's delimiter, header and coordinate columns, or says what would settle them.
#pragma once

#include "group/meaning.hpp"
#include "group/rows.hpp"

namespace nearhit::files {

struct Layout {
  char delimiter = ',';
  std::vector<std::string> names;   // one for each field of a row
  std::vector<std::size_t> places;  // of the coordinates, or of the WKT
  std::string_view body;            // from the first row of data
  Holds holds = Holds::unknown;     // for WKT and for polylines
};

/// What to give if rows of numbers like this one are polylines.
std::string polyline_advice(const Row& row);

/// Nothing if the text has only blanks and comments.
std::optional<Layout> find_layout(std::string_view text, const TableOptions& options,
                                  Reading& reading);

}  // namespace nearhit::files
