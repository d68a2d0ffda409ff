#include "check/drift.hpp"

#include <cmath>

#include "judge/borderline.hpp"

namespace nearhit::kit {
namespace {

void add(Trade& into, const Trade& other) {
  into.worse += other.worse;
  into.better += other.better;
  into.same += other.same;
}

/// Whether a fair coin would hardly be so one-sided.
bool is_one_sided(const Trade& trade) {
  const auto worse = static_cast<double>(trade.worse);
  const auto better = static_cast<double>(trade.better);
  return worse - better > 3 * std::sqrt(worse + better);
}

/// Short numbers round only in quotients and roots, and there luck has no side. But the families
/// repeat small figures, so it comes in runs.
bool is_too_many_short(const Trade& trade) {
  return trade.worse > 2 * trade.better + trade.same / 8 + 8;
}

/// With long numbers, a higher precision can lose the luck that hid a known bug on some of them.
bool is_too_many(const Trade& trade) { return trade.worse > 2 * (trade.same + trade.better) + 8; }

}  // namespace

void add(Drift& into, const Drift& other) {
  for (const auto kinds : {&Drift::failures, &Drift::short_failures, &Drift::errors}) {
    for (const auto& [kind, trade] : other.*kinds) add((into.*kinds)[kind], trade);
  }
  for (const auto trade : {&Drift::skips, &Drift::short_skips}) add(into.*trade, other.*trade);
  for (const auto count : {&Drift::firm_skips, &Drift::far_errors, &Drift::improved})
    into.*count += other.*count;
}

void count_failure(Drift& into, const Case& c, std::uint64_t Trade::*way) {
  const oracle::Pair pair = exact(c);
  const Traits traits = traits_of(c, pair);
  const std::string truth = pair.within() ? "hit" : "miss";
  const bool is_short = has_short_numbers(c);
  const auto count_as = [&](const std::string& kind) {
    ++(into.failures[kind].*way);
    if (is_short) ++(into.short_failures[kind].*way);
  };
  count_as(truth);
  for (std::size_t trait = 0; trait < kTraitCount; ++trait) {
    if (traits[trait]) count_as(truth + ' ' + std::string(kTraitNames[trait].id));
  }
}

void count_error(Drift& into, ErrorLevel level, std::uint64_t Trade::*way) {
  ++(into.errors[std::to_string(level / kLevelsInOctave)].*way);
}

bool fails_more(const Drift& drift) {
  const auto any = [](const std::map<std::string, Trade>& kinds, auto test) {
    return std::ranges::any_of(kinds, [&](const auto& kind) { return test(kind.second); });
  };
  if (drift.improved == 0) return any(drift.failures, [](const Trade& t) { return t.worse > 0; });
  return any(drift.failures, is_too_many) || any(drift.short_failures, is_too_many_short);
}

bool skips_more(const Drift& drift) {
  return drift.firm_skips > 0 || (drift.improved == 0 && drift.skips.worse > 0) ||
         is_one_sided(drift.skips) || is_one_sided(drift.short_skips);
}

bool errs_more(const Drift& drift, std::uint64_t cases) {
  if (drift.far_errors > 0) return true;
  const auto from = [&](int octave, std::uint64_t Trade::*way) {
    std::uint64_t count = 0;
    for (; octave <= UINT8_MAX / kLevelsInOctave; ++octave) {
      if (const auto found = drift.errors.find(std::to_string(octave)); found != drift.errors.end())
        count += found->second.*way;
    }
    return count;
  };
  // A known bug leaves errors of every size, so its worst says little. Their number still does.
  for (int octave = 0; octave <= UINT8_MAX / kLevelsInOctave; ++octave) {
    if (from(octave + kGrownOctaves, &Trade::worse) >
        2 * from(octave, &Trade::same) + cases / 100 + 8)
      return true;
  }
  return false;
}

}  // namespace nearhit::kit
