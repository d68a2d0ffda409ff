// The case file: JSON Lines, one case a line.
#pragma once

#include "cases/case.hpp"
#include "system/errors.hpp"

namespace nearhit::kit {

struct StoredCase {
  Case c;
  std::optional<Answer> expected{};
  std::string function{};  // that failed on a report's case
  std::size_t line = 0;
};

/// Throws InputError with `source`, the line and the cause. Each misspelt key gets one warning.
std::vector<StoredCase> parse_cases(std::string_view text, const std::string& source,
                                    const Warn& warn = {});

/// For the keys that a case leaves out. An empty one is no default.
struct CaseDefaults {
  std::string query, precision;
};

/// A single case, which may span lines.
StoredCase parse_one_case(std::string_view text, const std::string& source, const Warn& warn = {},
                          const CaseDefaults& defaults = {});

/// One line, with a right answer as `expected` and one more key, such as "family". A scene has
/// `expected` only if it is given.
std::string case_line(const Case& c, const oracle::Pair& pair, const std::string& key,
                      std::string_view value, const std::optional<Answer>& expected = {});

}  // namespace nearhit::kit
