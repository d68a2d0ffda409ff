#include <cmath>
#include <nearhit/polygon.hpp>

#include "../numeric/mode.hpp"
#include "../numeric/vectors.hpp"

namespace nearhit {

template <class T>
std::array<BasicPoint<T>, 4> rotated_box(BasicPoint<T> center, BasicPoint<T> half_size,
                                         double angle) noexcept {
  using namespace detail;
  if (!in_default_mode()) return again_in_default_mode(rotated_box<T>, center, half_size, angle);
  const Point axis{std::cos(angle), std::sin(angle)};
  const Point along = std::abs(half_size.x) * axis;
  const Point across = std::abs(half_size.y) * left_of(axis);
  // The centre is added last, so that a box far from the origin is rounded once at that scale.
  const Point middle = widened(center);
  return {narrow<T>(middle - (along + across)), narrow<T>(middle + (along - across)),
          narrow<T>(middle + (along + across)), narrow<T>(middle - (along - across))};
}

template std::array<Point, 4> rotated_box(Point, Point, double) noexcept;
template std::array<Pointf, 4> rotated_box(Pointf, Pointf, double) noexcept;

}  // namespace nearhit
