// Where a point is: inside a shape or not, and on which side of a line. Both answers are exact, and
// all that nearhit.hpp says of its calls holds here too.
#pragma once

#include <nearhit/nearhit.hpp>
#include <nearhit/shapes/answers.hpp>
#include <nearhit/shapes/ray.hpp>

namespace nearhit {

namespace detail {
template <class T>
Location locate(const BasicShapeRef<T>& point, const BasicShapeRef<T>& shape) noexcept;
template <class T>
Side orientation(const BasicShapeRef<T>& line, const BasicShapeRef<T>& point) noexcept;
}  // namespace detail

/// Any edge of any ring is boundary, and so is all of a shape that has no area.
/// Under NDEBUG, `outside` if the input is invalid.
template <TypedShape S>
NEARHIT_CHECKED [[nodiscard]] Location locate(const BasicPoint<typename S::Number>& point,
                                              const S& shape) noexcept {
  NEARHIT_REQUIRE_VALID("locate", point);
  NEARHIT_REQUIRE_VALID("locate", shape);
  return detail::locate(BasicShapeRef(point), BasicShapeRef(shape));
}

/// Seen from the line's a towards its b. `on` if those are one point, and under NDEBUG if the
/// input is invalid.
template <class T = double>
NEARHIT_CHECKED [[nodiscard]] Side orientation(const BasicLine<T>& line,
                                               const BasicPoint<T>& point) noexcept {
  NEARHIT_REQUIRE_VALID("orientation", line);
  NEARHIT_REQUIRE_VALID("orientation", point);
  return detail::orientation(BasicShapeRef(line), BasicShapeRef(point));
}

template <class T = double>
NEARHIT_CHECKED [[nodiscard]] Side orientation(const BasicPoint<T>& a, const BasicPoint<T>& b,
                                               const BasicPoint<T>& point) noexcept {
  NEARHIT_REQUIRE_VALID("orientation", a);
  NEARHIT_REQUIRE_VALID("orientation", b);
  return orientation(BasicLine<T>{a, b}, point);
}

}  // namespace nearhit
