// An answer of any length, through each way that a candidate is asked. The row is made for this.
#include <gtest/gtest.h>

#include <nearhit/detail/wrap.hpp>
#include <numeric>

#include "candidates/native.hpp"
#include "candidates/open.hpp"
#include "queries/answer_text.hpp"
#include "system/errors.hpp"

namespace nearhit::kit {
namespace {

constexpr std::array<std::size_t, 5> kLengths{4, 5, 8, 3000, 1};

std::vector<double> counting(Point length, Point /*unused*/) {
  std::vector<double> numbers(static_cast<std::size_t>(length.x));
  std::iota(numbers.begin(), numbers.end(), 0.5);
  return numbers;
}
constexpr const char* kSameInAFile = R"(#include <nearhit/candidate.hpp>
  #include <vector>
  std::vector<double> counting(nearhit::Point length, nearhit::Point) {
    std::vector<double> numbers;
    for (double next = 0.5; next < length.x; ++next) numbers.push_back(next);
    return numbers;
  }
  NEARHIT_CANDIDATE_AS(distance, counting);)";

/// A question whose answer has that many numbers.
struct Long {
  explicit Long(std::size_t length) {
    op.form.numbers = length;
    c.a = {Kind::point, {{static_cast<double>(length), 0}}};
    c.b = {Kind::point, {{0, 0}}};
    c.op = &op;
  }
  void expect(const Answer& answer) const {
    EXPECT_EQ(answer.outcome, Outcome::hit);
    EXPECT_TRUE(std::ranges::equal(answer.numbers, counting(first(c.a), {}))) << op.form.numbers;
  }

  Operation op = *parse_query("point-point-distance").op;
  Case c;
};

TEST(ALongAnswer, ComesFromThisProcessAndGoesThroughACampaignsLog) {
  const nearhit_function_v2 function = detail::wrap<counting, "distance">("counting");
  for (const std::size_t length : kLengths) {
    const Long asked(length);
    const Answer answer = answer_of(function.head, asked.c);
    asked.expect(answer);
    asked.expect(parse_answer(asked.op, answer_line(asked.op, answer)).value());
  }
}

TEST(ALongAnswer, ComesThroughTheWorker) {
  const ScratchFolder folder;
  write_files({{folder.path() / "a.cpp", kSameInAFile}});
  const Candidate candidate =
      source_candidate(compile({{folder.path() / "a.cpp"}, "-O0"}), Seconds(60));
  const Ask ask = candidate.connect();
  for (const std::size_t length : kLengths) {
    const Long asked(length);
    asked.expect(ask_one(ask, candidate.functions[0], asked.c));
  }
}

TEST(ALongAnswer, ComesFromAProgram) {
  const Long asked(3000);
  const Candidate candidate =
      program_candidate("while read -r line; do LC_ALL=C seq -s ' ' 0.5 3000; done",
                        Language::other, {query_of(asked.c), Precision::f64, {}}, Seconds(60));
  asked.expect(ask_one(candidate.connect(), candidate.functions[0], asked.c));
}

TEST(ALongAnswer, MustSayWhereItsNumbersAre) {
  nearhit_function_v2 function = detail::wrap<counting, "distance">("counting");
  function.call = [](const void*, const nearhit_case*, nearhit_answer* answer) -> const char* {
    *answer = {NEARHIT_OUTCOME_HIT, 8, {}};
    return nullptr;
  };
  EXPECT_THROW(answer_of(function.head, Long(8).c), InputError);
}

}  // namespace
}  // namespace nearhit::kit
