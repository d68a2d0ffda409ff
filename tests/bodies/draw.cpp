#include "draw.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "truth.hpp"

namespace nearhit::bodies {
namespace {

general::Random random_in(bool floats, std::uint64_t seed) {
  for (seed *= 64;; ++seed) {
    general::Random random(seed);
    if (random.floats() == floats) return random;
  }
}

}  // namespace

Draw::Draw(std::uint64_t seed, bool floats, Kind body)
    : random(random_in(floats, seed)), body_kind(body), whole(one_in(2)), tenths_(one_in(2)) {
  const double far = floats ? 1e6 : 1e9;
  const auto offset = [&] { return among({0, 0, -100, 1e3, far, number(-far, far)}); };
  origin = {offset(), offset()};
  forward = among<Point>({{1, 0}, {-1, 0}, {0, 1}, {0, -1}});
  up = sign() * Point{-forward.y, forward.x};
  if (one_in(16)) unit = std::ldexp(1, floats ? below(215) - 110 : below(1990) - 1000);
}

double Draw::between(double low, double high) {
  const double coarse = below(1 << 30);
  return low + (high - low) * (coarse + below(1 << 30) * 0x1p-30) * 0x1p-30;
}

double Draw::number(double low, double high) {
  const double value = between(low, high);
  if (whole) return std::trunc(value);
  return tenths_ ? std::trunc(10 * value) / 10 : value;
}

Point Draw::direction() {
  const double angle = between(0, 2 * std::numbers::pi);
  return {std::cos(angle), std::sin(angle)};
}

void Draw::turn() {
  forward = direction();
  up = {-forward.y, forward.x};
}

Point Draw::place(Point p) const { return rounded(unit * (origin + p.x * forward + p.y * up)); }

Sample Draw::shape(Kind kind, std::vector<Point> points, double radius) const {
  for (Point& p : points) p = kind == Kind::ray && &p == &points[1] ? vector(p) : place(p);
  if (kind == Kind::box || kind == Kind::outline) {
    const Box box = Box::from_corners(points[0], points[1]);
    points = {box.min, box.max};
  }
  return {kind, points, random.rounded(unit * radius)};
}

/// Its sides are short whole vectors in order of angle, so that it is still convex once rounded.
std::vector<Point> Draw::convex_ring() {
  const bool large = one_in(12);
  std::vector<Point> sides;
  for (int x = -4; x <= 4; ++x) {
    for (int y = 0; y <= 4; ++y) {
      if (std::gcd(x, y) == 1 && (y > 0 || x > 0)) sides.push_back({1.0 * x, 1.0 * y});
    }
  }
  for (const std::size_t kept = large ? 17 + below(4) : 2 + below(3); sides.size() > kept;)
    sides.erase(sides.begin() + below(static_cast<int>(sides.size())));
  std::ranges::sort(sides, [](Point p, Point q) { return p.x * q.y > p.y * q.x; });

  const double scale = large ? 0.25 : number(1, 2.5);
  const bool is_padded = whole && one_in(2);  // with repeated and collinear vertices
  std::vector<Point> ring;
  Point at{};
  for (const double way : {scale, -scale}) {
    for (const Point side : sides) {
      ring.push_back(at);
      if (is_padded && one_in(2)) ring.push_back(at + among({0, 0.5}) * way * side);
      at = at + way * side;
    }
  }
  if (!is_padded && ring.size() > 4 && one_in(2)) ring.pop_back();  // for an odd count
  return ring;
}

Sample Draw::body() {
  const double size = among({2, 4, 10});
  const double w = number(1, size);
  const double h = number(1, size);
  Sample body{body_kind, {}};
  if (shape_info(body_kind).round) body.radius = random.rounded(unit * w * among({0.5, 1}));
  if (body_kind == Kind::circle) body.points = {{0, 0}};
  if (body_kind == Kind::capsule)
    body.points = {{0, 0}, among<Point>({{0, h}, {0, h}, {h, 0}, {h, -w}, {0, 0}})};
  if (body_kind == Kind::box) body.points = {{-w, -h}, {w, h}};
  if (body_kind == Kind::triangle) {
    const double tip = sign() * h;
    body.points = {{-w, 0}, {w, among({0, -tip / 2})}, {among({0, w, number(-w, w)}), tip}};
  }
  if (body_kind == Kind::polygon) body.points = convex_ring();

  const Point shift = one_in(2) ? Point{} : Point{number(-9, 9), number(-9, 9)};
  for (Point& p : body.points) p = vector(p + shift);
  const auto first = body.points.begin() + below(static_cast<int>(body.points.size()));
  std::rotate(body.points.begin(), first, body.points.end());
  if (one_in(2)) std::ranges::reverse(body.points);
  if (body_kind == Kind::box) {
    const Box box = Box::from_corners(body.points[0], body.points[1]);
    body.points = {box.min, box.max};
  }
  return body;
}

Point furthest(const Sample& body, Point way) {
  const auto height = [&](const Edge& side) { return dot(side.start, way); };
  return std::ranges::max(Figure(body).edges, {}, height).start +
         body.radius / std::hypot(way.x, way.y) * way;
}

Box extent(const Draw& draw, const Sample& body) {
  const auto reach = [&](Point way) { return dot(furthest(body, way), way) / draw.unit; };
  return {{-reach(-1 * draw.forward), -reach(-1 * draw.up)}, {reach(draw.forward), reach(draw.up)}};
}

}  // namespace nearhit::bodies
