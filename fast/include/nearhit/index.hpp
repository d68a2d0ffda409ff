// An index over any mix of shapes, which may change: what is near, what is nearest, what is hit
// first, and how a body moves among them.
//
// Sets, and hit or miss, equal those of a loop over the single calls. Which shape is nearest or hit
// first is exact too, and a tie goes to the lowest number. Distances, times and normals keep the
// single call's promise for that shape. No result depends on the floating-point mode.
//
// Unlike the single calls, these may allocate, and so throw std::bad_alloc. A query with a callback
// does not, unless its shape has over 32 vertices.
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
#include <utility>
#include <vector>

#include <nearhit/cast.hpp>
#include <nearhit/detail/callback.hpp>
#include <nearhit/motion.hpp>
#include <nearhit/shape_ref.hpp>

namespace nearhit {

/// Thrown when an index is given an invalid shape.
struct InvalidShape : std::invalid_argument {
  InvalidShape(const std::string& message, std::size_t place)
      : std::invalid_argument(message), index(place) {}
  /// The lowest of a list that is invalid. For `set` it is the number, and for `insert` kNoShape.
  std::size_t index;
};

/// In place of a shape's number, where nothing was hit.
inline constexpr std::uint32_t kNoShape = UINT32_MAX;

/// The shapes that a query sees: {layers, skip}. They are on any of `layers`, which are all by
/// default, and their numbers are not in the span `skip`.
using Filter = detail::ShapeFilter;

/// A convex shape with area, at a position. The shape is local, and the position is never added to
/// it, so no vertex is rounded.
template <class T>
struct BasicBody {
  BasicShapeRef<T> shape;
  BasicPoint<T> position, velocity;  // the velocity is in units per step
};
using Body = BasicBody<double>;
using Bodyf = BasicBody<float>;

/// Why a step of the body is `invalid`, in words that follow "the body ". Null if it is valid.
template <class T>
[[nodiscard]] const char* why_invalid(const BasicBody<T>& body);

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

/// A shape that a circle or a body ran into, or started inside.
template <class T>
struct BasicTouch {
  std::uint32_t shape;
  BasicPoint<T> normal;  // out of the shape, of length 1
  BasicPoint<T> center;  // of the circle at that time, or the body's position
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
struct World;
struct IndexAccess;

// A world holds doubles whatever it was made from, so T is only the precision of the query.
template <class T>
void index_within(const World& world, const BasicShapeRef<T>& shape, double r, const Filter& filter,
                  Callback<void, std::uint32_t> found);
template <class T>
std::vector<std::uint32_t> index_all_within(const World& world, const BasicShapeRef<T>& shape,
                                            double r, const Filter& filter);
template <class T>
bool index_any_within(const World& world, const BasicShapeRef<T>& shape, double r,
                      const Filter& filter);
bool indexes_within(const World& world, const World& other, double r, const Filter& filter);
void index_pairs(const World& world, double r, const Filter& filter,
                 Callback<void, std::uint32_t, std::uint32_t> found);
std::vector<std::pair<std::uint32_t, std::uint32_t>> index_all_pairs(const World& world, double r,
                                                                     const Filter& filter);
template <class T>
std::optional<BasicNearest<T>> index_nearest(const World& world, const BasicShapeRef<T>& shape,
                                             const Filter& filter);
template <class T>
std::vector<BasicNearest<T>> index_k_nearest(const World& world, const BasicShapeRef<T>& shape,
                                             std::size_t k, const Filter& filter);
template <class T>
BasicRayHit<T> index_ray_cast(const World& world, const BasicRay<T>& ray, T max_t,
                              const Filter& filter);
template <class T>
BasicShapeHit<T> index_shape_cast(const World& world, const BasicShapeRef<T>& shape,
                                  const BasicPoint<T>& move, const Filter& filter);
template <class T>
std::optional<BasicBump<T>> index_bump_back(const World& world, const BasicCircle<T>& circle,
                                            const Filter& filter);
template <class T>
BasicIndexStep<T> index_step(const World& world, const BasicMover<T>& mover, const StepRules& rules,
                             std::span<BasicSegment<T>> legs);
template <class T>
StepStatus index_step_body(const World& world, BasicBody<T>& body, const StepRules& rules,
                           Callback<void, const BasicTouch<T>&> touched);
}  // namespace detail

/// A set of shapes, each with a number and a mask of layers. It keeps a copy of them, points and
/// all. Any number of threads may query it at once, while none changes it. Copies share their
/// storage until one of them changes.
///
/// What builds or changes it throws at invalid input, and then leaves it as it was, as it does at
/// std::bad_alloc. A number that is not in use throws std::out_of_range. Where the library is built
/// without exceptions, those print the cause and abort. A query treats invalid input as the single
/// call does: it has a status, or else it stops, or under NDEBUG finds nothing.
///
/// A callback runs in the default floating-point mode. It may query the index, and may even change
/// it, at the cost of a copy: its own query goes on among the shapes as they were.
template <class T>
class BasicIndex {
  /// The precision of a query's answer.
  template <class... S>
  using With = NumberOf<BasicPoint<T>, S...>;

