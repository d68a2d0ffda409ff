// Ground whose pieces are flush, so that a body must meet it as one surface.
#include <algorithm>

#include "scenes.hpp"

namespace nearhit::bodies {
namespace {

constexpr int kPieces = 12;
constexpr double kApron = 400;  // at each end, so that no body comes near a true corner

struct Ground {
  std::vector<Point> chain;  // in the frame
  double slope;              // the steepest
  bool is_level;             // and parallel to an axis
  Stage stage;
};

std::vector<Point> draw_chain(Draw& draw, double slope) {
  std::vector<Point> chain{{-kApron, 0}, {0, 0}};
  const double longest = draw.among({3, 20, 60});
  for (int i = 0; i < kPieces; ++i) {
    const double run = draw.number(2, longest);
    chain.push_back(chain.back() +
                    Point{run, draw.one_in(4) ? 0 : draw.number(-run * slope, run * slope)});
  }
  chain.push_back(chain.back() + Point{kApron, 0});
  return chain;
}

/// What lies under the chain from a to b.
Sample draw_piece(Draw& draw, Kind kind, Point a, Point b, double radius) {
  if (draw.one_in(2)) std::swap(a, b);
  const double foot = std::min(a.y, b.y) - draw.among({1, 2, 32});
  if (kind == Kind::box && a.y == b.y) return draw.shape(kind, {a, {b.x, foot}});
  if (kind == Kind::polygon) return draw.shape(kind, {a, b, {b.x, foot}, {a.x, foot}});
  if (kind == Kind::segment || kind == Kind::capsule) return draw.shape(kind, {a, b}, radius);
  return draw.shape(Kind::triangle, {a, b, {a.x, foot}});
}

Ground draw_ground(Draw& draw, Counts& counts, bool is_level) {
  Sample body = draw.body();
  const bool turned = !is_level && draw.one_in(6);
  if (turned) draw.turn();
  const double slope = is_level ? 0 : draw.among({1e-9, 1e-3, 0.03, 0.1, 0.3, 0.3, 0.57, 0.57});
  const std::vector<Point> chain = draw_chain(draw, slope);
  const double radius = !is_level && draw.one_in(8) ? draw.number(1, 3) : 0;

  const auto any_kind = [&] {
    const Kind tile = turned ? Kind::polygon : Kind::box;
    return draw.among<Kind>({tile, tile, Kind::segment, Kind::triangle, Kind::polygon});
  };
  std::vector<Sample> pieces;
  if (radius == 0 && draw.one_in(4)) {
    std::vector<Point> points = chain;
    const bool filled = draw.one_in(2);
    if (filled) points.insert(points.end(), {{chain.back().x, -900}, {chain[0].x, -900}});
    if (draw.one_in(2)) std::ranges::reverse(points);
    pieces.push_back(draw.shape(filled ? Kind::polygon : Kind::polyline, points));
  } else {
    const Kind usual = any_kind();
    const bool mixed = draw.one_in(3);
    for (std::size_t i = 1; i < chain.size(); ++i) {
      const Kind kind = mixed ? any_kind() : usual;
      pieces.push_back(
          draw_piece(draw, radius > 0 ? Kind::capsule : kind, chain[i - 1], chain[i], radius));
    }
  }
  Ground ground{chain, slope, is_level, {draw, std::move(body), pieces, counts}};
  const Sample top = draw.shape(Kind::polyline, chain, radius);
  ground.stage.surface.emplace(ShapeRef(top.kind, {}, top.radius, top.points));
  return ground;
}

/// The position at which one of the body's lowest points is at a seam.
Point on_a_seam(Draw& draw, const Ground& ground) {
  const Sample& body = ground.stage.body;
  const Point lean = body.radius > 0 ? Point{} : 1e-3 * draw.sign() * draw.forward;
  return draw.place(ground.chain[1 + draw.below(kPieces)]) +
         ground.stage.surface->radius * draw.up - furthest(body, lean - draw.up);
}

/// Raised until it is clear, if it is not.
Point lifted(const Draw& draw, const Stage& stage, Point position) {
  // Under a ground with no thickness it is clear too.
  const auto is_above = [&](Point at) {
    return stage.is_clear(at) &&
           !runs_into(stage.figure, at, at + draw.vector({0, 0x1p12}), *stage.surface);
  };
  for (double by = 0x1p-20; !is_above(draw.rounded(position)); by *= 4)
    position = position + draw.vector({0, by});
  return position;
}

/// The next position down must overlap.
void require_flush(const Draw& draw, const Stage& stage, Point position) {
  const auto next = [&](double x, double up) -> double {
    if (up == 0) return x;
    const float way = up > 0 ? -INFINITY : INFINITY;
    return draw.random.floats() ? std::nextafter(static_cast<float>(x), way)
                                : std::nextafter(x, double{way});
  };
  const Point lower{next(position.x, draw.up.x), next(position.y, draw.up.y)};
  stage.require(overlaps(stage.figure, lower, *stage.surface), "a landing that is not flush");
}

const Path& step_on(const Draw& draw, Ground& ground, Point position, Point velocity) {
  Stage& stage = ground.stage;
  const Path& path = stage.step(position, velocity);
  stage.require(path.status == StepStatus::moved, "dropped motion");
  if (!ground.is_level || path.hits.empty()) return path;
  require_flush(draw, stage, path.hits[0].center);
  if (stage.rules.response == Response::slide) require_flush(draw, stage, path.end);
  return path;
}

}  // namespace

/// On the terms of motion/ground.cpp: 8 ulps a step, and no fall that a slope could turn backwards.
void walk(Draw& draw, Counts& counts) {
  Ground ground = draw_ground(draw, counts, draw.one_in(3));
  ground.stage.rules.response = Response::slide;
  const double most = std::max(std::abs(draw.origin.x), std::abs(draw.origin.y)) + 2e3;
  const double ulp = std::ldexp(draw.random.floats() ? 0x1p-23 : 0x1p-52, std::ilogb(most));
  const double speed = std::max(8 * ulp, draw.among({0.25, 1, 2, 5, 40, draw.between(0.3, 8)}));
  const double fastest_fall = speed / std::max(2 * ground.slope, 0.125);
  const double gravity = speed * draw.among({0.02, 0.25, 1, draw.between(0, 8)});
  const bool keeps_falling = draw.one_in(2);
  const double way = draw.sign();

  Point at = lifted(draw, ground.stage, on_a_seam(draw, ground));
  double rising = 0;
  for (int i = 0; i < 60; ++i) {
    const double covered = dot(1 / draw.unit * at - draw.origin, draw.forward);
    if (covered < -50 || covered > ground.chain.back().x - kApron + 50) break;
    const double fall = std::min(gravity - rising, fastest_fall);
    const Path& path = step_on(draw, ground, at, draw.vector({way * speed, -fall}));
    ground.stage.require(way * dot(path.end - path.start, draw.forward) > 0, "a stall");
    at = path.end;
    if (keeps_falling) rising = dot(path.new_velocity, draw.up) / draw.unit;
  }
}

void aim_at_seams(Draw& draw, Counts& counts) {
  Ground ground = draw_ground(draw, counts, draw.one_in(2));
  for (int i = 0; i < 30; ++i) {
    const double run = draw.number(-9, 9);
    const Point way =
        draw.vector({run, -draw.number(1, 9) - (ground.is_level ? 0 : std::abs(run))});
    const Point start = on_a_seam(draw, ground) - draw.among({0, 1, 1, 2}) * way;
    step_on(draw, ground, lifted(draw, ground.stage, start), draw.among({1, 2, 3, 4}) * way);
  }
}

void sink(Draw& draw, Counts& counts) {
  Ground ground = draw_ground(draw, counts, true);
  Stage& stage = ground.stage;
  for (int i = 0; i < 10; ++i) {
    const Point off{draw.among({0, draw.number(-3, 3), draw.between(-0.1, 0.1)}),
                    -draw.among({0.125, 1e-3, 1e-9, draw.between(0, 0.125)})};
    const Path& path = step_on(draw, ground, on_a_seam(draw, ground) + draw.vector(off), {});
    if (path.inside.empty()) continue;
    const Point push = path.end - path.start;
    stage.require(dot(push, draw.forward) == 0 && dot(push, draw.up) > 0,
                  "a push that is not straight up");
    const double slack = stage.slack(path, path.end, *stage.surface);
    stage.require(!edges_near(stage.figure, path.end, *stage.surface, slack).empty(),
                  "a push too far");
    for (const Touch& touch : path.inside)
      stage.require(same(touch.normal, draw.up), "a ghost normal at the start");
  }
}

}  // namespace nearhit::bodies
