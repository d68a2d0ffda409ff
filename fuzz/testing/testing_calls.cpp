#include <fmt/format.h>

#include <nearhit/detail/testing_calls.hpp>

#include "candidates/native.hpp"
#include "cases/text.hpp"
#include "explain/explanation.hpp"
#include "judge/diagnose.hpp"
#include "system/errors.hpp"

namespace nearhit::detail {

using namespace kit;

namespace {

Shape read_shape(Kind kind, const nearhit_shape& plain) {
  Shape shape{
      kind, Vertices(plain.point_count), 0, {plain.ring_ends, plain.ring_ends + plain.ring_count}};
  if (kind == Kind::polygon && shape.ring_ends.empty())
    shape.ring_ends.push_back(plain.point_count);
  read_numbers(shape, {plain.numbers, 2 * plain.point_count + (is_round(kind) ? 1 : 0)});
  return shape;
}

}  // namespace

void generate_case(const char* query, const char* precision, const char* contract,
                   std::uint64_t seed, const std::vector<std::uint64_t>& tape,
                   const std::function<void(const nearhit_case&)>& take) {
  Choices choices(seed, tape);
  const Subject subject =
      read_function({NEARHIT_ABI_VERSION_2, NEARHIT_ANSWER_STRUCT, "the generator", query,
                     precision, contract, 0, 0, nullptr},
                    0)
          .subject;
  lend(generate(choices, subject).c, take);
}

std::string complaint(const nearhit_function_v2& function, const nearhit_case& input) {
  const Subject subject = read_function(function.head, 0).subject;
  const Case c{read_shape(subject.query.a, input.a),
               read_shape(subject.query.b, input.b),
               input.r,
               subject.query.op,
               subject.precision,
               {input.move[0], input.move[1]}};
  if (!takes(c, Operand::r) && c.r != 0)
    throw InputError("the function takes no r, so r must be 0");
  if (const auto why = why_invalid(c)) throw InputError("not a valid case: " + *why);
  std::fenv_t mode;
  std::fegetenv(&mode);
  const auto found = examine(ask_directly(function.head, &mode), {"", subject}, c);
  std::string text;
  if (found && fails_run(found->failure.verdict, subject.contract)) {
    text = fmt::format("{}: {}\n{}", name(found->failure.verdict),
                       headline(*found, subject.contract), describe(c));
  }
  std::fesetenv(&mode);
  return text;
}

}  // namespace nearhit::detail
