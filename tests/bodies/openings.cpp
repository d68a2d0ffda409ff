// Where a body must get through: a gap of its own width, and a one-way shape from any side but one.
#include "scenes.hpp"

namespace nearhit::bodies {
namespace {

/// Its top is at y = 0, from x = -100 to 100.
Sample draw_platform(Draw& draw, Kind kind, double depth) {
  const double x = 100 * draw.sign();
  if (kind == Kind::box) return draw.shape(kind, {{-x, 0}, {x, -depth}});
  if (kind == Kind::polygon) return draw.shape(kind, {{-x, 0}, {x, 0}, {x, -depth}, {-x, -depth}});
  return draw.shape(kind, {{-x, 0}, {x, 0}});
}

}  // namespace

void fit_a_gap(Draw& draw, Counts& counts) {
  draw.whole = true;
  draw.origin = {std::trunc(draw.origin.x), std::trunc(draw.origin.y)};
  const Sample body = draw.body();
  const auto [low, high] = extent(draw, body);
  const Kind kind = draw.among<Kind>({Kind::box, Kind::segment});
  const double depth = kind == Kind::box ? 8 : 0;
  std::vector<Sample> sides;
  for (const double y : {0, -16, -32, -48, -64, -80}) {
    sides.push_back(draw.shape(kind, {{low.x, y}, {low.x - depth, y - 16}}));
    sides.push_back(draw.shape(kind, {{high.x, y}, {high.x + depth, y - 16}}));
  }
  Stage stage(draw, body, sides, counts);
  for (Point at{0, 3 - low.y}; at.y + low.y > -96;) {
    // Well inside, a sliding body may also press on a side.
    const bool presses = stage.rules.response == Response::slide && at.y + high.y < 0;
    const Point move{presses && at.y + low.y > -80 ? draw.number(-3, 3) : 0, -draw.number(1, 12)};
    const Path& path = stage.step(draw.place(at), draw.vector(move));
    at.y += move.y;
    stage.require(same(path.end, draw.place(at)) && (move.x != 0 || path.hits.empty()),
                  "a snag in a gap of its own width");
  }
}

/// The stage takes the shapes for solid, so any sinking is an overlap.
void rest_on_one_way(Draw& draw, Counts& counts) {
  const Sample body = draw.body();
  const double height = 60 - extent(draw, body).min.y;
  std::vector<Sample> platforms;
  if (draw.one_in(2)) {
    platforms.push_back(draw_platform(
        draw,
        draw.among<Kind>({Kind::segment, Kind::box, Kind::polygon, Kind::polyline, Kind::line}),
        2));
  } else {
    const std::vector<Point> bowl{
        {-200, draw.number(0, 60)}, {-9, 0}, {0, draw.number(-2, 2)}, {200, draw.number(0, 60)}};
    for (std::size_t i = 1; i < bowl.size(); ++i)
      platforms.push_back(draw.shape(Kind::segment, {bowl[i - 1], bowl[i]}));
    if (draw.one_in(2)) platforms = {draw.shape(Kind::polyline, bowl)};
  }
  Stage stage(draw, body, platforms, counts);
  stage.rules.one_way = 1;
  stage.rules.response = Response::slide;
  stage.rules.up = draw.among({1, 1e-3, 7}) * draw.up;
  Point at = stage.step(draw.place({draw.number(-9, 9), height}), draw.vector({0, -70})).end;
  for (int i = 0; i < 30; ++i) {
    const Point move{draw.among({0, draw.between(-1, 1)}), -draw.among({1e-9, 0.01, 1, 3})};
    at = stage.step(at, draw.vector(move)).end;
  }
}

void pass_one_way(Draw& draw, Counts& counts) {
  const Sample body = draw.body();
  const auto [low, high] = extent(draw, body);
  const Kind kind = draw.among<Kind>({Kind::segment, Kind::polyline, Kind::box, Kind::polygon});
  Stage stage(draw, body, {draw_platform(draw, kind, draw.among({1, 60}))}, counts);
  stage.rules.one_way = 1;
  stage.solid = false;
  const auto pass = [&](Point from, Point move, int steps, const char* otherwise) {
    for (Point at = draw.place(from); steps-- > 0;) {
      const Path& path = stage.step(at, draw.vector(move));
      stage.require(path.hits.empty() && path.status == StepStatus::moved, otherwise);
      at = path.end;
    }
  };
  pass({draw.number(-120, 120), -61 - high.y}, {0, draw.number(10, 40)}, 8, "a block from below");
  const double side = draw.sign();
  // Any other body would meet the top corner with a normal that points up.
  const double y =
      body.kind == Kind::box ? -low.y - draw.number(1, 4) : -high.y - draw.number(1, 4);
  pass({140 * side, y}, {-side * draw.number(10, 60), 0}, 6, "a block from the side");
  pass({draw.number(-40, 40), -low.y - 0.25}, {draw.number(-2, 2), -draw.number(1, 30)}, 4,
       "a block of a body that is already through the top");
}

}  // namespace nearhit::bodies
