// Covering and shared area. Polygons whose insides do not meet are one polygon of all their rings.
#include <nearhit/area.hpp>
#include <nearhit/covers.hpp>

#include "common.hpp"
#include "exact/predicates.hpp"
#include "neighbours/input.hpp"
#include "overlay/overlay.hpp"

namespace nearhit::detail {
namespace {

using Numbers = std::vector<std::uint32_t>;

Numbers parts_meeting(const Feature& feature, const Box& window) {
  Numbers found;
  for (std::uint32_t i = 0; i < feature.parts.size(); ++i) {
    if (!apart(bounds_at(feature, i), as_bounds(window))) found.push_back(i);
  }
  return found;
}

bool insides_meet(const ShapeRef& a, const ShapeRef& b) {
  for (Overlay overlay{Edges(a), Edges(b)}; overlay.advance();) {
    const std::span leaving = overlay.leaving();
    for (std::size_t k = 0; k < leaving.size(); ++k) {
      const Overlay::Edge& edge = overlay[leaving[k]];
      if (edge.above == Overlay::kBoth &&
          (k + 1 == leaving.size() || cross_sign(edge.ends, overlay[leaving[k + 1]].ends) != 0))
        return true;
    }
  }
  return false;
}

/// Some parts of a feature, of which there must be one or more, as one shape.
class Merged {
 public:
  Merged(const Feature& feature, const Numbers& numbers) : shape_(feature.parts[numbers[0]]) {
    if (numbers.size() == 1) return;
    std::vector<ShapeRef> parts;
    for (const std::uint32_t number : numbers) {
      const ShapeRef& part = parts.emplace_back(feature.parts[number]);
      for (const std::uint32_t end : part.ring_ends) ends_.push_back(points_.size() + end);
      points_.insert(points_.end(), part.borrowed.begin(), part.borrowed.end());
      if (part.ring_ends.empty()) ends_.push_back(points_.size());
    }
    for (const auto [i, j] : bulk::pairs_within(parts, 0, 1)) {
      if (!insides_meet(parts[i], parts[j])) continue;
      throw std::invalid_argument("parts " + std::to_string(numbers[i]) + " and " +
                                  std::to_string(numbers[j]) +
                                  " of one geometry overlap. Unite them first");
    }
    shape_ = Polygon{points_, ends_};
  }
  Merged(const Merged&) = delete;
  Merged& operator=(const Merged&) = delete;

  [[nodiscard]] const ShapeRef& shape() const { return shape_; }

 private:
  std::vector<Point> points_;
  Numbers ends_;
  ShapeRef shape_;
};

/// Nothing if the shape touches an edge. Otherwise each of its rings is all inside or all outside.
std::optional<bool> covers_clearly(const Prepared& polygon, const Prepared& shape) {
  Prepared edges = polygon;
  edges.kind = Kind::polyline;
  if (within(edges, shape, 0)) return std::nullopt;
  return holds(polygon, shape.points[0]) &&
         std::ranges::all_of(shape.ring_ends, [&](std::uint32_t end) {
           return holds(polygon, shape.points[end - 1]);
         });
}

bool covers_part(const Feature& a, const ShapeRef& part, const Box& bounds) {
  if (part.kind == Kind::point) return locate_in_feature(part.fixed[0], a) != Location::outside;
  Numbers near = parts_meeting(a, bounds);
  for (const std::uint32_t i : near) {
    // Bounds are rounded outward only around a radius.
    const Bounds both = joined(bounds_at(a, i), as_bounds(bounds));
    if (part.radius == 0 &&
        simd::either((bounds_at(a, i).low > both.low) | (both.high > bounds_at(a, i).high)))
      continue;
    const World* world = earned_index(a, 8 * a.parts[i].borrowed.size());
    const auto clearly = world != nullptr && world->shapes[i].tree != nullptr
                             ? covers_clearly(world->shapes[i], PreparedQuery(part).shape())
                             : std::nullopt;
    if (clearly ? *clearly : nearhit::covers(a.parts[i], part)) return true;
  }
  if (near.size() > 1)
    std::erase_if(near, [&](std::uint32_t i) { return !nearhit::collides(a.parts[i], part); });
  return near.size() > 1 && nearhit::covers(Merged(a, near).shape(), part);
}

}  // namespace

bool feature_covers(const Feature& a, const Feature& b) {
  if (a.parts.size() == 1 && b.parts.size() == 1 && a.index == nullptr)
    return nearhit::covers(a.parts[0], b.parts[0]);
  return with_default_mode([&] {
    for (std::size_t j = 0; j < b.parts.size(); ++j) {
      if (!covers_part(a, b.parts[j], b.bounds_at(j))) return false;
    }
    return !b.parts.empty();
  });
}

double features_overlap_area(const Feature& a, const Feature& b) {
  if (a.parts.size() == 1 && b.parts.size() == 1)
    return nearhit::overlap_area(a.parts[0], b.parts[0]);
  return with_default_mode([&] {
    const Numbers of_a = parts_meeting(a, b.bounds);
    const Numbers of_b = parts_meeting(b, a.bounds);
    if (of_a.empty() || of_b.empty()) return 0.0;
    return nearhit::overlap_area(Merged(a, of_a).shape(), Merged(b, of_b).shape());
  });
}

}  // namespace nearhit::detail
