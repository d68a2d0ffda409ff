// An index over any mix of shapes: what is near, what is nearest, and what is hit first.
//
// Sets, and hit or miss, equal those of a loop over the single calls. Which shape is nearest or hit
// first is exact too, and a tie goes to the lowest number. Distances, times and normals keep the
// single call's promise for that shape. No result depends on the floating-point mode.
//
// Unlike the single calls, these may allocate, and so throw std::bad_alloc.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include <nearhit/cast.hpp>
#include <nearhit/motion.hpp>
#include <nearhit/shape_ref.hpp>

namespace nearhit {

namespace detail {
struct ShapeSet;
}  // namespace detail

/// Thrown when an index is given an invalid shape.
struct InvalidShape : std::invalid_argument {
  InvalidShape(const std::string& message, std::size_t place)
      : std::invalid_argument(message), index(place) {}
  /// The lowest that is invalid.
  std::size_t index;
};

/// In place of a shape's number, where nothing was hit.
inline constexpr std::uint32_t kNoShape = UINT32_MAX;

template <class T>
struct BasicNearest {
  std::uint32_t shape;
  T distance;
};
using Nearest = BasicNearest<double>;
using Nearestf = BasicNearest<float>;

/// A BasicRayCast, and what was hit.
template <class T>
struct BasicRayHit {
  HitStatus status;
  std::uint32_t shape;
  T t;
  BasicPoint<T> normal;
};
using RayHit = BasicRayHit<double>;
using RayHitf = BasicRayHit<float>;

/// A BasicShapeCast, and what was hit. `stop` is clear of every shape in the index.
template <class T>
struct BasicShapeHit {
  HitStatus status;
  std::uint32_t shape;
  T t;
  BasicPoint<T> normal;
  BasicPoint<T> stop;
};
using ShapeHit = BasicShapeHit<double>;
using ShapeHitf = BasicShapeHit<float>;

/// A shape that a circle ran into, or started on.
template <class T>
struct BasicTouch {
  std::uint32_t shape;
  BasicPoint<T> normal;  // from the shape to the circle, of length 1
  BasicPoint<T> center;  // of the circle at that time
};
using Touch = BasicTouch<double>;
using Touchf = BasicTouch<float>;

template <class T>
struct BasicBump {
  BasicCircle<T> circle;
  std::vector<BasicTouch<T>> touches;  // one for each shape that it started on, by number
};
using Bump = BasicBump<double>;
using Bumpf = BasicBump<float>;

/// A BasicStep, and what was touched.
template <class T>
struct BasicIndexStep {
  StepStatus status;
  BasicMover<T> mover;
  std::uint64_t hits;
  std::uint64_t legs;
  std::vector<BasicTouch<T>> touches;  // those of the first bump_back, and then one for each hit
};
using IndexStep = BasicIndexStep<double>;
using IndexStepf = BasicIndexStep<float>;

/// A fixed set of shapes, numbered from 0 in the order given. It keeps a copy of them, points and
/// all. Any number of threads may query it at once, and copies of it share their storage.
///
/// The constructors throw at what is invalid. A query treats it as the single call does: it has a
/// status, or else it stops, or under NDEBUG finds nothing.
template <class T>
class BasicIndex {
 public:
  /// Throws InvalidShape, or std::length_error for 2^32 - 1 shapes or more, or as many points in
  /// one.
  explicit BasicIndex(std::span<const BasicShapeRef<T>> shapes = {});
  BasicIndex(std::initializer_list<BasicShapeRef<T>> shapes)
      : BasicIndex(std::span(shapes.begin(), shapes.size())) {}
  /// From a range of one shape, or of variants.
  template <detail::RangeOf<T> R>
  requires(!std::convertible_to<const R&, std::span<const BasicShapeRef<T>>>) explicit BasicIndex(
      const R& shapes)
      : BasicIndex(std::vector<BasicShapeRef<T>>(std::begin(shapes), std::end(shapes))) {}

