// A function for each form of answer. Later versions must pass this file unchanged.
#include <nearhit/candidate.hpp>
#include <nearhit/cast.hpp>
#include <nearhit/intersection.hpp>
#include <nearhit/locate.hpp>
#include <nearhit/polygon.hpp>
#include <nearhit/push.hpp>
#include <optional>
#include <utility>

using namespace nearhit;

bool overlaps(const Polygonf& a, Trianglef b) { return collides(a, b); }
NEARHIT_CANDIDATE(overlaps, "--polygons holes --winding ccw --max-vertices 9");

double gap(Polyline a, Circle b) {
  if (a.points.size() == 1) NEARHIT_SKIP();
  return distance(a, b);
}
NEARHIT_CANDIDATE_AS(distance, gap);

ClosestPoints nearest(Segment a, Triangle b) { return closest_points(a, b).value(); }
NEARHIT_CANDIDATE_AS(closest, nearest, "--skip repeated-vertex,collinear-vertex,zero-area");

std::optional<Point> crossing(Line a, Segment b) {
  const Intersection found = intersection(a, b);
  return found.status == HitStatus::hit ? std::optional(found.point) : std::nullopt;
}
NEARHIT_CANDIDATE_AS(intersection, crossing, "--skip parallel");

std::pair<bool, Point> way_out(Box a, Polygon b) {
  const Push found = push(a, b);
  return {found.status == HitStatus::hit, found.move};
}
NEARHIT_CANDIDATE_AS(push, way_out, "--polygons convex");

std::optional<std::pair<double, Point>> shoot(Ray a, Polygon b) {
  const RayCast found = ray_cast(a, b);
  if (found.status == HitStatus::miss) return std::nullopt;
  return {{found.t, found.normal}};
}
NEARHIT_CANDIDATE_AS(cast, shoot, "--directions unit --skip start-inside");

std::optional<double> slide(Circle a, Box b, Point move) {
  const ShapeCast found = shape_cast(a, move, b);
  return found.status == HitStatus::hit ? std::optional(found.t) : std::nullopt;
}
NEARHIT_CANDIDATE_AS(sweep, slide);

Location where(Point a, Polygon b) { return locate(a, b); }
NEARHIT_CANDIDATE_AS(locate, where, "--polygons any");

Side which_side(Line a, Point b) { return orientation(a, b); }
NEARHIT_CANDIDATE_AS(side, which_side);

// Tests as they are pasted from a report.
#undef NDEBUG
#include <cassert>
[[maybe_unused]] static const bool counterexample = [] {
  const Circle shape_a{{-3, 2}, 1};
  const Box shape_b{{0, 0}, {4, 4}};
  const auto said = NEARHIT_NUMBERS(NEARHIT_SWEEP(slide, shape_a, shape_b, Point{4, 0}));
  assert(!said.empty() && said.size() == 1 && said[0] == 0.5);
  assert(NEARHIT_ACCEPTS("nearhit explain --query circle-box-sweep '-3 2 1 0 0 4 4 4 0' --said",
                         said));
  return true;
}();
