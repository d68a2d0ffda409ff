#include "near.hpp"

namespace nearhit::detail {

bool CloserLook::rules_out(const Node& node) {
  const Cover& cover = node.cover;
  if (is_bounded(shape_.kind)) {
    if (!cover_) cover_ = cover_of(shape_);
    if (apart(cover, *cover_, r_)) return true;
    if (cover_->diagonal != Diagonal::none) return false;
  }
  if (cover.diagonal != Diagonal::none && node.children) {
    const auto [a, b] = diagonal_of(cover.bounds, cover.diagonal);
    const std::array ends{a, b};
    return !within(shape_, {cover.bounds, ends, {}, nullptr, cover.radius, Kind::capsule}, r_);
  }
  const double reach = cover.radius == 0 ? r_ : (r_ + cover.radius) * (1 + kSlack) + kTiny;
  return is_finite(reach) && passes_by(shape_, cover.bounds, reach);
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
