// The one table of shapes. Instantiations, parsing, generating, drawing and `list` derive from it.
#pragma once

#include <nearhit/shapes.hpp>

// X(Type, name, layout, has a radius, ...). A shape's numbers are its members, in order.
#define NEARHIT_SHAPES(X, ...)                    \
  X(Point, point, one_point, false, __VA_ARGS__)  \
  X(Segment, segment, ends, false, __VA_ARGS__)   \
  X(Circle, circle, one_point, true, __VA_ARGS__) \
  X(Box, box, corners, false, __VA_ARGS__)        \
  X(Capsule, capsule, ends, true, __VA_ARGS__)    \
  X(Outline, outline, corners, false, __VA_ARGS__)

// X(A, B) for every ordered pair of types. The preprocessor will not expand a macro inside itself,
// so the inner loop is put off until the outer one has ended.
#define NEARHIT_SHAPE_PAIRS(X) NEARHIT_RESCAN(NEARHIT_SHAPES(NEARHIT_PAIR_ROW, X))
#define NEARHIT_PAIR_ROW(A, name, layout, round, X) \
  NEARHIT_SHAPES_AGAIN NEARHIT_NOTHING()()(NEARHIT_PAIR_CELL, A, X)
#define NEARHIT_PAIR_CELL(B, name, layout, round, A, X) X(A, B)
#define NEARHIT_SHAPES_AGAIN() NEARHIT_SHAPES
#define NEARHIT_NOTHING()
#define NEARHIT_RESCAN(...) __VA_ARGS__

namespace nearhit::detail {

/// The name that queries and case files give a shape. Null for any other type.
template <class S>
inline constexpr const char* kShapeName = nullptr;

#define NEARHIT_NAME_SHAPE(Type, name, ...)              \
  template <>                                            \
  inline constexpr const char* kShapeName<Type> = #name; \
  template <>                                            \
  inline constexpr const char* kShapeName<Type##f> = #name;
NEARHIT_SHAPES(NEARHIT_NAME_SHAPE, )
#undef NEARHIT_NAME_SHAPE

template <class S>
concept AnyShape = kShapeName<S>
!= nullptr;

/// How many numbers a shape holds.
template <AnyShape S>
inline constexpr unsigned kCount = sizeof(S) / sizeof(typename S::Number);

/// The most that any shape holds.
inline constexpr unsigned kMostNumbers = [] {
  unsigned most = 0;
#define NEARHIT_COUNT(Type, ...) most = kCount<Type> > most ? kCount<Type> : most;
  NEARHIT_SHAPES(NEARHIT_COUNT, )
#undef NEARHIT_COUNT
  return most;
}();

}  // namespace nearhit::detail
