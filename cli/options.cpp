#include "options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <thread>

#include "store/baseline_file.hpp"
#include "system/errors.hpp"
#include "system/text.hpp"

namespace nearhit::cli {

using kit::InputError;

std::optional<std::uint64_t> whole_number(std::string_view option, const std::string& text,
                                          std::uint64_t least, std::uint64_t most) {
  if (text.empty()) return std::nullopt;
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  bool whole = error == std::errc() && end == text.data() + text.size();
  if (const double real = kit::parse_number(text).value_or(-1);
      !whole && real >= 0 && real < 0x1p53) {
    value = static_cast<std::uint64_t>(real);  // such as 2e7
    whole = static_cast<double>(value) == real;
  }
  if (whole && least <= value && value <= most) return value;
  throw InputError(fmt::format("{} takes a whole number from {} {}, not '{}'",
                               kit::spelt_name(option), least,
                               most == UINT64_MAX ? "up" : fmt::format("to {}", most), text));
}

std::optional<double> real_number(std::string_view option, const std::string& text, double least,
                                  double most) {
  const std::optional<double> value = kit::parse_number(text);
  if (text.empty() || (value && least <= *value && *value <= most)) return value;
  throw InputError(fmt::format("{} takes a finite number from {} {}, not '{}'",
                               kit::spelt_name(option), least,
                               most > 1e300 ? "up" : fmt::format("to {}", most), text));
}

std::size_t thread_count(std::string_view option, const std::string& text) {
  return whole_number(option, text, 1, 256)
      .value_or(std::clamp(std::thread::hardware_concurrency(), 1U, 256U));
}

void add_candidate_options(std::vector<Option>& options, CandidateOptions& values) {
  kit::Request& request = values.request;
  options.insert(
      options.end(),
      {{"--query", "QUERY", "Only this query, such as circle-box", &request.query},
       {"--function", "NAME", "Only the function of this name", &request.function},
       {"--precision", "f64|f32|i32", "The inputs' type (default: the signature's, else f64)",
        &request.precision, false, true},
       {"--cxxflags", "FLAGS", "Compiler flags for a C++ file", &request.cxxflags},
       {"--ldflags", "FLAGS", "Libraries and other sources for a C++ file", &request.ldflags},
       {"--compiler", "COMMAND", "The compiler for a C++ file (default: $CXX, else c++)",
        &request.compiler},
       {"--timeout", "SECONDS", "How long an answer may take before it is a hang (default: 2)",
        &values.timeout}});
}

void add_exec_option(std::vector<Option>& options, CandidateOptions& values) {
  options.push_back({"--exec", "COMMAND", "A program that answers a case a line. Needs --query",
                     &values.request.exec});
  options.push_back({"--callable", "NAME", "For nearhit.check in Python: what --exec serves",
                     &values.request.callable});
}

void add_contract_options(std::vector<Option>& options, CandidateOptions& values, bool cases_only) {
  for (const kit::ContractFlag& flag : kit::contract_flags()) {
    if (cases_only && !flag.limits_cases) continue;
    CandidateOptions::Given& given = values.contract[flag.name];
    Option& option = options.emplace_back(Option{flag.name, flag.value, flag.help, &given.text});
    option.last_holds = true;
    if (flag.value.empty()) option.target = &given.on;
    if (flag.name == kit::kSkipFlag) option.target = &given.list;
  }
}

kit::Request request_of(const CandidateOptions& values) {
  kit::Request request = values.request;
  if (!request.callable.empty()) kit::spell_as_keywords();
  for (const auto& [flag, given] : values.contract) {
    if (given.on || !given.text.empty())
      request.contract += fmt::format(" {} {}", flag, given.text);
    for (std::string items : given.list) {
      std::erase(items, ' ');
      if (!items.empty()) request.contract += fmt::format(" {} {}", flag, items);
    }
  }
  request.timeout = real_number("--timeout", values.timeout, 0.01, 3600).value_or(request.timeout);
  // A mistake here should show before a compiler has run.
  kit::with_flags({}, request.contract);
  if (!request.query.empty()) kit::parse_query(request.query);
  return request;
}

Option encoding_option(std::string& value) {
  return {"--encoding", "NAME",
          "Such as windows-1250 (default: UTF-8, or what a byte-order mark says)", &value};
}

std::optional<kit::Baseline> baseline_of(const std::string& file) {
  if (file.empty()) return std::nullopt;
  if (std::error_code error; !std::filesystem::exists(file, error))
    throw InputError(fmt::format("{}: no such baseline. {} makes it, in a check", file,
                                 kit::spelt("--update-baseline")));
  return kit::read_baseline(file);
}

}  // namespace nearhit::cli
