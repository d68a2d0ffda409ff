// A finding and a run in words. Every format shows these same sentences.
#pragma once

#include "candidates/candidate.hpp"
#include "check/result.hpp"

namespace nearhit::kit {

struct Explanation {
  std::string headline{};  // what it said, and what is true
  std::string needs{};
  std::vector<std::string> notes{};
  std::string frequency{};
  std::string worst{};  // the case with the largest error, if that is far larger
  std::string hint{};   // the flags under which a whole trial passed, if any did
  std::string replay{};
};

Explanation explanation_of(const Result& result, const FunctionResult& owner,
                           const Finding& finding);

/// The failure with the largest error, if that is over twice the counterexample's. Else null.
const Diagnosis* worst_beside(const FunctionResult& owner, const Finding& finding);

/// The same for a single failure, with no search behind it.
Explanation explanation_of(const Counterexample& example, const Contract& contract,
                           std::optional<bool> steady);

/// For a `rounding` finding: "The worst error is 11 on numbers up to 4,096, or 1 part in 372."
std::string worst_rounding(const FunctionResult& owner, const Finding& finding);

/// The worst error among its numbers, with the case. Empty if it answers no numbers.
std::string accuracy(const FunctionResult& owner);

/// "said miss, but the segments are 4 apart and r is 5"
std::string headline(const Diagnosis& d, const Contract& contract = {});

/// The kinds of input that the contracts leave out, such as "polygons with holes".
std::vector<std::string> not_asked(const Result& result);

/// How the function checks less than its baseline did, or "". Then the same for every function.
std::string shortfall(const FunctionResult& owner);
std::vector<std::string> shortfalls(const Result& result);

/// "FAILED: 2 failing findings in 100,000 cases." A pass also says what was not asked.
std::string conclusion(const Result& result);

/// The result's notes, and whatever else a reader must know about the run as a whole.
std::vector<std::string> remarks(const Result& result);

std::string python_check(const Identity& callable, const Subject& subject, std::uint64_t seed);
std::string python_check_case(const Identity& callable, const Subject& subject, const Case& c);

}  // namespace nearhit::kit
