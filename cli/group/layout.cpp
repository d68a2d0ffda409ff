#include "group/layout.hpp"

#include <algorithm>

#include "group/foreign.hpp"
#include "group/names.hpp"

namespace nearhit::files {
namespace {

std::vector<const Row*> sample_rows(const Attempt& a) {
  std::vector<const Row*> rows;
  for (std::size_t i = a.first; i < a.lines.size() && rows.size() < kSampled; ++i) {
    if (!a.lines[i].comment) rows.push_back(&a.lines[i].row);
  }
  return rows;
}

/// The columns in which at least half of the sampled rows that have a value pass the test.
std::vector<std::size_t> columns_of(const std::vector<const Row*>& rows, std::size_t width,
                                    bool (*test)(std::string_view)) {
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < width; ++column) {
    std::size_t filled = 0;
    std::size_t passed = 0;
    for (const Row* row : rows) {
      if (column >= row->size() || (*row)[column].text.empty()) continue;
      const bool passes = test((*row)[column].text);
      filled += passes || !is_missing((*row)[column].text) ? 1 : 0;
      passed += passes ? 1 : 0;
    }
    if (passed > 0 && 2 * passed >= filled) columns.push_back(column);
  }
  return columns;
}

/// Whether the column runs 0, 1, 2 or 1, 2, 3.
bool counts_rows(const std::vector<const Row*>& rows, std::size_t column) {
  const auto runs_from = [&](std::size_t next) {
    return std::ranges::all_of(rows, [&](const Row* row) {
      return column < row->size() && (*row)[column].text == std::to_string(next++);
    });
  };
  return rows.size() > 1 && (runs_from(0) || runs_from(1));
}

/// For a table of numbers with no plain header: the names that a line above it gives, which becomes
/// its header. Refuses names that would be lost by taking the columns in order.
std::optional<Names> names_above(Attempt& a, const TableOptions& options) {
  const std::vector<const Row*> rows = sample_rows(a);
  const auto ends_empty = [](const Row* row) { return row->back().text.empty(); };
  const std::size_t width = rows[0]->size() - (std::ranges::all_of(rows, ends_empty) ? 1 : 0);
  const bool indexed = counts_rows(rows, 0) && !counts_rows(rows, width - 1) &&
                       looks_numeric((*rows[0])[width - 1].text);
  for (std::size_t i = a.first; i-- > 0 && a.first - i <= kMostTitles;) {
    const std::string_view line = first_line(a.lines[i].from);
    for (Names& names : splittings(line)) {
      if (indexed && names.size() + 1 == width) names.insert(names.begin(), "");
      const bool fits = names.size() == width || names.size() == rows[0]->size();
      if (!fits || !names_coordinates(names, options)) continue;
      a.header = a.top = i;
      a.named = true;
      return names;
    }
    if (!options.columns.empty()) continue;
    // A title is free text, unless the table's own delimiter splits it.
    const bool listlike = a.lines[i].comment || a.lines[i].row.size() >= 4;
    refuse_other_order(line);
    if (i + 1 == a.first && listlike && could_be_header(line, width))
      throw not_two_ends(splittings(line).front(), line.data());
  }
  return std::nullopt;
}

/// Refuses a first row that would pass for a segment but may be none.
void check_first_row(const Line& line) {
  refuse_cut_list(line.row);
  if (!numbers_columns(line.row) || has_wkt(line.row)) return;
  throw Fault(line.from.data(),
              "{} may be a segment, or the header that pandas gives to columns with no "
              "names. If it is a header, delete it, or save with df.to_csv('lines.csv', "
              "header=False, index=False). If it is a segment, put a header such as "
              "x1,y1,x2,y2 above it",
              shown(trimmed(first_line(line.from))));
}

/// WKT holds nothing known.
Meaning inferred_columns(const Attempt& a, const Layout& layout, const TableOptions& options,
                         Reading& reading) {
  const std::vector<const Row*> rows = sample_rows(a);
  const char* const place = a.lines[a.top].from.data();
  std::vector<std::size_t> wkt = columns_of(rows, layout.names.size(), starts_wkt);
  const auto named = a.named ? find_coordinates(layout.names, place) : std::nullopt;
  if (wkt.size() + (named ? 1 : 0) > 1)
    throw Fault(place, "more than one set of columns holds geometry. Choose with --columns");
  if (!wkt.empty()) return {Holds::unknown, wkt};
  if (Meaning meaning = row_meaning(layout.names, options, place); meaning.holds != Holds::unknown)
    return meaning;
  if (a.header && !is_numbered_header(a.lines[*a.header].row))
    throw not_two_ends(layout.names, place);
  std::vector<std::size_t> places = columns_of(rows, layout.names.size(), looks_numeric);
  if (places.size() < 4) places = columns_of({rows[0]}, layout.names.size(), looks_numeric);
  if (a.header
          ? std::ranges::count(places, 0) > 0
          : places.size() == 5 && counts_rows(rows, places[0]) && !counts_rows(rows, places[4])) {
    reading.file.notes.push_back(fmt::format("took column {} for an index", places[0] + 1));
    places.erase(places.begin());
  }
  const auto is_like_first = [&](const Row* row) {
    return count_numbers(*row) == count_numbers(*rows[0]);
  };
  if (places.size() > 4 && !std::ranges::all_of(rows, is_like_first))
    throw Fault(place,
                "there is no header, and the rows differ in how many numbers they have. " +
                    polyline_advice(*rows[0]) +
                    ". If some are attributes, put a header such as x1,y1,x2,y2,score above them");
  if (places.size() != 4) {
    throw Fault(place,
                "there is no header, and {} columns hold numbers. Give the positions "
                "of x1, y1, x2 and y2 with --columns, such as 1,2,3,4; "
                "or, if the fields are split wrongly, use --delimiter. {}",
                places.size(), polyline_advice(*rows[0]));
  }
  reading.file.notes.push_back(fmt::format(
      "no names for the coordinates, so took columns {}, {}, {} and {} for x1, y1, x2 and y2",
      places[0] + 1, places[1] + 1, places[2] + 1, places[3] + 1));
  return {Holds::segments, places};
}

/// Counts the lines above the table as skipped, unless one of them is a damaged row of it.
std::string_view body_of(const Attempt& a, Reading& reading) {
  for (std::size_t i = 0; i < a.top; ++i) {
    const Line& line = a.lines[i];
    const std::size_t numbers = count_numbers(line.row);
    const bool row_like =
        numbers > 0 && 2 * numbers >= line.row.size() - std::ranges::count(values_of(line.row), "");
    if (!a.header && !line.comment && row_like) {
      check_first_row(line);
      return line.from;
    }
    ++reading.skipped[line.comment ? "comment lines" : "lines above the table"];
  }
  if (!a.header) return a.lines[a.top].from;
  std::string_view body = a.lines[*a.header].from;
  if (a.lines[*a.header].comment) return after_line(body);
  Row header;
  take_row(body, a.delimiter, header);
  return body;
}

}  // namespace

