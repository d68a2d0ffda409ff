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

}  // namespace nearhit::files
