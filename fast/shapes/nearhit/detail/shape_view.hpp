// One view of any shape, for code that does not know the shape's type. It holds no geometry.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <nearhit/detail/shape_table.hpp>
#include <nearhit/shapes.hpp>

namespace nearhit::detail {

/// A shape of fixed size is copied into the view. Any other must outlive it.
template <class T>
struct BasicShapeView {
  Kind kind{};
  std::array<BasicPoint<T>, 3> fixed{};
  T radius{};  // 0 unless the shape is round
  std::span<const BasicPoint<T>> borrowed{};
  std::span<const std::uint32_t> ring_ends{};  // the index past each ring, or none for one ring

  /// The points that define the shape, in the order of its members. A box has two, and a ray's
  /// second is its direction.
  [[nodiscard]] constexpr std::span<const BasicPoint<T>> points() const& {
    return info(kind).points == 0 ? borrowed
                                  : std::span<const BasicPoint<T>>(fixed).first(info(kind).points);
  }
  void points() const&& = delete;
};
using ShapeView = BasicShapeView<double>;
using ShapeViewf = BasicShapeView<float>;

/// Each shape's header says how it goes to a view and comes back.
template <class S>
struct ShapeTraits;

template <class S>
concept AnyShape = requires {
  ShapeTraits<S>::kKind;
};

template <AnyShape S>
inline constexpr Kind kKindOf = ShapeTraits<S>::kKind;

template <class S>
concept FixedShape = AnyShape<S> && info(kKindOf<S>)
.points != 0;

template <class S>
concept SimpleShape = AnyShape<S> && is_simple(kKindOf<S>);

/// How many numbers a shape of fixed size holds.
template <FixedShape S>
inline constexpr unsigned kCount = 2 * info(kKindOf<S>).points + (info(kKindOf<S>).round ? 1 : 0);

template <AnyShape S>
constexpr BasicShapeView<typename S::Number> view(const S& shape) noexcept {
  return ShapeTraits<S>::to_view(shape);
}

/// The view must be of that kind.
template <AnyShape S>
constexpr S from_view(const BasicShapeView<typename S::Number>& v) noexcept {
  return ShapeTraits<S>::from_view(v);
}

// NEARHIT_SHAPE_TRAITS(Type, name, (the view's members, from `s`), (the shape's, from `v`))
#define NEARHIT_UNPACK(...) __VA_ARGS__
#define NEARHIT_SHAPE_TRAITS(Type, name, view_members, shape_members)                \
  template <class T>                                                                 \
  struct ShapeTraits<Basic##Type<T>> {                                               \
    static constexpr Kind kKind = Kind::name;                                        \
    static constexpr BasicShapeView<T> to_view(const Basic##Type<T>& s) noexcept {   \
      return {kKind, NEARHIT_UNPACK view_members};                                   \
    }                                                                                \
    static constexpr Basic##Type<T> from_view(const BasicShapeView<T>& v) noexcept { \
      return {NEARHIT_UNPACK shape_members};                                         \
    }                                                                                \
  }

NEARHIT_SHAPE_TRAITS(Point, point, ({s}), (v.fixed[0].x, v.fixed[0].y));
NEARHIT_SHAPE_TRAITS(Segment, segment, ({s.a, s.b}), (v.fixed[0], v.fixed[1]));
NEARHIT_SHAPE_TRAITS(Circle, circle, ({s.center}, s.radius), (v.fixed[0], v.radius));
NEARHIT_SHAPE_TRAITS(Box, box, ({s.min, s.max}), (v.fixed[0], v.fixed[1]));
NEARHIT_SHAPE_TRAITS(Capsule, capsule, ({s.a, s.b}, s.radius), (v.fixed[0], v.fixed[1], v.radius));
NEARHIT_SHAPE_TRAITS(Outline, outline, ({s.box.min, s.box.max}), ({v.fixed[0], v.fixed[1]}));

}  // namespace nearhit::detail
