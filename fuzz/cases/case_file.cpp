#include "cases/case_file.hpp"

#include <fmt/format.h>

#include "cases/json.hpp"
#include "system/errors.hpp"

namespace nearhit::kit {

std::vector<StoredCase> parse_cases(std::string_view text, const std::string& source) {
  std::vector<StoredCase> cases;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    if (line.find_first_not_of(" \t\r") == std::string_view::npos) continue;
    try {
      cases.push_back(case_from_json(parse_json(line)));
      cases.back().line = number;
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}:{}: {}", source, number, error.what()));
    }
  }
  return cases;
}

StoredCase parse_one_case(std::string_view text, const std::string& source) {
  if (text.find("}\n{") != std::string_view::npos ||
      text.find("}\r\n{") != std::string_view::npos) {
    throw InputError(source + ": holds more than one case. Give one line of it");
  }
  return at_place(source, [&] { return case_from_json(parse_json(text)); });
}

std::string case_line(const Case& c, const std::string& key, std::string_view value) {
  Json json = to_json(c);
  json[key] = value;
  return one_line(json) + '\n';
}

}  // namespace nearhit::kit
