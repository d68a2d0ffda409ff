// Correct functions for the queries that measure an overlap, and for points of contact.
#include "overlap_parts.hpp"

namespace zoo {

template <class T>
bool box_holds_circle(B<T> a, C<T> b) {
  const P<T> out = beyond(b.center, a);
  return std::max(out.x, out.y) <= -b.radius;
}

template <class T>
bool circle_holds_polygon(C<T> a, Polygon<T> b) {
  return std::ranges::all_of(b.points,
                             [&](P<T> p) { return squared(p, a.center) <= a.radius * a.radius; });
}

template <class T>
bool polygon_holds_segment(Polygon<T> a, S<T> b) {
  return holds_segment(a, b);
}

template <class T>
bool polygon_holds_circle(Polygon<T> a, C<T> b) {
  return inside(b.center, a) && boundary_gap(b.center, a) >= b.radius;
}

template <class T>
T signed_to_box(P<T> p, B<T> b) {
  const P<T> out = beyond(p, b);
  return std::hypot(std::max<T>(out.x, 0), std::max<T>(out.y, 0)) +
         std::min<T>(std::max(out.x, out.y), 0);
}

template <class T>
T signed_to_polygon(P<T> p, Polygon<T> g) {
  return enclosed(p, g) ? -boundary_gap(p, g) : boundary_gap(p, g);
}

template <class T>
T separation_by_axes(Polygon<T> a, Polygon<T> b) {
  const T along_axis = std::max(best_face(a, b).gap, best_face(b, a).gap);
  if (along_axis <= 0) return along_axis;
  T least = std::numeric_limits<T>::max();
  for (const P<T> p : a.points) least = std::min(least, boundary_gap(p, b));
  for (const P<T> p : b.points) least = std::min(least, boundary_gap(p, a));
  return least;
}

template <class T>
Numbers<T> clipped_faces(Polygon<T> a, Polygon<T> b) {
  return face_manifold(a, b);
}

template <class T>
Numbers<T> circle_on_capsule(C<T> a, K<T> b) {
  return capsule_manifold<T>(a, b, 1);
}

/// It answers across any gap, with a negative depth.
template <class T>
std::tuple<P<T>, P<T>, T> speculative_circles(C<T> a, C<T> b) {
  const T distance = std::sqrt(squared(a.center, b.center));
  const P<T> normal = distance == 0 ? P<T>{0, 1} : unit(to(b.center, a.center));
  const T depth = a.radius + b.radius - distance;
  return {normal, plus(b.center, normal, b.radius - depth / 2), depth};
}

template <class T>
std::optional<S<T>> liang_barsky(S<T> s, B<T> b) {
  return clip_by_slabs(s, b);
}

/// With its ends in the other order.
template <class T>
std::optional<S<T>> chord_of_circle(nearhit::BasicLine<T> line, C<T> c) {
  const P<T> way = unit(to(line.a, line.b));
  const T off = cross(way, to(c.center, line.a));
  if (std::abs(off) > c.radius) return std::nullopt;
  const P<T> middle = plus(c.center, left_of(way), off);
  const T half = std::sqrt((c.radius - off) * (c.radius + off));
  return {{plus(middle, way, half), plus(middle, way, -half)}};
}

template <class T>
std::optional<B<T>> common_box(B<T> a, B<T> b) {
  if (!overlap(a, b)) return std::nullopt;
  const P<T> low{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)};
  return {{low, plus<T>(low, shared_sides(a, b), 1)}};
}

template <class T>
T area_of_boxes(B<T> a, B<T> b) {
  const P<T> sides = shared_sides(a, b);
  return std::max<T>(sides.x, 0) * std::max<T>(sides.y, 0);
}

template <class T>
T sutherland_hodgman(Polygon<T> a, Polygon<T> b) {
  return area_by_cutting(a, b);
}

template <class T>
std::optional<std::tuple<T, P<T>, P<T>>> circles_touch_at(C<T> a, C<T> b, P<T> move) {
  const T reach = a.radius + b.radius;
  const P<T> start = to(a.center, b.center);
  if (dot(start, start) <= reach * reach) return {{0, {}, {}}};
  const T room = reach * reach * dot(move, move) - cross(move, start) * cross(move, start);
  if (dot(start, move) <= 0 || room < 0) return std::nullopt;
  const T t = std::max<T>((dot(start, move) - std::sqrt(room)) / dot(move, move), 0);
  if (t > 1) return std::nullopt;
  const P<T> normal = to(start, scaled(move, t));
  return {{t, normal, plus(b.center, normal, b.radius / reach)}};
}

IN_BOTH_PRECISIONS_AS(covers, box_holds_circle, "");
IN_BOTH_PRECISIONS_AS(covers, circle_holds_polygon, "--polygons any");
IN_BOTH_PRECISIONS_AS(covers, polygon_holds_segment, "--polygons holes");
IN_BOTH_PRECISIONS_AS(covers, polygon_holds_circle, "--polygons holes --skip zero-area");
IN_BOTH_PRECISIONS_AS(separation, signed_to_box, "");
IN_BOTH_PRECISIONS_AS(separation, signed_to_polygon, "--polygons any");
IN_BOTH_PRECISIONS_AS(separation, separation_by_axes, SOLID_CONVEX);
IN_BOTH_PRECISIONS_AS(manifold, clipped_faces, SOLID_CONVEX);
IN_BOTH_PRECISIONS_AS(manifold, circle_on_capsule, "");
IN_BOTH_PRECISIONS_AS(manifold, speculative_circles, "");
IN_BOTH_PRECISIONS_AS(clip, liang_barsky, "");
IN_BOTH_PRECISIONS_AS(clip, chord_of_circle, "--skip zero-length");
IN_BOTH_PRECISIONS_AS(clip, common_box, "");
IN_BOTH_PRECISIONS_AS(area, area_of_boxes, "");
IN_BOTH_PRECISIONS_AS(area, sutherland_hodgman, SOLID_CONVEX);
IN_BOTH_PRECISIONS_AS(sweep, circles_touch_at, "--skip zero-radius");

}  // namespace zoo