std::string polyline_advice(const Row& row) {
  const std::size_t first = std::ranges::find_if(row, looks_numeric, &Field::text) - row.begin();
  return fmt::format("If each row is a polyline, give --polyline-from {}",
                     first + 1 + count_numbers(row) % 2);
}

std::optional<Layout> find_layout(std::string_view text, const TableOptions& options,
                                  Reading& reading) {
  std::optional<Attempt> attempt = best_attempt(text, options);
  if (!attempt) {
    const char delimiter = options.delimiter != 0 ? options.delimiter : ',';
    const std::vector<Line> lines = top_lines(text, delimiter);
    const auto content = std::ranges::find(lines, false, &Line::comment);
    if (content == lines.end()) {
      if (!lines.empty()) reading.skipped["comment lines"] = lines.size();
      return std::nullopt;
    }
    refuse_printed_list(content->from);
    std::string_view first = content->from;
    Row row;
    take_row(first, delimiter, row);
    throw Fault(
        content->from.data(),
        "found no segments: {} is not WKT, a header such as x1,y1,x2,y2 or a "
        "row of four numbers, and no later line is. "
        "If it is a table, give its --delimiter or --columns, such as --columns 1,2 for points",
        shown(content->from));
  }
  Attempt& a = *attempt;
  const Row& top = a.lines[a.top].row;
  Layout layout{{}, a.delimiter, a.header ? values_of(top) : Names(top.size())};
  if (!a.header && !has_wkt(a.lines[a.first].row) && options.polyline_from == 0) {
    check_first_row(a.lines[a.first]);
    layout.names = names_above(a, options).value_or(layout.names);
  }
  // R writes no name above its row numbers.
  const std::vector<const Row*> rows = sample_rows(a);
  const auto one_more = [&](const Row* row) {
    return row->size() == layout.names.size() + 1 && !row->back().text.empty();
  };
  if (a.header && counts_rows(rows, 0) && std::ranges::all_of(rows, one_more))
    layout.names.insert(layout.names.begin(), "");
  // A delimiter at the end of each line makes no column.
  const auto unused = [&](const Row* row) {
    return row->size() < layout.names.size() || (*row)[layout.names.size() - 1].text.empty();
  };
  while (layout.names.size() > 1 && layout.names.back().empty() &&
         std::ranges::all_of(rows, unused))
    layout.names.pop_back();
  const char* const place = a.lines[a.top].from.data();
  Meaning& meaning = layout;
  if (options.columns.size() == 1) {
    meaning.places = chosen_columns(layout.names, options.columns, place);
  } else if (options.polyline_from == 0) {
    meaning = options.columns.empty() ? inferred_columns(a, layout, options, reading)
                                      : row_meaning(layout.names, options, place);
  }
  if (!options.line_id.empty() && layout.holds != Holds::points)
    throw Fault(place, "--line-id is for rows of one x and one y. Name those with --columns X,Y");
  layout.body = body_of(a, reading);
  return layout;
}

}  // namespace nearhit::files
