#include "group/layout.hpp"

#include <algorithm>

#include "group/foreign.hpp"
#include "group/heading.hpp"
#include "system/text.hpp"

namespace nearhit::files {
namespace {

constexpr std::size_t kMostTitles = 200;  // lines above the table
constexpr std::size_t kSampled = 50;      // rows that show what each column holds

struct Line {
  std::string_view from;  // the text from its start on
  Row row;
  bool comment;
};

std::size_t count_numbers(const Row& row) {
  return std::ranges::count_if(row, [](const Field& field) { return looks_numeric(field.text); });
}
bool has_wkt(const Row& row) {
  return std::ranges::any_of(row, [](const Field& field) { return starts_wkt(field.text); });
}

/// The top of the file under one delimiter. A comment is split without its mark, since NumPy writes
/// its header as one.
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

/// Whether the row's numbers are 0, 1, 2, 3 and so on, as pandas calls columns that have no names.
bool numbers_columns(const Row& row) {
  std::size_t next = 0;
  for (const Field& field : row) {
    if (looks_numeric(field.text) && field.text != std::to_string(next++)) return false;
  }
  return next >= 4;
}

/// The empty name above the index shows that ",0,1,2,3" is no segment.
bool is_numbered_header(const Row& row) {
  return row[0].text.empty() && count_numbers(row) + 1 == row.size() && numbers_columns(row);
}

/// One reading of the top of the file.
struct Attempt {
  char delimiter;
  std::vector<Line> lines;
  std::optional<std::size_t> header{};
  std::size_t first = 0;  // row of data
  std::size_t top = 0;    // the table's first line, which may be the header
  bool named = false;     // whether the header names the coordinates
};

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
  throw Fault{
      line.from.data(),
      fmt::format("{} may be a segment, or the header that pandas gives to columns with no "
                  "names. If it is a header, delete it, or save with df.to_csv('lines.csv', "
                  "header=False, index=False). If it is a segment, put a header such as "
                  "x1,y1,x2,y2 above it",
                  shown(trimmed(first_line(line.from))))};
}

/// WKT holds nothing known.
Meaning inferred_columns(const Attempt& a, const Layout& layout, const TableOptions& options,
                         Reading& reading) {
  const std::vector<const Row*> rows = sample_rows(a);
  const char* const place = a.lines[a.top].from.data();
  std::vector<std::size_t> wkt = columns_of(rows, layout.names.size(), starts_wkt);
  const auto named = a.named ? find_coordinates(layout.names, place) : std::nullopt;
  if (wkt.size() + (named ? 1 : 0) > 1)
    throw Fault{place, "more than one set of columns holds geometry. Choose with --columns"};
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
    throw Fault{place,
                "there is no header, and the rows differ in how many numbers they have. " +
                    polyline_advice(*rows[0]) +
                    ". If some are attributes, put a header such as x1,y1,x2,y2,score above them"};
  if (places.size() != 4) {
    throw Fault{place,
                fmt::format("there is no header, and {} columns hold numbers. Give the positions "
                            "of x1, y1, x2 and y2 with --columns, such as 1,2,3,4; "
                            "or, if the fields are split wrongly, use --delimiter. {}",
                            places.size(), polyline_advice(*rows[0]))};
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
    const std::vector<Line> lines =
        top_lines(text, options.delimiter != 0 ? options.delimiter : ',');
    const auto content = std::ranges::find(lines, false, &Line::comment);
    if (content == lines.end()) {
      if (!lines.empty()) reading.skipped["comment lines"] = lines.size();
      return std::nullopt;
    }
    refuse_printed_list(content->from);
    std::string_view first = content->from;
    Row row;
    take_row(first, options.delimiter != 0 ? options.delimiter : ',', row);
    throw Fault{
        content->from.data(),
        fmt::format(
            "found no segments: {} is not WKT, a header such as x1,y1,x2,y2 or a "
            "row of four numbers, and no later line is. "
            "If it is a table, give its --delimiter or --columns, such as --columns 1,2 for points",
            shown(content->from))};
  }
  Attempt& a = *attempt;
  Layout layout{a.delimiter,
                a.header ? values_of(a.lines[a.top].row) : Names(a.lines[a.top].row.size()),
                {},
                {}};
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
  Meaning meaning;
  if (options.columns.size() == 1) {
    meaning.places = chosen_columns(layout.names, options.columns, place);
  } else if (options.polyline_from == 0) {
    meaning = options.columns.empty() ? inferred_columns(a, layout, options, reading)
                                      : row_meaning(layout.names, options, place);
  }
  layout.places = meaning.places;
  layout.holds = meaning.holds;
  if (!options.line_id.empty() && layout.holds != Holds::points)
    throw Fault{place, "--line-id is for rows of one x and one y. Name those with --columns X,Y"};
  layout.body = body_of(a, reading);
  return layout;
}

}  // namespace nearhit::files
