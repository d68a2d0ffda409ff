// What one answer cannot settle, and asking about copies of its case can.
#pragma once

#include "candidates/candidate.hpp"
#include "judge/diagnose.hpp"

namespace nearhit::kit {

/// `range` stands only if the failure goes away at an ordinary scale. `rounding` stands, on a tie
/// or near the band, only if some copy of the case fares otherwise.
void review(const Ask& ask, const Function& function, std::span<Diagnosis> failures);

/// Whether it is `rounding` so far, but larger than the steady errors of sound code. Stopping
/// rules, relative epsilons and nearly parallel closest points reach a twentieth of the band.
bool may_be_bias(const Diagnosis& d);

/// Turns `rounding` into `bias` for each such error that keeps its kind and size in 128 copies.
void review_bias(const Ask& ask, const Function& function, std::span<Diagnosis> failures);

/// Whether the failure survives 64 scaled copies, or 64 jitters that neither scale nor shift. On a
/// `fragile` case, where any formula loses digits, only jitters count, and the error may not
/// double.
bool is_steady(const Ask& ask, const Function& function, const Diagnosis& d, bool fragile = false);

/// Whether it is a lost tie that is `rounding` so far, and has exact copies inside the contract.
bool may_be_edge(Diagnosis d, const Contract& contract);

/// Turns `rounding` into `edge` for each such tie that is lost in all of its copies and variants.
void review_ties(const Ask& ask, const Function& function, std::span<Diagnosis> failures);

/// Asks again, in the opposite order, about the failures that would fail the run. One that gets
/// another answer is given Cause::history.
void mark_history(const Ask& ask, const Function& function, std::span<Diagnosis> failures);

/// Looks for a cache with too short a key. Cases in a row seldom have numbers in common, so this
/// asks about each of `cases` after a near copy of it, and again after an unrelated case.
std::vector<Diagnosis> find_stale_answers(const Ask& ask, const Function& function,
                                          std::span<const Case> cases, std::uint64_t seed);

/// Whether some case within the rounding of floats gets an answer that is clearly better for `c`.
/// The same formula in another precision or order may then be right on `c`, by luck.
bool is_borderline(const Ask& ask, const Function& function, const Case& c, const Answer& answer);

/// Whether every such case is answered without a gross error.
bool is_isolated(const Ask& ask, const Function& function, const Case& c);

/// Whether the numbers have so few digits that their sums and products are exact, even in floats.
bool has_short_numbers(const Case& c);

}  // namespace nearhit::kit
