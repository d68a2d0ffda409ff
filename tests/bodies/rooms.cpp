// Obstacles of every kind, at any speed and of any magnitude.
#include <algorithm>
#include <numbers>

#include "scenes.hpp"

namespace nearhit::bodies {
namespace {

constexpr double kHalf = 100;  // of a room

/// Concave, unless it has few vertices.
void add_star(Draw& draw, Sample& polygon, Point centre, double radius) {
  const int count = draw.one_in(3) ? 33 + draw.below(30) : 3 + draw.below(8);
  for (int i = 0; i < count; ++i) {
    const double angle = 2 * std::numbers::pi * i / count;
    const double reach = radius * draw.between(0.6, 1);
    polygon.points.push_back(draw.place(centre + reach * Point{std::cos(angle), std::sin(angle)}));
  }
  polygon.ring_ends.push_back(polygon.points.size());
}

Sample draw_ring(Draw& draw, Point centre, double outer, double inner) {
  Sample polygon{Kind::polygon, {}};
  add_star(draw, polygon, centre, outer);
  if (inner > 0) add_star(draw, polygon, centre, inner);
  return polygon;
}

Point draw_spot(Draw& draw, double reach) {
  return {draw.number(-reach, reach), draw.number(-reach, reach)};
}

Sample draw_clutter(Draw& draw, Kind kind, Point centre) {
  if (kind == Kind::polygon) return draw_ring(draw, centre, 40, draw.among({0, 20}));
  std::vector<Point> points(kind == Kind::polyline ? 1 + draw.below(6) : shape_info(kind).points);
  for (Point& p : points) p = centre + draw_spot(draw, 25);
  if (kind == Kind::ray) points[1] = draw_spot(draw, 4);
  return draw.shape(kind, points, shape_info(kind).round ? draw.number(0, 15) : 0);
}

/// Some have a wedge, whose tip is on the x axis.
std::vector<Sample> draw_walls(Draw& draw) {
  const Kind kind = draw.among<Kind>({Kind::outline, Kind::polygon, Kind::polyline, Kind::segment,
                                      Kind::capsule, Kind::ray, Kind::line});
  if (kind == Kind::outline) return {draw.shape(kind, {{-kHalf, -kHalf}, {kHalf, kHalf}})};
  if (kind == Kind::polygon) return {draw_ring(draw, {}, 9 * kHalf, 2 * kHalf)};
  if (draw.one_in(2)) draw.turn();
  const Point tip{draw.among({1, 2, 10, 100}) * kHalf, 0};
  const double mouth = draw.among({kHalf, 40});
  const std::vector<Point> corners{{-kHalf, -kHalf}, {0, -mouth},     tip,
                                   {0, mouth},       {-kHalf, kHalf}, {-kHalf, -kHalf}};
  if (kind == Kind::polyline) return {draw.shape(kind, corners)};
  std::vector<Sample> walls;
  for (std::size_t i = 1; i < corners.size(); ++i) {
    const Point a = corners[i - 1];
    walls.push_back(draw.shape(kind, {a, kind == Kind::ray ? corners[i] - a : corners[i]},
                               kind == Kind::capsule ? 2 : 0));
  }
  return walls;
}

Kind draw_kind(Draw& draw) { return static_cast<Kind>(draw.below(kShapeInfos.size())); }

}  // namespace

void rattle_in_a_room(Draw& draw, Counts& counts) {
  Sample body = draw.body();
  if (draw.unit == 1 && draw.one_in(10)) {  // perhaps smaller than an ulp of its position
    const double scale = std::ldexp(1, -draw.below(60));
    for (Point& p : body.points) p = scale * p;
    body.radius *= scale;
  }
  std::vector<Sample> obstacles = draw_walls(draw);
  for (int count = draw.among<int>({0, 3, 11}); count > 0; --count)
    obstacles.push_back(draw_clutter(draw, draw_kind(draw), draw_spot(draw, kHalf)));
  Stage stage(draw, body, obstacles, counts);

  const bool is_fast = draw.one_in(8);
  const double speed = is_fast ? draw.among({1e3, 1e4, 1e12}) : draw.among({2, 20, 100});
  if (is_fast && !draw.one_in(20)) stage.rules.max_bounces = draw.below(20);
  const auto launch = [&] {
    return draw.vector(speed *
                       draw.among<Point>({{1, 0}, {1, -1}, draw.direction(), draw.direction()}));
  };
  const Point gravity = draw.vector({0, draw.among({0, -speed / 8})});
  Point at = draw.place(draw.one_in(3) ? Point{-50, 0} : draw_spot(draw, 40));
  Point velocity = launch();
  for (int i = 0; i < (is_fast ? 4 : 40); ++i) {
    const Path& path = stage.step(at, velocity);
    at = path.status == StepStatus::no_room ? draw.place(draw_spot(draw, 40)) : path.end;
    velocity = draw.one_in(8) ? launch() : path.new_velocity + gravity;
  }
}

/// In one solid shape or a block of tiles, with open space all round.
void start_buried(Draw& draw, Counts& counts) {
  const Sample body = draw.body();
  std::vector<Sample> block;
  if (draw.one_in(2)) {
    const Kind kind = draw.among<Kind>({Kind::circle, Kind::capsule, Kind::box, Kind::triangle,
                                        Kind::segment, Kind::point, Kind::line});
    block.push_back(draw.one_in(4) ? draw_ring(draw, {}, 90, 0) : draw_clutter(draw, kind, {}));
  } else {
    const double side = draw.number(4, 30);
    for (const double x : {-2, -1, 0, 1}) {
      for (const double y : {-2, -1, 0, 1})
        block.push_back(draw.shape(Kind::box, {side * Point{x, y}, side * Point{x + 1, y + 1}}));
    }
  }
  Stage stage(draw, body, block, counts);
  for (int i = 0; i < 3; ++i) {
    const Path& path = stage.step(draw.place(draw_spot(draw, 15)), draw.vector(draw_spot(draw, 9)));
    stage.require(path.status != StepStatus::no_room, "no way out into open space");
  }
}

/// The degenerate shapes of the other properties, from subnormals to the largest number.
void roam_the_range(Draw& draw, Counts& counts) {
  general::Random& random = draw.random;
  Sample body =
      draw.body_kind == Kind::polygon ? random.convex_polygon() : random.shape(draw.body_kind);
  if (why_invalid(Body{body, {}, {}}) != nullptr) return;  // it has no area
  std::vector<Sample> obstacles(1 + draw.below(3));
  for (Sample& obstacle : obstacles) obstacle = random.shape();
  const Point anchor = body.points[0];
  Stage stage(draw, std::move(body), obstacles, counts);
  stage.rules.max_bounces = 6;
  Point at = draw.rounded(random.point() - anchor);
  for (int i = 0; i < 4; ++i) at = stage.step(at, random.vector(draw.rounded(at + anchor))).end;
}

}  // namespace nearhit::bodies
