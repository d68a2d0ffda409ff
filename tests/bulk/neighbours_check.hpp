// Pairs, groups and the index against brute force with the oracle, for RapidCheck and libFuzzer.
#pragma once

#include <algorithm>
#include <nearhit/index.hpp>
#include <nearhit/neighbours.hpp>
#include <numeric>
#include <string>
#include <utility>

#include "generate/generator.hpp"
#include "support/modes.hpp"
#include "support/precision.hpp"

namespace nearhit::kit {

struct SegmentSet {
  std::vector<Segment> segments;
  double r;
  Case query;  // its first shape is put to the index
};

/// Hard pairs from the generator, with copies, neighbours and bundles of each, so that the tree has
/// several levels and r ties with many distances.
inline SegmentSet draw_set(Choices& choices, std::size_t most) {
  const Subject subject{{Kind::segment, Kind::segment, collision(true)},
                        Precision::f64,
                        {Touching::hit, {}, kFullRange}};
  const Case seed = generate(choices, subject).c;
  SegmentSet set{{{first(seed.a), last(seed.a)}, {first(seed.b), last(seed.b)}}, seed.r, seed};
  const std::size_t style = choices.below(6);
  for (const std::size_t size = choices.below(most); set.segments.size() < size;) {
    const Segment one = set.segments[choices.below(set.segments.size())];
    const Segment two = set.segments[choices.below(2)];
    const Point shift = choices.integer(-4, 4) *
                        (choices.one_in(2) ? two.b - two.a : first(seed.b) - first(seed.a));
    Segment next = one;
    switch (choices.one_in(3) ? choices.below(6) : style) {
      case 0: break;
      case 1: next = {one.a + shift, one.b + shift}; break;
      case 2: next.b.x = nudged(Precision::f64, one.b.x, choices.integer(-2, 2)); break;
      case 3: next = {one.b, choices.one_in(2) ? one.b : one.b + shift}; break;
      case 4: next = {one.a + Point{seed.r, 0}, one.b + Point{seed.r, 0}}; break;
      default: {
        const Case other = generate(choices, subject).c;
        next = {first(other.a), last(other.a)};
      }
    }
    set.segments.push_back(is_valid(next) ? next : one);
  }
  set.query.a.kind = kShapeInfos[choices.below(detail::kSimpleKinds)].kind;
  set.query.a.radius = choices.one_in(2) ? 0 : seed.r;
  set.query = normalized(set.query);
  return set;
}

inline std::vector<std::uint32_t> groups_of(std::size_t count,
                                            const std::vector<bulk::Pair>& pairs) {
  std::vector<std::uint32_t> least(count);
  std::iota(least.begin(), least.end(), 0);
  for (bool changed = true; std::exchange(changed, false);) {
    for (const auto [i, j] : pairs) {
      changed = changed || least[i] != least[j];
      least[i] = least[j] = std::min(least[i], least[j]);
    }
  }
  std::vector<std::uint32_t> groups(count);
  for (std::uint32_t i = 0, next = 0; i < count; ++i)
    groups[i] = least[i] == i ? next++ : groups[least[i]];
  return groups;
}

/// What differs from brute force, or "".
inline std::string first_difference(const SegmentSet& set, Mode mode) {
  std::vector<bulk::Pair> pairs;
  std::vector<std::uint32_t> near;
  for (std::uint32_t i = 0; i < set.segments.size(); ++i) {
    if (truly_within(typed(set.query.a), set.segments[i], set.r)) near.push_back(i);
    for (std::uint32_t j = i + 1; j < set.segments.size(); ++j) {
      if (truly_within(set.segments[i], set.segments[j], set.r)) pairs.push_back({i, j});
    }
  }
  const ModeGuard guard(mode);
  if (bulk::pairs_within(set.segments, set.r) != pairs) return "the pairs";
  if (bulk::groups_within(set.segments, set.r) != groups_of(set.segments.size(), pairs))
    return "the groups";
  const Index index(set.segments);
  const auto found =
      std::visit([&](const auto& shape) { return index.within(shape, set.r); }, typed(set.query.a));
  return found == near ? "" : "the index";
}

}  // namespace nearhit::kit
