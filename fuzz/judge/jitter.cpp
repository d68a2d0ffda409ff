#include "judge/jitter.hpp"

#include <bit>

#include "cases/transform.hpp"
#include "generate/choices.hpp"

namespace nearhit::kit {
namespace {

/// Without the vertices that lie on the line of their neighbours.
Shape corners_only(const Shape& shape) {
  Rings all = rings(shape);
  for (Vertices& ring : all) {
    for (std::size_t i = ring.size(); i-- > 0 && ring.size() > 1;) {
      const Point before = ring[(i + ring.size() - 1) % ring.size()];
      const Point after = ring[(i + 1) % ring.size()];
      if (oracle::ring_facts(view(Shape{Kind::triangle, {before, ring[i], after}})).zero_area)
        ring.erase(ring.begin() + i);
    }
  }
  return from_rings(shape.kind, all);
}

template <class Offset>
Shape shaken(Shape shape, Precision precision, Offset offset) {
  for (Point& p : shape.vertices) {
    p = p + Point{offset(), offset()};
    p = {round_to(precision, p.x), round_to(precision, p.y)};
  }
  return shape;
}

}  // namespace

Case jittered(const Case& c, const Contract& contract, double size, unsigned round) {
  std::uint64_t seed = round / 2;
  for (const double value : numbers(c)) seed = mix(seed + std::bit_cast<std::uint64_t>(value));
  Choices choices(seed);
  const double step = (round % 2 == 0 ? size : -size) / 4;
  const auto offset = [&] { return step * (2 * choices.fraction() - 1); };
  Case result = map_numbers(c, [&](double value) { return value + offset(); });

  // A zero radius opens wider than the points move, so that it still holds what lay on it.
  Case before = c;
  for (std::size_t i = 0; i < radii(result).size(); ++i) {
    double& radius = *radii(result)[i];
    radius = *radii(before)[i] == 0 ? round_to(c.precision, size) : std::abs(radius);
  }
  if (size == 0 || !std::isfinite(size + magnitude(result))) return result;
  for (Shape Case::*member : {&Case::a, &Case::b}) {
    const Shape& old = c.*member;
    Shape& shape = result.*member;
    const double length =
        is_unbounded(old.kind) ? std::hypot(direction(old).x, direction(old).y) : 0;
    if (length > 0) {
      // It turns only so far that it stays as near as its origin does, across the case.
      const double share = length / std::max(case_size(c), length) / 4;
      set_direction(shape, direction(old) + share * Point{offset(), offset()});
    }
    if (!has_rings(old.kind) || why_invalid(shape) || admits(contract, shape)) continue;
    const Shape plain = old.kind == Kind::polygon ? corners_only(old) : old;
    shape = shaken(plain, c.precision, offset);
    if (why_invalid(shape) || admits(contract, shape)) continue;
    // On a coarse grid, so that the move seldom rounds.
    const double cell = std::ldexp(1, std::ilogb(size) - 6);
    shape = moved(plain, cell * Point{std::round(offset() / cell), std::round(offset() / cell)});
  }
  return conformed(contract, normalized(result));
}

}  // namespace nearhit::kit
