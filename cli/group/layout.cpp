#include "group/layout.hpp"

#include <algorithm>
#include <cmath>

#include "cases/text.hpp"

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

std::vector<std::string> values_of(const Row& row) {
  std::vector<std::string> values(row.size());
  std::ranges::transform(row, values.begin(),
                         [](const Field& field) { return std::string(trimmed(value_of(field))); });
  return values;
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
    if (line.comment) rest = trimmed(text.substr(0, text.find('\n')));
    if (line.comment) rest.remove_prefix(std::min(rest.find_first_not_of("#/"), rest.size()));
    try {
      take_row(rest, delimiter, line.row);
    } catch (const Fault&) {
      // Under the right delimiter, the reader will meet this again if it is in the table.
      line.row = {{text.substr(0, text.find('\n'))}};
      rest = after_line(text);
    }
    text = line.comment ? after_line(text) : rest;
    if (is_empty(line.row)) continue;
    content += line.comment ? 0 : 1;
    lines.push_back(std::move(line));
  }
  return lines;
}

bool names_coordinates(const Line& line, const TableOptions& options) {
  const std::vector<std::string> names = values_of(line.row);
  const auto is_there = [&](const std::string& wanted) {
    return !kit::parse_number(wanted) && std::ranges::count(names, lowered(wanted), lowered) > 0;
  };
  if (!options.columns.empty() && std::ranges::all_of(options.columns, is_there)) return true;
  try {
    return find_coordinates(names, nullptr).has_value();
  } catch (const Fault&) {
    return true;
  }
}

/// pandas writes ",0,1,2,3" above a frame that has no names.
bool is_numbered_header(const Row& row) {
  return values_of(row) == std::vector<std::string>{"", "0", "1", "2", "3"};
}

/// One reading of the top of the file.
struct Attempt {
  char delimiter;
  std::vector<Line> lines;
  std::optional<std::size_t> header{};
  std::size_t first = 0;  // row of data
  bool named = false;     // whether the header names the coordinates
};

/// Fills in where the table starts. False if there is none under this delimiter.
bool locate(Attempt& a, const TableOptions& options) {
  for (std::size_t i = 0; i < a.lines.size(); ++i) {
    const Line& line = a.lines[i];
    const bool data = !line.comment && (count_numbers(line.row) >= 4 || has_wkt(line.row)) &&
                      !is_numbered_header(line.row);
    const bool fits = a.header && a.lines[*a.header].row.size() == line.row.size();
    // A comment is the header only if the rows fit it. Any other header is, whatever follows.
    if (data && a.named && !fits) a = {a.delimiter, std::move(a.lines)};
    if (!data && names_coordinates(line, options)) {
      a.header = i;
      a.named = true;
      a.first = i + 1;
      if (!line.comment) return true;
    } else if (data) {
      a.first = i;
      if (a.named) return true;
      // With no numbers in it, the line above is a header in other words, or else a title.
      for (std::size_t above = i; above-- > 0 && !a.header;) {
        const Row& row = a.lines[above].row;
        if (a.lines[above].comment) continue;
        const bool full =
            2 * static_cast<std::size_t>(std::ranges::count(values_of(row), "")) < row.size() + 1;
        if (row.size() == line.row.size() && full &&
            (count_numbers(row) == 0 || is_numbered_header(row)))
          a.header = above;
        break;
      }
      return true;
    }
  }
  return false;
}

