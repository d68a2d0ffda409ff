#include "candidates/native.hpp"

#include <fmt/format.h>

#include "cases/text.hpp"
#include "queries/answer_text.hpp"
#include "system/errors.hpp"

namespace nearhit::kit {
namespace {

void check_version_1(const nearhit_function& entry, const Query& query) {
  if (entry.answer_kind != NEARHIT_ANSWER_BOOLEAN)
    throw InputError("answer_kind must be NEARHIT_ANSWER_BOOLEAN");
  if (!is_yes_or_no(*query.op) || has_any_size(query.a) || has_any_size(query.b)) {
    throw InputError(
        fmt::format("{0} needs version 2 of the C interface. 'nearhit new {0} --lang c' shows it",
                    name(query)));
  }
  const std::size_t count_a = number_names(query.a).size();
  const std::size_t count_b = number_names(query.b).size();
  if (entry.count_a != count_a || entry.count_b != count_b) {
    throw InputError(fmt::format("{} needs count_a {} and count_b {}, not {} and {}", name(query),
                                 count_a, count_b, entry.count_a, entry.count_b));
  }
}

}  // namespace

Function read_function(const nearhit_function& entry, std::size_t index) {
  if (entry.abi_version != NEARHIT_ABI_VERSION && entry.abi_version != NEARHIT_ABI_VERSION_2) {
    throw InputError(
        fmt::format("function {} has abi_version {}, but this nearhit knows only 1 and 2", index,
                    entry.abi_version));
  }
  const auto text = [](const char* field) { return printable(field != nullptr ? field : "", 200); };
  const std::string label =
      text(entry.name).empty() ? fmt::format("function {}", index) : text(entry.name);
  return at_place(label, [&]() -> Function {
    const Query query = parse_query(text(entry.query));
    if (entry.abi_version == NEARHIT_ABI_VERSION) {
      check_version_1(entry, query);
    } else if (entry.answer_kind != NEARHIT_ANSWER_STRUCT) {
      throw InputError("abi_version 2 needs a nearhit_function_v2, with NEARHIT_ANSWER_STRUCT");
    }
    const auto precision = find_precision(text(entry.precision));
    if (!precision)
      throw InputError("precision must be f64, f32 or i32, not '" + text(entry.precision) + "'");
    return {
        label,
        make_subject(query, *precision, printable(entry.contract != nullptr ? entry.contract : "")),
        index, *precision == Precision::f32, entry.abi_version};
  });
}

std::vector<Function> read_functions(Entry entry) {
  std::vector<Function> functions;
  for (uint32_t i = 0; entry(i) != nullptr; ++i) functions.push_back(read_function(*entry(i), i));
  return functions;
}

Answer read_answer(const Case& c, const NativeResult& result) {
  constexpr std::array kOutcomes{Outcome::miss, Outcome::hit, Outcome::skip};
  const nearhit_answer& said = result.answer;
  Answer answer{kOutcomes.at(said.outcome), {}, FpStatus{result.inexact, result.out_of_range}};
  if (answer.outcome == Outcome::hit)
    answer.numbers.assign(said.numbers, said.numbers + std::min(said.count, 4U));
  for (double& value : answer.numbers) {
    if (is_three_way(*c.op) && value != 0 && !std::isnan(value)) value = value > 0 ? 1 : -1;
  }
  if (has_form(*c.op, answer) && (answer.outcome != Outcome::hit || said.count <= 4)) return answer;
  throw InputError(fmt::format(
      "the candidate answered {} to '{}', but the answers to {} are: {}",
      answer.outcome == Outcome::hit ? fmt::format("with {} numbers", said.count) : "none",
      number_line(c), name(query_of(c)), describe_form(*c.op)));
}

Answer answer_of(const nearhit_function& entry, const Case& c, const std::fenv_t* mode) {
  const NativeResult result =
      lend(c, [&](const nearhit_case& input) { return call_native(adapted(entry), input, mode); });
  if (result.error != nullptr) return {Outcome::crash, {}, {}, printable(result.error)};
  return read_answer(c, result);
}

Ask ask_directly(const nearhit_function& entry, const std::fenv_t* mode) {
  return
      [&entry, mode](const Function& /*same*/, std::span<const Case> cases, CallOptions /*plain*/) {
        std::vector<Answer> answers;
        answers.reserve(cases.size());
        for (const Case& c : cases) answers.push_back(answer_of(entry, c, mode));
        return answers;
      };
}

Candidate in_process(const std::string& name, Entry entry) {
  const auto ask = [entry](const Function& function, std::span<const Case> cases,
                           CallOptions options) {
    return ask_directly(*entry(function.index), FE_DFL_ENV)(function, cases, options);
  };
  return {{name, name, kBuiltInBuild}, read_functions(entry), [ask] { return Ask(ask); }};
}

}  // namespace nearhit::kit
