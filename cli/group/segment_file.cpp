#include "group/segment_file.hpp"

#include <algorithm>

#include "cases/text.hpp"
#include "group/reader.hpp"
#include "system/errors.hpp"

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

/// Geometries and nothing else. With more fields after the first, it is a table.
bool is_bare_wkt(std::string_view text) {
  text = next_content(text);
  if (!starts_wkt(text)) return false;
  Reading trial;
  text = read_wkt(text, trial);
  const std::string_view rest = trimmed(text.substr(0, text.find('\n')));
  return rest.empty() || rest == ";" || rest == "," || starts_wkt(rest) ||
         next_content(rest).empty();
}

void read_bare_wkt(std::string_view text, Reading& reading) {
  reading.file.columns = {"feature"};
  for (text = next_content(text); !text.empty(); text = next_content(text)) {
    text = read_wkt(text, reading);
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

/// Digits with a sign are a number to a spreadsheet, and no formula.
bool is_signed_number(std::string_view value) {
  return value.size() > 1 && (value[0] == '-' || value[0] == '+') &&
         (value.find_first_not_of("0123456789.,", 1) == std::string_view::npos ||
          kit::parse_number(value));
}

}  // namespace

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
  return '\'' + kit::printable(value.substr(0, value.find('\n')), 60) + '\'';
}

void add_path(Reading& reading, std::span<const Point> vertices) {
  if (vertices.size() < 2)
    ++reading.skipped[vertices.empty() ? "empty geometries" : "lines of one vertex"];
  for (std::size_t i = 1; i < vertices.size(); ++i)
    reading.file.segments.push_back({vertices[i - 1], vertices[i]});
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

SegmentFile read_segments(std::string_view text, const std::string& source,
                          const TableOptions& options) {
  Reading reading;
  try {
    if (is_json(text) && options.delimiter == 0) {
      read_json(next_content(text), options, reading);
    } else if (options.columns.empty() && is_bare_wkt(text)) {
      read_bare_wkt(text, reading);
    } else {
      read_table(text, options, reading);
    }
  } catch (const Fault& fault) {
    throw kit::InputError(fmt::format("{}:{}: {}", source,
                                      1 + std::count(text.data(), fault.place, '\n'), fault.cause));
  }
  for (const auto& [what, count] : reading.skipped)
    reading.file.notes.push_back(fmt::format("skipped {}: {}", what, count));
  return std::move(reading.file);
}

}  // namespace nearhit::files
