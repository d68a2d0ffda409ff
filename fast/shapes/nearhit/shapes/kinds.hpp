// The one table of shapes. Instantiations, parsing, generating, drawing and `list` derive from it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

// X(Type, name, how many points define it, how many of those are vectors, has a radius, ...).

// The shapes of <nearhit/shapes.hpp>. The library has tuned code for each pair of them.
#define NEARHIT_SIMPLE_SHAPES(X, ...)           \
  X(Point, point, 1, 0, false, __VA_ARGS__)     \
  X(Segment, segment, 2, 0, false, __VA_ARGS__) \
  X(Circle, circle, 1, 0, true, __VA_ARGS__)    \
  X(Box, box, 2, 0, false, __VA_ARGS__)         \
  X(Capsule, capsule, 2, 0, true, __VA_ARGS__)  \
  X(Outline, outline, 2, 0, false, __VA_ARGS__)

#define NEARHIT_SHAPES(X, ...)                    \
  NEARHIT_SIMPLE_SHAPES(X, __VA_ARGS__)           \
  X(Triangle, triangle, 3, 0, false, __VA_ARGS__) \
  X(Polyline, polyline, 0, 0, false, __VA_ARGS__) \
  X(Polygon, polygon, 0, 0, false, __VA_ARGS__)   \
  X(Ray, ray, 2, 1, false, __VA_ARGS__)           \
  X(Line, line, 2, 0, false, __VA_ARGS__)

// X(A, B) for every ordered pair of simple shapes. The preprocessor will not expand a macro inside
// itself, so the inner loop is put off until the outer one has ended.
#define NEARHIT_SIMPLE_PAIRS(X) NEARHIT_RESCAN(NEARHIT_SIMPLE_SHAPES(NEARHIT_PAIR_ROW, X))
#define NEARHIT_PAIR_ROW(A, name, points, vectors, round, X) \
  NEARHIT_SHAPES_AGAIN NEARHIT_NOTHING()()(NEARHIT_PAIR_CELL, A, X)
#define NEARHIT_PAIR_CELL(B, name, points, vectors, round, A, X) X(A, B)
#define NEARHIT_SHAPES_AGAIN() NEARHIT_SIMPLE_SHAPES
#define NEARHIT_NOTHING()
#define NEARHIT_RESCAN(...) __VA_ARGS__

namespace nearhit {

/// Tell shapes apart by a `switch` on this with no `default`, so that a shape that lacks a case
/// does not compile.
#define NEARHIT_KIND(Type, name, ...) name,
enum class ShapeKind : std::uint8_t { NEARHIT_SHAPES(NEARHIT_KIND, ) };
#undef NEARHIT_KIND

struct ShapeInfo {
  ShapeKind kind;
  const char* name;     // in queries and case files
  const char* type;     // in C++
  std::size_t points;   // that define it, or 0 for any number
  std::size_t vectors;  // the last of those, which do not move with the shape: a ray's direction
  bool round;
};

#define NEARHIT_INFO(Type, name, points, vectors, round, ...) \
  ShapeInfo{ShapeKind::name, #name, #Type, points, vectors, round},
inline constexpr std::array kShapeInfos{NEARHIT_SHAPES(NEARHIT_INFO, )};
#undef NEARHIT_INFO

constexpr const ShapeInfo& shape_info(ShapeKind kind) {
  return kShapeInfos[static_cast<std::size_t>(kind)];
}

constexpr bool is_bounded(ShapeKind kind) {
  return kind != ShapeKind::ray && kind != ShapeKind::line;
}
/// Bounded, and convex unless it is a polygon that is not.
constexpr bool may_be_convex(ShapeKind kind) {
  return is_bounded(kind) && kind != ShapeKind::outline && kind != ShapeKind::polyline;
}
/// Filled, though a particular one may be flat.
constexpr bool has_inside(ShapeKind kind) {
  return may_be_convex(kind) && kind != ShapeKind::point && kind != ShapeKind::segment;
}

namespace detail {

using Kind = ShapeKind;

/// They are the first rows.
inline constexpr std::size_t kSimpleKinds = static_cast<std::size_t>(Kind::outline) + 1;

constexpr bool is_simple(Kind kind) { return static_cast<std::size_t>(kind) < kSimpleKinds; }

}  // namespace detail
}  // namespace nearhit
