#include "near.hpp"

#include <utility>

namespace nearhit::detail {

bool ExactNodeCuller::rules_out(const Node& node) {
  const BoundingVolume& volume = node.volume;
  if (is_bounded(shape_.kind)) {
    if (!std::exchange(has_volume_, true)) volume_ = volume_of(shape_);
    if (apart(volume, volume_, r_)) return true;
    if (volume_.diagonal != Diagonal::none) return false;
  }
  if (volume.diagonal != Diagonal::none && node.children) {
    const auto [a, b] = diagonal_of(volume.bounds, volume.diagonal);
    const std::array ends{a, b};
    return !within(shape_, {volume.bounds, ends, {}, nullptr, volume.radius, Kind::capsule}, r_);
  }
  const double reach = volume.radius == 0 ? r_ : (r_ + volume.radius) * (1 + kSlack) + kTiny;
  return is_finite(reach) && passes_by(shape_, volume.bounds, reach);
}

/// The strip is around the capsule's ends as they lie along a normal of floats. A box has been
/// padded for more than the two roundings of its corner along that normal, and the floor is for
/// underflow.
void LooseCuller::choose_test() {
  if (!is_bounded(shape_.kind)) window_ = four_times(kWideBox);
  if (!is_capsule(shape_.kind) || !in_wide_range(tree_.box_of(shape_.bounds, shape_.radius + r_))) {
    test_ = Test::exact;
    return;
  }
  const auto [a, b, radius] = as_capsule(shape_);
  if (std::min(std::abs(b.x - a.x), std::abs(b.y - a.y)) <= radius + r_) return;
  const Pointf across = narrow<float>(left_of(polar(b - a).unit));
  const Point from = a - as_point(tree_.origin());
  const Point to = b - as_point(tree_.origin());
  const double first = dot(from, {across.x, across.y});
  const double second = dot(to, {across.x, across.y});
  const double pad =
      (radius + r_) * (1 + 0x1p-20) + (taxicab(from) + taxicab(to)) * 0x1p-22 + 0x1p-100;
  across_ = {across.x, across.y};
  low_ = static_cast<float>(std::min(first, second) - pad);
  high_ = static_cast<float>(std::max(first, second) + pad);
  test_ = Test::strip;
}

unsigned LooseCuller::lanes_passing(const LooseNode& node, unsigned lanes) const {
  if (test_ == Test::exact) {
    lanes &= lanes_meeting(node.boxes, four_times(kWideBox));
    for (unsigned left = node.height > 0 ? lanes : 0; left != 0; left &= left - 1) {
      const int k = std::countr_zero(left);
      if (passes_by(shape_, tree_.bounds_of(node, k), r_)) lanes ^= 1U << k;
    }
    return lanes;
  }
  const int x = across_[0] < 0 ? 2 : 0;
  const int y = across_[1] < 0 ? 3 : 1;
  const auto meet = [&](const FourBoxes& b) {
    return lane_bits((b[x] * across_[0] + b[y] * across_[1] <= high_) &
                     (b[x ^ 2] * across_[0] + b[y ^ 2] * across_[1] >= low_));
  };
  return meet(node.boxes[0]) | meet(node.boxes[1]) << 4U;
}

bool any_within(const World& world, const Prepared& shape, double r, const Filter& filter,
                Homes homes, Callback<bool, std::uint32_t> found) {
  return any_near(
      world, shape, r, filter, homes,
      [&](const Prepared& other) { return within(other, shape, r); }, found);
}

}  // namespace nearhit::detail
