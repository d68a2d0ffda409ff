// One bug in each function that measures an overlap, of the kinds that recur in public trackers.
#include <chrono>
#include <thread>

#include "overlap_parts.hpp"

namespace zoo {

/// Only the vertices are tested against a concave shape.
template <class T>
bool vertices_only(Polygon<T> a, Polygon<T> b) {
  return std::ranges::all_of(b.points, [&](P<T> p) { return inside(p, a); });
}

/// Only proper crossings count, so an edge escapes through a vertex.
template <class T>
bool escapes_through_vertex(Polygon<T> a, S<T> b) {
  return holds_segment(a, b, Slip::proper_crossings_only);
}

/// A hole lies wholly inside the other shape.
template <class T>
bool hole_swallowed(Polygon<T> a, B<T> b) {
  return !any_edge(b, [&](S<T> e) { return !holds_segment(a, e); });
}

/// A sign is lost in a square, so a small circle covers a large one.
template <class T>
bool sign_lost_in_square(C<T> a, C<T> b) {
  return squared(a.center, b.center) <= (a.radius - b.radius) * (a.radius - b.radius);
}

/// A signed distance is zero inside.
template <class T>
T zero_inside(P<T> p, B<T> b) {
  return std::sqrt(squared(p, b));
}

/// A signed distance has square corners outside.
template <class T>
T square_corners(P<T> p, B<T> b) {
  return std::max(beyond(p, b).x, beyond(p, b).y);
}

/// The gap along the best axis is taken for the distance.
template <class T>
T gap_along_axis(Polygon<T> a, Polygon<T> b) {
  return std::max(best_face(a, b).gap, best_face(b, a).gap);
}

/// The normal is not flipped when the other shape has the reference face.
template <class T>
Numbers<T> reference_not_flipped(Polygon<T> a, Polygon<T> b) {
  return face_manifold(a, b, Slip::normal_not_flipped);
}

/// The incident edge is not clipped.
template <class T>
Numbers<T> contact_not_clipped(Polygon<T> a, Polygon<T> b) {
  return face_manifold(a, b, Slip::not_clipped);
}

/// The points are in a shape's own frame.
template <class T>
Numbers<T> contact_in_local_frame(Polygon<T> a, Polygon<T> b) {
  return face_manifold(a, b, Slip::local_frame);
}

/// The point lies on the capsule's core.
template <class T>
Numbers<T> contact_on_core(C<T> a, K<T> b) {
  return capsule_manifold<T>(a, b, 0);
}

/// A clipper keeps a parallel line that is outside.
template <class T>
std::optional<S<T>> parallel_kept(S<T> s, B<T> b) {
  return clip_by_slabs(s, b, Slip::parallel_outside_kept);
}

/// A step of Cohen and Sutherland's method: p goes along s to the line of a side that it is past.
template <class T>
P<T> to_a_side(P<T> p, S<T> s, B<T> b) {
  const P<T> d = to(s.a, s.b);
  const P<T> q{std::clamp(p.x, b.min.x, b.max.x), std::clamp(p.y, b.min.y, b.max.y)};
  if (q.x != p.x) return {q.x, s.a.y + d.y * (q.x - s.a.x) / d.x};
  return q.y != p.y ? P<T>{s.a.x + d.x * (q.y - s.a.y) / d.y, q.y} : p;
}

/// Each end is cut once, though it may be past two sides.
template <class T>
std::optional<S<T>> cut_once(S<T> s, B<T> b) {
  if (!clip_by_slabs(s, b)) return std::nullopt;
  return {{to_a_side(s.a, s, b), to_a_side(s.b, s, b)}};
}

/// At a corner, an end may round from past one side to past the other for ever.
template <class T>
std::optional<S<T>> never_ends_at_corner(S<T> s, B<T> b) {
  S<T> part = s;
  for (int turns = 0; overlap(bounds(part), b); ++turns) {
    if (inside(part.a, b) && inside(part.b, b)) return part;
    P<T>& end = inside(part.a, b) ? part.b : part.a;
    end = to_a_side(end, s, b);
    // So that it takes no core from other tests.
    if (turns > 100) std::this_thread::sleep_for(std::chrono::seconds(1));
  }
  return std::nullopt;
}

/// Two negative sides make a positive area.
template <class T>
T two_negative_sides(B<T> a, B<T> b) {
  return std::max<T>(shared_sides(a, b).x * shared_sides(a, b).y, 0);
}

/// A vertex on an edge is dropped, so nearly identical rotated boxes get too small an overlap.
template <class T>
T vertex_on_edge_dropped(Polygon<T> a, Polygon<T> b) {
  return area_by_cutting(a, b, Slip::vertex_on_edge_dropped);
}

/// A contained box has no overlap, since no edges meet.
template <class T>
T contained_has_no_area(Polygon<T> a, Polygon<T> b) {
  return edges_meet(a, b) ? area_by_cutting(a, b) : 0;
}

/// The point of contact is the mover's centre.
template <class T>
std::optional<std::tuple<T, P<T>, P<T>>> contact_at_centre(C<T> a, P<T> b, P<T> move) {
  const S<T> path{a.center, plus<T>(a.center, move, 1)};
  if (squared(a.center, b) <= a.radius * a.radius) return {{0, {}, {}}};
  const T t = roots(C<T>{b, a.radius}, path).first;
  if (!(t >= 0 && t <= 1)) return std::nullopt;
  return {{t, to(b, at(path, t)), at(path, t)}};
}

IN_BOTH_PRECISIONS_AS(covers, vertices_only, "");
IN_BOTH_PRECISIONS_AS(covers, escapes_through_vertex, "");
IN_BOTH_PRECISIONS_AS(covers, hole_swallowed, "--polygons holes");
IN_BOTH_PRECISIONS_AS(covers, sign_lost_in_square, "");
IN_BOTH_PRECISIONS_AS(separation, zero_inside, "");
IN_BOTH_PRECISIONS_AS(separation, square_corners, "");
IN_BOTH_PRECISIONS_AS(separation, gap_along_axis, SOLID_CONVEX);
IN_BOTH_PRECISIONS_AS(manifold, reference_not_flipped, SOLID_CONVEX);
IN_BOTH_PRECISIONS_AS(manifold, contact_not_clipped, SOLID_CONVEX);
IN_BOTH_PRECISIONS_AS(manifold, contact_in_local_frame, SOLID_CONVEX);
IN_BOTH_PRECISIONS_AS(manifold, contact_on_core, "");
IN_BOTH_PRECISIONS_AS(clip, parallel_kept, "--skip zero-length");  // which would give it away
IN_BOTH_PRECISIONS_AS(clip, cut_once, "");
IN_BOTH_PRECISIONS_AS(clip, never_ends_at_corner, "");
IN_BOTH_PRECISIONS_AS(area, two_negative_sides, "");
IN_BOTH_PRECISIONS_AS(area, vertex_on_edge_dropped,
                      "--polygons rectangle --winding ccw --skip zero-area");
IN_BOTH_PRECISIONS_AS(area, contained_has_no_area,
                      "--polygons rectangle --winding ccw --skip zero-area");
IN_BOTH_PRECISIONS_AS(sweep, contact_at_centre, "--skip zero-radius");

}  // namespace zoo
