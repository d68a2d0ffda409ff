#include "cases/case.hpp"

#include <bit>

#include "cases/scene.hpp"
#include "system/hash.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "oracle/rings.hpp"
#include "system/errors.hpp"

namespace nearhit::kit {

Numbers operand_numbers(const Case& c) {
  switch (c.op->operand) {
    case Operand::r: return {c.r};
    case Operand::move: return {c.move.x, c.move.y};
    case Operand::none: break;
  }
  return {};
}

Numbers numbers(const Case& c) {
  Numbers values;
  each_shape(c, [&](const Shape& shape) {
    for (const double value : numbers(shape)) values.push_back(value);
  });
  for (const double value : operand_numbers(c)) values.push_back(value);
  return values;
}

Case with_numbers(Case c, const Numbers& values) {
  std::span<const double> operand(values.data(), values.size());
  each_shape(c, [&](Shape& shape) { operand = read_numbers(shape, operand); });
  c.r = takes(c, Operand::r) ? operand[0] : 0;
  c.move = takes(c, Operand::move) ? Point{operand[0], operand[1]} : Point{};
  return c;
}

std::uint64_t fingerprint(const Case& c) {
  std::uint64_t hash = 0;
  for (const double value : numbers(c)) hash = mix(hash + std::bit_cast<std::uint64_t>(value) + 1);
  for (const Action& action : c.script)
    hash = mix(mix(hash + action.id) + static_cast<int>(action.verb));
  return hash;
}

bool has_unit_direction(const Shape& shape, Precision precision) {
  const Point d = last(shape);
  return has_vector(shape.kind) && precision != Precision::i32 &&
         std::abs(d.x * d.x + d.y * d.y - 1) <= 2 * format_of(precision).epsilon;
}

double case_size(const Case& c) {
  double largest = 0;
  const auto include = [&](Point p) {
    largest = std::max({largest, std::abs(p.x), std::abs(p.y)});
  };
  each_shape(c, [&](const Shape& shape) {
    for (const Point p : positions(shape)) include(p);
    if (is_round(shape.kind)) include({shape.radius, 0});
  });
  for (const double value : operand_numbers(c)) include({value, 0});
  return largest;
}

double magnitude(const Case& c) {
  double largest = case_size(c);
  for (const Shape* shape : {&c.a, &c.b}) {
    if (has_other_direction(*shape, c.precision))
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
  if (is_scene(c)) return why_invalid_scene(c);
  for (const Shape* shape : {&c.a, &c.b}) {
    if (const auto why = why_invalid(*shape))
      return "the " + (shape_info(shape->kind).name + (' ' + *why));
    const oracle::PolygonClass widest = c.op->polygons(c.a.kind, c.b.kind);
    if (shape->kind != Kind::polygon || widest == oracle::PolygonClass::any) continue;
    const oracle::RingFacts facts = oracle::ring_facts(view(*shape));
    if (widest == oracle::PolygonClass::convex && facts.least > widest)
      return "the polygon is not convex, as this query needs";
    if (facts.crosses) return "the polygon crosses itself, which this query does not take";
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
