// The rows of a table whose layout is known.
#include <algorithm>

#include "group/foreign.hpp"
#include "group/layout.hpp"
#include "group/names.hpp"
#include "group/totals.hpp"
#include "system/text.hpp"

namespace nearhit::files {
namespace {

/// "#12" may be a row's id. With a blank after the mark, or a row that does not fit, it is a
/// comment.
bool is_row_after_all(std::string_view text, const Layout& layout) {
  std::string_view line = trimmed(first_line(text));
  const std::size_t after_mark = line.find_first_not_of("#/");
  if (after_mark == std::string_view::npos || is_blank(line[after_mark]) || layout.places.empty() ||
      std::ranges::count(layout.places, 0) > 0)
    return false;
  Row row;
  try {
    take_row(line, layout.delimiter, row);
  } catch (const Fault&) {
    return false;
  }
  return row.size() == layout.names.size() &&
         std::ranges::all_of(layout.places, [&](std::size_t place) {
           return looks_numeric(row[place].text) || starts_wkt(row[place].text) ||
                  (layout.places.size() == 1 && is_missing(row[place].text));
         });
}

bool repeats_header(const Row& row, const Layout& layout) {
  return !layout.places.empty() && std::ranges::all_of(layout.places, [&](std::size_t place) {
    return !layout.names[place].empty() && row[place].text == layout.names[place];
  });
}

void require_width(const Row& row, const Layout& layout, const char* place) {
  const std::size_t width = layout.names.size();
  if (row.size() == width ||
      (row.size() > width &&
       is_empty({row.begin() + static_cast<std::ptrdiff_t>(width), row.end()})))
    return;
  std::string cause =
      row.size() < width
          ? fmt::format("the row is short: it has {} of {} fields", row.size(), width)
          : fmt::format(
                "the row has {} fields, not {}. Put quotes around a value that holds the "
                "delimiter, or give --delimiter",
                row.size(), width);
  if (layout.delimiter == ' ' && row.size() > width)
    cause += fmt::format(". If this is a printed data frame, save it with {}", kSaveFrame);
  const auto is_number = [](const Field& field) {
    return field.text.empty() || looks_numeric(field.text);
  };
  if (std::ranges::count(layout.names, "") == std::ssize(layout.names) &&
      std::all_of(row.begin() + 1, row.end(), is_number))
    cause += ". " + polyline_advice(row);
  throw Fault(place, cause);
}

/// pandas and data.table print dots or dashes for the rows that they leave out.
void refuse_gap(const Row& row) {
  const auto dots = [](const Field& field) { return field.text == ".." || field.text == "..."; };
  if (std::ranges::all_of(row, dots) || (row.size() == 1 && row[0].text == "---")) {
    throw Fault(row[0].text.data(), "a printed table leaves out rows here. Save it with {}",
                kSaveFrame);
  }
}

void add_wkt(std::string_view cell, Reading& reading) {
  if (is_missing(cell)) {
    ++reading.skipped[kEmptyGeometries];
  } else if (const std::string_view rest = trimmed(read_wkt(cell, reading)); !rest.empty()) {
    throw Fault(rest.data(), "bad WKT: " + shown(rest) + " follows the geometry");
  }
}

/// Gathers the rows of each line, which need not be together or in order.
class LineGatherer {
 public:
  LineGatherer(const Layout& layout, const std::string& id_column, const char* place) {
    try {
      id_column_ = chosen_columns(layout.names, {id_column}, place).front();
    } catch (const Fault&) {
      throw Fault(place, "--line-id: {} is neither one column's name nor its position",
                  shown(id_column));
    }
    id_name_ = layout.names[id_column_].empty() ? "line" : layout.names[id_column_];
    order_column_ = order_column(layout.names);
  }

  void add(const Row& row, Point vertex) {
    const char* const place = row[0].text.data();
    const auto [number, fresh] = numbers_.try_emplace(value_of(row[id_column_]), lines_.size());
    if (fresh) lines_.emplace_back(number->first, std::vector<Vertex>());
    std::vector<Vertex>& line = lines_[number->second].second;
    const auto order = order_column_ ? kit::parse_number(row[*order_column_].text)
                                     : static_cast<double>(line.size());
    if (!order) throw Fault(place, "the vertex's place in its line is not a number");
    line.push_back({*order, vertex, place});
  }

  /// Adds the lines by their first rows, and carries their ids.
  void finish(Reading& reading) {
    reading.file.columns = {id_name_};
    for (auto& [id, line] : lines_) {
      std::ranges::stable_sort(line, {}, &Vertex::order);
      if (const auto twice = std::ranges::adjacent_find(line, {}, &Vertex::order);
          twice != line.end())
        throw Fault(twice[1].place, "the line {} has two vertices at the place {}", shown(id),
                    twice->order);
      std::vector<Point> points(line.size());
      std::ranges::transform(line, points.begin(), &Vertex::point);
      points.size() == 1 ? add_point(reading, points[0]) : add_path(reading, points);
      append_cell(reading.file.cells, id);
      end_record(reading);
    }
  }

 private:
  struct Vertex {
    double order;
    Point point;
    const char* place;
  };

