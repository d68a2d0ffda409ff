// Scenes for a mover. Each is built with the mover's low corner at the origin and a floor below it,
// and is then mirrored, turned, scaled and moved.
#include <algorithm>

#include "cases/scene_contract.hpp"
#include "generate/scene_figures.hpp"

namespace nearhit::kit::scenes {
namespace {

struct Level {
  Draw& d;
  Case c;
  bool whole = false;  // lengths are short binary fractions
  bool boxes = false;  // a wall is a box, and else a segment
  Point size{};        // of the mover
  double longest = 0;  // move that the contract allows
  double stride = 0;   // of most moves
  std::vector<Point> moves{};
};

Level new_level(Draw& d, std::initializer_list<double> strides = {0.125, 0.5, 1, 2, 8}) {
  Choices& pick = d.choices;
  Level level{d, blank(d.query, d.precision), !pick.one_in(3)};
  const Verbs kinds = d.contract.obstacles;
  level.boxes = !has(kinds, Verb::segment) || (has(kinds, Verb::box) && !pick.one_in(3));
  const double width = level.whole ? pick.among({0.5, 1.0, 1.0, 2.0}) : pick.integer(5, 20) / 10.0;
  const bool round = is_round(d.query.a);
  level.size = {width, round ? width : width * pick.among({1.0, 1.0, 1.5, 2.0})};
  level.c.a = round ? Shape{Kind::circle, {0.5 * level.size}, width / 2}
                    : Shape{Kind::box, {Point{}, level.size}};
  // Under the limit by more than the rounding of a far position.
  level.longest = std::ldexp(std::floor(std::ldexp(d.contract.max_move * width * 0.98, 12)), -12);
  level.stride = width * pick.among(strides);
  while (level.stride > 0.7 * level.longest) level.stride /= 2;
  return level;
}

/// From 0 to `most`.
double part_of(Level& l, double most) {
  return most * (l.whole ? l.d.choices.integer(0, 8) / 8.0 : l.d.choices.fraction());
}
double either_way(Level& l, double most) { return part_of(l, 2 * most) - most; }

/// Between the mover and a wall at the start.
double start_gap(Level& l) {
  const bool touches = !skips(l.d.contract, Breach::start_touching) && l.d.choices.one_in(2);
  const double gap = l.stride / 8 + part_of(l, l.stride / 2);
  return touches ? 0 : gap + 2 * gap_allowed(l.d.contract, l.c).value_or(0);
}

/// Unless the mover starts in it, or the contract leaves it out.
void add_obstacle(Level& l, Verb verb, Point p, Point q) {
  const Box box = Box::from_corners(p, q);
  const Action action{verb, verb == Verb::box ? make_shape(Kind::box, box.min, box.max)
                                              : make_shape(Kind::segment, p, q)};
  if (same(p, q) || !has(l.d.contract.obstacles, verb) ||
      action_breaches(l.c, items_before(l.c), action, l.d.contract.skipped).any())
    return;
  if (least_gap({{}, l.size}, box) >= 0 ||
      oracle::Pair(view(l.c.a), view(action.shape)).margin() > -1e-12)
    l.c.script.push_back(action);
}

/// A face along an axis, with `depth` behind it.
void add_wall(Level& l, Point p, Point q, Point depth) {
  add_obstacle(l, l.boxes ? Verb::box : Verb::segment, p, l.boxes ? q + depth : q);
}

void add_move(Level& l, Point move) {
  while (plane::length(move) > l.longest) move = 0.5 * move;
  const Contract& contract = l.d.contract;
  if (!same(move, {}) || !(skips(contract, Breach::zero_length) || contract.min_size > 0))
    l.moves.push_back(move);
}

void add_any_moves(Level& l, int count) {
  for (int i = 0; i < count; ++i) {
    Point move{either_way(l, l.stride), either_way(l, l.stride)};
    if (l.d.choices.one_in(4)) (l.d.choices.one_in(2) ? move.x : move.y) = 0;
    add_move(l, move);
  }
}

/// The same move, now and then several times: a short one needs that to get anywhere.
void add_repeated(Level& l, Point move) {
  for (int count = l.d.choices.among({1, 2, 3, 6}); count > 0; --count) add_move(l, move);
}

/// At y, from x = `from` to `to` or a little further.
void add_floor(Level& l, double y, double from, double to, bool tiled) {
  double tile =
      l.whole ? l.d.choices.among({0.5, 1.0, 1.0, 2.0}) : l.d.choices.integer(5, 30) / 10.0;
  while (to - from > 20 * tile) tile *= 2;
  // Often a tile begins just under the front of the mover.
  const double shift = l.d.choices.one_in(3) ? std::fmod(l.size.x, tile) : part_of(l, tile);
  const auto edge = [&](double k) { return k * tile + shift; };
  const double low = std::floor(from / tile) - 1;
  const int count = static_cast<int>(std::ceil(to / tile) - low);
  for (int k = 0; k < count; k += tiled ? 1 : count)
    add_wall(l, {edge(low + k), y}, {edge(low + (tiled ? k + 1 : count)), y}, {0, -tile});
}

/// So long that no path within a mover's budget goes round it.
double out_of_reach(const Level& l) { return 8 * l.stride + 2 * l.size.y; }

double thinness(Level& l) {
  const double flat = skips(l.d.contract, Breach::flat_box) ? 0.0625 : 0;
  return l.d.choices.among({flat, l.whole ? 0.015625 : 0.01, 0.125, 0.125, 0.5});
}

/// Rounding may have put the start a few ulps into an obstacle, so the mover gives those up.
Case with_clear_start(Case c) {
  double margin = format_of(c.precision).epsilon * case_size(c);
  for (int attempt = 0; attempt < 3 && !is_valid(c); ++attempt, margin *= 2) {
    if (is_round(c.a.kind)) {
      c.a.radius -= margin;
    } else {
      c.a.vertices = {first(c.a) + Point{margin, margin}, last(c.a) - Point{margin, margin}};
    }
    c = normalized(c);
  }
  return c;
}

Case finished_level(Level& l) {
  Choices& pick = l.d.choices;
  Case c = std::move(l.c);
  if (pick.one_in(2)) {
    for (std::size_t i = c.script.size(); i > 1; --i)
      std::swap(c.script[i - 1], c.script[pick.below(i)]);
  }
  for (Action& obstacle : c.script) {
    if (pick.one_in(2)) obstacle.shape = reversed(obstacle.shape);
  }
  for (const Point move : l.moves) c.script.push_back({Verb::walk, {Kind::point, {move}}});

  double scale =
      l.whole ? pick.among({1, 1, 2, 8, 16}) : pick.among({1.0, 1.1, 3.3, 10.0, 12.7, 16.0});
  const double least =
      std::max(16 * gap_allowed(l.d.contract, c).value_or(0), 16 * l.d.contract.min_size);
  while (scale * l.size.x < least && 2 * scale * l.size.y <= kWidestMover) scale *= 2;
  const Point signs{pick.sign(), pick.sign()};
  const bool turned = pick.one_in(3);
  each_shape(c, [&](Shape& shape) {
    for (Point& p : shape.vertices) {
      p = {scale * signs.x * p.x, scale * signs.y * p.y};
      if (turned) std::swap(p.x, p.y);
    }
    shape.radius *= scale;
  });
  const double far =
      scale * pick.among({0.0, 8.0, 8.0, 100.0, l.d.precision == Precision::f32 ? 100.0 : 4000.0});
  const auto offset = [&] {
    const double units = std::round(far * (2 * pick.fraction() - 1));
    return units + (l.whole ? 0 : pick.integer(0, 9) / 10.0);
  };
  c = moved(c, {offset(), offset()});
  return finished(l.d, with_clear_start(std::move(c)));
}

}  // namespace

Case among_obstacles(Draw& d) {
  Level l = new_level(d);
  const double reach = l.size.y + 2 * l.stride;
  for (int count = d.choices.integer(1, 8); count > 0; --count) {
    const Point p = 0.5 * l.size + Point{either_way(l, reach), either_way(l, reach)};
    const Point span{either_way(l, reach), either_way(l, reach)};
    const bool box = d.choices.one_in(4) ? has(d.contract.obstacles, Verb::box) : l.boxes;
    add_obstacle(l, box ? Verb::box : Verb::segment, p, p + span);
  }
  add_any_moves(l, d.choices.integer(1, 6));
  return finished_level(l);
}

Case seams(Draw& d) {
  Level l = new_level(d, {0.125, 0.25, 0.5, 1, 2});
  const int count = d.choices.integer(2, 8);
  const double gap = start_gap(l);
  add_floor(l, -gap, -out_of_reach(l), out_of_reach(l) + count * l.stride, true);
  const double fall = d.choices.among({0.0, 0.125, 0.5, 1.0}) * l.stride;
  if (gap > 0) add_move(l, {part_of(l, l.stride), -std::max(gap, fall)});
  const bool diagonal = fall > 0 && d.choices.one_in(3);
  for (int i = 0; i < count; ++i)
    add_move(l, {diagonal ? fall : l.stride / 8 + part_of(l, 0.875 * l.stride), -fall});
  return finished_level(l);
}

Case long_walk(Draw& d) {
  Level l = new_level(d, {0.0625, 0.125, 0.25, 0.5});
  const int count = d.choices.integer(12, 40);
  const double gap = start_gap(l);
  add_floor(l, -gap, -out_of_reach(l), out_of_reach(l) + count * l.stride, d.choices.one_in(2));
  const Point move{l.stride / 4 + part_of(l, 0.75 * l.stride),
                   -l.stride / 8 - part_of(l, l.stride / 2)};
  for (int i = 0; i < count; ++i)
    add_move(l, d.choices.one_in(10) ? Point{move.x, part_of(l, l.stride)} : move);
  return finished_level(l);
}

Case corners(Draw& d) {
  Level l = new_level(d);
  const double far = out_of_reach(l);
  const double gap = start_gap(l);
  const Point corner{l.size.x + (d.choices.one_in(2) ? gap : start_gap(l)), -gap};
  if (d.choices.one_in(2)) {
    // An inner one, whose wall stands on the floor, beside it, or through it.
    const double foot = d.choices.among({0, 0, 1});
    add_wall(l, {-far, corner.y}, {corner.x + d.choices.among({0, 1, 4}), corner.y}, {0, -1});
    add_wall(l, {corner.x, corner.y - foot}, {corner.x, far}, {1, 0});
  } else {
    // An outer one. A circle is aimed at it by its centre.
    const Point tip = is_round(l.c.a.kind) ? corner + (l.size.x / 8) * Point{-1, 1} : corner;
    const double side = d.choices.among({0.25, 1.0, far});
    add_wall(l, tip, tip + Point{side, 0}, {0, -side});
    if (!l.boxes) add_wall(l, tip, tip - Point{0, side}, {});
  }
  add_repeated(l, {l.stride, d.choices.one_in(2) ? -l.stride : -part_of(l, l.stride)});
  add_any_moves(l, d.choices.integer(0, 3));
  return finished_level(l);
}

Case corridor(Draw& d) {
  Level l = new_level(d);
  const double fit = skips(d.contract, Breach::exact_fit) ? 0.25 : 0;
  const double spare = l.size.y * d.choices.among({fit, fit, 0.015625, 0.125, 0.5, -0.125});
  const double below = -spare * d.choices.among({0.0, 0.5, 1.0});
  const double far = out_of_reach(l);
  const double mouth = spare < 0 || d.choices.one_in(2) ? l.size.x + start_gap(l) : -far;
  add_wall(l, {mouth, below}, {2 * far, below}, {0, -1});
  add_wall(l, {mouth, below + l.size.y + spare}, {2 * far, below + l.size.y + spare}, {0, 1});
  for (int count = d.choices.integer(1, 6); count > 0; --count)
    add_move(l, {l.stride, d.choices.one_in(2) ? 0 : either_way(l, l.stride)});
  return finished_level(l);
}

Case wedge(Draw& d) {
  Level l = new_level(d);
  const double far = out_of_reach(l);
  const double floor = -start_gap(l);
  const double slope = d.choices.among({0.0625, 0.25, 0.5, 0.75, 1.0, 2.0});
  // The roof passes over the mover's front, and comes down to the floor ahead of it.
  const double back = is_round(l.c.a.kind) ? l.size.x / 2 * std::min(slope, 0.5) : 0;
  const Point over{l.size.x - back + start_gap(l), l.size.y};
  const Point apex{over.x + (over.y - floor) / slope, floor};
  add_obstacle(l, Verb::segment, over + far * Point{-1, slope}, apex);
  if (d.choices.one_in(3)) {
    add_obstacle(l, Verb::segment, {apex.x, floor},
                 Point{-far, floor - (apex.x + far) * slope / 4});
  } else {
    add_wall(l, {-far, floor}, {apex.x + d.choices.among({0, 2}), floor}, {0, -1});
  }
  add_repeated(l, {l.stride, d.choices.one_in(2) ? 0 : either_way(l, l.stride)});
  add_any_moves(l, d.choices.integer(0, 3));
  return finished_level(l);
}

Case thin_walls(Draw& d) {
  Level l = new_level(d, {2, 4, 8, 16, 32});
  const double far = out_of_reach(l);
  double x = l.size.x + start_gap(l);
  for (int count = d.choices.integer(1, 2); count > 0; --count) {
    const double depth = thinness(l);
    const double lean = !l.boxes && d.choices.one_in(3) ? l.size.x / 4 : 0;
    add_wall(l, {x + lean, -far}, {x + 2 * lean, far}, {depth, 0});
    x += 1 + part_of(l, l.stride);
  }
  // With a floor that it meets first, the wall is met by the slide.
  const bool floored = d.choices.one_in(2);
  const double gap = start_gap(l) / 4;
  if (floored) add_wall(l, {-far, -gap}, {far, -gap}, {0, -1});
  for (int count = d.choices.integer(1, 3); count > 0; --count)
    add_move(l, {l.stride, floored ? -part_of(l, l.stride) : either_way(l, l.stride / 2)});
  return finished_level(l);
}

Case closed_room(Draw& d) {
  Level l = new_level(d, {0.5, 1, 4, 8, 32});
  const Point low{-start_gap(l), -start_gap(l)};
  const Point high = l.size + Point{start_gap(l), start_gap(l) + l.size.y / 4};
  const double depth = thinness(l);
  add_wall(l, low, {high.x, low.y}, {0, -depth});
  add_wall(l, {low.x, high.y}, high, {0, depth});
  add_wall(l, low, {low.x, high.y}, {-depth, 0});
  add_wall(l, {high.x, low.y}, high, {depth, 0});
  add_any_moves(l, d.choices.integer(2, 8));
  return finished_level(l);
}

Case tile_map(Draw& d) {
  Level l = new_level(d, {0.25, 0.5, 1, 2, 4});
  const double tile = l.size.y * d.choices.among({1.0, 1.0, 1.25, 2.0, 0.5});
  const Point shift{-part_of(l, tile), -start_gap(l)};
  for (int row = -2; row <= 2; ++row) {
    for (int column = -2; column <= 3; ++column) {
      if (!d.choices.one_in(row == -1 ? 1 + d.choices.below(2) : 4)) continue;
      const auto corner = [&](int i, int j) {
        return Point{shift.x + i * tile, shift.y + j * tile};
      };
      if (l.boxes) {
        add_obstacle(l, Verb::box, corner(column, row), corner(column + 1, row + 1));
      } else {
        const bool upright = row != -1 && d.choices.one_in(2);
        add_obstacle(l, Verb::segment, corner(column, row + 1),
                     upright ? corner(column, row) : corner(column + 1, row + 1));
      }
    }
  }
  add_any_moves(l, d.choices.integer(2, 8));
  return finished_level(l);
}

Case resting_start(Draw& d) {
  Level l = new_level(d);
  const double far = out_of_reach(l);
  Point along{1, 0};
  if (has(d.contract.obstacles, Verb::segment) && d.choices.one_in(3)) {
    // A slope of 3 in 4, which a circle of these sizes can touch exactly.
    along = {1, 0.75};
    const Point foot = is_round(l.c.a.kind) ? Point{l.size.x * 2 / 3, 0} : Point{l.size.x, 0};
    add_obstacle(l, Verb::segment, foot - far * along, foot + far * along);
  } else {
    // It may stand on the very end.
    const double end = d.choices.among({-far, -far, l.size.x / 2, l.size.x});
    add_wall(l, {end, 0}, {far, 0}, {0, -1});
    if (d.choices.one_in(4)) add_wall(l, {0, 0}, {0, far}, {-1, 0});
  }
  for (int count = d.choices.integer(1, 4); count > 0; --count) {
    const Point sideways = either_way(l, l.stride) * along;
    add_move(l, sideways + Point{0, d.choices.among({0.0, 0.0, -0.5, -0.125, 0.5}) * l.stride});
  }
  return finished_level(l);
}

}  // namespace nearhit::kit::scenes
