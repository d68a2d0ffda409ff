#include "group/rows.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cstring>

#include "system/text.hpp"

namespace nearhit::files {
namespace {

bool is_padding(char c, char delimiter) {
  return c == ' ' || c == '\r' || (c == '\t' && delimiter != '\t');
}

/// `at` is on the opening quote, and ends up after the closing one.
Field take_quoted(const char*& at, const char* end) {
  const char* const open = at++;
  for (;; at += 2) {
    at = std::find(at, end, '"');
    if (at == end) throw Fault(open, "a quote is opened and never closed");
    if (at + 1 == end || at[1] != '"') return {{open + 1, at++}, true};
  }
}

/// The end of a field with no quotes. WKT keeps the commas and blanks inside its brackets.
const char* end_of_plain(const char* at, const char* line_end, char delimiter) {
  const auto splits = [&](char c) { return c == delimiter || (delimiter == ' ' && c == '\t'); };
  // A keyword is short. Searching the whole line for each field would be quadratic.
  const std::string_view head = std::string_view(at, line_end).substr(0, 128);
  if (*at > '9' && starts_wkt(head)) {
    at += std::min({head.find('('), lowered(head.substr(0, 48)).find("empty"), head.size()});
    for (int depth = 0; at != line_end && (depth > 0 || !splits(*at)); ++at)
      depth += (*at == '(' ? 1 : 0) - (*at == ')' ? 1 : 0);
    return at;
  }
  if (delimiter == ' ') return std::find_if(at, line_end, splits);
  const void* found = std::memchr(at, delimiter, line_end - at);
  return found != nullptr ? static_cast<const char*>(found) : line_end;
}

/// Without the spaces and the minus sign that word processors put in.
std::string tidied(std::string_view text) {
  std::string result(text);
  boost::replace_all(result, "\u2212", "-");
  for (const char* space : {"\u00A0", "\u202F"}) boost::replace_all(result, space, " ");
  return std::string(trimmed(result));
}

/// Whether every `mark` has three digits after it, as between thousands.
bool has_thousands(std::string_view text, char mark) {
  text = text.substr(std::min(text.find_first_not_of("+-"), text.size()));
  const auto digits = [&] { return std::min(text.find_first_not_of("0123456789"), text.size()); };
  if (digits() == 0 || digits() > 3 || text[0] == '0') return false;
  text.remove_prefix(digits());
  bool any = false;
  for (; text.starts_with(mark); any = true) {
    text.remove_prefix(1);
    if (digits() != 3) return false;
    text.remove_prefix(3);
  }
  return any && text.find(mark) == std::string_view::npos &&
         text.find_first_of("eE") == std::string_view::npos;
}

std::optional<double> parse_with(std::string text, char decimal) {
  for (const char mark : {decimal == ',' ? '.' : ',', ' ', '\''}) {
    if (has_thousands(text, mark)) std::erase(text, mark);
  }
  if (decimal == ',' && text.find('.') != std::string::npos) return std::nullopt;
  if (decimal == ',') std::ranges::replace(text, ',', '.');
  return kit::parse_number(text);
}

}  // namespace

void take_row(std::string_view& text, char delimiter, Row& row) {
  row.clear();
  const char* at = text.data();
  const char* const end = at + text.size();
  const auto end_of_line = [&] {
    return at + std::min(std::string_view(at, end).find('\n'), static_cast<std::size_t>(end - at));
  };
  const auto skip_padding = [&] {
    while (at != end && is_padding(*at, delimiter)) ++at;
  };
  for (const char* line_end = end_of_line();; at += delimiter == ' ' ? 0 : 1) {
    if (static_cast<std::size_t>(line_end - text.data()) > kLongestRow)
      throw Fault(text.data(), "a row is longer than {} MiB", kLongestRow >> 20U);
    if (row.size() == kMostColumns)
      throw Fault(text.data(), "a row has more than {} fields", kMostColumns);
    skip_padding();
    if (at != end && *at == '"') {
      row.push_back(take_quoted(at, end));
      if (at > line_end) line_end = end_of_line();
      const char* const close = at;
      skip_padding();
      if (at != line_end && (delimiter == ' ' ? at == close : *at != delimiter))
        throw Fault(at, "text follows a closing quote. Inside quotes, write \" as \"\"");
    } else {
      const char* const start = at;
      if (at != line_end) at = end_of_plain(at, line_end, delimiter);
      row.push_back({trimmed({start, at})});
      skip_padding();
    }
    if (at == line_end) break;
  }
  text = {at == end ? at : at + 1, end};
}

std::string value_of(const Field& field) {
  return field.quoted ? boost::replace_all_copy(std::string(field.text), "\"\"", "\"")
                      : std::string(field.text);
}

std::vector<std::string> values_of(const Row& row) {
  std::vector<std::string> values(row.size());
  std::ranges::transform(row, values.begin(),
                         [](const Field& field) { return std::string(trimmed(value_of(field))); });
  return values;
}

bool is_empty(const Row& row) {
  return std::ranges::all_of(row, [](const Field& field) { return trimmed(field.text).empty(); });
}

bool is_comment(std::string_view text) {
  while (text.starts_with(' ') || text.starts_with('\t')) text.remove_prefix(1);
  if (!text.starts_with('#')) return text.starts_with("//");
  // A spreadsheet's error value in the first column is a damaged row.
  constexpr std::array kErrors{"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"};
  return std::ranges::none_of(kErrors, [&](const char* error) { return text.starts_with(error); });
}

std::string_view first_line(std::string_view text) { return text.substr(0, text.find('\n')); }

std::string_view after_line(std::string_view text) {
  return text.substr(std::min(text.find('\n'), text.size() - 1) + 1);
}

bool looks_numeric(std::string_view text) {
  if (text.size() > 400) return false;
  const std::string word = lowered(tidied(text));
  const std::string_view unsigned_word =
      std::string_view(word).substr(word.find_first_of("+-") == 0 ? 1 : 0);
  const bool digits_at_both_ends = !word.starts_with(',') && !word.ends_with(',');
  return unsigned_word == "nan" || unsigned_word == "inf" || unsigned_word == "infinity" ||
         kit::parse_number(word) ||
         (digits_at_both_ends && (parse_with(word, '.') || parse_with(word, ',')));
}

double NumberReader::read(std::string_view text, const std::string& column) {
  std::optional<double> value = given_ == ',' ? std::nullopt : kit::parse_number(text);
  if (!value) {
    const std::string tidy = tidied(text);
    // With both marks, the later one is the decimal mark.
    const std::size_t last = tidy.find_last_of(".,");
    const bool comma =
        last != std::string::npos && tidy[last] == ',' && std::ranges::count(tidy, ',') == 1;
    value = parse_with(tidy, given_ != 0 ? given_ : (comma ? ',' : '.'));
    if (!value)
      throw Fault(text.data(), tidy.empty() ? column + " is empty"
                                            : fmt::format("{} is {}, which is not a finite number",
                                                          column, shown(text)));
    if (comma) {
      if (first_comma_.empty()) first_comma_ = text;
      surely_decimal_comma_ = surely_decimal_comma_ || !has_thousands(tidy, ',');
      return *value;
    }
  }
  if (!surely_decimal_point_ && text.find('.') != std::string_view::npos) {
    if (first_point_.empty()) first_point_ = text;
    surely_decimal_point_ = !has_thousands(text, '.');
  }
  return *value;
}

void NumberReader::finish(char delimiter, std::vector<std::string>& notes) const {
  if (given_ != 0) return;
  if (delimiter == ';' && !first_point_.empty() && !surely_decimal_point_) {
    notes.push_back(fmt::format(
        "read the point in {} as a decimal mark. If it separates thousands, give --decimal comma",
        shown(first_point_)));
  }
  if (first_comma_.empty()) return;
  constexpr std::string_view kRemedy =
      "Say which is the decimal mark with --decimal point or --decimal comma";
  if (!first_point_.empty()) {
    throw Fault(std::max(first_point_.data(), first_comma_.data()),
                "{} has a point and {} has a comma. {}", shown(first_point_), shown(first_comma_),
                kRemedy);
  }
  // Semicolons are what spreadsheets write where the comma is taken.
  if (!surely_decimal_comma_ && delimiter != ';') {
    throw Fault(first_comma_.data(), "the comma in {} may mark decimals or thousands. {}",
                shown(first_comma_), kRemedy);
  }
  notes.emplace_back("read commas in numbers as decimal marks");
}

}  // namespace nearhit::files
