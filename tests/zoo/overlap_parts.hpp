// Pieces for the queries that measure an overlap. Each is correct unless it is told to slip.
#pragma once

#include "number_parts.hpp"

namespace zoo {

enum class Slip : std::uint8_t {
  none,
  proper_crossings_only,
  normal_not_flipped,
  not_clipped,
  local_frame,
  parallel_outside_kept,
  vertex_on_edge_dropped,
};

template <class T>
P<T> plus(P<T> p, P<T> v, T factor) {
  return {p.x + factor * v.x, p.y + factor * v.y};
}

template <class T>
P<T> unit(P<T> v) {
  return scaled(v, 1 / std::hypot(v.x, v.y));
}

template <class T>
T boundary_gap(P<T> p, Polygon<T> g) {
  T least = std::numeric_limits<T>::max();
  for (const S<T> e : edges(g)) least = std::min(least, squared(p, e));
  return std::sqrt(least);
}

/// Each piece of s between two meetings with the boundary must be inside.
template <class T>
bool holds_segment(Polygon<T> g, S<T> s, Slip slip = Slip::none) {
  if (!inside(s.a, g) || !inside(s.b, g)) return false;
  std::vector<T> cuts{0, 1};
  for (const S<T> e : edges(g)) {
    const T from = side(s, e.a);
    const T until = side(s, e.b);
    if (from == 0) cuts.push_back(std::clamp<T>(foot(e.a, s), 0, 1));
    if (std::min(from, until) >= 0 || std::max(from, until) <= 0) continue;
    if (slip == Slip::proper_crossings_only && side(e, s.a) * side(e, s.b) < 0) return false;
    cuts.push_back(std::clamp<T>(foot(at(e, from / (from - until)), s), 0, 1));
  }
  std::ranges::sort(cuts);
  for (std::size_t i = 1; i < cuts.size() && slip == Slip::none; ++i) {
    if (cuts[i] > cuts[i - 1] && !inside(at(s, (cuts[i - 1] + cuts[i]) / 2), g)) return false;
  }
  return true;
}

/// How far a point is beyond a box on each axis.
template <class T>
P<T> beyond(P<T> p, B<T> b) {
  return {std::max(b.min.x - p.x, p.x - b.max.x), std::max(b.min.y - p.y, p.y - b.max.y)};
}

/// An edge of a counterclockwise polygon, and how far another polygon is in front of it.
template <class T>
struct Face {
  S<T> edge;
  P<T> normal;
  T gap = -std::numeric_limits<T>::max();
};

template <class T>
Face<T> best_face(Polygon<T> g, Polygon<T> h) {
  Face<T> best{};
  for (const S<T> e : edges(g)) {
    const P<T> normal = unit(left_of(to(e.b, e.a)));
    T gap = std::numeric_limits<T>::max();
    for (const P<T> p : h.points) gap = std::min(gap, dot(to(e.a, p), normal));
    if (gap > best.gap) best = {e, normal, gap};
  }
  return best;
}

template <class T>
using Numbers = std::optional<std::vector<T>>;

/// Separating axes, and the incident edge clipped to the reference face. It keeps both points, as
/// an engine with speculative contacts does.
template <class T>
Numbers<T> face_manifold(Polygon<T> a, Polygon<T> b, Slip slip = Slip::none) {
  const Face<T> of_a = best_face(a, b);
  const Face<T> of_b = best_face(b, a);
  const bool on_a = of_a.gap > of_b.gap;
  const Face<T> face = on_a ? of_a : of_b;
  if (face.gap > 0) return std::nullopt;
  const auto facing = [&](S<T> e) { return dot(unit(left_of(to(e.b, e.a))), face.normal); };
  S<T> incident = std::ranges::min(edges(on_a ? b : a), {}, facing);
  for (const S<T> side : {face.edge, S<T>{face.edge.b, face.edge.a}}) {
    const T from = dot(to(side.a, incident.a), to(side.a, side.b));
    const T until = dot(to(side.a, incident.b), to(side.a, side.b));
    if (slip == Slip::not_clipped || std::min(from, until) >= 0) continue;
    const P<T> cut = at(incident, from == until ? 0 : std::clamp<T>(from / (from - until), 0, 1));
    incident = {from < 0 ? cut : incident.a, until < 0 ? cut : incident.b};
  }
  const T sign = on_a && slip != Slip::normal_not_flipped ? -1 : 1;
  std::vector<T> said{sign * face.normal.x, sign * face.normal.y};
  for (const P<T> p : {incident.a, incident.b}) {
    const P<T> told = slip == Slip::local_frame ? to(a.points[0], p) : p;
    said.insert(said.end(), {told.x, told.y, dot(to(p, face.edge.a), face.normal)});
  }
  return said;
}

/// The point is `out` of the way from the capsule's core to its rim.
template <class T>
Numbers<T> capsule_manifold(C<T> a, K<T> b, T out) {
  const S<T> core{b.a, b.b};
  const P<T> on_core = nearest(a.center, core);
  P<T> way = to(on_core, a.center);
  const T depth = a.radius + b.radius - std::hypot(way.x, way.y);
  if (depth < 0) return std::nullopt;
  // Near the core, that difference is all rounding.
  const P<T> left = left_of(to(b.a, b.b));
  way = scaled<T>(left, side(core, a.center) < 0 ? -1 : 1);
  for (const S<T> end : {core, S<T>{b.b, b.a}}) {
    if (dot(to(end.a, a.center), to(end.a, end.b)) <= 0) way = to(end.a, a.center);
  }
  if (way.x == 0 && way.y == 0) way = left.x == 0 && left.y == 0 ? P<T>{1, 0} : left;
  const P<T> p = plus(on_core, unit(way), out * b.radius);
  return {{way.x, way.y, p.x, p.y, depth}};
}

/// Liang and Barsky's method.
template <class T>
std::optional<S<T>> clip_by_slabs(S<T> s, B<T> b, Slip slip = Slip::none) {
  T enter = 0;
  T leave = 1;
  const P<T> d = to(s.a, s.b);
  for (const auto& [speed, room] : {std::pair{-d.x, s.a.x - b.min.x},
                                    {d.x, b.max.x - s.a.x},
                                    {-d.y, s.a.y - b.min.y},
                                    {d.y, b.max.y - s.a.y}}) {
    if (speed == 0 && room < 0 && slip != Slip::parallel_outside_kept) return std::nullopt;
    if (speed < 0) enter = std::max(enter, room / speed);
    if (speed > 0) leave = std::min(leave, room / speed);
  }
  if (enter > leave) return std::nullopt;
  return {{at(s, enter), at(s, leave)}};
}

/// Sutherland and Hodgman's method, for a convex and counterclockwise b. It works from a vertex, so
/// that the shoelace formula does not cancel.
template <class T>
T area_by_cutting(Polygon<T> a, Polygon<T> b, Slip slip = Slip::none) {
  const P<T> origin = a.points[0];
  std::vector<P<T>> ring;
  for (const P<T> p : a.points) ring.push_back(to(origin, p));
  for (const S<T> given : edges(b)) {
    const S<T> cut{to(origin, given.a), to(origin, given.b)};
    std::vector<P<T>> kept;
    for (const S<T> e : edges(Polygon<T>{ring})) {
      const T from = side(cut, e.a);
      const T until = side(cut, e.b);
      if (from > 0 || (from == 0 && slip != Slip::vertex_on_edge_dropped)) kept.push_back(e.a);
      if (std::min(from, until) < 0 && std::max(from, until) > 0)
        kept.push_back(at(e, from / (from - until)));
    }
    ring = kept;
  }
  T twice = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) twice += side(S<T>{ring[0], ring[i - 1]}, ring[i]);
  return std::abs(twice) / 2;
}

/// The width and height of the overlap, which are negative across a gap.
template <class T>
P<T> shared_sides(B<T> a, B<T> b) {
  return {std::min(a.max.x, b.max.x) - std::max(a.min.x, b.min.x),
          std::min(a.max.y, b.max.y) - std::max(a.min.y, b.min.y)};
}

}  // namespace zoo

#define SOLID_CONVEX "--polygons convex --winding ccw --skip zero-area,repeated-vertex,sliver"
