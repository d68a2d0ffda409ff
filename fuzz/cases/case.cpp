#include "cases/case.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "oracle/rings.hpp"
#include "system/errors.hpp"

namespace nearhit::kit {

Numbers numbers(const Case& c) {
  Numbers values = numbers(c.a);
  for (const double value : numbers(c.b)) values.push_back(value);
  if (takes(c, Operand::r)) values.push_back(c.r);
  if (takes(c, Operand::move)) values.insert(values.end(), {c.move.x, c.move.y});
  return values;
}

Case with_numbers(Case c, const Numbers& values) {
  const auto operand = read_numbers(c.b, read_numbers(c.a, {values.data(), values.size()}));
  c.r = takes(c, Operand::r) ? operand[0] : 0;
  c.move = takes(c, Operand::move) ? Point{operand[0], operand[1]} : Point{};
  return c;
}

bool has_unit_direction(const Shape& shape, Precision precision) {
  const Point d = last(shape);
  return shape.kind == Kind::ray && precision != Precision::i32 &&
         std::abs(d.x * d.x + d.y * d.y - 1) <= 2 * format_of(precision).epsilon;
}

double case_size(const Case& c) {
  double largest = 0;
  const auto include = [&](Point p) {
    largest = std::max({largest, std::abs(p.x), std::abs(p.y)});
  };
  for (const Shape* shape : {&c.a, &c.b}) {
    for (const Point p : positions(*shape)) include(p);
    if (is_round(shape->kind)) include({shape->radius, 0});
  }
  if (takes(c, Operand::r)) include({c.r, 0});
  if (takes(c, Operand::move)) include(c.move);
  return largest;
}

double magnitude(const Case& c) {
  double largest = case_size(c);
  for (const Shape* shape : {&c.a, &c.b}) {
    if (shape->kind == Kind::ray && !has_unit_direction(*shape, c.precision))
      largest = std::max({largest, std::abs(last(*shape).x), std::abs(last(*shape).y)});
  }
  return largest;
}

void check_vertex_count(std::size_t count) {
  if (count <= kMostVertices) return;
  throw InputError(
      fmt::format("a case may have {} vertices at most, and this has {}", kMostVertices, count));
}

std::optional<std::string> why_invalid(const Case& c) {
  for (const Shape* shape : {&c.a, &c.b}) {
    if (const auto why = why_invalid(*shape))
      return "the " + (shape_info(shape->kind).name + (' ' + *why));
    if (c.op->convex && shape->kind == Kind::polygon &&
        oracle::ring_facts(view(*shape)).least > oracle::PolygonClass::convex)
      return "the polygon is not convex, as this query needs";
  }
  if (!std::isfinite(c.r) || c.r < 0) return "r must be finite and not negative";
  if (!std::isfinite(c.move.x) || !std::isfinite(c.move.y)) return "the move must be finite";
  return std::nullopt;
}

oracle::Pair exact(const Case& c) {
  if (takes(c, Operand::move)) return {view(c.a), view(c.b), c.move};
  return {view(c.a), view(c.b), c.r};
}

}  // namespace nearhit::kit
