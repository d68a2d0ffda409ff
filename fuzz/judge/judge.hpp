// Holds one answer to the oracle, and tells a bug from rounding.
#pragma once

#include "candidates/candidate.hpp"
#include "cases/band.hpp"

namespace nearhit::kit {

/// From the gravest to the mildest.
enum class Verdict : std::uint8_t { crash, hang, wrong, bias, edge, range, rounding };
inline constexpr std::array<std::string_view, 7> kVerdictNames{"crash", "hang",  "wrong",   "bias",
                                                               "edge",  "range", "rounding"};
inline std::string_view name(Verdict verdict) { return kVerdictNames[static_cast<int>(verdict)]; }

/// A fault in the function's logic: it answered, and neither rounding nor range excuses the answer.
inline bool is_logic(Verdict verdict) {
  return verdict == Verdict::wrong || verdict == Verdict::bias || verdict == Verdict::edge;
}

bool fails_run(Verdict verdict, const Contract& contract);

/// Lower is graver.
inline int gravity(Verdict verdict) { return static_cast<int>(verdict); }

/// Whether a product of `degree` of the numbers, or of their differences, could overflow or
/// underflow. The formulas of collision tests have degree 4 at most, with rare exceptions.
bool may_leave_range(const Case& c, int degree = 4);

/// Whether the processor said that nothing overflowed or underflowed. A program has no status, and
/// code that restores it hides all, so that is believed only beside "inexact".
inline bool stayed_in_range(const Answer& answer) {
  return answer.status && answer.status->inexact && !answer.status->out_of_range;
}

struct Failure {
  Verdict verdict;
  Mistake mistake;
  double error = 0;   // the gap or depth that it overlooked (0 for touching), or the residual
  double excess = 0;  // the part of it beyond the tolerance
};

/// Whether it is an exact touch, or exactly parallel lines, that the answer got wrong.
inline bool is_lost_tie(const Failure& failure) {
  return is_answer(failure.mistake) && failure.error <= std::numeric_limits<double>::denorm_min();
}

/// Whether a number is wrong, and so by some amount. A hit, a miss or a word is only wrong.
inline bool errs_in_a_number(const Operation& op, const Failure& failure) {
  return failure.mistake >= Mistake::value && has_numbers(op) && !is_scene(op);
}

struct Judgement {
  std::optional<Failure> failure{};  // nothing if the contract allows the answer, or there is none
  double residual = 0;               // of the answer's numbers, even if they are allowed
};

/// The verdict rests on this answer alone, and `review` may correct it.
Judgement judge(const Case& c, const oracle::Pair& pair, const Answer& answer,
                const Contract& contract);

/// The same without naming a familiar mistake, which is costly.
std::optional<Failure> judge_probe(const Case& c, const Answer& answer, const Contract& contract);

/// One right answer under the contract's conventions.
Answer right_answer(const Case& c, const oracle::Pair& pair, const Contract& contract);

/// Whether the answer to `copy` fails as `failure` did. Its true hit or miss must be the same.
bool repeats(const Failure& failure, const Case& copy, const Answer& answer,
             const Contract& contract);

/// Whether it is an answer, and does not repeat the failure.
inline bool overturns(const Failure& failure, const Case& copy, const Answer& answer,
                      const Contract& contract) {
  return is_answer(answer.outcome) && !repeats(failure, copy, answer, contract);
}

/// Whether the answer to `changed` is right, and not merely excused by a band or a tolerance. Its
/// numbers may round, but by far less than those to `c` erred.
bool cures(const Failure& failure, const Case& c, const Case& changed, const Answer& answer,
           const Contract& contract);

/// A number that errs by no more ulps of the case's magnitude is right, even under --strict.
inline constexpr int kAllowedUlps = 16;

}  // namespace nearhit::kit
