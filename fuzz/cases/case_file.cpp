#include "cases/case_file.hpp"

#include <fmt/format.h>

#include <set>

#include "cases/json.hpp"

namespace nearhit::kit {

namespace {

StoredCase read_case(std::string_view text, const std::string& place, const Warn& warn,
                     std::set<std::string>& warned, const CaseDefaults& defaults = {}) {
  static const std::vector<std::string> keys{"a",        "b",     "r",        "precision",
                                             "expected", "query", "function", "scene"};
  return at_place(place, [&] {
    Json json = parse_json(text);
    for (const std::string& slip : misspelt_keys(json, keys)) {
      if (warn && warned.insert(slip).second) warn(fmt::format("{}: ignoring {}", place, slip));
    }
    if (json.is_object() && !defaults.query.empty()) json.emplace("query", defaults.query);
    if (json.is_object() && !defaults.precision.empty())
      json.emplace("precision", defaults.precision);
    return case_from_json(json);
  });
}

}  // namespace

std::vector<StoredCase> parse_cases(std::string_view text, const std::string& source,
                                    const Warn& warn) {
  std::vector<StoredCase> cases;
  std::set<std::string> warned;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    if (line.find_first_not_of(" \t\r") == std::string_view::npos) continue;
    cases.push_back(read_case(line, fmt::format("{}:{}", source, number), warn, warned));
    cases.back().line = number;
  }
  return cases;
}

StoredCase parse_one_case(std::string_view text, const std::string& source, const Warn& warn,
                          const CaseDefaults& defaults) {
  if (text.find("}\n{") != std::string_view::npos ||
      text.find("}\r\n{") != std::string_view::npos) {
    throw InputError(source + ": holds more than one case. Give one line of it");
  }
  std::set<std::string> warned;
  return read_case(text, source, warn, warned, defaults);
}

std::string case_line(const Case& c, const oracle::Pair& pair, const std::string& key,
                      std::string_view value, const std::optional<Answer>& expected) {
  Json json = to_json(c, pair);
  if (expected) json["expected"] = to_json(*c.op, *expected);
  json[key] = value;
  return one_line(json) + '\n';
}

}  // namespace nearhit::kit
