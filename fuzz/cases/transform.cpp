#include "cases/transform.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace nearhit::kit {

double round_to(Precision precision, double value) {
  if (precision == Precision::f64) return value;
  // g++ 12 drops a cast to float and back when it vectorises two of them.
  const volatile auto narrow = static_cast<float>(value);
  return narrow;
}

double nudged(Precision precision, double value, int ulps) {
  const float toward =
      std::copysign(std::numeric_limits<float>::infinity(), static_cast<float>(ulps));
  for (int step = 0; step < std::abs(ulps); ++step) {
    value = precision == Precision::f64 ? std::nextafter(value, double{toward})
                                        : std::nextafter(static_cast<float>(value), toward);
  }
  return value;
}

Case settled(Case c) {
  Numbers values = numbers(c);
  // Adding zero turns -0 into 0, which reads better in a report.
  for (double& value : values) value = round_to(c.precision, value) + 0.0;
  c = with_numbers(c, values);
  for (Shape* shape : {&c.a, &c.b}) {
    if (layout(*shape) != Layout::corners) continue;
    const Box box = Box::from_corners(shape->p, shape->q);
    *shape = {shape->kind, box.min, box.max};
  }
  return c;
}

Case scaled(const Case& c, int exponent) {
  return map_numbers(c, [&](double value) { return std::ldexp(value, exponent); });
}

std::optional<Case> scaled_exactly(const Case& c, int exponent) {
  const Case result = scaled(c, exponent);
  if (numbers(scaled(result, -exponent)) != numbers(c)) return std::nullopt;
  return result;
}

Shape moved(Shape shape, Point by) {
  for (Point* place : places(shape)) *place = *place + by;
  return shape;
}

Case moved(Case c, Point by) {
  c.a = moved(c.a, by);
  c.b = moved(c.b, by);
  return settled(c);
}

Case reversed(Case c) {
  for (Shape* shape : {&c.a, &c.b}) {
    if (layout(*shape) == Layout::ends) std::swap(shape->p, shape->q);
  }
  return c;
}

boost::container::static_vector<double*, 3> reaches(Case& c) {
  boost::container::static_vector<double*, 3> slots;
  if (info(c.a.kind).round) slots.push_back(&c.a.radius);
  if (info(c.b.kind).round) slots.push_back(&c.b.radius);
  if (c.within) slots.push_back(&c.r);
  return slots;
}

}  // namespace nearhit::kit
