// What is special about a case, in the words that a report uses.
#pragma once

#include <bitset>

#include "cases/case.hpp"

namespace nearhit::kit {

/// From the most telling to the least.
enum Trait : std::uint8_t {
  // Degeneracies
  kZeroLength,
  kFlatBox,
  kZeroArea,
  kZeroMove,
  kRepeatedVertex,
  kIdentical,
  kEdgeExtension,
  kCollinear,
  kParallel,
  kHeadOn,
  kAlongEdge,
  kZeroRadius,
  kTouching,
  kCollinearVertex,
  kSharedVertex,
  kThroughVertex,
  kContact,
  kLevel,
  kShort,
  kNearlyParallel,
  // Other traits by which special failures are grouped
  kContainment,
  kCrossing,
  kOverlap,
  kAxisParallel,
  kAxisParallelMove,
  kAligned,
  // Traits that survive a jitter
  kSelfCrossing,
  kHole,
  kInHole,
  kConcave,
  kClockwise,
  kCounterclockwise,
  kOriginInside,
  kBehindOrigin,
  kNoVertexInside,
  // Of scenes
  kBorder,
  kMidline,
  kStartTouching,
  kExactFit,
  kFlushTiles,
  kMoved,
  kRemoved,
  kCleared,
  kNegative,
  kLongNumbers,
  kTraitCount
};
using Traits = std::bitset<kTraitCount>;

/// Its name in a symptom and in a stored file.
std::string_view trait_id(std::size_t trait);
std::optional<Trait> find_trait(std::string_view id);

/// A counterexample with one of these points at it as the cause, so none may be added for nothing.
inline constexpr Traits kDegeneracies{(1UL << kContainment) - 1};
/// A shape has lost a dimension. That draws the eye, so any other example is the better one.
inline constexpr Traits kCollapsed{(1UL << kZeroLength) | (1UL << kFlatBox) | (1UL << kZeroArea)};
/// These describe a failure, but never split a finding.
inline constexpr Traits kRobust{(1UL << kTraitCount) - (1UL << kSelfCrossing)};
inline constexpr Traits kWindings{(1UL << kClockwise) | (1UL << kCounterclockwise)};
/// Many cases have these by accident.
inline constexpr Traits kIncidental{(1UL << kAxisParallel) | (1UL << kAxisParallelMove) |
                                    (1UL << kAligned) | (1UL << kClockwise) |
                                    (1UL << kCounterclockwise)};
/// What a simpler polygon lacks.
inline constexpr Traits kIntricacies{(1UL << kSelfCrossing) | (1UL << kHole) | (1UL << kConcave)};

Traits traits_of(const Case& c, const oracle::Pair& pair);

/// The phrases for a query's shapes, less any that another implies.
std::vector<std::string> phrases(Traits traits, const Query& query);

}  // namespace nearhit::kit
