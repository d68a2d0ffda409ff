// What a test of one case may demand: less than the failure gave, and no more than the contract.
#pragma once

#include "judge/diagnose.hpp"

namespace nearhit::kit {

/// The first number is `value`, give or take `tolerance`.
struct Interval {
  double value, tolerance;
};

/// With neither choices nor an interval, right answers differ too much, and the kit must judge.
struct Expectation {
  Contract contract;              // under which the failure fails a run
  Contract alone;                 // and under which its answer does, with no function to ask again
  std::vector<Answer> choices{};  // every right answer: hit, miss or words
  std::optional<Interval> interval{};  // which holds every right answer, and not the wrong one
};

Expectation expectation_of(const Diagnosis& failure, Contract contract);

}  // namespace nearhit::kit
