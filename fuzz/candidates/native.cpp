#include "candidates/native.hpp"

#include <fmt/format.h>

#include "candidates/seams.hpp"
#include "cases/scene.hpp"
#include "cases/text.hpp"
#include "queries/answer_text.hpp"
#include "system/errors.hpp"
#include "system/spelling.hpp"

namespace nearhit::kit {

Function read_function(const nearhit_function& entry, std::size_t index) {
  if (entry.abi_version != NEARHIT_ABI_VERSION_2) {
    throw InputError(
        fmt::format("function {} has abi_version {}, but {}", index, entry.abi_version,
                    entry.abi_version == 1 ? NEARHIT_UPGRADE_STEP : "this nearhit knows only 2"));
  }
  const auto text = [](const char* field) { return printable(field != nullptr ? field : "", 200); };
  const std::string label =
      text(entry.name).empty() ? fmt::format("function {}", index) : text(entry.name);
  return at_place(label, [&]() -> Function {
    const Query query = parse_query(text(entry.query));
    if (entry.answer_kind != NEARHIT_ANSWER_STRUCT)
      throw InputError("abi_version 2 needs a nearhit_function_v2, with NEARHIT_ANSWER_STRUCT");
    const auto precision = find_precision(text(entry.precision));
    if (!precision)
      throw InputError("precision must be f64, f32 or i32, not '" + text(entry.precision) + "'");
    return {
        label,
        make_subject(query, *precision, printable(entry.contract != nullptr ? entry.contract : "")),
        index, *precision == Precision::f32};
  });
}

std::vector<Function> read_functions(Entry entry) {
  std::vector<Function> functions;
  for (uint32_t i = 0; entry(i) != nullptr; ++i) functions.push_back(read_function(*entry(i), i));
  return functions;
}

std::vector<nearhit_operation> plain_operations(const Case& c) {
  static_assert(static_cast<int>(Verb::walk) == NEARHIT_VERB_WALK &&
                kEndOfList == NEARHIT_END_OF_LIST);
  std::vector<nearhit_operation> all;
  all.reserve(c.script.size());
  for (const Action& action : c.script) {
    all.push_back({static_cast<uint32_t>(action.verb), action.id, {}});
    std::ranges::copy(numbers(action.shape), all.back().numbers);
  }
  return all;
}

Answer read_answer(const Case& c, uint32_t outcome, std::size_t count,
                   std::span<const double> values, FpStatus status) {
  constexpr std::array kOutcomes{Outcome::miss, Outcome::hit, Outcome::skip};
  Answer answer{kOutcomes.at(outcome), {}, status};
  answer.numbers.assign(values.begin(), values.end());
  for (double& value : answer.numbers) {
    if (is_three_way(*c.op) && value != 0 && !std::isnan(value)) value = value > 0 ? 1 : -1;
  }
  if (has_form(*c.op, answer) && fits(c, answer) &&
      (answer.outcome != Outcome::hit || count == values.size()))
    return answer;
  if (is_scene(c) && answer.outcome == Outcome::miss) {
    throw InputError(fmt::format(
        "the candidate cannot do all that is in '{}'\nhint: name only what it has in {}",
        printable(number_line(c), 400), spelt_name(is_mover(c) ? "--obstacles" : "--ops")));
  }
  throw InputError(
      fmt::format("the candidate answered {} to '{}', but the answers to {} are: {}",
                  answer.outcome == Outcome::hit ? fmt::format("with {} numbers", count) : "none",
                  printable(number_line(c), 2000), name(query_of(c)), describe_form(c)));
}

Answer answer_of(const nearhit_function& entry, const Case& c, const std::fenv_t* mode) {
  const NativeResult result =
      lend(c, [&](const nearhit_case& input) { return call_native(entry, input, mode); });
  if (result.error != nullptr) return {Outcome::crash, {}, {}, printable(result.error)};
  const nearhit_answer& said = result.answer.head;
  return read_answer(c, said.outcome, said.count, numbers_of(result.answer),
                     {result.inexact, result.out_of_range});
}

Ask ask_directly(const nearhit_function& entry, const std::fenv_t* mode) {
  return also_merged(
      [&entry, mode](const Function& /*same*/, std::span<const Case> cases, CallOptions /*plain*/) {
        std::vector<Answer> answers;
        answers.reserve(cases.size());
        for (const Case& c : cases) answers.push_back(answer_of(entry, c, mode));
        return answers;
      });
}

Candidate in_process(const std::string& name, Entry entry) {
  const auto ask = [entry](const Function& function, std::span<const Case> cases,
                           CallOptions options) {
    return ask_directly(*entry(function.index), FE_DFL_ENV)(function, cases, options);
  };
  return {{name, name, kBuiltInBuild}, read_functions(entry), [ask] { return Ask(ask); }};
}

}  // namespace nearhit::kit
