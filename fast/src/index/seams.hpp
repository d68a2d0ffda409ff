// The normal of a cast that hits several shapes at once.
#pragma once

#include "branch_and_bound.hpp"

namespace nearhit::detail {

/// The normal that the single call gave for the first hit, unless it is of a face which another
/// contender covers.
template <class T>
BasicPoint<T> normal_at_seam(const World& world, const Prepared& query, Point direction,
                             std::span<const Contender> contenders, const Contender& first,
                             BasicPoint<T> normal);

}  // namespace nearhit::detail