  // No move, which would leave an index that cannot be queried.
  BasicIndex(const BasicIndex&) = default;
  BasicIndex& operator=(const BasicIndex&) = default;

  [[nodiscard]] std::size_t size() const noexcept;

  /// The numbers of the shapes within r of this one, in order.
  NEARHIT_CHECKED [[nodiscard]] std::vector<std::uint32_t> within(const BasicShapeRef<T>& shape,
                                                                  double r) const {
    NEARHIT_REQUIRE_VALID("Index::within", shape);
    NEARHIT_REQUIRE_VALID("Index::within", r);
    return unchecked_within(shape, r);
  }

  /// Whether there is any.
  NEARHIT_CHECKED [[nodiscard]] bool any_within(const BasicShapeRef<T>& shape, double r) const {
    NEARHIT_REQUIRE_VALID("Index::any_within", shape);
    NEARHIT_REQUIRE_VALID("Index::any_within", r);
    return unchecked_any_within(shape, r);
  }

  /// Whether any is within r of any of the other's. Large shapes then need no preparing on either
  /// side.
  NEARHIT_CHECKED [[nodiscard]] bool any_within(const BasicIndex& other, double r) const {
    NEARHIT_REQUIRE_VALID("Index::any_within", r);
    return unchecked_any_within(other, r);
  }

  // A float `r` is widened with care, as in the single calls.
  template <std::same_as<float> R>
  NEARHIT_CHECKED [[nodiscard]] std::vector<std::uint32_t> within(const BasicShapeRef<T>& shape,
                                                                  R r) const {
    return within(shape, detail::widen(r));
  }
  template <class Shape, std::same_as<float> R>
  NEARHIT_CHECKED [[nodiscard]] bool any_within(const Shape& shape, R r) const {
    return any_within(shape, detail::widen(r));
  }

  /// Nothing if the index is empty.
  NEARHIT_CHECKED [[nodiscard]] std::optional<BasicNearest<T>> nearest(
      const BasicShapeRef<T>& shape) const {
    NEARHIT_REQUIRE_VALID("Index::nearest", shape);
    return unchecked_nearest(shape);
  }

  /// The first hit with t from 0 to `max_t`, exactly. A NaN or negative `max_t` is invalid.
  [[nodiscard]] BasicRayHit<T> ray_cast(const BasicRay<T>& ray,
                                        T max_t = std::numeric_limits<T>::infinity()) const;

  /// The first hit of a bounded shape that moves by t * move, for t from 0 to 1.
  [[nodiscard]] BasicShapeHit<T> shape_cast(const BasicShapeRef<T>& shape,
                                            const BasicPoint<T>& move) const;

  /// As bump_back among obstacles in <nearhit/motion.hpp>.
  NEARHIT_CHECKED [[nodiscard]] std::optional<BasicBump<T>> bump_back(
      const BasicCircle<T>& circle) const {
    NEARHIT_REQUIRE_VALID("Index::bump_back", circle);
    return unchecked_bump_back(circle);
  }

  /// As step in <nearhit/motion.hpp>. Among its six shapes, the path is the same.
  [[nodiscard]] BasicIndexStep<T> step(const BasicMover<T>& mover, const StepRules& rules = {},
                                       std::span<BasicSegment<T>> legs = {}) const;

 private:
  [[nodiscard]] std::vector<std::uint32_t> unchecked_within(const BasicShapeRef<T>& shape,
                                                            double r) const;
  [[nodiscard]] bool unchecked_any_within(const BasicShapeRef<T>& shape, double r) const;
  [[nodiscard]] bool unchecked_any_within(const BasicIndex& other, double r) const;
  [[nodiscard]] std::optional<BasicNearest<T>> unchecked_nearest(
      const BasicShapeRef<T>& shape) const;
  [[nodiscard]] std::optional<BasicBump<T>> unchecked_bump_back(const BasicCircle<T>& circle) const;

  std::shared_ptr<const detail::ShapeSet> set_;
};
using Index = BasicIndex<double>;
using Indexf = BasicIndex<float>;

}  // namespace nearhit
