// Tells a change of rounding from a regression, where no single case can. Other rounding trades
// borderline cases, for better and for worse. A new bug only adds them.
#pragma once

#include <map>

#include "check/ledger.hpp"

namespace nearhit::kit {

/// Counts of cases, beside a baseline.
struct Trade {
  std::uint64_t worse = 0, better = 0, same = 0;
};

/// An error inside the band has grown if it is so many octaves larger.
inline constexpr int kGrownOctaves = 3;

/// It adds up in any order, as all evidence does.
struct Drift {
  /// Borderline failures, by the true answer and each trait of their cases, such as "hit touching".
  std::map<std::string, Trade> failures{}, short_failures{};
  Trade skips{}, short_skips{};
  /// Errors inside the band, by their octave: those that have grown, and all that there were.
  std::map<std::string, Trade> errors{};
  std::uint64_t firm_skips = 0;  // new, and not borderline
  std::uint64_t far_errors = 0;  // beyond what the baseline's accuracy allows
  std::uint64_t improved = 0;    // cases of any kind. With none, the rounding is as it was.
};

void add(Drift& into, const Drift& other);

/// Counts a case under each of its kinds.
void count_failure(Drift& into, const Case& c, std::uint64_t Trade::*way);

/// Counts an error under its octave.
void count_error(Drift& into, ErrorLevel level, std::uint64_t Trade::*way);

bool fails_more(const Drift& drift);
bool skips_more(const Drift& drift);
bool errs_more(const Drift& drift, std::uint64_t cases);

}  // namespace nearhit::kit
