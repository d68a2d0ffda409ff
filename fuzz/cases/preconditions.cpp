#include "cases/preconditions.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "cases/band.hpp"
#include "cases/plane.hpp"
#include "cases/scene_contract.hpp"

namespace nearhit::kit {
namespace {

template <class Test>
bool either_shape(const Case& c, Test test) {
  return test(c.a) || test(c.b);
}

/// Calls visit(before, vertex, after) for each corner.
template <class Visit>
void each_corner(const Shape& shape, Visit visit) {
  const std::size_t ends = has_rings(shape.kind) ? 0 : 1;
  for (const Vertices& ring : rings(shape)) {
    for (std::size_t i = ends, n = ring.size(); i + ends < n; ++i)
      visit(ring[(i + n - 1) % n], ring[i], ring[(i + 1) % n]);
  }
}

double least_width(const Shape& polygon) {
  const Vertices& v = polygon.vertices;
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t from = 0, begin = 0; from < v.size(); ++from) {
    const bool closes =
        from + 1 == v.size() || std::ranges::binary_search(polygon.ring_ends, from + 1);
    const std::size_t to = closes ? std::exchange(begin, from + 1) : from + 1;
    const Box box = Box::from_corners(v[from], v[to]);
    for (std::size_t k = 0; k < v.size(); ++k) {
      const double outside = std::max(
          {box.min.x - v[k].x, v[k].x - box.max.x, box.min.y - v[k].y, v[k].y - box.max.y});
      // From the edge's start, where no digit of a short distance is lost.
      if (k != from && k != to && outside < least)
        least = std::min(least,
                         norm(v[k] - v[from] - plane::foot({{}, v[to] - v[from]}, v[k] - v[from])));
    }
  }
  return least;
}

double least_size(const Shape& shape, Precision precision) {
  double least = is_round(shape.kind) ? shape.radius : std::numeric_limits<double>::infinity();
  const Point span = direction(shape);
  switch (core(shape.kind)) {
    case Core::point: return least;
    case Core::box: return std::min(span.x, span.y);
    case Core::triangle:
    case Core::polygon: return least_width(shape);
    case Core::polyline:
      for (std::size_t i = 1; i < shape.vertices.size(); ++i)
        least = std::min(least, norm(shape.vertices[i] - shape.vertices[i - 1]));
      return shape.vertices.size() > 1 ? least : 0;
    case Core::segment:
    case Core::ray:
    case Core::line: break;
  }
  return has_unit_direction(shape, precision) ? least : std::min(least, norm(span));
}

/// A segment, capsule, polyline, ray or line that is a single point.
bool has_zero_length(const Case& c) {
  return either_shape(c, [](const Shape& s) {
    if (s.kind == Kind::polyline)
      return std::ranges::all_of(s.vertices, [&](Point p) { return same(p, first(s)); });
    return is_straight(s.kind) && same(direction(s), {});
  });
}

bool has_zero_radius(const Case& c) {
  return (takes(c, Operand::r) && c.r == 0) ||
         either_shape(c, [](const Shape& s) { return is_round(s.kind) && s.radius == 0; });
}

bool has_flat_box(const Case& c) {
  return either_shape(c, [](const Shape& s) {
    return is_box(s.kind) && (first(s).x == last(s).x || first(s).y == last(s).y);
  });
}

/// A corner that is flat within rounding: its three vertices are in line, to within a band of their
/// own size.
bool has_sliver(const Case& c) {
  const double share = 8 * std::sqrt(format_of(c.precision).epsilon);
  const double floor = noise_floor(c);
  bool flat = false;
  const auto measure = [&](Point p, Point q, Point r) {
    const double longest = std::max({norm(q - p), norm(r - q), norm(p - r)});
    const Point way = unit_vector(q - p);
    const double height = std::abs(way.x * (r - p).y - way.y * (r - p).x) * (norm(q - p) / longest);
    // NaN, from a length of zero or past the range, counts too.
    flat = flat || !(height > share * longest + floor);
  };
  for (const Shape* shape : {&c.a, &c.b}) {
    if (is_polygonal(shape->kind)) each_corner(*shape, measure);
  }
  return flat;
}

/// Two straight shapes that are parallel, or within rounding of it. One of zero length is parallel
/// to any.
bool are_parallel(const Case& c) {
  if (!is_straight(c.a.kind) || !is_straight(c.b.kind)) return false;
  const double epsilon = format_of(c.precision).epsilon;
  double limit = 8 * std::sqrt(epsilon);
  const auto unit = [&](const Shape& s) {
    const Point d = direction(s);
    const double length = norm(d);
    limit += 8 * epsilon * (case_size(c) / length);  // by which a rounding at its points turns it
    return Point{d.x / length, d.y / length};
  };
  const std::array units{unit(c.a), unit(c.b)};
  // NaN, from a length of zero or past the range, counts too.
  return !(std::abs(units[0].x * units[1].y - units[0].y * units[1].x) > limit);
}

bool starts_inside(const Case& c) { return starts_within(c, noise_floor(c)); }

bool has_long_direction(const Case& c) {
  return has_other_direction(c.a, c.precision) || has_other_direction(c.b, c.precision);
}

using oracle::PolygonClass;
using oracle::RingFacts;

template <bool RingFacts::*fact>
bool has_fact(const Shape& /*shape*/, const RingFacts& facts) {
  return facts.*fact;
}
bool has_zero_area(const Shape& shape, const RingFacts& facts) {
  return has_rings(shape.kind) && facts.zero_area;
}
template <int sign>
bool winds(const Shape& shape, const RingFacts& facts) {
  return has_rings(shape.kind) && facts.winding == sign;
}
template <PolygonClass most>
bool is_beyond(const Shape& shape, const RingFacts& facts) {
  return shape.kind == Kind::polygon &&
         (facts.least > most || (most == PolygonClass::rectangle && shape.vertices.size() != 4));
}

constexpr std::array<Precondition, kBreachCount> kPreconditions{{
    {kSkipFlag, "zero-length", "a length of zero", 1, has_zero_length},
    {kSkipFlag, "flat-box", "a flat box", 1, has_flat_box},
    {kSkipFlag, "zero-area", "a triangle or ring of zero area", 1, nullptr, has_zero_area},
    {kSkipFlag, "repeated-vertex", "a repeated vertex", 1, nullptr,
     has_fact<&RingFacts::repeated_vertex>},
    {kSkipFlag, "collinear-vertex", "a vertex in line with its neighbours", 1, nullptr,
     has_fact<&RingFacts::collinear_vertex>},
    {kSkipFlag, "zero-radius", "a radius or r of zero", 1, has_zero_radius},
    {kSkipFlag, "sliver", "a corner that is flat within rounding", 2, has_sliver},
    {kSkipFlag, "start-inside", "a start in or on the shape", 4, starts_inside},
    {kSkipFlag, "parallel", "parallel shapes", 3, are_parallel},
    {"--polygons", "holes", "a polygon that crosses or touches itself", 3, nullptr,
     is_beyond<PolygonClass::holes>},
    {"--polygons", "simple", "a hole or a self-crossing", 3, nullptr,
     is_beyond<PolygonClass::simple>},
    {"--polygons", "convex", "a concave polygon", 3, nullptr, is_beyond<PolygonClass::convex>},
    {"--winding", "ccw", "clockwise winding", 3, nullptr, winds<-1>},
    {"--winding", "cw", "counterclockwise winding", 3, nullptr, winds<1>},
    {"--directions", "unit", "a direction whose length is not 1", 3, has_long_direction},
    {kSkipFlag, "coincident", "equal items", 1},
    {kSkipFlag, "border", "an item on the world's edge", 2},
    {kSkipFlag, "start-touching", "a start that touches an obstacle", 3},
    {kSkipFlag, "exact-fit", "a gap of the mover's own width", 2},
    {"--polygons", "rectangle", "a polygon that is no rectangle", 7, nullptr,
     is_beyond<PolygonClass::rectangle>},
}};

}  // namespace

