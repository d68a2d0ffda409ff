// Covering and shared area. Polygons whose insides do not meet are one polygon of all their rings.
#include <nearhit/area.hpp>
#include <nearhit/covers.hpp>

#include "common.hpp"
#include "exact/predicates.hpp"
#include "neighbours/input.hpp"
#include "numeric/sort.hpp"
#include "overlay/overlay.hpp"

namespace nearhit::detail {
namespace {

using Numbers = std::vector<std::uint32_t>;

/// By their bounds, in order.
Numbers parts_meeting(const Feature& feature, const Box& window) {
  Numbers found;
  const auto add = [&](std::uint32_t i) {
    if (!apart(bounds_at(feature, i), as_bounds(window))) found.push_back(i);
    return false;
  };
  if (const World* world = earned_index(feature, feature.parts.size())) {
    const std::array corners{window.min, window.max};
    any_near(
        *world, prepare(Kind::box, corners, {}, 0), 0, {}, kAllHomes,
        [](const Prepared&) { return true; }, add);
    sort_all(found);
  } else {
    for (std::uint32_t i = 0; i < feature.parts.size(); ++i) add(i);
  }
  return found;
}

/// A shape that is the same inside a window. In a large polygon, a run of vertices beyond one side
/// of the window gives way to its two ends, which changes nothing on the near side.
class Trimmed {
 public:
  Trimmed(const ShapeRef& whole, const Box& window) : whole_(whole) {
    if (whole.kind != Kind::polygon || whole.borrowed.size() < 512) return;
    const auto sides_of = [&](Point p) {
      return (p.x < window.min.x ? 1U : 0U) | (p.x > window.max.x ? 2U : 0U) |
             (p.y < window.min.y ? 4U : 0U) | (p.y > window.max.y ? 8U : 0U);
    };
    const Edges edges(whole);
    for (std::size_t ring = 0; ring < edges.ring_count(); ++ring) {
      const std::span points = whole.borrowed.first(edges.ring_end(ring));
      for (std::size_t first = edges.ring_begin(ring), last = first; first < points.size();
           first = ++last) {
        for (unsigned common = sides_of(points[first]);
             last + 1 < points.size() && (common &= sides_of(points[last + 1])) != 0;)
          ++last;
        points_.push_back(points[first]);
        if (last > first) points_.push_back(points[last]);
      }
      ends_.push_back(points_.size());
    }
  }

  [[nodiscard]] ShapeRef shape() const {
    return points_.empty() ? whole_ : Polygon{points_, ends_};
  }

 private:
  ShapeRef whole_;
  std::vector<Point> points_;
  Numbers ends_;
};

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

/// Some parts of a feature, as one shape that is their union inside a window.
class Merged {
 public:
  /// Of those that collide with `other`, which lies in the window.
  Merged(const Feature& feature, const Numbers& near, const Box& window, const ShapeRef& other) {
    Numbers numbers;
    for (const std::uint32_t i : near) {
      Trimmed part(feature.parts[i], window);
      if (!nearhit::collides(part.shape(), other)) continue;
      trimmed_.push_back(std::move(part));
      numbers.push_back(i);
    }
    if (numbers.size() < 2) return;
    std::vector<ShapeRef> parts;
    for (const Trimmed& trimmed : trimmed_) {
      const ShapeRef& part = parts.emplace_back(trimmed.shape());
      for (const std::uint32_t end : part.ring_ends) ends_.push_back(points_.size() + end);
      points_.insert(points_.end(), part.borrowed.begin(), part.borrowed.end());
      if (part.ring_ends.empty()) ends_.push_back(points_.size());
    }
    for (const auto [i, j] : bulk::pairs_within(parts, 0, 1)) {
      // Trimmed ones may meet outside the window, where the whole ones do not.
      if (!insides_meet(parts[i], parts[j]) ||
          !insides_meet(feature.parts[numbers[i]], feature.parts[numbers[j]]))
        continue;
      throw std::invalid_argument("parts " + std::to_string(numbers[i]) + " and " +
                                  std::to_string(numbers[j]) +
                                  " of one geometry overlap. Unite them first");
    }
  }

  [[nodiscard]] std::size_t count() const { return trimmed_.size(); }
  /// The count must not be 0.
  [[nodiscard]] ShapeRef shape() const {
    return count() == 1 ? trimmed_[0].shape() : Polygon{points_, ends_};
  }

 private:
  std::vector<Trimmed> trimmed_;
  std::vector<Point> points_;
  Numbers ends_;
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
  const Numbers near = parts_meeting(a, bounds);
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
    if (clearly ? *clearly : nearhit::covers(Trimmed(a.parts[i], bounds).shape(), part))
      return true;
  }
  if (near.size() < 2) return false;
  const Merged merged(a, near, bounds, part);
  return merged.count() > 1 && nearhit::covers(merged.shape(), part);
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
  if (a.parts.size() == 1 && b.parts.size() == 1 && a.vertices + b.vertices < 512)
    return nearhit::overlap_area(a.parts[0], b.parts[0]);
  return with_default_mode([&] {
    const Bounds of_a = as_bounds(a.bounds);
    const Bounds of_b = as_bounds(b.bounds);
    if (a.parts.empty() || b.parts.empty() || apart(of_a, of_b)) return 0.0;
    const Box window = as_box({max(of_a.low, of_b.low), min(of_a.high, of_b.high)});
    const Merged first(a, parts_meeting(a, window), window, window);
    const Merged second(b, parts_meeting(b, window), window, window);
    if (first.count() == 0 || second.count() == 0) return 0.0;
    return nearhit::overlap_area(first.shape(), second.shape());
  });
}

}  // namespace nearhit::detail
