#include "search_options.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <map>

#include "options.hpp"
#include "system/errors.hpp"
#include "system/files.hpp"

namespace nearhit::cli {
namespace {

using namespace kit;

constexpr std::uint64_t kMostPairs = 50'000'000;

char named_character(std::string_view option, const std::string& text, std::string_view wanted,
                     const std::map<std::string, char>& names) {
  if (text.empty()) return 0;
  if (names.contains(text)) return names.at(text);
  const bool other = option == "--delimiter" && text.size() == 1 &&
                     std::string_view(",;|:~^/ \t").find(text[0]) != std::string_view::npos;
  if (!other) throw InputError(fmt::format("{} takes {}, not '{}'", option, wanted, text));
  return text[0];
}

}  // namespace

void add_search_options(std::vector<Option>& options, SearchArguments& values,
                        const std::string& pairs_help, const std::string& svg_help,
                        bool needs_distance) {
  options.insert(options.end(),
                 {{"--within", "R", "The distance, in the input's own units, on a plane",
                   &values.within, needs_distance},
                  {"--pairs", "", pairs_help, &values.pairs},
                  {"--max-pairs", "N", "Refuse to list more pairs than this (default: 50,000,000)",
                   &values.most_pairs},
                  {"--threads", "N", "Default: one for each core", &values.threads},
                  {"--svg", "FILE", svg_help, &values.svg},
                  {"--output,--out", "FILE",
                   "Written whole or not at all (default: standard output)", &values.output}});
}

SearchSettings settings_of(const SearchArguments& values, std::optional<double> usual_r) {
  const auto r = real_number("--within", values.within, 0, format_of(Precision::f64).most);
  if (!r && !usual_r) throw InputError("--within takes a distance");
  return {r ? *r : *usual_r, static_cast<unsigned>(thread_count("--threads", values.threads)),
          whole_number("--max-pairs", values.most_pairs).value_or(kMostPairs)};
}

void add_table_options(std::vector<Option>& options, TableArguments& values) {
  options.insert(
      options.end(),
      {{"--columns", "X1,Y1,X2,Y2",
        "Names, or positions from 1; X,Y for points; or one column of WKT, or list of JSON",
        &values.columns},
       {"--delimiter", "NAME", "comma, semicolon, tab, space, or the character itself",
        &values.delimiter},
       {"--decimal", "point|comma", "The decimal mark. The other may then separate thousands",
        &values.decimal},
       encoding_option(values.encoding),
       {"--line-id", "COLUMN", "The rows are vertices, and this column names the line of each",
        &values.line_id},
       {"--polyline-from", "N", "Each row is a polyline: x, y, x, y and so on, from that position",
        &values.polyline_from}});
}

files::TableOptions table_options(const TableArguments& values) {
  files::TableOptions table{
      named_character(
          "--delimiter", values.delimiter, "comma, semicolon, tab, space or one of , ; | : ~ ^ /",
          {{"comma", ','}, {"semicolon", ';'}, {"tab", '\t'}, {"\\t", '\t'}, {"space", ' '}}),
      named_character("--decimal", values.decimal, "point or comma",
                      {{"point", '.'}, {".", '.'}, {"comma", ','}, {",", ','}})};
  table.encoding = values.encoding;
  table.line_id = values.line_id;
  table.polyline_from =
      whole_number("--polyline-from", values.polyline_from, 1, files::kMostColumns).value_or(0);
  if (table.polyline_from > 0 && !(values.columns + values.line_id).empty())
    throw InputError("--polyline-from goes with neither --columns nor --line-id");
  if (values.columns.empty()) return table;
  boost::split(table.columns, values.columns, [](char c) { return c == ','; });
  for (std::string& column : table.columns) boost::trim(column);
  if (table.columns.size() > 4 || table.columns.size() == 3) {
    throw InputError(
        "--columns takes four names or positions, for x1, y1, x2 and y2, two for a point's x and "
        "y, or one for a column of "
        "WKT or a list in a JSON object");
  }
  return table;
}

files::SegmentFile read_input(const std::string& file, const files::TableOptions& table,
                              files::Unit unit, std::vector<std::string>& lines) {
  files::SegmentFile input = files::read_segments(read_file(file), display_name(file), table, unit);
  for (const std::string& note : input.notes) lines.push_back(display_name(file) + ": " + note);
  return input;
}

std::vector<bulk::Pair> listed_pairs(const std::function<std::vector<bulk::Pair>()>& list,
                                     std::string_view remedy) {
  try {
    return list();
  } catch (const std::length_error& error) {
    throw InputError(fmt::format("{}. Lower --within, {}", error.what(), remedy));
  }
}

}  // namespace nearhit::cli
