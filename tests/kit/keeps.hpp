// The rules of a contract, worked out afresh in rationals, so that `covers` is not its own witness.
#pragma once

#include <gmpxx.h>

#include "kit/samples.hpp"

namespace nearhit::kit::keeps {

inline mpq_class orientation_of(Point p, Point q, Point r) {
  return (mpq_class(q.x) - p.x) * (mpq_class(r.y) - p.y) -
         (mpq_class(q.y) - p.y) * (mpq_class(r.x) - p.x);
}

inline bool right_angle(Point p, Point corner, Point q) {
  return (mpq_class(p.x) - corner.x) * (mpq_class(q.x) - corner.x) ==
         (mpq_class(corner.y) - p.y) * (mpq_class(q.y) - corner.y);
}

inline int winding(const Vertices& ring) {
  mpq_class area = 0;
  for (std::size_t i = 2; i < ring.size(); ++i)
    area += orientation_of(ring[0], ring[i - 1], ring[i]);
  return sgn(area);
}

inline Vertices without_repeats(Vertices ring, bool closed) {
  ring.erase(std::unique(ring.begin(), ring.end(), same), ring.end());
  if (closed && ring.size() > 1 && same(ring.front(), ring.back())) ring.pop_back();
  return ring;
}

inline bool is_flat(const Vertices& ring) {
  const Vertices v = without_repeats(ring, true);
  return v.size() < 3 ||
         std::ranges::all_of(v, [&](Point p) { return orientation_of(v[0], v[1], p) == 0; });
}

inline bool is_simple_ring(const Vertices& ring) {
  const std::vector<plane::Edge> all =
      plane::edges(from_rings(Kind::polygon, {without_repeats(ring, true)}));
  for (std::size_t i = 0; i < all.size(); ++i) {
    for (std::size_t j = i + 2; j < all.size() - (i == 0 ? 1 : 0); ++j) {
      if (shapes_meet({Kind::segment, {all[i].from, all[i].to}},
                      {Kind::segment, {all[j].from, all[j].to}}))
        return is_flat(ring);
    }
  }
  return true;
}

/// What is wrong with one ring, or "".
inline std::string ring_fault(const Contract& contract, Kind kind, const Vertices& ring) {
  const bool closed = has_rings(kind);
  const Vertices v = without_repeats(ring, closed);
  const std::size_t n = v.size();
  if (skips(contract, Breach::repeated_vertex) && n < ring.size()) return "a repeated vertex";
  if (skips(contract, Breach::zero_area) && closed && is_flat(ring)) return "zero area";
  const int way = winding(v);
  for (std::size_t i = 0; n >= 3 && i < (closed ? n : n - 2); ++i) {
    const int side = sgn(orientation_of(v[i], v[(i + 1) % n], v[(i + 2) % n]));
    if (skips(contract, Breach::collinear_vertex) && side == 0) return "a collinear vertex";
    if (kind == Kind::polygon && contract.polygons <= PolygonClass::convex && side * way < 0)
      return "a reflex vertex";
  }
  if (kind != Kind::polygon) return "";
  if (ring.size() < 3) return "a short ring";
  if (contract.polygons < PolygonClass::any && !is_simple_ring(ring)) return "a crossing";
  if (contract.polygons > PolygonClass::rectangle) return "";
  if (ring.size() != 4) return "not four vertices";
  for (std::size_t i = 0; i < 4 && way != 0; ++i) {
    if (!right_angle(ring[i], ring[(i + 1) % 4], ring[(i + 2) % 4])) return "no right angle";
  }
  return "";
}

inline std::string hole_fault(const Contract& contract, const Rings& all) {
  if (all.size() > 1 && contract.polygons < PolygonClass::holes) return "a hole";
  const auto filled = [&](std::size_t i) { return from_rings(Kind::polygon, {all[i]}); };
  for (std::size_t i = 1; i < all.size(); ++i) {
    if (winding(all[i]) * winding(all[0]) > 0) return "a hole that runs with its ring";
    if (contract.polygons == PolygonClass::any) continue;
    Shape rim{Kind::polyline, all[0]};
    rim.vertices.push_back(all[0][0]);
    if (!shapes_meet(filled(0), filled(i)) || shapes_meet(rim, filled(i))) return "a hole outside";
    for (std::size_t j = 1; j < i; ++j) {
      if (shapes_meet(filled(i), filled(j))) return "holes that meet";
    }
  }
  return "";
}

inline std::string shape_fault(const Subject& subject, const Shape& shape) {
  const Contract& contract = subject.contract;
  if (shape.kind == Kind::ray && contract.unit_directions) {
    const mpq_class x = last(shape).x;
    const mpq_class y = last(shape).y;
    if (abs(x * x + y * y - 1) > 4 * format_of(subject.precision).epsilon)
      return "no unit direction";
  }
  if (skips(contract, Breach::zero_length) && is_straight(shape.kind) && same(direction(shape), {}))
    return "zero length";
  if (is_round(shape.kind) && shape.radius < contract.min_size) return "a small radius";
  for (const plane::Edge edge : plane::edges(shape)) {
    if (!is_point(shape.kind) && shape.kind != Kind::ray &&
        std::hypot(along(edge).x, along(edge).y) < contract.min_size)
      return "a short edge";
  }
  if (!is_polygonal(shape.kind)) return "";
  if (has_any_size(shape.kind) &&
      shape.vertices.size() > (contract.states_max_vertices ? contract.max_vertices : 300))
    return "too many vertices";
  const Rings all = rings(shape);
  for (const Vertices& ring : all) {
    if (std::string fault = ring_fault(contract, shape.kind, ring); !fault.empty()) return fault;
  }
  const int banned = contract.winding == Winding::ccw ? -1 : 1;
  if (has_rings(shape.kind) && contract.winding != Winding::any && winding(all[0]) == banned)
    return "the other winding";
  return hole_fault(contract, all);
}

/// The first rule that the case breaks, or "".
inline std::string fault(const Subject& subject, const Case& c) {
  const Contract& contract = subject.contract;
  if (query_of(c) != subject.query || c.precision != subject.precision) return "another query";
  if (!every_number(c, [&](double v) { return std::isfinite(v) && v == round_to(c.precision, v); }))
    return "a number of another precision";
  const bool wide = c.precision == Precision::f64 && !contract.states_range;
  if (magnitude(c) > std::min(wide ? 4e9 : contract.range, format_of(c.precision).most))
    return "out of range";
  if (takes(c, Operand::move) && std::hypot(c.move.x, c.move.y) < contract.min_size)
    return "a short move";
  if (skips(contract, Breach::start_inside) &&
      ((takes(c, Operand::move) && shapes_meet(c.a, c.b)) ||
       (c.a.kind == Kind::ray && shapes_meet({Kind::point, {first(c.a)}}, c.b))))
    return "a start in contact";
  if (skips(contract, Breach::parallel) && is_straight(c.a.kind) && is_straight(c.b.kind) &&
      relation(c).parallel)
    return "parallel";
  return shape_fault(subject, c.a) + shape_fault(subject, c.b);
}

inline constexpr std::array kContracts{
    "",
    "--polygons rectangle --winding ccw",
    "--polygons rectangle --range full --skip zero-area",
    "--polygons convex --winding cw --range 1e-9",
    "--polygons convex --max-vertices 3 --range 100",
    "--polygons holes --winding ccw --max-vertices 30 --range full",
    "--polygons holes --range 4 --max-vertices 6",
    "--polygons any --winding cw",
    "--directions unit --range 1e-3",
    "--max-vertices 1",
    "--skip zero-length,zero-radius,flat-box,repeated-vertex,collinear-vertex,zero-area --polygons "
    "holes",
    "--skip start-inside,parallel",
    "--min-size 0.05 --skip sliver --skin 0.01",
    "--min-size 30 --polygons holes --tolerance 2 --skip start-inside",
};

}  // namespace nearhit::kit::keeps