 public:
  /// The shapes are numbered from 0 in the order given, and are on layer 1. Throws InvalidShape, or
  /// std::length_error for 2^32 - 1 shapes or more, or as many points in one.
  explicit BasicIndex(std::span<const BasicShapeRef<T>> shapes = {});
  BasicIndex(std::initializer_list<BasicShapeRef<T>> shapes)
      : BasicIndex(std::span(shapes.begin(), shapes.size())) {}
  /// From any range of shapes. An Indexf takes no doubles, here or below.
  template <ShapeRange R>
  requires std::same_as<With<R>, T>
  explicit BasicIndex(const R& shapes)
      : BasicIndex(detail::ShapeRefs<T>(detail::ShapeList<T>(shapes))) {}

  // No move, which would leave an index that cannot be queried.
  BasicIndex(const BasicIndex&) = default;
  BasicIndex& operator=(const BasicIndex&) = default;

  /// How many numbers are in use.
  [[nodiscard]] std::size_t size() const noexcept;
  [[nodiscard]] bool contains(std::uint32_t number) const noexcept;
  /// Those in use, in order.
  [[nodiscard]] std::vector<std::uint32_t> numbers() const;

  /// The points of a polyline or a polygon last until the index next changes.
  [[nodiscard]] BasicShapeRef<T> operator[](std::uint32_t number) const;
  [[nodiscard]] std::uint32_t layers(std::uint32_t number) const;

  /// Returns the shape's number, which is the lowest that is not in use.
  template <AnyShape S = BasicShapeRef<T>>
  requires std::same_as<With<S>, T> std::uint32_t insert(const S& shape, std::uint32_t layers = 1) {
    return insert_ref(detail::ref_in<T>(shape), layers);
  }

  /// Replaces a shape, by one of any kind. The position is added to each of its points, with one
  /// rounding a coordinate, and the result is the shape from then on.
  template <AnyShape S = BasicShapeRef<T>, class U = T>
  requires std::same_as<With<S, BasicPoint<U>>, T>
  void set(std::uint32_t number, const S& shape, const BasicPoint<U>& position) {
    set_ref(number, detail::ref_in<T>(shape), detail::as<BasicPoint<T>>(position));
  }
  template <AnyShape S = BasicShapeRef<T>>
  requires std::same_as<With<S>, T>
  void set(std::uint32_t number, const S& shape) {
    set_ref(number, detail::ref_in<T>(shape), {-T{0}, -T{0}});  // which changes no number
  }

  /// As `set`, but false where that would throw for its input.
  [[nodiscard]] bool try_set(std::uint32_t number, const BasicShapeRef<T>& shape,
                             BasicPoint<T> position);

  void set_layers(std::uint32_t number, std::uint32_t layers);
  void erase(std::uint32_t number);

  /// The numbers of the shapes within r of this one, in order.
  template <AnyShape S = BasicShapeRef<T>, NEARHIT_CHECKED>
  [[nodiscard]] std::vector<std::uint32_t> within(const S& shape, detail::AsDouble reach,
                                                  const Filter& filter = {}) const {
    const double r = reach.value;
    NEARHIT_REQUIRE_VALID("Index::within", shape);
    NEARHIT_REQUIRE_VALID("Index::within", r);
    return detail::index_all_within<NumberOf<S>>(*world_, shape, r, filter);
  }

