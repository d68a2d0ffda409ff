// The rows of a table whose layout is known.
#include <algorithm>
#include <cmath>

#include "group/layout.hpp"

namespace nearhit::files {
namespace {

/// "#12" may be a row's id. With a blank after the mark, or a row that does not fit, it is a
/// comment.
bool is_row_after_all(std::string_view text, const Layout& layout) {
  std::string_view line = trimmed(text.substr(0, text.find('\n')));
  if (line.size() < 2 || is_blank(line[1]) || std::ranges::count(layout.places, 0) > 0)
    return false;
  Row row;
  try {
    take_row(line, layout.delimiter, row);
  } catch (const Fault&) {
    return false;
  }
  return row.size() == layout.names.size() &&
         std::ranges::all_of(layout.places, [&](std::size_t place) {
           return looks_numeric(row[place].text) || starts_wkt(row[place].text);
         });
}

bool repeats_header(const Row& row, const Layout& layout) {
  return std::ranges::all_of(layout.places, [&](std::size_t place) {
    return !layout.names[place].empty() && row[place].text == layout.names[place];
  });
}

void require_width(const Row& row, const Layout& layout, const char* place) {
  const std::size_t width = layout.names.size();
  if (row.size() < width)
    throw Fault{place, fmt::format("the row is short: it has {} of {} fields", row.size(), width)};
  if (row.size() == width ||
      is_empty({row.begin() + static_cast<std::ptrdiff_t>(width), row.end()}))
    return;
  throw Fault{place, fmt::format("the row has {} fields, not {}. Put quotes around a value that "
                                 "holds the delimiter, or give --delimiter",
                                 row.size(), width)};
}

/// A last row that is labelled as a total, and whose numbers are the sums of all the others.
bool is_total(const Row& row, std::span<const Segment> segments) {
  const auto labelled = [](const Field& field) {
    const std::string label = lowered(field.text);
    return label.find("total") != std::string::npos || label.starts_with("sum");
  };
  if (segments.size() < 3 || std::ranges::none_of(row, labelled)) return false;
  const Segment& last = segments.back();
  std::array rest{last.a.x, last.a.y, last.b.x, last.b.y};
  double size = 0;
  for (const auto& [a, b] : segments.first(segments.size() - 1)) {
    rest = {rest[0] - a.x, rest[1] - a.y, rest[2] - b.x, rest[3] - b.y};
    size += std::abs(a.x) + std::abs(a.y) + std::abs(b.x) + std::abs(b.y);
  }
  return std::ranges::all_of(rest, [&](double left) { return std::abs(left) < 1e-6 * size; });
}

void add_wkt(std::string_view cell, Reading& reading) {
  if (trimmed(cell).empty()) {
    ++reading.skipped["empty geometries"];
  } else if (const std::string_view rest = trimmed(read_wkt(cell, reading)); !rest.empty()) {
    throw Fault{rest.data(), "bad WKT: " + shown(rest) + " follows the geometry"};
  }
}

}  // namespace

void read_table(std::string_view text, const TableOptions& options, Reading& reading) {
  const std::optional<Layout> found = find_layout(text, options, reading);
  if (!found) return;
  const Layout& layout = *found;
  SegmentFile& file = reading.file;
  const bool wkt = layout.places.size() == 1;
  if (wkt) file.columns.emplace_back("feature");
  std::vector<std::size_t> carried;
  std::vector<std::string> labels;
  for (std::size_t column = 0; column < layout.names.size(); ++column) {
    const std::string& name = layout.names[column];
    labels.push_back(name.empty() ? fmt::format("column {}", column + 1) : "column " + shown(name));
    if (std::ranges::count(layout.places, column) > 0) continue;
    carried.push_back(column);
    file.columns.push_back(name.empty() ? fmt::format("column{}", column + 1) : name);
  }

  NumberReader numbers(options.decimal);
  Row row;
  for (text = layout.body; !text.empty();) {
    if (is_comment(text) && !is_row_after_all(text, layout)) {
      ++reading.skipped["comment lines"];
      text = after_line(text);
      continue;
    }
    const char* const start = text.data();
    take_row(text, layout.delimiter, row);
    if (is_empty(row)) continue;
    require_width(row, layout, start);
    if (repeats_header(row, layout)) {
      ++reading.skipped["repeats of the header"];
      continue;
    }
    if (wkt) {
      add_wkt(row[layout.places[0]].text, reading);
      append_cell(file.cells, std::to_string(file.records.size()));
    } else {
      const auto number = [&](std::size_t k) {
        return numbers.read(row[layout.places[k]].text, labels[layout.places[k]]);
      };
      file.segments.push_back({{number(0), number(1)}, {number(2), number(3)}});
    }
    for (const std::size_t column : carried) {
      const Field& field = row[column];
      append_cell(file.cells, field.quoted ? value_of(field) : field.text);
    }
    if (!file.columns.empty()) end_record(reading);
    if (!wkt && trimmed(text).empty() && is_total(row, file.segments)) {
      file.segments.pop_back();
      ++reading.skipped["rows of totals"];
    }
  }
  numbers.finish(layout.delimiter, file.notes);
}

}  // namespace nearhit::files
