#include "group/totals.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "group/names.hpp"

namespace nearhit::files {
namespace {

constexpr double kSame = 1e-6;     // of a column's size
constexpr double kRounded = 1e-2;  // a sheet adds up more digits than it saves

Label label_of(const Field& field) {
  static const std::set<std::string> totals{
      "total",   "totals", "subtotal",    "grandtotal", "sum",   "sums",   "totaal", "totale",
      "totales", "totali", "totalt",      "totaux",     "summe", "summen", "summa",  "suma",
      "summary", "gesamt", "gesamtsumme", "somme",      "somma", "soma"};
  static const std::set<std::string> fillers{"grand", "sub",      "overall", "of",
                                             "all",   "the",      "row",     "rows",
                                             "lines", "segments", "column",  "columns"};
  if (field.text.starts_with('=') || field.text.starts_with('@')) return Label::none;  // a formula
  std::string text(field.text.substr(0, field.text.find_first_of("([", 1)));
  std::ranges::replace(text, '_', ' ');
  Names words = words_of(text);
  if (words == Names{"all"}) return Label::doubtful;
  if (words == Names{"mean"} || words == Names{"average"} || words == Names{"avg"})
    return Label::mean;
  if (std::erase_if(words, [](const std::string& word) { return totals.contains(word); }) == 0)
    return Label::none;
  const auto filler = [](const std::string& word) {
    return fillers.contains(word) || looks_numeric(word);
  };
  return std::ranges::all_of(words, filler) ? Label::total : Label::doubtful;
}

Label label_of(const Row& row) {
  Label label = Label::none;
  for (const Field& field : row) label = std::max(label, label_of(field));
  return label;
}

std::array<double, 4> coordinates_of(const Segment& s) { return {s.a.x, s.a.y, s.b.x, s.b.y}; }

/// Whether `factor` times each of the segment's coordinates is its column's sum.
bool adds_up(const Totals& totals, const Segment& segment, double factor, double tolerance) {
  const std::array<double, 4> values = coordinates_of(segment);
  for (std::size_t k = 0; k < values.size(); ++k) {
    const double error = std::abs(factor * values[k] - totals.sums[k]);
    if (!std::isfinite(error) || error > tolerance * totals.sizes[k]) return false;
  }
  return totals.rows > 0;
}

Fault summary_or_data(const Totals& totals, const char* place) {
  return {place,
          "this row's label and numbers suggest that it sums up other rows. If so, delete it. If "
          "it is a {}, give it another label",
          totals.noun};
}

}  // namespace

bool is_total(Totals& totals, const Row& row, const Segment& segment) {
  const char* const place = row[0].text.data();
  // A second row that is merely near the first is common on a map.
  const bool near_sum = adds_up(totals, segment, 1, totals.rows > 1 ? kRounded : kSame);
  const bool sum = near_sum && adds_up(totals, segment, 1, kSame);
  const Label label = near_sum ? label_of(row) : Label::none;
  // One row's sum is its duplicate, so a doubtful label proves little there.
  const Label least = totals.rows > 1 ? Label::doubtful : Label::total;
  // Where the first row has such a label too, the word is data.
  if (label >= least && totals.first_label < label) {
    if (sum && label == Label::total) {
      totals.skipped = place;
      return true;
    }
    if (sum || label == Label::total) throw summary_or_data(totals, place);
  }
  if (totals.skipped != nullptr)
    throw Fault(totals.skipped, "a row of totals is not the last row. Delete it");
  totals.last_adds_up = sum && totals.rows > 1;
  totals.bottom = segment;
  if (totals.rows++ == 0) {
    totals.top = segment;
    totals.first = place;
    totals.first_label = label_of(row);
  }
  const std::array<double, 4> values = coordinates_of(segment);
  for (std::size_t k = 0; k < values.size(); ++k) {
    totals.sums[k] += values[k];
    totals.sizes[k] += std::abs(values[k]);
  }
  return false;
}

void finish_totals(const Totals& totals, const Row& last, SegmentFile& file) {
  if (totals.rows < 2 || totals.skipped != nullptr) return;
  const Label top = totals.first_label;
  const Label bottom = label_of(last);
  if (top == Label::total && bottom != top && totals.rows > 2 &&
      adds_up(totals, totals.top, 2, kRounded))
    throw summary_or_data(totals, totals.first);
  if (bottom == Label::mean && bottom != top &&
      adds_up(totals, totals.bottom, static_cast<double>(totals.rows), kSame))
    throw summary_or_data(totals, last[0].text.data());
  if (totals.last_adds_up) {
    file.notes.emplace_back(fmt::format(
        "took the last row for a {}, though its numbers are those of the others added up",
        totals.noun));
  } else if ((bottom == Label::total || bottom == Label::mean) && bottom != top) {
    file.notes.emplace_back(fmt::format(
        "took the last row for a {} despite its label, since its numbers do not follow from "
        "the others",
        totals.noun));
  }
}

}  // namespace nearhit::files