  std::string id_name_;
  std::size_t id_column_;
  std::optional<std::size_t> order_column_;
  std::map<std::string, std::size_t> numbers_;
  std::vector<std::pair<std::string, std::vector<Vertex>>> lines_;
};

/// Reads x, y, x, y and so on from the field at `first`, up to the last that is not empty.
std::vector<Point> polyline_in(const Row& row, std::size_t first, NumberReader& numbers) {
  std::size_t end = row.size();
  // MATLAB pads the shorter rows with NaN.
  while (end > first && is_missing(row[end - 1].text)) --end;
  if (end < first + 4 || (end - first) % 2 != 0) {
    throw Fault(
        row[0].text.data(),
        "a polyline is two pairs of x and y or more, but from position {} on this row has {}",
        first + 1, kit::counted(std::max(end, first) - first, "value"));
  }
  std::vector<Point> points;
  for (std::size_t i = first; i < end; i += 2)
    points.push_back({numbers.read(row[i].text, "an x"), numbers.read(row[i + 1].text, "a y")});
  return points;
}

struct Table {
  const Layout& layout;
  const TableOptions& options;
  Reading& reading;
  NumberReader numbers;
  Totals totals{};
  std::vector<std::size_t> carried{};
  std::vector<std::string> labels{};  // of the columns, for messages
  std::optional<LineGatherer> lines{};
};

/// The output has no other place for the coordinates of a point or a box.
void choose_carried(Table& table) {
  const Layout& layout = table.layout;
  std::vector<std::string>& columns = table.reading.file.columns;
  const bool keeps_all = layout.holds == Holds::points || layout.holds == Holds::boxes;
  if (layout.holds == Holds::unknown && carries_number(table.reading))
    columns.emplace_back("feature");
  for (std::size_t column = 0; column < layout.names.size(); ++column) {
    const std::string& name = layout.names[column];
    table.labels.push_back(name.empty() ? fmt::format("column {}", column + 1)
                                        : "column " + shown(name));
    const std::size_t from = table.options.polyline_from;
    if (from > 0 ? column + 1 >= from : !keeps_all && std::ranges::count(layout.places, column) > 0)
      continue;
    table.carried.push_back(column);
    columns.push_back(name.empty() ? fmt::format("column{}", column + 1) : name);
  }
}

/// Adds the row's geometry. False if the row is no record.
bool add_geometry(Table& table, const Row& row) {
  const std::vector<std::size_t>& places = table.layout.places;
  const Holds holds = table.layout.holds;
  Reading& reading = table.reading;
  if (holds == Holds::unknown) {
    places.empty()
        ? add_path(reading, polyline_in(row, table.options.polyline_from - 1, table.numbers))
        : add_wkt(row[places[0]].text, reading);
    if (carries_number(reading))
      append_cell(reading.file.cells, std::to_string(reading.file.records.size()));
    return true;
  }
  const auto is_blank_at = [&](std::size_t place) { return is_missing(row[place].text); };
  if (holds != Holds::segments && !table.lines && std::ranges::all_of(places, is_blank_at))
    return true;
  const auto point = [&](std::size_t k) {
    return Point{table.numbers.read(row[places[k]].text, table.labels[places[k]]),
                 table.numbers.read(row[places[k + 1]].text, table.labels[places[k + 1]])};
  };
  const Point a = point(0);
  const Point b = holds == Holds::points ? a : point(2);
  if (is_total(table.totals, row, {a, b})) {
    ++reading.skipped["rows of totals"];
    return false;
  }
  if (table.lines) {
    table.lines->add(row, a);
  } else {
    add_corners(reading, holds, {a, b}, row[0].text.data());
  }
  return !table.lines;
}

}  // namespace

void read_table(std::string_view text, const TableOptions& options, Reading& reading) {
  const std::optional<Layout> found = find_layout(text, options, reading);
  if (!found) return;
  const Layout& layout = *found;
  SegmentFile& file = reading.file;
  Table table{layout, options, reading, NumberReader(options.decimal)};
  if (!options.line_id.empty()) table.lines.emplace(layout, options.line_id, text.data());
  if (layout.holds == Holds::points || layout.holds == Holds::boxes) {
    table.totals.noun = layout.holds == Holds::points ? "point" : "box";
    reading.has_no_ends = !table.lines;
    if (reading.has_no_ends && reading.unit == Unit::segment) return;
  }
  if (layout.holds == Holds::points && options.columns.empty()) {
    file.notes.push_back(fmt::format("took {} for x and {} for y",
                                     shown(layout.names[layout.places[0]]),
                                     shown(layout.names[layout.places[1]])));
  }
  choose_carried(table);

  std::vector<std::string_view> marked;  // rows that start as a comment does
  Row row, last;
  for (text = layout.body; !text.empty();) {
    if (is_comment(text)) {
      if (!is_row_after_all(text, layout)) {
        ++reading.skipped["comment lines"];
        text = after_line(text);
        continue;
      }
      marked.push_back(trimmed(first_line(text)));
    }
    const char* const start = text.data();
    take_row(text, layout.delimiter, row);
    // In a table of one column, "" is a missing value and no empty row.
    if (is_empty(row) && !(layout.names.size() == 1 && row[0].quoted)) continue;
    if (layout.delimiter == ' ') refuse_gap(row);
    if (options.polyline_from == 0) require_width(row, layout, start);
    if (repeats_header(row, layout)) {
      ++reading.skipped["repeats of the header"];
      continue;
    }
    if (!add_geometry(table, row)) continue;
    for (const std::size_t column : table.carried) {
      const Field& field = row[column];
      append_cell(file.cells, field.quoted ? value_of(field) : field.text);
    }
    if (!file.columns.empty() || reading.unit == Unit::feature) end_record(reading);
    row.swap(last);
  }
  if (table.lines) table.lines->finish(reading);
  table.numbers.finish(layout.delimiter, file.notes);
  finish_totals(table.totals, last, file);
  if (!marked.empty()) {
    file.notes.push_back(fmt::format(
        "took lines that start with # or // for rows, since they fit the table: {}, such as {}. To "
        "comment a row out, put a space after the mark",
        marked.size(), shown(marked[0])));
  }
}

}  // namespace nearhit::files
