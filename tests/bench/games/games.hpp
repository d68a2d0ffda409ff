// The tables, and how their rows are printed.
#pragma once

#include <cstdio>
#include <string>

#include "../index/race.hpp"

namespace nearhit::bench {

void race_platformers(unsigned seed);
void race_casts(unsigned seed);
void race_pushes(unsigned seed);
void race_crowds(unsigned seed);
void race_inserts(unsigned seed);

/// How often operator new has been called.
std::size_t allocations();

template <class T>
inline const std::string kPrecision = sizeof(T) == sizeof(float) ? "floats" : "doubles";

inline constexpr double kNoTarget = 0;

inline void print_head(const char* work, const char* ours = "nearhit",
                       const char* theirs = "Box2D") {
  std::printf("\n| %s | %s, ns | %s, ns | Ratio | At most | Counts |\n|---|--:|--:|--:|--:|---|\n",
              work, ours, theirs);
}

inline std::string both(std::size_t ours, std::size_t theirs) {
  return std::to_string(ours) + " / " + std::to_string(theirs);
}

/// The times are for each of `items`. `counted` says what the two counts are of.
inline void print_row(const std::string& name, std::size_t items, Best ours, Best theirs,
                      double target, const std::string& counted) {
  const double scale = 1e9 / static_cast<double>(items);
  const double ratio = ours.seconds / theirs.seconds;
  std::printf("| %s | %.1f | %.1f | %.2f | ", name.c_str(), ours.seconds * scale,
              theirs.seconds * scale, ratio);
  if (target != kNoTarget) std::printf("%g%s ", target, ratio > target ? ", missed" : "");
  std::printf("| %s %s |\n", both(ours.count, theirs.count).c_str(), counted.c_str());
  std::fflush(stdout);
}

/// Work that counts the items for which `count` is true, or adds up what it returns.
template <class Items, class Count>
Work counting(Items items, Count count) {
  return [items = std::move(items), count] {
    std::size_t sum = 0;
    for (const auto& item : items) sum += count(item);
    return sum;
  };
}

}  // namespace nearhit::bench
