#include "system/spelling.hpp"

#include <algorithm>
#include <sstream>

#include "system/text.hpp"

namespace nearhit::kit {
namespace {

bool keywords_wanted = false;

std::string keyword_of(std::string_view flag) {
  std::string keyword(flag.substr(2));
  std::ranges::replace(keyword, '-', '_');
  return keyword;
}

}  // namespace

std::string as_keywords(std::string_view flags) {
  constexpr std::string_view kOn = "True";
  std::string text;
  std::istringstream words{std::string(flags)};
  for (std::string word; words >> word;) {
    if (word.starts_with("--")) {
      text += (text.empty() ? "" : ", ") + keyword_of(word) + '=' + std::string(kOn);
    } else {
      text.replace(text.size() - kOn.size(), kOn.size(),
                   parse_number(word) ? word : '"' + word + '"');
    }
  }
  return text;
}

void spell_as_keywords() { keywords_wanted = true; }

std::string spelt(std::string_view flags) {
  return keywords_wanted ? as_keywords(flags) : std::string(flags);
}

std::string spelt_name(std::string_view flag) {
  return keywords_wanted && flag.starts_with("--") ? keyword_of(flag) : std::string(flag);
}

}  // namespace nearhit::kit