std::span<const Precondition, kBreachCount> preconditions() { return kPreconditions; }

Breaches breaches(const Case& c, Breaches wanted) {
  if (is_scene(c)) return scene_breaches(c, wanted);
  Breaches found;
  std::array<std::optional<RingFacts>, 2> facts;  // which are costly, so found once if at all
  for (std::size_t i = 0; (wanted >> i).any(); ++i) {
    const Precondition& row = kPreconditions[i];
    const auto breaks = [&](const Shape& shape, std::optional<RingFacts>& own) {
      if (!is_polygonal(shape.kind) || row.shape_breaks == nullptr) return false;
      if (!own) own = oracle::ring_facts(view(shape));
      return row.shape_breaks(shape, *own);
    };
    found[i] =
        wanted[i] && (row.case_breaks != nullptr ? row.case_breaks(c)
                                                 : breaks(c.a, facts[0]) || breaks(c.b, facts[1]));
  }
  return found;
}

double least_size(const Case& c) {
  double least = std::numeric_limits<double>::infinity();
  each_place(c,
             [&](const Shape& shape) { least = std::min(least, least_size(shape, c.precision)); });
  for (const Action& action : c.script) {
    if (action.verb == Verb::walk) least = std::min(least, norm(first(action.shape)));
  }
  return takes(c, Operand::move) ? std::min(least, norm(c.move)) : least;
}

bool starts_within(const Case& c, double distance) {
  const auto touches = [&](const Shape& start, const Shape& other) {
    const double reach = std::min(c.r + distance, format_of(Precision::f64).most);
    return oracle::Pair(view(start), view(other), reach).within();
  };
  const auto origin_touches = [&](const Shape& ray, const Shape& other) {
    return ray.kind == Kind::ray && touches({Kind::point, {first(ray)}}, other);
  };
  if (takes(c, Operand::move)) return touches(c.a, c.b);
  return origin_touches(c.a, c.b) || (c.op->symmetric && origin_touches(c.b, c.a));
}

}  // namespace nearhit::kit
