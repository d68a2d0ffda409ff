// The normal of a cast that hits several shapes at once.
#pragma once

#include "branch_and_bound.hpp"

namespace nearhit::detail {

/// A normal for the first hit that is not of a face which another contender covers. Nothing if any
/// normal of its own will do.
std::optional<Point> normal_at_seam(const World& world, const Prepared& query, Point direction,
                                    std::span<const Contender> contenders, const Contender& first);

}  // namespace nearhit::detail
