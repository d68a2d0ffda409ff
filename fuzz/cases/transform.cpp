#include "cases/transform.hpp"

#include <algorithm>
#include <cmath>

namespace nearhit::kit {

Case normalized(Case c) {
  Numbers values = numbers(c);
  // Adding zero turns -0 into 0, which reads better in a report.
  for (double& value : values) value = round_to(c.precision, value) + 0.0;
  c = with_numbers(c, values);
  each_shape(c, [](Shape& shape) {
    if (!is_box(shape.kind)) return;
    const Box box = Box::from_corners(first(shape), last(shape));
    shape.vertices = {box.min, box.max};
  });
  return c;
}

Case scaled(const Case& c, int exponent) {
  return map_lengths(c, [&](double value) { return std::ldexp(value, exponent); });
}

std::optional<Case> scaled_exactly(const Case& c, int exponent) {
  const Case result = scaled(c, exponent);
  if (numbers(scaled(result, -exponent)) != numbers(c)) return std::nullopt;
  return result;
}

Shape moved(Shape shape, Point by) {
  for (Point& p : positions(shape)) p = p + by;
  return shape;
}

Case moved(Case c, Point by) {
  each_place(c, [&](Shape& shape) { shape = moved(shape, by); });
  return normalized(c);
}

Shape reversed(Shape shape) {
  if (is_box(shape.kind) || has_vector(shape.kind)) return shape;
  Rings all = rings(shape);
  for (Vertices& ring : all) std::reverse(ring.begin(), ring.end());
  shape.vertices = from_rings(shape.kind, all).vertices;
  return shape;
}

Case reversed(Case c) {
  c.a = reversed(c.a);
  c.b = reversed(c.b);
  return c;
}

boost::container::small_vector<Point*, 6> vertices(Case& c) {
  boost::container::small_vector<Point*, 6> all;
  for (Shape* shape : {&c.a, &c.b}) {
    for (Point& p : shape->vertices) all.push_back(&p);
  }
  if (takes(c, Operand::move)) all.push_back(&c.move);
  return all;
}

boost::container::static_vector<double*, 3> radii(Case& c) {
  boost::container::static_vector<double*, 3> slots;
  if (shape_info(c.a.kind).round) slots.push_back(&c.a.radius);
  if (shape_info(c.b.kind).round) slots.push_back(&c.b.radius);
  if (takes(c, Operand::r)) slots.push_back(&c.r);
  return slots;
}

Case applied(Symmetry symmetry, Case c) {
  if (symmetry.reverse_a) c.a = reversed(c.a);
  if (symmetry.reverse_b) c.b = reversed(c.b);
  return symmetry.swap ? swapped(c) : c;
}

std::vector<Symmetry> symmetries(const Query& query) {
  const auto has_ends = [](Kind kind) {
    return kind == Kind::segment || kind == Kind::capsule || kind == Kind::line ||
           kind == Kind::polyline;
  };
  std::vector<Symmetry> all;
  for (unsigned bits = 1; bits < 8 && !is_scene(*query.op); ++bits) {
    const Symmetry s{(bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0};
    if ((!s.reverse_a || has_ends(query.a)) && (!s.reverse_b || has_ends(query.b)) &&
        (!s.swap || (query.a == query.b && query.op->symmetric)))
      all.push_back(s);
  }
  return all;
}

}  // namespace nearhit::kit
