// What a circle moves among: a plain list of obstacles, or an index.
#pragma once

#include <nearhit/motion.hpp>
#include <nearhit/shapes/polygon.hpp>

#include "unbounded.hpp"

namespace nearhit::detail {

template <class T>
using UnboundedOf = std::variant<BasicRay<T>, BasicLine<T>>;

/// Obstacles, counted through both lists.
template <class T>
struct Nearby {
  Obstacles<T> simple;
  std::span<const UnboundedOf<T>> unbounded{};

  [[nodiscard]] std::size_t size() const { return simple.size() + unbounded.size(); }

  template <class Function>
  auto visit(std::size_t i, const Function& function) const {
    if (i < simple.size()) return std::visit(function, simple[i]);
    return std::visit(function, unbounded[i - simple.size()]);
  }
};

/// This base class is a plain list, in which every obstacle counts as near. An index overrides it,
/// and hands out each triangle, polyline and polygon as its edges. All must be valid.
template <class T>
class Surroundings {
 public:
  explicit Surroundings(Obstacles<T> all = {}) : all_(all) {}
  virtual ~Surroundings() = default;

  /// In order, at least those that meet the region. They, and their places in the list, last until
  /// the next call.
  virtual Nearby<T> near(const Capsule& /*region*/) { return {all_}; }

  /// Whether a polygon with area holds the point, and if so, that polygon.
  virtual bool in_polygon(Point /*p*/) { return false; }
  virtual std::optional<BasicPolygon<T>> polygon_at(Point /*p*/) { return std::nullopt; }

  /// Whether the obstacle is an edge of a polygon with area: of one that holds `start`, if given.
  virtual bool is_polygon_edge(std::size_t /*obstacle*/, std::optional<Point> /*start*/) {
    return false;
  }

  virtual void on_hit(std::size_t /*obstacle*/, Point /*normal*/, Point /*centre*/) {}

 private:
  Obstacles<T> all_;
};

// The calls of <nearhit/motion.hpp>, for valid input in the default floating-point mode.

template <class T>
std::optional<BasicCircle<T>> depenetrate(const BasicCircle<T>& circle, Surroundings<T>& around);

/// `mover` must be clear.
template <class T>
BasicStep<T> advance(const BasicMover<T>& mover, Surroundings<T>& around, const StepRules& rules,
                     std::span<BasicSegment<T>> legs);

template <class T>
bool all_valid(Obstacles<T> obstacles) {
  return std::ranges::all_of(obstacles, [](const ObstacleOf<T>& obstacle) {
    return std::visit([](const auto& shape) { return is_valid(shape); }, obstacle);
  });
}
template <class T>
bool all_valid(ShapeRefs<T> shapes) {
  return std::ranges::all_of(shapes, passes_validation<BasicShapeRef<T>>);
}

}  // namespace nearhit::detail
