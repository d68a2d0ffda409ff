#include "cases/contract.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "cases/band.hpp"
#include "cases/scene_contract.hpp"
#include "cases/transform.hpp"

namespace nearhit::kit {
namespace {

bool has_wrong_winding(const Contract& contract, const oracle::RingFacts& facts) {
  return (contract.winding == Winding::ccw && facts.winding < 0) ||
         (contract.winding == Winding::cw && facts.winding > 0);
}

}  // namespace

Contract contract_for(const Query& query, Contract contract) {
  contract.polygons = std::min(contract.polygons, query.op->polygons(query.a, query.b));
  // Only the default class leaves anything open.
  if (contract.polygons != PolygonClass::simple) contract.states_polygons = true;
  return contract;
}

Range range_of(const Contract& contract, Precision precision) {
  const Format format = format_of(precision);
  if (contract.range == kFullRange) return {format.least, format.most};
  if (precision == Precision::i32) return {1, std::min(contract.range, format.most)};
  const bool wide =
      precision == Precision::f64 && !contract.states_range && contract.range == kDefaultRange;
  return {std::min(contract.range, 1.0) / kDefaultRange,
          wide ? kWideRange : std::min(contract.range, format.most)};
}

std::optional<double> tolerance_on(const Contract& contract, const Case& c) {
  if (!contract.relative_tolerance) return contract.tolerance;
  return std::max(contract.tolerance.value_or(0), *contract.relative_tolerance * scene_extent(c));
}

std::optional<double> gap_allowed(const Contract& contract, const Case& c) {
  return std::max(tolerance_on(contract, c), contract.skin);
}

bool admits(const Contract& contract, const Shape& shape) {
  if (has_any_size(shape.kind) && shape.vertices.size() > most_vertices(contract)) return false;
  if (!has_rings(shape.kind) || (shape.kind == Kind::triangle && contract.winding == Winding::any))
    return true;
  const oracle::RingFacts facts = oracle::ring_facts(view(shape));
  if (has_wrong_winding(contract, facts)) return false;
  if (shape.kind == Kind::triangle) return true;
  std::uint32_t begin = 0;
  for (const std::uint32_t end : shape.ring_ends) {
    if (end < std::exchange(begin, end) + 3) return false;
  }
  return facts.least <= contract.polygons && facts.holes_oppose &&
         (contract.polygons != PolygonClass::rectangle || shape.vertices.size() == 4);
}

Case conformed(const Contract& contract, Case c) {
  for (Shape* shape : {&c.a, &c.b}) {
    if (why_invalid(*shape)) continue;
    if (has_rings(shape->kind) && contract.winding != Winding::any &&
        has_wrong_winding(contract, oracle::ring_facts(view(*shape))))
      *shape = reversed(*shape);
    if (!contract.unit_directions || !has_other_direction(*shape, c.precision)) continue;
    Point& d = last(*shape);
    const double longer = std::max(std::abs(d.x), std::abs(d.y));
    if (longer == 0) continue;
    d = {d.x / longer, d.y / longer};
    const double length = std::sqrt(d.x * d.x + d.y * d.y);
    d = {round_to(c.precision, d.x / length), round_to(c.precision, d.y / length)};
  }
  return c;
}

bool covers_sizes(const Contract& contract, const Case& c) {
  const Range range = range_of(contract, c.precision);
  const auto large_enough = [&](double value) {
    return value == 0 || std::abs(value) >= range.least;
  };
  if (!(magnitude(c) <= range.most) || !std::ranges::all_of(numbers(c), large_enough) ||
      (contract.min_size > 0 && least_size(c) < contract.min_size) ||
      breaches(c, contract.skipped).any())
    return false;
  if (is_scene(c)) return true;
  // A function's inside reaches as far as it may say hit.
  const double gap =
      skips(contract, Breach::start_inside) ? gap_allowed(contract, c).value_or(0) : 0;
  return gap == 0 || !starts_within(c, gap + noise_floor(c));
}

bool covers(const Contract& contract, const Case& c) {
  if (is_scene(c)) return is_valid(c) && admits_scene(contract, c) && covers_sizes(contract, c);
  return is_valid(c) && covers_sizes(contract, c) && admits(contract, c.a) &&
         admits(contract, c.b) && !(contract.unit_directions && has(c, Breach::long_direction));
}

}  // namespace nearhit::kit
