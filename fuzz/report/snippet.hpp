#pragma once

#include "judge/diagnose.hpp"

namespace nearhit::kit {

/// The first number is `value`, give or take `tolerance`.
struct Interval {
  double value, tolerance;
};

/// What a test may demand: less than the failure gave, and no more than the contract. With neither
/// choices nor an interval, right answers differ too much, and the kit must judge.
struct Expectation {
  Contract contract;              // under which the failure fails a run
  Contract alone;                 // and under which its answer does, with no function to ask again
  std::vector<Answer> choices{};  // every right answer: hit, miss or words
  std::optional<Interval> interval{};  // which holds every right answer, and not the wrong one
};

Expectation expectation_of(const Diagnosis& failure, Contract contract);

/// A test of one case in the candidate's language, ready to paste. It fails until the bug is fixed.
/// Where right answers differ it asks the kit, if need be by running the command `replay`.
/// `number` keeps its name apart from those of other findings.
std::string test_snippet(const Identity& candidate, const Function& function,
                         const Diagnosis& failure, const std::string& replay, std::size_t number);

}  // namespace nearhit::kit
