// Finds a table's delimiter, its header and its first row.
#include <algorithm>

#include "group/layout.hpp"
#include "group/names.hpp"
#include "system/text.hpp"

namespace nearhit::files {
namespace {

/// The row's value in the column where `data` has WKT.
std::optional<std::string_view> in_wkt_column(const Row& row, const Row& data) {
  const auto wkt = std::ranges::find_if(data, starts_wkt, &Field::text);
  if (row.size() != data.size() || wkt == data.end()) return std::nullopt;
  return row[wkt - data.begin()].text;
}

bool names_geometry(std::string_view name) {
  return std::ranges::count(std::array{"wkt", "wkt_geom", "geom", "the_geom", "geometry"},
                            lowered(name)) > 0;
}

/// Finds the table's top from its first row of data, if no line has named the coordinates.
void look_above(Attempt& a) {
  const Row& data = a.lines[a.first].row;
  a.top = a.first;
  // Under such a name, a damaged first geometry cannot pass for the header.
  for (std::size_t above = a.first; above-- > 0;) {
    if (!a.lines[above].comment &&
        names_geometry(in_wkt_column(a.lines[above].row, data).value_or(""))) {
      a.header = a.top = above;
      return;
    }
  }
  for (std::size_t above = a.first; above-- > 0;) {
    const Row& row = a.lines[above].row;
    if (a.lines[above].comment) continue;
    if (const auto cell = in_wkt_column(row, data); cell && is_missing(*cell)) {
      a.top = above;
      continue;
    }
    // With no numbers in it, the line above is a header in other words, or else a title.
    const bool full =
        2 * static_cast<std::size_t>(std::ranges::count(values_of(row), "")) < row.size() + 1;
    if (row.size() == data.size() && full && (count_numbers(row) == 0 || is_numbered_header(row)))
      a.header = a.top = above;
    return;
  }
}

/// Whether the line names a point or a box, and the next row bears that out. A title may well
/// speak of x and y.
bool heads_points(const Attempt& a, std::size_t i, const TableOptions& options) {
  const Line& line = a.lines[i];
  const Meaning meaning = meaning_of(values_of(line.row));
  if (meaning.holds == Holds::unknown || !options.columns.empty() || options.polyline_from > 0)
    return false;
  const auto next = std::find_if(a.lines.begin() + static_cast<std::ptrdiff_t>(i) + 1,
                                 a.lines.end(), [](const Line& l) { return !l.comment; });
  // Its label may have cut the names of two ends in half.
  if (line.comment && meaning.holds == Holds::extents) return false;
  const bool loose = line.comment || a.delimiter == ' ';
  if (loose && is_prose(first_line(line.from))) return false;
  if (next == a.lines.end()) return !loose;
  const Row& row = next->row;
  // R writes no name above its row numbers, and a row may end in a delimiter.
  if (has_wkt(row) ||
      (row.size() != line.row.size() && (line.comment || row.size() != line.row.size() + 1)))
    return false;
  return count_numbers(row) >= 2 || (!loose && meaning_of(values_of(row)).holds == Holds::unknown);
}

/// Fills in where the table starts. False if there is none under this delimiter.
bool locate(Attempt& a, const TableOptions& options) {
  for (std::size_t i = 0; i < a.lines.size(); ++i) {
    const Line& line = a.lines[i];
    const bool data =
        !line.comment &&
        (count_numbers(line.row) >= (options.columns.size() == 2 ? 2 : 4) || has_wkt(line.row)) &&
        !is_numbered_header(line.row);
    const bool fits = a.header && a.lines[*a.header].row.size() == line.row.size();
    // A comment is the header only if the rows fit it. Any other header is, whatever follows.
    if (data && a.named && !fits) a = {a.delimiter, std::move(a.lines)};
    if (!data && (names_coordinates(values_of(line.row), options) || heads_points(a, i, options))) {
      a.header = a.top = i;
      a.named = true;
      a.first = i + 1;
      if (!line.comment) return true;
    } else if (data || (a.named && fits && !line.comment && count_numbers(line.row) >= 2)) {
      a.first = i;
      if (!a.named) look_above(a);
      return true;
    }
  }
  return false;
}

}  // namespace

std::size_t count_numbers(const Row& row) {
  return std::ranges::count_if(row, [](const Field& field) { return looks_numeric(field.text); });
}
bool has_wkt(const Row& row) {
  return std::ranges::any_of(row, [](const Field& field) { return starts_wkt(field.text); });
}

std::vector<Line> top_lines(std::string_view text, char delimiter) {
  std::vector<Line> lines;
  for (std::size_t content = 0, size = text.size();
       !text.empty() && content < kMostTitles + kSampled &&
       (content < 2 || size - text.size() < (1U << 20U));) {
    Line line{text, {}, is_comment(text)};
    std::string_view rest = text;
    if (line.comment) rest = trimmed(first_line(text));
    if (line.comment) rest.remove_prefix(std::min(rest.find_first_not_of("#/"), rest.size()));
    try {
      take_row(rest, delimiter, line.row);
    } catch (const Fault&) {
      // Under the right delimiter, the reader will meet this again if it is in the table.
      line.row = {{first_line(text)}};
      rest = after_line(text);
    }
    text = line.comment ? after_line(text) : rest;
    if (is_empty(line.row)) continue;
    content += line.comment ? 0 : 1;
    lines.push_back(std::move(line));
  }
  return lines;
}

bool names_coordinates(const Names& names, const TableOptions& options) {
  const auto positional = [](const std::string& wanted) {
    return kit::parse_number(wanted).has_value();
  };
  if (has_columns(names, options.columns) && std::ranges::none_of(options.columns, positional))
    return true;
  try {
    return find_coordinates(names, nullptr).has_value();
  } catch (const Fault&) {
    return true;
  }
}

bool numbers_columns(const Row& row) {
  std::size_t next = 0;
  for (const Field& field : row) {
    if (looks_numeric(field.text) && field.text != std::to_string(next++)) return false;
  }
  return next >= 4;
}

bool is_numbered_header(const Row& row) {
  return row[0].text.empty() && count_numbers(row) + 1 == row.size() && numbers_columns(row);
}

std::optional<Attempt> best_attempt(std::string_view text, const TableOptions& options) {
  std::optional<Attempt> best;
  const auto rank = [](const Attempt& a) {
    const Line& top = a.lines[a.top];
    // WKT alone is one field under any delimiter, so the one that finds more beside it is right.
    return std::tuple(!a.named, top.from.data(), !has_wkt(top.row) || top.row.size() == 1,
                      a.delimiter == ' ', ~top.row.size());
  };
  for (const char delimiter :
       options.delimiter != 0 ? std::string_view(&options.delimiter, 1) : kDelimiters) {
    Attempt attempt{delimiter, top_lines(text, delimiter)};
    if (locate(attempt, options) && (!best || rank(attempt) < rank(*best)))
      best = std::move(attempt);
  }
  return best;
}

}  // namespace nearhit::files
