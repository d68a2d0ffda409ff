#include "check/drift.hpp"

#include <cmath>

#include "judge/review.hpp"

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

/// Traits that rounding turns into one another, and of which the near one needs long numbers.
constexpr std::array<std::pair<const char*, Traits>, 2> kNearDegeneracies{
    {{" parallel", (1UL << kCollinear) | (1UL << kParallel) | (1UL << kNearlyParallel)},
     {" short", (1UL << kZeroLength) | (1UL << kShort)}}};

/// How many borderline cases of one kind a new way to round may lose with none won back. The
/// families repeat small figures, so bad luck comes in runs.
std::uint64_t luck(const Drift& drift, std::uint64_t cases) {
  return drift.improved == 0 ? 0 : 8 + std::min(drift.improved / 8, cases / 2000);
}

}  // namespace

void add(Drift& into, const Drift& other) {
  for (const auto kinds : {&Drift::failures, &Drift::short_failures, &Drift::errors}) {
    for (const auto& [kind, trade] : other.*kinds) add((into.*kinds)[kind], trade);
  }
  for (const auto trade : {&Drift::skips, &Drift::short_skips}) add(into.*trade, other.*trade);
  for (const auto count :
       {&Drift::firm_errors, &Drift::firm_skips, &Drift::far_errors, &Drift::improved})
    into.*count += other.*count;
}

void count_failure(Drift& into, const Case& c, std::uint64_t Trade::*way) {
  const oracle::Pair pair = exact(c);
  const Traits traits = traits_of(c, pair);
  const std::string truth = is_hit(c, pair) ? "hit" : "miss";
  ++(into.failures[truth].*way);
  for (const auto& [kind, members] : kNearDegeneracies) {
    if ((traits & members).any()) ++(into.failures[truth + kind].*way);
  }
  if (!has_short_numbers(c)) return;
  ++(into.short_failures[truth].*way);
  for (std::size_t trait = 0; trait < kTraitCount; ++trait) {
    if (traits[trait]) ++(into.short_failures[truth + ' ' + std::string(trait_id(trait))].*way);
  }
}

void count_error(Drift& into, ErrorLevel level, std::uint64_t Trade::*way) {
  ++(into.errors[std::to_string(level / kLevelsInOctave)].*way);
}

bool fails_more(const Drift& drift, std::uint64_t cases) {
  const auto any = [](const std::map<std::string, Trade>& kinds, auto test) {
    return std::ranges::any_of(kinds, [&](const auto& kind) { return test(kind.second); });
  };
  if (drift.improved == 0) return any(drift.failures, [](const Trade& t) { return t.worse > 0; });
  // Short numbers round only in quotients and roots. On long ones, the luck that hid a known bug
  // may all be lost.
  const std::uint64_t spare = luck(drift, cases);
  return any(drift.short_failures,
             [&](const Trade& t) { return t.worse > 2 * t.better + t.same / 8 + spare; }) ||
         any(drift.failures,
             [&](const Trade& t) { return t.worse > 4 * (t.better + t.same) + spare; });
}

bool skips_more(const Drift& drift) {
  return drift.firm_skips > 0 || (drift.improved == 0 && drift.skips.worse > 0) ||
         is_one_sided(drift.skips) || is_one_sided(drift.short_skips);
}

bool errs_more(const Drift& drift, std::uint64_t cases) {
  if (drift.firm_errors > 0 || drift.far_errors > luck(drift, cases)) return true;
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
