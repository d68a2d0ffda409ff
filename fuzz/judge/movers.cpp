// Movers, by what holds of every response: stopping, sliding, bouncing or pushing out.
#include <algorithm>

#include "cases/plane.hpp"
#include "cases/tiles.hpp"
#include "cases/transform.hpp"
#include "judge/detour.hpp"
#include "judge/review.hpp"
#include "judge/scenes.hpp"

namespace nearhit::kit {
namespace {

/// Nearly every mover keeps a skin. One of up to this share of its width needs no flag.
constexpr double kUnstatedSkin = 1.0 / 32;

/// One move under judgement.
struct Stride {
  const Case& c;
  const Contract& contract;
  const Items& obstacles;
  Point from, move, to;
  double error = 0;   // T: what rounding and the tolerance excuse
  double skin = 0;    // by which it may keep off an obstacle, or be bumped from one
  double budget = 0;  // how long its path may be
};

void set_limits(Stride& s, double size) {
  const Contract& contract = s.contract;
  size = std::max(size, plane::max_norm(s.from));
  s.error = tolerance_on(contract, s.c).value_or(0) +
            std::max(1e-6 * size, contract.strict ? 0 : noise_floor(s.c, size));
  s.skin = std::max(2 * contract.skin.value_or(0),
                    contract.strict ? 0 : kUnstatedSkin * shorter_side(outer_bounds(s.c.a)));
  // A move and then a push can take it back past its start, so twice the move is not enough.
  const double travel = contract.path == Travel::axes
                            ? std::abs(s.move.x) + std::abs(s.move.y)
                            : (contract.path == Travel::any ? 3 : 1) * norm(s.move);
  // A character may also climb a ledge, however short its move.
  const double climb =
      contract.path == Travel::any && !contract.strict ? longer_side(outer_bounds(s.c.a)) / 2 : 0;
  s.budget = travel + climb + 4 * s.error + s.skin;
}

/// Nothing if it shrinks away.
std::optional<Shape> grown_by(Shape shape, double amount) {
  if (shorter_side(outer_bounds(shape)) <= -2 * amount) return std::nullopt;
  if (is_round(shape.kind)) {
    shape.radius += amount;
  } else {
    const Box box = Box::from_corners(first(shape) - Point{amount, amount},
                                      last(shape) + Point{amount, amount});
    shape.vertices = {box.min, box.max};
  }
  return shape;
}

Box swept_bounds(const Shape& shape, Point move) {
  return enclosing(outer_bounds(shape), outer_bounds(moved(shape, move)));
}

oracle::Pair passing(const Shape& shape, Point move, const Shape& obstacle) {
  if (same(move, {})) return {view(shape), view(obstacle)};
  return {view(shape), view(obstacle), move};
}

/// The first obstacle that the shape meets on that move, and that is not `excused`.
std::optional<std::size_t> obstacle_met(const Stride& s, const Shape& shape, Point move,
                                        auto excused) {
  const Box box = swept_bounds(shape, move);
  for (std::size_t i = 0; i < s.obstacles.size(); ++i) {
    const Shape& obstacle = *s.obstacles[i];
    if (least_gap(box, bounds(obstacle)) <= s.error && passing(shape, move, obstacle).within() &&
        !excused(obstacle))
      return i;
  }
  return std::nullopt;
}

std::optional<std::size_t> obstacle_met(const Stride& s, const Shape& shape, Point move = {}) {
  return obstacle_met(s, shape, move, [](const Shape& /*obstacle*/) { return false; });
}

/// Whether nothing need round as the move meets that obstacle.
bool is_in_short_numbers(const Stride& s, const Shape& obstacle) {
  return has_short_numbers({placed(s.c.a, s.from), obstacle, 0,
                            &*std::ranges::find(operations(), Operand::move, &Operation::operand),
                            s.c.precision, s.move});
}

bool is_free(const Stride& s, bool may_touch) {
  const Shape mover = placed(s.c.a, s.from);
  const bool swept = s.contract.path == Travel::straight;
  const Box box = swept_bounds(mover, s.move);
  const Shape region = swept ? mover : Shape{Kind::box, {box.min, box.max}};
  const Point move = swept ? s.move : Point{};
  const auto is_exact_contact = [&](const Shape& obstacle) {
    return may_touch && !gap_allowed(s.contract, s.c) && is_in_short_numbers(s, obstacle) &&
           passing(region, move, obstacle).overlap() == oracle::Overlap::touching;
  };
  return !obstacle_met(s, grown_by(region, 2 * s.error + s.skin).value_or(region), move,
                       is_exact_contact);
}

/// If all that is within the budget is one flat wall along an axis: that axis.
std::optional<double Point::*> only_wall(const Stride& s, const Items& walls) {
  const Box own = outer_bounds(placed(s.c.a, s.from));
  const auto in_reach = [&](const Shape* wall) {
    return least_gap(own, bounds(*wall)) <= s.budget;
  };
  if (std::ranges::count_if(walls, in_reach) != 1) return std::nullopt;
  const Shape& wall = **std::ranges::find_if(walls, in_reach);
  const Box box = bounds(wall);
  if (wall.kind == Kind::segment && shorter_side(box) > 0) return std::nullopt;
  for (double Point::*axis : {&Point::x, &Point::y}) {
    if (box.min.*axis < own.min.*axis - s.budget && own.max.*axis + s.budget < box.max.*axis)
      return axis;
  }
  return std::nullopt;
}

Blame fault(const Stride& s, Mistake mistake, double error, Point wanted) {
  const double excess = std::max(0.0, error - tolerance_on(s.contract, s.c).value_or(0));
  return {.failure = {Verdict::wrong, mistake, error, excess},
          .from = s.from,
          .to = s.to,
          .wanted = wanted};
}

Blame with_obstacle(Blame found, std::size_t obstacle) {
  found.ids = {static_cast<double>(obstacle)};
  return found;
}

/// The tile whose corner the front corner of a box comes down on, if any. Both its faces are then
/// hit at once.
const Shape* joint_landed_on(const Stride& s, double Point::*axis) {
  const auto across = axis == &Point::x ? &Point::y : &Point::x;
  if (is_round(s.c.a.kind) || s.move.*across == 0) return nullptr;
  const Box own = outer_bounds(placed(s.c.a, s.from));
  for (const Shape* tile : s.obstacles) {
    const Box box = bounds(*tile);
    const double fall = std::max(axis_gaps(own, box).*across, 0.0);
    const double ahead =
        s.move.*axis > 0 ? box.min.*axis - own.max.*axis : own.min.*axis - box.max.*axis;
    if (least_gap(own, box) <= s.budget &&
        std::abs(ahead - std::abs(fall / s.move.*across * s.move.*axis)) <= s.error)
      return tile;
  }
  return nullptr;
}

/// At a flat wall along that axis.
std::optional<Blame> judge_slide(const Stride& s, double Point::*axis,
                                 std::optional<Point> smooth) {
  const double allowed = 2 * s.error + s.skin;
  if (smooth) {
    const double off = norm(s.to - *smooth);
    return off > allowed + 2 * s.error && std::isfinite(off)
               ? std::optional(fault(s, Mistake::seam, off, *smooth))
               : std::nullopt;
  }
  Point slid = s.to;
  slid.*axis = s.from.*axis + s.move.*axis;
  const double lost = std::copysign(1.0, s.move.*axis) * (slid.*axis - s.to.*axis);
  return s.move.*axis != 0 && lost > allowed ? std::optional(fault(s, Mistake::snag, lost, slid))
                                             : std::nullopt;
}

/// `smooth` is where the same move ended among merged tiles, if that is known.
std::optional<Blame> judge_stride(const Stride& s, const Items& walls,
                                  std::optional<Point> smooth) {
  const Point goal = s.from + s.move;
  if (!has_finite_xy(s.to))
    return fault(s, Mistake::not_finite, std::numeric_limits<double>::max(), goal);
  const Point made = s.to - s.from;
  const double gone = std::min(norm(made), std::numeric_limits<double>::max());
  if (gone > s.budget)
    return fault(s, Mistake::too_far, gone - s.budget + 4 * s.error + s.skin, goal);

  const Shape end = placed(s.c.a, s.to);
  if (const auto core = grown_by(end, -s.error)) {
    if (const auto inside = obstacle_met(s, *core)) {
      const double depth = -oracle::Pair(view(end), view(*s.obstacles[*inside])).margin();
      return with_obstacle(fault(s, Mistake::ends_inside, std::max(depth, s.error), goal), *inside);
    }
  }
  if (const auto core = grown_by(placed(s.c.a, s.from), -2 * s.error)) {
    const auto wall = obstacle_met(s, *core, made);
    if (wall && !has_clear_path(*core, made, s.obstacles, s.budget))
      return with_obstacle(fault(s, Mistake::through_wall, gone, goal), *wall);
  }

  // With nothing near, a skin excuses nothing, and only the least of moves may be dropped.
  const double off = norm(s.to - goal) - 2 * s.error;
  if (off > s.skin / 8 && is_free(s, off > s.skin && s.contract.touching == Touching::miss))
    return fault(s, Mistake::cut_move, norm(s.to - goal), goal);
  const auto axis = s.contract.slides || smooth ? only_wall(s, walls) : std::nullopt;
  std::optional<Blame> found = axis ? judge_slide(s, *axis, smooth) : std::nullopt;
  const Shape* joint = found && !s.contract.strict ? joint_landed_on(s, *axis) : nullptr;
  if (joint == nullptr) return found;
  // That is a tie, and counts as others do: in short numbers, unless the contract leaves it open.
  if (s.contract.touching == Touching::either || !is_in_short_numbers(s, *joint))
    return std::nullopt;
  found->failure = {Verdict::edge, found->failure.mistake};
  return found;
}

}  // namespace

std::optional<Blame> blame_mover(const Case& c, const AnswerNumbers& said,
                                 const Contract& contract) {
  const Items obstacles = items_before(c);
  const std::size_t moves = c.script.size() - obstacles.size();
  bool in_step = !contract.slides && said.size() == 4 * moves;
  const std::optional<Case> merged =
      contract.slides || in_step ? with_merged_tiles(c) : std::nullopt;
  const Items walls = merged ? items_before(*merged) : obstacles;
  const auto position = [&](std::size_t i) { return Point{said[2 * i], said[2 * i + 1]}; };
  const double size = case_size(c);
  for (std::size_t i = 0; i < moves; ++i) {
    const std::size_t action = obstacles.size() + i;
    Stride s{c,
             contract,
             obstacles,
             i == 0 ? first(c.a) : position(i - 1),
             first(c.script[action].shape),
             position(i)};
    set_limits(s, size);
    if (auto found =
            judge_stride(s, walls, in_step ? std::optional(position(moves + i)) : std::nullopt)) {
      found->action = action;
      return found;
    }
    // From starts that differ in a last digit, a sound mover may well go different ways.
    in_step = in_step && same(position(i), position(moves + i));
  }
  return std::nullopt;
}

AnswerNumbers free_positions(const Case& c) {
  const Items obstacles = items_before(c);
  const Contract contract{.strict = true};
  AnswerNumbers all;
  Point at = first(c.a);
  for (const Action& action : std::span(c.script).subspan(obstacles.size())) {
    const Stride s{c, contract, obstacles, at, first(action.shape), at};
    if (is_free(s, false))
      at = {round_to(c.precision, at.x + s.move.x), round_to(c.precision, at.y + s.move.y)};
    all.insert(all.end(), {at.x, at.y});
  }
  return all;
}

}  // namespace nearhit::kit
