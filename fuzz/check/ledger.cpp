#include "check/ledger.hpp"

#include <bit>

namespace nearhit::kit {
namespace {

constexpr std::array kIdLists{&Ledger::skipped, &Ledger::died, &Ledger::left_out, &Ledger::corpus};

ErrorLevel level_of_share(double share) {
  return static_cast<ErrorLevel>(
      std::min(kLevelsInOctave * (std::log2(share + 0x1p-56) + 56), kUnanswered - 1.0));
}

}  // namespace

CaseId corpus_id(const Case& c) { return kFirstCorpusId + fingerprint(c) % kFirstCorpusId; }

ErrorLevel error_level(const Diagnosis& failure) {
  if (!is_answer(failure.failure.mistake)) return kUnanswered;
  if (!all_finite(failure.answer.numbers)) return UINT8_MAX;
  if (is_yes_or_no(*failure.c.op) || failure.failure.error == 0) return 0;
  return level_of_share(failure.failure.error / case_size(failure.c));
}

ErrorLevel error_level(double epsilons, Precision precision) {
  return level_of_share(epsilons * format_of(precision).epsilon);
}

ErrorLevel band_level(Precision precision) {
  return level_of_share(8 * std::sqrt(format_of(precision).epsilon));
}

void add(Ledger& into, const Ledger& other) {
  into.failed.insert(into.failed.end(), other.failed.begin(), other.failed.end());
  for (const auto list : kIdLists)
    (into.*list).insert((into.*list).end(), (other.*list).begin(), (other.*list).end());
}

void sort(Ledger& ledger) {
  std::ranges::sort(ledger.failed, {}, &Failed::id);
  for (const auto list : kIdLists) std::ranges::sort(ledger.*list);
}

std::optional<ErrorLevel> level_of(const Ledger& ledger, CaseId id) {
  const auto found = std::ranges::lower_bound(ledger.failed, id, {}, &Failed::id);
  return found != ledger.failed.end() && found->id == id ? std::optional(found->level)
                                                         : std::nullopt;
}

}  // namespace nearhit::kit
