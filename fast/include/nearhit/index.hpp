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

namespace detail {
struct ShapeSet;

// The set holds doubles whatever it was made from, so T is only the precision of the query.
template <class T>
std::vector<std::uint32_t> index_within(const ShapeSet& set, const BasicShapeRef<T>& shape,
                                        double r);
template <class T>
bool index_any_within(const ShapeSet& set, const BasicShapeRef<T>& shape, double r);
bool index_any_within(const ShapeSet& set, const ShapeSet& other, double r);
template <class T>
std::optional<BasicNearest<T>> index_nearest(const ShapeSet& set, const BasicShapeRef<T>& shape);
template <class T>
BasicRayHit<T> index_ray_cast(const ShapeSet& set, const BasicRay<T>& ray, T max_t);
template <class T>
BasicShapeHit<T> index_shape_cast(const ShapeSet& set, const BasicShapeRef<T>& shape,
                                  const BasicPoint<T>& move);
template <class T>
std::optional<BasicBump<T>> index_bump_back(const ShapeSet& set, const BasicCircle<T>& circle);
template <class T>
BasicIndexStep<T> index_step(const ShapeSet& set, const BasicMover<T>& mover,
                             const StepRules& rules, std::span<BasicSegment<T>> legs);
}  // namespace detail

/// A fixed set of shapes, numbered from 0 in the order given. It keeps a copy of them, points and
/// all. Any number of threads may query it at once, and copies of it share their storage.
///
/// The constructors throw at what is invalid. A query treats it as the single call does: it has a
/// status, or else it stops, or under NDEBUG finds nothing.
template <class T>
class BasicIndex {
  /// The precision of a query's answer.
  template <class... S>
  using With = NumberOf<BasicPoint<T>, S...>;

 public:
  /// Throws InvalidShape, or std::length_error for 2^32 - 1 shapes or more, or as many points in
  /// one.
  explicit BasicIndex(std::span<const BasicShapeRef<T>> shapes = {});
  BasicIndex(std::initializer_list<BasicShapeRef<T>> shapes)
      : BasicIndex(std::span(shapes.begin(), shapes.size())) {}
  /// From any range of shapes. An Indexf takes no doubles.
  template <ShapeRange R>
  requires std::same_as<With<R>, T>
  explicit BasicIndex(const R& shapes)
      : BasicIndex(detail::ShapeRefs<T>(detail::ShapeList<T>(shapes))) {}

  // No move, which would leave an index that cannot be queried.
  BasicIndex(const BasicIndex&) = default;
  BasicIndex& operator=(const BasicIndex&) = default;

  [[nodiscard]] std::size_t size() const noexcept;

  /// The numbers of the shapes within r of this one, in order.
  template <AnyShape S = BasicShapeRef<T>>
  NEARHIT_CHECKED [[nodiscard]] std::vector<std::uint32_t> within(const S& shape,
                                                                  detail::AsDouble reach) const {
    const double r = reach.value;
    NEARHIT_REQUIRE_VALID("Index::within", shape);
    NEARHIT_REQUIRE_VALID("Index::within", r);
    return detail::index_within<NumberOf<S>>(*set_, shape, r);
  }

  /// Whether there is any.
  template <AnyShape S = BasicShapeRef<T>>
  NEARHIT_CHECKED [[nodiscard]] bool any_within(const S& shape, detail::AsDouble reach) const {
    const double r = reach.value;
    NEARHIT_REQUIRE_VALID("Index::any_within", shape);
    NEARHIT_REQUIRE_VALID("Index::any_within", r);
    return detail::index_any_within<NumberOf<S>>(*set_, shape, r);
  }

  /// Whether any is within r of any of the other's. Large shapes then need no preparing on either
  /// side.
  template <class U = T>
  NEARHIT_CHECKED [[nodiscard]] bool any_within(const BasicIndex<U>& other,
                                                detail::AsDouble reach) const {
    const double r = reach.value;
    NEARHIT_REQUIRE_VALID("Index::any_within", r);
    return detail::index_any_within(*set_, *other.set_, r);
  }

  /// Nothing if the index is empty.
  template <AnyShape S = BasicShapeRef<T>>
  NEARHIT_CHECKED [[nodiscard]] std::optional<BasicNearest<With<S>>> nearest(const S& shape) const {
    NEARHIT_REQUIRE_VALID("Index::nearest", shape);
    return detail::index_nearest(*set_, detail::ref_in<With<S>>(shape));
  }

  /// The first hit with t from 0 to `max_t`, exactly. A NaN or negative `max_t` is invalid.
  template <detail::StandsFor<BasicRay<T>> R = BasicRay<T>, std::convertible_to<T> Limit = T>
  [[nodiscard]] BasicRayHit<With<R>> ray_cast(
      const R& ray, Limit max_t = std::numeric_limits<T>::infinity()) const {
    static_assert(detail::may_be<R>(ShapeKind::ray), "nearhit::Index::ray_cast takes a ray");
    return detail::index_ray_cast(*set_, detail::as<BasicRay<With<R>>>(ray),
                                  detail::number_in<With<R>>(max_t));
  }

  /// The first hit of a bounded shape that moves by t * move, for t from 0 to 1.
  template <AnyShape S = BasicShapeRef<T>,
            detail::StandsFor<BasicPoint<With<S>>> P = BasicPoint<With<S>>>
  [[nodiscard]] BasicShapeHit<With<S, P>> shape_cast(const S& shape, const P& move) const {
    static_assert(detail::may_be<S>(is_bounded) && detail::may_be<P>(ShapeKind::point),
                  "nearhit::Index::shape_cast takes a shape that is no ray or line, and a point");
    return detail::index_shape_cast(*set_, detail::ref_in<With<S, P>>(shape),
                                    detail::as<BasicPoint<With<S, P>>>(move));
  }

  /// As bump_back among obstacles in <nearhit/motion.hpp>.
  template <detail::StandsFor<BasicCircle<T>> C = BasicCircle<T>>
  NEARHIT_CHECKED [[nodiscard]] std::optional<BasicBump<With<C>>> bump_back(const C& circle) const {
    static_assert(detail::may_be<C>(ShapeKind::circle), "nearhit::Index::bump_back takes a circle");
    NEARHIT_REQUIRE_KIND("Index::bump_back", circle, BasicCircle<With<C>>);
    return detail::index_bump_back(*set_, detail::as<BasicCircle<With<C>>>(circle));
  }

  /// As step in <nearhit/motion.hpp>, and with the same path.
  template <class U = T, class Common = With<BasicPoint<U>>>
  [[nodiscard]] BasicIndexStep<Common> step(
      const BasicMover<U>& mover, const StepRules& rules = {},
      std::type_identity_t<std::span<BasicSegment<Common>>> legs = {}) const {
    return detail::index_step(*set_, detail::mover_in<Common>(mover), rules, legs);
  }

 private:
  template <class>
  friend class BasicIndex;

  std::shared_ptr<const detail::ShapeSet> set_;
};
using Index = BasicIndex<double>;
using Indexf = BasicIndex<float>;

}  // namespace nearhit
