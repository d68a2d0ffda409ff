#include "exact_shape.hpp"

#include <unordered_map>

namespace nearhit::oracle {
namespace {

enum class Form : std::uint8_t { chain, loop, filled };

void add_run(ExactShape& shape, std::span<const Point> points, Unit unit, Form form) {
  if (points.empty()) throw std::invalid_argument("the oracle refuses an empty ring or chain");
  std::vector<Vertex>& all = shape.vertices;
  const std::size_t start = all.size();
  for (const Point p : points) {
    Vertex v = vertex(p, unit);
    if (all.size() == start || v != all.back()) all.push_back(std::move(v));
  }
  if (form != Form::chain && all.size() > start + 1 && all.back() == all[start]) all.pop_back();
  shape.ring_ends.push_back(all.size());
}

/// The corners of a convex ring, counterclockwise, or none if it is not convex.
std::vector<Vertex> convex_corners(std::span<const Vertex> ring) {
  if (count_reversals(ring) != 2) return {};
  std::vector<Vertex> corners;
  corners.reserve(ring.size());
  int winding = 0;
  for (std::size_t i = 0, n = ring.size(); i < n; ++i) {
    const int turn = orientation(ring[(i + n - 1) % n], ring[i], ring[(i + 1) % n]);
    if (turn == 0) continue;
    if (turn == -winding) return {};
    winding = turn;
    corners.push_back(ring[i]);
  }
  if (winding < 0) std::ranges::reverse(corners);
  return corners;
}

std::vector<Vertex> hull_of(const ExactShape& shape, Form form) {
  const std::vector<Vertex>& v = shape.vertices;
  if (shape.ring_ends.size() > 1) return {};
  if (v.size() <= 2) return v;
  if (!all_collinear(v)) return form == Form::chain ? std::vector<Vertex>() : convex_corners(v);
  const auto [low, high] = std::minmax_element(v.begin(), v.end(), precedes);
  return {*low, *high};
}

/// Works out the rest from the vertices.
void connect(ExactShape& shape, Form form) {
  const int region = form == Form::filled ? 0 : Edge::kNoRegion;
  shape.edges.reserve(shape.vertices.size());
  for (std::size_t i = 0; i < shape.ring_ends.size(); ++i) {
    const std::span<const Vertex> v = shape.ring(i);
    for (std::size_t j = 1; j < v.size(); ++j) shape.edges.emplace_back(v[j - 1], v[j], region);
    if (form != Form::chain || v.size() == 1) shape.edges.emplace_back(v.back(), v.front(), region);
  }
  for (const Edge& edge : shape.edges) shape.box += edge.box;
  shape.hull = hull_of(shape, form);
}

void fill(ExactShape& shape, std::span<const Point> points, Unit unit, Form form) {
  add_run(shape, points, unit, form);
  connect(shape, form);
}

void fill_box(ExactShape& shape, Point low, Point high, Unit unit, Form form) {
  if (low.x > high.x || low.y > high.y) {
    throw std::invalid_argument("the oracle refuses an inverted box");
  }
  if (low.x == high.x || low.y == high.y) {
    fill(shape, std::array{low, high}, unit, Form::chain);
  } else {
    fill(shape, std::array<Point, 4>{low, {high.x, low.y}, high, {low.x, high.y}}, unit, form);
  }
}

void fill_polygon(ExactShape& shape, const ShapeRef& view, Unit unit) {
  const std::span<const Point> points = view.points();
  std::size_t start = 0;
  for (const std::size_t end : view.ring_ends) {
    if (end <= start || end > points.size()) break;
    add_run(shape, points.subspan(start, end - start), unit, Form::filled);
    start = end;
  }
  if (view.ring_ends.empty()) {
    add_run(shape, points, unit, Form::filled);
  } else if (start != points.size() || shape.ring_ends.size() != view.ring_ends.size()) {
    throw std::invalid_argument("the oracle needs ring ends that rise to the last point");
  }
  connect(shape, Form::filled);
}

/// The shape already has its vertices.
void set_direction(ExactShape& shape, Vector2 direction) {
  if (direction == CGAL::NULL_VECTOR) {
    connect(shape, Form::chain);
  } else {
    shape.direction = std::move(direction);
  }
}

/// An exponent e with x < 2^e < 4x.
long exponent_above(const Rational& x) {
  const auto bits = [](mpz_srcptr z) { return static_cast<long>(mpz_sizeinbase(z, 2)); };
  return bits(mpq_numref(x.backend().data())) - bits(mpq_denref(x.backend().data())) + 1;
}

/// By Andrew's monotone chain. The points must not all be one.
std::vector<Vertex> convex_hull(std::vector<Vertex> points) {
  std::ranges::sort(points, precedes);
  std::vector<Vertex> hull;
  for (int half = 0; half < 2; ++half) {
    const std::size_t start = hull.size();
    for (const Vertex& p : points) {
      while (hull.size() >= start + 2 && orientation(hull[hull.size() - 2], hull.back(), p) <= 0) {
        hull.pop_back();
      }
      hull.push_back(p);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

}  // namespace

double magnitude(const ShapeRef& shape) {
  double largest = shape.radius;
  for (const Point p : shape.positions()) {
    largest = std::max({largest, std::abs(p.x), std::abs(p.y)});
  }
  return largest;
}

ExactShape exact_shape(const ShapeRef& view, Unit unit) {
  ExactShape shape{view.kind};
  if (view.radius != 0) shape.radius = unit.in(exact_length(view.radius));
  const std::span<const Point> p = view.points();
  shape.vertices.reserve(std::max<std::size_t>(p.size(), 4));
  switch (view.kind) {
    case Kind::point:
    case Kind::segment:
    case Kind::circle:
    case Kind::capsule:
    case Kind::polyline: fill(shape, p, unit, Form::chain); break;
    case Kind::box: fill_box(shape, p[0], p[1], unit, Form::filled); break;
    case Kind::outline: fill_box(shape, p[0], p[1], unit, Form::loop); break;
    case Kind::triangle: fill(shape, p, unit, Form::filled); break;
    case Kind::polygon: fill_polygon(shape, view, unit); break;
    case Kind::ray:
      add_run(shape, p.first(1), unit, Form::chain);
      set_direction(shape, unit.in(p[1]));
      break;
    case Kind::line:
      add_run(shape, p, unit, Form::chain);
      set_direction(shape, shape.vertices.back().exact() - shape.vertices.front().exact());
      break;
  }
  return shape;
}

ExactShape exact_point(const Vertex& p) {
  ExactShape shape{Kind::point, {p}, {1}};
  connect(shape, Form::chain);
  return shape;
}

ExactShape exact_segment(const Vertex& p, const Vertex& q) {
  if (p == q) return exact_point(p);
  ExactShape shape{Kind::segment, {p, q}, {2}};
  connect(shape, Form::chain);
  return shape;
}

ExactShape exact_ring(std::span<const Vertex> ring) {
  ExactShape shape{Kind::polygon, {ring.begin(), ring.end()}, {ring.size()}};
  connect(shape, Form::filled);
  return shape;
}

void clip(ExactShape& shape, const Rational& length) {
  if (!shape.direction) return;
  // A power of two keeps the numbers short.
  const long steps = exponent_above(length / largest_coordinate(*shape.direction));
  const Vector2 far = times_power_of_two(1, steps) * *shape.direction;
  const Vertex& origin = shape.vertices.front();
  shape.hull = {shape.is_ray() ? origin : Vertex(origin.exact() - far),
                Vertex(origin.exact() + far)};
  shape.edges = {Edge(shape.hull[0], shape.hull[1])};
  shape.box = shape.edges[0].box;
}

ExactShape clipped_past(ExactShape shape, const Point2& p, const Rational& magnitude) {
  clip(shape, 8 * (magnitude + largest_coordinate(p - CGAL::ORIGIN)) + (magnitude == 0 ? 1 : 0));
  return shape;
}

void clip_pair(ExactShape& a, ExactShape& b, const Rational& magnitude) {
  if (!a.direction && !b.direction) return;
  // No two given points are 3 magnitudes apart, and no depth is greater than that.
  Rational length = magnitude == 0 ? Rational(1) : Rational(8 * magnitude);
  if (a.direction && b.direction) {
    const Vector2& u = *a.direction;
    const Vector2& v = *b.direction;
    if (const Rational area = CGAL::determinant(u, v); area != 0) {
      // Their lines may cross anywhere.
      const Rational t = CGAL::determinant(b.vertices[0].exact() - a.vertices[0].exact(), v) / area;
      length += abs(t) * largest_coordinate(u);
    }
  }
  clip(a, length);
  clip(b, length);
}

ExactShape translated(const ExactShape& shape, const Vector2& move) {
  std::unordered_map<const void*, Vertex> done;
  const auto moved = [&](const Vertex& v) -> const Vertex& {
    const auto found = done.find(v.identity());
    if (found != done.end()) return found->second;
    return done.emplace(v.identity(), Vertex(v.exact() + move)).first->second;
  };
  ExactShape result{shape.kind, {}, shape.ring_ends, {}, {}, {}, shape.radius, shape.direction};
  for (const Vertex& v : shape.vertices) result.vertices.push_back(moved(v));
  for (const Vertex& v : shape.hull) result.hull.push_back(moved(v));
  for (const Edge& e : shape.edges) {
    result.box += result.edges.emplace_back(moved(e.a), moved(e.b), e.region).box;
  }
  return result;
}

ExactShape swept(const ExactShape& shape, const Vector2& move) {
  if (move == CGAL::NULL_VECTOR) return shape;
  const ExactShape end = translated(shape, move);
  if (shape.is_convex()) {
    std::vector<Vertex> corners = shape.hull;
    corners.insert(corners.end(), end.hull.begin(), end.hull.end());
    ExactShape result = exact_ring(convex_hull(std::move(corners)));
    result.radius = shape.radius;
    return result;
  }
  // The shape at the start, and a region for the parallelogram that each edge covers.
  ExactShape result{Kind::polygon, shape.vertices, shape.ring_ends, {}, {}, shape.box + end.box};
  result.vertices.insert(result.vertices.end(), end.vertices.begin(), end.vertices.end());
  if (shape.is_filled()) result.edges = shape.edges;
  for (std::size_t i = 0; i < shape.edges.size(); ++i) {
    const std::array corners{shape.edges[i].a, shape.edges[i].b, end.edges[i].b, end.edges[i].a};
    for (std::size_t j = 0; j < 4; ++j) {
      result.edges.emplace_back(corners[j], corners[(j + 1) % 4], static_cast<int>(i) + 1);
    }
  }
  return result;
}

bool all_collinear(std::span<const Vertex> vertices) {
  for (std::size_t i = 2; i < vertices.size(); ++i) {
    if (orientation(vertices[0], vertices[1], vertices[i]) != 0) return false;
  }
  return true;
}

int count_reversals(std::span<const Vertex> ring) {
  int count = 0;
  int heading = compare_xy(ring.back(), ring.front());
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const int next = compare_xy(ring[i], ring[(i + 1) % ring.size()]);
    if (std::exchange(heading, next) != next) ++count;
  }
  return count;
}

}  // namespace nearhit::oracle