  /// Calls found(number) once for each of them, in any order.
  template <AnyShape S = BasicShapeRef<T>, std::invocable<std::uint32_t> Found, NEARHIT_CHECKED>
  void within(const S& shape, detail::AsDouble reach, const Filter& filter, Found&& found) const {
    const double r = reach.value;
    NEARHIT_REQUIRE_VALID("Index::within", shape);
    NEARHIT_REQUIRE_VALID("Index::within", r);
    detail::index_within<NumberOf<S>>(*held(), shape, r, filter,
                                      [&](std::uint32_t number) { found(number); });
  }

  /// Whether there is any.
  template <AnyShape S = BasicShapeRef<T>, NEARHIT_CHECKED>
  [[nodiscard]] bool any_within(const S& shape, detail::AsDouble reach,
                                const Filter& filter = {}) const {
    const double r = reach.value;
    NEARHIT_REQUIRE_VALID("Index::any_within", shape);
    NEARHIT_REQUIRE_VALID("Index::any_within", r);
    return detail::index_any_within<NumberOf<S>>(*world_, shape, r, filter);
  }

  /// Whether any is within r of any of the other's. Large shapes then need no preparing on either
  /// side. The filter is for the shapes of this one.
  template <class U = T, NEARHIT_CHECKED>
  [[nodiscard]] bool any_within(const BasicIndex<U>& other, detail::AsDouble reach,
                                const Filter& filter = {}) const {
    const double r = reach.value;
    NEARHIT_REQUIRE_VALID("Index::any_within", r);
    return detail::indexes_within(*world_, *other.world_, r, filter);
  }

  /// The pairs i < j that are within r of each other, in order. Both must pass the filter.
  template <NEARHIT_CHECKED>
  [[nodiscard]] std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs_within(
      detail::AsDouble reach, const Filter& filter = {}) const {
    const double r = reach.value;
    NEARHIT_REQUIRE_VALID("Index::pairs_within", r);
    return detail::index_all_pairs(*world_, r, filter);
  }

  /// Calls found(i, j) once for each of them, in any order.
  template <std::invocable<std::uint32_t, std::uint32_t> Found, NEARHIT_CHECKED>
  void pairs_within(detail::AsDouble reach, const Filter& filter, Found&& found) const {
    const double r = reach.value;
    NEARHIT_REQUIRE_VALID("Index::pairs_within", r);
    detail::index_pairs(*held(), r, filter, [&](std::uint32_t i, std::uint32_t j) { found(i, j); });
  }

  /// Nothing if no shape passes the filter.
  template <AnyShape S = BasicShapeRef<T>, NEARHIT_CHECKED>
  [[nodiscard]] std::optional<BasicNearest<With<S>>> nearest(const S& shape,
                                                             const Filter& filter = {}) const {
    NEARHIT_REQUIRE_VALID("Index::nearest", shape);
    return detail::index_nearest(*world_, detail::ref_in<With<S>>(shape), filter);
  }

  /// The k nearest, or all if there are fewer, with the nearest first.
  template <AnyShape S = BasicShapeRef<T>, NEARHIT_CHECKED>
  [[nodiscard]] std::vector<BasicNearest<With<S>>> k_nearest(const S& shape, std::size_t k,
                                                             const Filter& filter = {}) const {
    NEARHIT_REQUIRE_VALID("Index::k_nearest", shape);
    return detail::index_k_nearest(*world_, detail::ref_in<With<S>>(shape), k, filter);
  }

  /// The first hit with t from 0 to `max_t`, exactly. A NaN or negative `max_t` is invalid.
  ///
  /// Where several shapes are hit at once, as at the seam of two tiles, the normal is never that of
  /// a face which one of the others covers.
  template <detail::StandsFor<BasicRay<T>> R = BasicRay<T>, std::convertible_to<T> Limit = T>
  [[nodiscard]] BasicRayHit<With<R>> ray_cast(const R& ray,
                                              Limit max_t = std::numeric_limits<T>::infinity(),
                                              const Filter& filter = {}) const {
    static_assert(detail::may_be<R>(ShapeKind::ray), "nearhit::Index::ray_cast takes a ray");
    return detail::index_ray_cast(*world_, detail::as<BasicRay<With<R>>>(ray),
                                  detail::number_in<With<R>>(max_t), filter);
  }

