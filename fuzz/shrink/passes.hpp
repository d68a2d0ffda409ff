// The ways in which the shrinker changes a case. A pass only proposes: what is not simpler, is
// outside the contract or fails in another way is thrown out.
#pragma once

#include <vector>

#include "cases/case.hpp"

namespace nearhit::kit {

struct Pass {
  /// How many places the pass can work on, such as one for each vertex.
  std::size_t (*sites)(const Case&);
  /// The changed cases for one of them. A large case never has all of its neighbours listed.
  std::vector<Case> (*propose)(const Case&, std::size_t site);
};

/// From the boldest to the finest.
std::span<const Pass> shrinking_passes();

/// For when the others are stuck short of small integers, or of the fewest vertices.
std::span<const Pass> redrawing_passes();

std::span<const Pass> scene_passes();
/// A mover's scene from each position that it reached, without the moves before that.
std::vector<Case> later_starts(const Case& c, const AnswerNumbers& said);

}  // namespace nearhit::kit
