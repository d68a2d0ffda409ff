#include "report/svg_shapes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace nearhit::kit {
namespace {

constexpr double kDotPixels = 5;  // a shape that is smaller gets a dot

/// Browsers draw in floats, so a path must not reach far. What lies beyond a large square is
/// pressed onto its sides, which moves nothing inside it.
Vertices clipped(Vertices ring, bool closed) {
  constexpr double kLimit = 3 * kFarPixels;
  for (double Point::*axis : {&Point::x, &Point::y}) {
    Vertices cut;
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Point p = ring[i];
      const Point q = i + 1 < ring.size() ? ring[i + 1] : (closed ? ring[0] : p);
      const double nearer = p.*axis < q.*axis ? -kLimit : kLimit;
      cut.push_back(p);
      for (const double side : {nearer, -nearer}) {
        if ((p.*axis < side) != (q.*axis < side))
          cut.push_back(p + (side - p.*axis) / (q.*axis - p.*axis) * (q - p));
      }
    }
    for (Point& p : cut) p.*axis = std::clamp(p.*axis, -kLimit, kLimit);
    ring = cut;
  }
  return ring;
}

std::string path_point(Point p) { return fmt::format("{:.2f} {:.2f}", p.x, p.y); }

/// A ray or a line as a long segment, and any other shape as it is.
Shape cut_to_segment(const Shape& s) {
  if (!is_unbounded(s.kind)) return s;
  const Point far = kFarPixels * direction(s);
  return {Kind::segment, {s.kind == Kind::ray ? first(s) : first(s) - far, first(s) + far}};
}

/// The shape's core as rings or as a chain, with that radius.
Shape grown(const Shape& s, double radius) {
  Shape core = is_box(s.kind) ? Shape{Kind::polygon, plane::corners(s)} : cut_to_segment(s);
  core.radius = radius;
  return core;
}

/// A rim of a huge radius looks straight, so a smaller radius about a nearer core draws the same.
Shape brought_near(Shape g) {
  if (g.radius <= kFarPixels) return g;
  Point away = first(g) - kMiddle;
  for (const plane::Edge edge : plane::edges(g)) {
    const Point other = plane::foot(edge, kMiddle) - kMiddle;
    if (norm(other) < norm(away)) away = other;
  }
  const Point pull = std::min(g.radius - kFarPixels, norm(away)) * unit_vector(away);
  g.radius = kFarPixels;
  return moved(g, -1 * pull);
}

/// A single point is closed too, or it would not be drawn.
std::string core_path(const Shape& g) {
  std::string path;
  for (const Vertices& ring : rings(g))
    path += chain_path(ring, has_rings(g.kind) || ring.size() == 1);
  return path;
}

/// Of a circle or a capsule. It takes quarter turns, since rounding the ends of a half turn would
/// move its centre.
std::string rim_path(const Shape& g) {
  const Segment core{first(g), last(g)};
  const Point foot = plane::foot({core.a, core.b}, kMiddle);
  Point way = g.radius * (same(core.a, core.b) ? Point{1, 0} : unit_vector(core.b - core.a));
  std::string path;
  for (const Point far : {core.b, core.a}) {
    const Point end = foot + std::min(norm(far - foot), 2 * kFarPixels) * unit_vector(far - foot);
    path += fmt::format("{0}{1}A{2:.2f} {2:.2f} 0 0 0 {3}A{2:.2f} {2:.2f} 0 0 0 {4}",
                        path.empty() ? 'M' : 'L', path_point(end + perpendicular(way)), g.radius,
                        path_point(end + way), path_point(end - perpendicular(way)));
    way = -1 * way;
  }
  return path + 'Z';
}

/// A stroke with round ends grows its core by any radius.
std::vector<Context> reach_context(const Shape& far) {
  const Shape g = brought_near(far);
  return {{{"path", core_path(g)}, {"width", pixel_text(2 * g.radius)}}};
}

std::string arrow_head(Point tip, Point way, double size) {
  const Point base = tip - size * way;
  const Point wing = 0.4 * size * perpendicular(way);
  return chain_path({base + wing, tip, base - wing}, false);
}

/// Just inside the edge by which the ray or the line leaves the picture.
std::string leaving_head(const Shape& s) {
  const Point way = direction(s);
  if (same(way, {}) || !in_picture(first(s))) return "";
  const auto run = [](double from, double step) {
    return step == 0 ? kFarPixels : ((step > 0 ? kPictureSide - 6 : 6) - from) / step;
  };
  const double length = std::min(run(first(s).x, way.x), run(first(s).y, way.y));
  return arrow_head(first(s) + std::max(length, 0.0) * way, way, 13);
}

}  // namespace

std::string pixel_text(double value) { return fmt::format("{:.2f}", value); }

std::string chain_path(const Vertices& points, bool closed) {
  std::string path;
  for (const Point p : clipped(points, closed)) path += (path.empty() ? 'M' : 'L') + path_point(p);
  return closed ? path + 'Z' : path;
}

std::vector<plane::Edge> drawn_edges(const Shape& s) { return plane::edges(cut_to_segment(s)); }

double extent(const Shape& s) {
  const Box box = bounds(cut_to_segment(s));
  return norm(box.max - box.min) + 2 * s.radius;
}

Context shape_context(const Shape& s, std::string_view role, double reach, bool directed) {
  const bool tiny = extent(s) < kDotPixels;
  return {
      {"role", std::string(role)},
      {"core", core_path(grown(s, 0))},
      {"head", s.kind == Kind::ray || (s.kind == Kind::line && directed) ? leaving_head(s) : ""},
      {"filled", has_rings(s.kind) || s.kind == Kind::box},
      {"dot", tiny},
      {"axis", s.radius > 0 && !tiny},
      {"body", s.radius > 0 ? rim_path(brought_near(grown(s, s.radius))) : ""},
      {"reach", reach > 0 ? reach_context(grown(s, s.radius + reach)) : std::vector<Context>()}};
}

Context trail_context(const Shape& s, Point move) {
  Rings trail;
  for (auto [p, q] : drawn_edges(s)) {
    // All are wound one way, so that they add up where they overlap.
    if (dot(perpendicular(q - p), move) < 0) std::swap(p, q);
    trail.push_back({p, q, q + move, p + move});
  }
  return {{"role", "a trail"},
          {"core", ""},
          {"filled", true},
          {"body", ""},
          {"reach", reach_context(grown(from_rings(Kind::polygon, trail), s.radius))}};
}

std::string arrow_path(Point from, Point to) {
  const double length = norm(to - from);
  if (length < 1) return "";
  return chain_path({from, to}, false) +
         arrow_head(to, unit_vector(to - from), std::clamp(length / 2, 4.0, 10.0));
}

Point centre_of(const Shape& s) {
  if (is_unbounded(s.kind)) return first(s);
  Point sum{};
  for (const Point p : s.vertices) sum = sum + (1.0 / static_cast<double>(s.vertices.size())) * p;
  return sum;
}

}  // namespace nearhit::kit
