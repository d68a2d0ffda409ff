// Names of columns in a comment or a title.
#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <set>

#include "group/names.hpp"
#include "group/rows.hpp"

namespace nearhit::files {
namespace {

/// Words that a remark has and a column's name does not.
bool is_prose_word(const std::string& word) {
  static const std::set<std::string> words{
      "an",       "and",    "are",      "as",    "at",   "by",    "comment", "created",   "data",
      "detected", "export", "exported", "file",  "for",  "found", "from",    "generated", "here",
      "in",       "is",     "lines",    "my",    "not",  "of",    "on",      "our",       "per",
      "segments", "some",   "the",      "these", "this", "using", "via",     "with"};
  return words.contains(word) || looks_numeric(word);
}

/// Without the comment's mark, a label such as "columns:", and brackets around the whole.
std::string_view content_of(std::string_view line) {
  line = trimmed(line.substr(std::min(line.find_first_not_of("#/% \t"), line.size())));
  const std::size_t colon = line.find_first_of(":=");
  const std::string label = lowered(line.substr(0, colon));
  const auto labelled = [&](const char* word) { return label.starts_with(word); };
  if (colon != std::string_view::npos &&
      std::ranges::any_of(std::array{"col", "field", "format", "header", "order"}, labelled))
    line = trimmed(line.substr(colon + 1));
  const bool enclosed = (line.starts_with('(') && line.find(')') == line.size() - 1) ||
                        (line.starts_with('[') && line.find(']') == line.size() - 1);
  return enclosed ? line.substr(1, line.size() - 2) : line;
}

}  // namespace

Names words_of(std::string_view text) {
  Names words;
  boost::split(words, lowered(text), [](unsigned char c) {
    return c < 0x80 && c != '_' && (c < 'a' || c > 'z') && (c < '0' || c > '9');
  });
  std::erase(words, "");
  return words;
}

std::vector<Names> splittings(std::string_view line) {
  std::vector<Names> ways;
  for (const char delimiter : kDelimiters) {
    std::string_view rest = content_of(line);
    Row row;
    try {
      take_row(rest, delimiter, row);
    } catch (const Fault&) {
      continue;
    }
    while (!row.empty() && row.back().text.empty()) row.pop_back();
    if (row.size() >= 4) ways.push_back(values_of(row));
  }
  return ways;
}

bool is_prose(std::string_view line) {
  const std::string_view text = content_of(line);
  // Names have one style, where a sentence has a capital and then small letters.
  const auto capital = [](char c) { return c >= 'A' && c <= 'Z'; };
  const bool sentence = !text.empty() && capital(text[0]) &&
                        std::ranges::count_if(text, capital) == 1 &&
                        text.find_first_of(",;|\t_0123456789") == std::string_view::npos;
  return sentence || text.ends_with('.') || text.find_first_of(":=") != std::string_view::npos ||
         std::ranges::any_of(words_of(text), is_prose_word);
}

bool could_be_header(std::string_view line, std::size_t width) {
  const bool punctuated = line.find_first_of(",;|\t") != std::string_view::npos;
  const std::vector<Names> ways = splittings(line);
  if (ways.empty() || is_prose(line)) return false;
  // An index may have no name, and a last column no values.
  const Names& names = ways.front();
  return names.size() + 1 >= width && names.size() <= width + (punctuated ? 1 : 0) &&
         std::ranges::count(names, "") <= 1 && !are_placeholders(names) &&
         !find_coordinates(words_of(line), line.data());
}

void refuse_other_order(std::string_view line) {
  const Names words = words_of(line);
  Names distinct;
  std::set<std::string> seen;
  for (const std::string& word : words) {
    if (seen.insert(word).second) distinct.push_back(word);
  }
  if (const auto places = find_coordinates(distinct, line.data())) {
    if (std::ranges::is_sorted(*places)) return;
    throw Fault(line.data(),
                "{} puts the coordinates in another order, but does not match the "
                "columns. Give their positions with --columns X1,Y1,X2,Y2",
                shown(line));
  }
  for (std::size_t i = 0; i + 3 < words.size(); ++i) {
    if (names_a_point(words[i], words[i + 1]) && !is_prose_word(words[i + 2]) &&
        !is_prose_word(words[i + 3]))
      throw not_two_ends({words[i], words[i + 1], words[i + 2], words[i + 3]}, line.data());
  }
}

}  // namespace nearhit::files
