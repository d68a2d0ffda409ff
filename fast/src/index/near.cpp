#include "near.hpp"

namespace nearhit::detail {

bool ExactNodeCuller::rules_out(const Node& node) {
  const BoundingVolume& volume = node.volume;
  if (is_bounded(shape_.kind)) {
    if (!volume_) volume_ = volume_of(shape_);
    if (apart(volume, *volume_, r_)) return true;
    if (volume_->diagonal != Diagonal::none) return false;
  }
  if (volume.diagonal != Diagonal::none && node.children) {
    const auto [a, b] = diagonal_of(volume.bounds, volume.diagonal);
    const std::array ends{a, b};
    return !within(shape_, {volume.bounds, ends, {}, nullptr, volume.radius, Kind::capsule}, r_);
  }
  const double reach = volume.radius == 0 ? r_ : (r_ + volume.radius) * (1 + kSlack) + kTiny;
  return is_finite(reach) && passes_by(shape_, volume.bounds, reach);
}

std::vector<std::uint32_t> all_within(const ShapeSet& set, const Prepared& shape, double r) {
  std::vector<std::uint32_t> found;
  any_within(
      set, shape, r, [](std::uint32_t) { return true; },
      [&](std::uint32_t first) {
        for_copies(set, first, [&](std::uint32_t i) { found.push_back(i); });
        return false;
      });
  std::ranges::sort(found);
  return found;
}

std::uint32_t one_within(const ShapeSet& set, const Prepared& shape, double r) {
  std::uint32_t found = kNoShape;
  any_within(
      set, shape, r, [](std::uint32_t) { return true; },
      [&](std::uint32_t i) {
        found = i;
        return true;
      });
  return found;
}

}  // namespace nearhit::detail
