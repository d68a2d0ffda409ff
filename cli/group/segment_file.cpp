#include "group/segment_file.hpp"

#include <algorithm>

#include "group/foreign.hpp"
#include "system/encoding.hpp"
#include "system/errors.hpp"
#include "system/text.hpp"

namespace nearhit::files {
namespace {

/// Passes over blanks and lines of comment.
std::string_view next_content(std::string_view text) {
  for (text = trimmed(text);
       text.starts_with('#') || text.starts_with("--") || text.starts_with("//");) {
    text = trimmed(text.substr(std::min(text.find('\n'), text.size())));
  }
  return text;
}

/// Takes a line such as NULL off the text. The length is limited since a whole file may be one
/// line.
bool take_missing(std::string_view& text) {
  if (text.empty() || !is_missing(first_line(text.substr(0, 64)))) return false;
  text = after_line(text);
  return true;
}

/// Geometries and nothing else. With more fields after the first, it is a table.
bool is_bare_wkt(std::string_view text) {
  do {
    text = next_content(text);
  } while (take_missing(text));
  if (!starts_wkt(text)) return false;
  Reading trial;
  text = read_wkt(text, trial);
  const std::string_view rest = trimmed(first_line(text));
  return rest.empty() || rest == ";" || rest == "," || starts_wkt(rest) ||
         next_content(rest).empty();
}

void read_bare_wkt(std::string_view text, Reading& reading) {
  if (carries_number(reading)) reading.file.columns = {"feature"};
  for (text = next_content(text); !text.empty(); text = next_content(text)) {
    if (take_missing(text)) {
      ++reading.skipped[kEmptyGeometries];
    } else {
      text = read_wkt(text, reading);
    }
    if (carries_number(reading))
      append_cell(reading.file.cells, std::to_string(reading.file.records.size()));
    end_record(reading);
    if (text.starts_with(';') || text.starts_with(',')) text.remove_prefix(1);
  }
}

bool is_json(std::string_view text) {
  text = next_content(text);
  // A table's title may be in square brackets too.
  const bool list =
      text.starts_with('[') && trimmed(text.substr(1)).find_first_of("[]{\"-0123456789N") == 0;
  return list || text == "[" || text == "null" || text.starts_with('{') || text.starts_with('\x1E');
}

/// With --delimiter, text that only starts like JSON is a table.
void refuse_delimited_json(std::string_view text) {
  try {
    parse_tree(text);
  } catch (const Fault&) {
    return;
  }
  throw Fault(text.data(), "this is JSON, to which --delimiter does not apply. Leave it out");
}

/// Digits with a sign are a number to a spreadsheet, and no formula.
bool is_signed_number(std::string_view value) {
  return value.size() > 1 && (value[0] == '-' || value[0] == '+') &&
         (value.find_first_not_of("0123456789.,", 1) == std::string_view::npos ||
          kit::parse_number(value));
}

/// Notes how much was skipped, or may not count as the user thinks.
void add_counts(Reading& reading) {
  SegmentFile& file = reading.file;
  if (reading.unit == Unit::feature) {
    reading.skipped.erase(kEmptyGeometries);
    std::size_t empty = 0;
    for (std::size_t i = 0; i < file.records.size(); ++i) empty += is_empty_record(file, i) ? 1 : 0;
    if (empty > 0)
      file.notes.push_back(fmt::format("empty features, which match nothing: {}", empty));
  }
  for (const auto& [what, count] : reading.skipped)
    file.notes.push_back(fmt::format("skipped {}: {}", what, count));
  if (reading.cut_polygons)
    file.notes.emplace_back("a polygon counts as its edges. To fill it, give --by feature");
}

Reading read_by(Unit unit, std::string_view text, const std::string& source,
                const TableOptions& options) {
  Reading reading;
  reading.source = source;
  reading.unit = reading.file.unit = unit;
  const bool of_vertices = !options.line_id.empty() || options.polyline_from > 0;
  try {
    refuse_foreign_text(text, source);
    if (is_json(text) && options.delimiter != 0) refuse_delimited_json(next_content(text));
    if (is_json(text) && options.delimiter == 0) {
      refuse_printed_list(next_content(text));
      if (of_vertices)
        throw Fault(text.data(), "this is JSON, and --line-id and --polyline-from are for tables");
      read_json(next_content(text), options, reading);
    } else if (options.columns.empty() && !of_vertices && is_bare_wkt(text)) {
      read_bare_wkt(text, reading);
    } else {
      read_table(text, options, reading);
    }
  } catch (const Fault& fault) {
    throw kit::InputError(fmt::format("{}:{}: {}", source,
                                      1 + std::count(text.data(), fault.place, '\n'), fault.cause));
  }
  return reading;
}

}  // namespace

bool is_empty_record(const SegmentFile& file, std::size_t i) {
  const Record before = i == 0 ? Record{} : file.records[i - 1];
  return file.records[i].segments_end == before.segments_end &&
         file.records[i].parts_end == before.parts_end;
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string lowered(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return result;
}

std::string shown(std::string_view value) {
  return '\'' + kit::printable(first_line(value), 60) + '\'';
}

void append_cell(std::string& out, std::string_view value) {
  const std::string_view start = trimmed(value);
  const bool formula = (start.find_first_of("=+-@") == 0 && !is_signed_number(start)) ||
                       value.find_first_of("\t\r") == 0;
  const bool quoted = std::ranges::any_of(value, [](char c) {
    return c == ',' || c == '"' || c == '\n' || c == '\r' || c == ';' || c == '\t';
  });
  out += quoted ? ",\"" : ",";
  if (formula) out += '\'';
  for (const char c : value) out.append(c == '"' ? 2 : 1, c);
  if (quoted) out += '"';
}

SegmentFile read_segments(std::string bytes, const std::string& source, const TableOptions& options,
                          Unit unit) {
  refuse_binary(bytes, source);
  const std::string text = kit::to_utf8(std::move(bytes), source, options.encoding);
  Reading reading = read_by(unit == Unit::either ? Unit::segment : unit, text, source, options);
  const bool only_points = reading.file.segments.empty() && reading.skipped.contains("points");
  if (unit == Unit::either && (reading.has_no_ends || only_points)) {
    reading = read_by(Unit::feature, text, source, options);
  } else if (unit == Unit::segment && reading.has_no_ends) {
    throw kit::InputError(source +
                          ": its rows are points or boxes, not segments. Give --by feature");
  }
  add_counts(reading);
  return std::move(reading.file);
}

}  // namespace nearhit::files
