// Whether a run has asked enough that a pass means something.
#pragma once

#include "judge/diagnose.hpp"

namespace nearhit::kit {

/// The cases by their true answer. A campaign's harness counts them in shared memory.
struct Coverage {
  struct Side {
    std::uint64_t asked = 0, skipped = 0;
    /// It answered a case on which a constant answer would fail.
    bool telling = false;
  };
  Side misses, hits;  // or the last word and the first. Any other query has only hits.
};

void add(Coverage& into, const Coverage& other);
void count(Coverage& into, const Case& c, const oracle::Pair& pair, const Answer& answer,
           const Contract& contract);

/// Nothing unless it answered no more than one in `rarest` of those cases.
std::optional<std::string> why_mostly_skipped(const Function& function, std::string_view cases,
                                              std::uint64_t skipped, std::uint64_t asked,
                                              std::uint64_t rarest);

/// Why a pass would mean little, with what to do about it. Nothing if it would not.
std::optional<std::string> why_vacuous(const Function& function, const Coverage& coverage);

/// Throws InputError if a constant answer would pass, whatever the cases.
void refuse_if_vacuous(const Function& function);

}  // namespace nearhit::kit