  /// The first hit of a bounded shape that moves by t * move, for t from 0 to 1. The normal is as
  /// for a ray.
  template <AnyShape S = BasicShapeRef<T>,
            detail::StandsFor<BasicPoint<With<S>>> P = BasicPoint<With<S>>>
  [[nodiscard]] BasicShapeHit<With<S, P>> shape_cast(const S& shape, const P& move,
                                                     const Filter& filter = {}) const {
    static_assert(detail::may_be<S>(is_bounded) && detail::may_be<P>(ShapeKind::point),
                  "nearhit::Index::shape_cast takes a shape that is no ray or line, and a point");
    return detail::index_shape_cast(*world_, detail::ref_in<With<S, P>>(shape),
                                    detail::as<BasicPoint<With<S, P>>>(move), filter);
  }

  /// As bump_back among obstacles in <nearhit/motion.hpp>.
  template <detail::StandsFor<BasicCircle<T>> C = BasicCircle<T>, NEARHIT_CHECKED>
  [[nodiscard]] std::optional<BasicBump<With<C>>> bump_back(const C& circle,
                                                            const Filter& filter = {}) const {
    static_assert(detail::may_be<C>(ShapeKind::circle), "nearhit::Index::bump_back takes a circle");
    NEARHIT_REQUIRE_KIND("Index::bump_back", circle, BasicCircle<With<C>>);
    return detail::index_bump_back(*world_, detail::as<BasicCircle<With<C>>>(circle), filter);
  }

  /// As step in <nearhit/motion.hpp>, and with the same path.
  template <class U = T, class Common = With<BasicPoint<U>>>
  [[nodiscard]] BasicIndexStep<Common> step(
      const BasicMover<U>& mover, const StepRules& rules = {},
      std::type_identity_t<std::span<BasicSegment<Common>>> legs = {}) const {
    return detail::index_step(*world_, detail::mover_in<Common>(mover), rules, legs);
  }

  /// Moves the body for one step, and changes its position and its velocity. It moves as a circle
  /// does, except that it may touch a shape: only their insides never meet. So it may start in
  /// exact contact, and fits a gap of its own width. It lands flush on a face that is parallel to
  /// an axis, as far as its position can say so, and a few ulps off any other.
  ///
  /// It calls touched(touch) for each shape that the body starts inside, in any order, and then for
  /// each hit in turn. From where it is pushed out to, its path runs straight through the hits'
  /// centres. If the callback throws, the body is unchanged. A body that is also a shape of the
  /// index must be left out by the filter. The status is `invalid` if why_invalid objects.
  template <class U, std::invocable<BasicTouch<U>> Touched>
  StepStatus step(BasicBody<U>& body, const StepRules& rules, Touched&& touched) const {
    return detail::index_step_body<U>(*held(), body, rules,
                                      [&](BasicTouch<U> touch) { touched(touch); });
  }
  template <class U>
  StepStatus step(BasicBody<U>& body, const StepRules& rules = {}) const {
    return detail::index_step_body<U>(*world_, body, rules, [](const BasicTouch<U>&) {});
  }

 private:
  template <class>
  friend class BasicIndex;
  friend detail::IndexAccess;

  /// A second owner, so that a callback which changes the index changes a copy.
  [[nodiscard]] std::shared_ptr<const detail::World> held() const noexcept { return world_; }

  std::uint32_t insert_ref(const BasicShapeRef<T>& shape, std::uint32_t layers);
  void set_ref(std::uint32_t number, const BasicShapeRef<T>& shape, BasicPoint<T> position);

  std::shared_ptr<detail::World> world_;
};
using Index = BasicIndex<double>;
using Indexf = BasicIndex<float>;

}  // namespace nearhit
