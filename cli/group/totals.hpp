// Tells a spreadsheet's row of totals from a segment, by its label and its numbers together.
#pragma once

#include "group/rows.hpp"

namespace nearhit::files {

/// "Grand total:" is `total`, "Total Eclipse Rd" `doubtful`, and "Summit Rd" `none`.
enum class Label : std::uint8_t { none, mean, doubtful, total };

/// The rows of a table so far.
struct Totals {
  std::array<double, 4> sums{}, sizes{};  // of each coordinate, and of its magnitude
  std::size_t rows = 0;
  const char* first = nullptr;  // the place of the first row, which is judged against all others
  Label first_label = Label::none;
  const char* skipped = nullptr;  // the place of the row of totals
  bool last_adds_up = false;
  Segment top{}, bottom{};  // the numbers of the first row and the last. A point's are there twice.
  const char* noun = "segment";  // for a row
};

/// Whether the next row is one of totals. Refuses a row that could be either, and a row that comes
/// after the totals.
bool is_total(Totals& totals, const Row& row, const Segment& segment);

/// Refuses totals above the rows, and notes a last row that is half like a total.
void finish_totals(const Totals& totals, const Row& last, SegmentFile& file);

}  // namespace nearhit::files