std::optional<Attempt> best_attempt(std::string_view text, const TableOptions& options) {
  std::optional<Attempt> best;
  const auto rank = [](const Attempt& a) {
    const Line& top = a.lines[a.header.value_or(a.first)];
    // WKT alone is one field under any delimiter, so the one that finds more beside it is right.
    return std::tuple(!a.named, top.from.data(), !has_wkt(top.row) || top.row.size() == 1,
                      a.delimiter == ' ', ~top.row.size());
  };
  for (const char delimiter :
       options.delimiter != 0 ? std::string(1, options.delimiter) : ",;\t| ") {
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
      ++filled;
      passed += test((*row)[column].text) ? 1 : 0;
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

std::vector<std::size_t> chosen_columns(const Layout& layout, const TableOptions& options,
                                        const char* place) {
  std::vector<std::size_t> places;
  for (const std::string& wanted : options.columns) {
    const double position = kit::parse_number(wanted).value_or(0);
    const bool positional = position >= 1 && position <= static_cast<double>(layout.names.size()) &&
                            position == std::floor(position);
    const auto matches = std::ranges::count(layout.names, lowered(wanted), lowered);
    if (!positional && matches != 1) {
      throw Fault{
          place,
          fmt::format("--columns: {} column is called {}. Give names, or positions from 1 to {}",
                      matches == 0 ? "no" : "more than one", shown(wanted), layout.names.size())};
    }
    places.push_back(positional ? static_cast<std::size_t>(position) - 1
                                : std::ranges::find(layout.names, lowered(wanted), lowered) -
                                      layout.names.begin());
    if (std::ranges::count(places, places.back()) > 1)
      throw Fault{place, "--columns names one column twice"};
  }
  return places;
}

std::vector<std::size_t> inferred_columns(const Attempt& a, const Layout& layout,
                                          Reading& reading) {
  const std::vector<const Row*> rows = sample_rows(a);
  const char* const place = a.lines[a.header.value_or(a.first)].from.data();
  std::vector<std::size_t> wkt = columns_of(rows, layout.names.size(), starts_wkt);
  const auto named = a.named ? find_coordinates(layout.names, place) : std::nullopt;
  if (wkt.size() + (named ? 1 : 0) > 1)
    throw Fault{place, "more than one set of columns holds geometry. Choose with --columns"};
  if (named) return {named->begin(), named->end()};
  if (!wkt.empty()) return wkt;
  if (a.header && !is_numbered_header(a.lines[*a.header].row)) {
    throw Fault{place,
                "the header does not say which columns are x1, y1, x2 and y2. Name them, or give "
                "their positions, with --columns X1,Y1,X2,Y2"};
  }
  std::vector<std::size_t> places = columns_of(rows, layout.names.size(), looks_numeric);
  if (places.size() < 4) places = columns_of({rows[0]}, layout.names.size(), looks_numeric);
  if (places.size() == 5 &&
      (a.header || (counts_rows(rows, places[0]) && !counts_rows(rows, places[4])))) {
    reading.file.notes.push_back(fmt::format("took column {} for an index", places[0] + 1));
    places.erase(places.begin());
  }
  if (places.size() != 4) {
    throw Fault{place,
                fmt::format("there is no header, and {} columns hold numbers. Give the positions "
                            "of x1, y1, x2 and y2 with --columns, such as 1,2,3,4; "
                            "or, if the fields are split wrongly, use --delimiter",
                            places.size())};
  }
  reading.file.notes.push_back(fmt::format(
      "no names for the coordinates, so took columns {}, {}, {} and {} for x1, y1, x2 and y2",
      places[0] + 1, places[1] + 1, places[2] + 1, places[3] + 1));
  return places;
}

/// Counts the lines above the table as skipped, unless one of them is a damaged row of it.
std::string_view body_of(const Attempt& a, Reading& reading) {
  for (std::size_t i = 0; i < a.header.value_or(a.first); ++i) {
    const Line& line = a.lines[i];
    const std::size_t numbers = count_numbers(line.row);
    const bool row_like =
        numbers > 0 && 2 * numbers >= line.row.size() - std::ranges::count(values_of(line.row), "");
    if (!a.header && !line.comment && row_like) return line.from;
    ++reading.skipped[line.comment ? "comment lines" : "lines above the table"];
  }
  if (!a.header &&
      values_of(a.lines[a.first].row) == std::vector<std::string>{"0", "1", "2", "3"}) {
    reading.file.notes.emplace_back(
        "took the first row, 0 1 2 3, for a segment. If it is a header, remove it");
  }
  if (!a.header) return a.lines[a.first].from;
  std::string_view body = a.lines[*a.header].from;
  if (a.lines[*a.header].comment) return after_line(body);
  Row header;
  take_row(body, a.delimiter, header);
  return body;
}

}  // namespace

std::optional<Layout> find_layout(std::string_view text, const TableOptions& options,
                                  Reading& reading) {
  const std::optional<Attempt> attempt = best_attempt(text, options);
  if (!attempt) {
    const std::vector<Line> lines =
        top_lines(text, options.delimiter != 0 ? options.delimiter : ',');
    const auto content = std::ranges::find(lines, false, &Line::comment);
    if (content == lines.end()) return std::nullopt;
    std::string_view first = content->from;
    Row row;
    take_row(first, options.delimiter != 0 ? options.delimiter : ',', row);
    throw Fault{content->from.data(),
                fmt::format("found no segments: {} is not WKT, a header such as x1,y1,x2,y2 or a "
                            "row of four numbers, and no later line is. "
                            "If it is a table, give its --delimiter or --columns",
                            shown(content->from))};
  }
  const Attempt& a = *attempt;
  const Line& top = a.lines[a.header.value_or(a.first)];
  Layout layout{a.delimiter,
                a.header ? values_of(top.row) : std::vector<std::string>(top.row.size()),
                {},
                {}};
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
  layout.places = options.columns.empty() ? inferred_columns(a, layout, reading)
                                          : chosen_columns(layout, options, top.from.data());
  layout.body = body_of(a, reading);
  return layout;
}

}  // namespace nearhit::files
