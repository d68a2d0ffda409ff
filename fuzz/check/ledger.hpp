// What became of each case of a run, so that a later run can be compared with it case by case.
#pragma once

#include "judge/diagnose.hpp"

namespace nearhit::kit {

/// A generated case's index, or kFirstCorpusId plus a hash of a corpus entry's numbers.
using CaseId = std::uint64_t;
using CaseIds = std::vector<CaseId>;
inline constexpr CaseId kFirstCorpusId = CaseId{1} << 40;
/// For a case that no other run repeats.
inline constexpr CaseId kNoId = -1;

CaseId corpus_id(const Case& c);

/// An error as a share of its case's size, in steps of a quarter of an octave. Any wrong yes or no
/// is 0, since the case alone fixes that error.
using ErrorLevel = std::uint8_t;
inline constexpr int kLevelsInOctave = 4;
/// One level up may be a last digit that falls on the other side of a step.
inline constexpr int kSameLevels = 1;
inline constexpr ErrorLevel kUnanswered = 254;
ErrorLevel error_level(const Diagnosis& failure);
ErrorLevel error_level(double epsilons, Precision precision);

/// About that of the rounding band.
ErrorLevel band_level(Precision precision);

struct Failed {
  CaseId id;
  ErrorLevel level;
};

/// Each list is in order, once `sort` has been called.
struct Ledger {
  std::vector<Failed> failed{};  // with any verdict
  CaseIds skipped{};
  CaseIds died{};      // the failures that ended the process
  CaseIds left_out{};  // and the cases that were not asked for fear of that
  CaseIds corpus{};    // the entries that were asked
};

void add(Ledger& into, const Ledger& other);
void sort(Ledger& ledger);

inline bool has(const CaseIds& ids, CaseId id) { return std::ranges::binary_search(ids, id); }

/// Nothing if the case did not fail.
std::optional<ErrorLevel> level_of(const Ledger& ledger, CaseId id);

}  // namespace nearhit::kit
