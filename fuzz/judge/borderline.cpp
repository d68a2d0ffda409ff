// Whether other rounding could have spared a function a failure, or a skip.
#include "cases/transform.hpp"
#include "judge/jitter.hpp"
#include "judge/judge.hpp"
#include "judge/review.hpp"

namespace nearhit::kit {
namespace {

/// Shares of the case's size: a few ulps of doubles, a few of floats, and what a formula that
/// cancels makes of those.
constexpr std::array kJitters{0x1p-21, 0x1p-49, 0x1p-17, 0x1p-13};
constexpr int kShortBits = 10;
constexpr std::size_t kFewestNeighbours = 32;

std::vector<Case> near_copies(const Case& c, const Contract& contract, unsigned from, unsigned to) {
  std::vector<Case> copies;
  // Floats make equal what was nearly so, which no jitter does.
  if (from == 0)
    copies.push_back(map_numbers(c, [](double value) { return round_to(Precision::f32, value); }));
  const double least = c.precision == Precision::i32 ? 4 : 0;
  // A zero would fall under the range.
  const auto flushed = [smallest = range_of(contract, c.precision).least](double value) {
    return std::abs(value) < smallest ? 0 : value;
  };
  for (unsigned round = from; round < to; ++round) {
    for (const double share : kJitters) {
      Case copy = jittered(c, contract, std::max(share * case_size(c), least), round);
      // A jitter opens a radius of zero, which favours a hit.
      if (round % 2 == 0 && total_reach(c) == 0) copy.r = copy.a.radius = copy.b.radius = 0;
      copies.push_back(map_numbers(copy, flushed));
    }
  }
  std::erase_if(copies,
                [&](const Case& copy) { return !is_valid(copy) || !covers(contract, copy); });
  return copies;
}

/// Scaling changes how a scene rounds, and keeps its equal numbers equal.
bool passes_when_scaled(const Ask& ask, const Function& function, const Case& c) {
  const Contract& contract = function.subject.contract;
  std::vector<Case> copies;
  for (const double share : {0x1p-21, 0x1p-17, 0x1p-13}) {
    for (const double times : {-7, -3, -1, 1, 5, 9}) {
      const Case copy = map_numbers(c, [&](double value) { return value * (1 + times * share); });
      if (covers(contract, copy)) copies.push_back(copy);
    }
  }
  const std::vector<Answer> answers = ask(function, copies, {});
  for (std::size_t i = 0; i < copies.size(); ++i) {
    const auto failure = judge_probe(copies[i], answers[i], contract);
    if (is_answer(answers[i].outcome) && !(failure && fails_run(failure->verdict, contract)))
      return true;
  }
  return false;
}

}  // namespace

bool is_borderline(const Ask& ask, const Function& function, const Case& c, const Answer& answer) {
  const Contract& contract = function.subject.contract;
  const auto failure = judge_probe(c, answer, contract);
  if (is_scene(c)) return passes_when_scaled(ask, function, c);
  if (failure && is_lost_tie(*failure)) return true;
  const auto is_better = [&](const Answer& other) {
    if (!is_answer(other.outcome)) return false;
    if (!is_answer(answer.outcome)) return true;
    if (same_answer(other, answer)) return false;
    const auto left = judge_probe(c, other, contract);
    return !left || !failure || 1.25 * left->error < failure->error;
  };
  for (const auto& [from, to] : {std::pair(0U, 2U), std::pair(2U, 32U)}) {
    if (std::ranges::any_of(ask(function, near_copies(c, contract, from, to), {}), is_better))
      return true;
  }
  return false;
}

bool is_isolated(const Ask& ask, const Function& function, const Case& c) {
  const Contract& contract = function.subject.contract;
  std::vector<Case> copies = near_copies(c, contract, 2, 32);
  // A jitter that is lost in rounding leaves the values that the bug may need.
  std::erase_if(copies, [own = numbers(c)](const Case& copy) {
    return !std::ranges::equal(own, numbers(copy),
                               [](double u, double v) { return u == 0 || u != v; });
  });
  const std::vector<Answer> answers = ask(function, copies, {});
  for (std::size_t i = 0; i < copies.size(); ++i) {
    const auto failure = judge_probe(copies[i], answers[i], contract);
    if (!is_answer(answers[i].outcome) || (failure && failure->verdict == Verdict::wrong))
      return false;
  }
  return copies.size() >= kFewestNeighbours;
}

bool has_short_numbers(const Case& c) {
  if (magnitude(c) == 0) return true;
  const int shift = kShortBits - 1 - std::ilogb(magnitude(c));
  return std::ranges::all_of(numbers(c), [&](double value) {
    return std::ldexp(value, shift) == std::round(std::ldexp(value, shift));
  });
}

}  // namespace nearhit::kit
