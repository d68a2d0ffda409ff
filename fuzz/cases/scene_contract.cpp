#include "cases/scene_contract.hpp"

#include <algorithm>

#include "cases/band.hpp"
#include "cases/plane.hpp"
#include "cases/transform.hpp"
#include "oracle/residuals.hpp"

namespace nearhit::kit {
namespace {

/// A gap of no more than this share of the mover's width counts as a touch, or as an exact fit.
constexpr double kSnug = 1e-3;

bool is_near(const Shape& a, const Shape& b, double reach) {
  return least_gap(outer_bounds(a), bounds(b)) <= 2 * reach &&
         oracle::Pair(view(a), view(b), reach).within();
}

bool is_exact_fit(const Shape& mover, const Shape& a, const Shape& b) {
  const Box own = outer_bounds(mover);
  const Point size = own.max - own.min;
  const Point gaps = axis_gaps(bounds(a), bounds(b));
  const double slack = kSnug * shorter_side(own);
  if (gaps.x > size.x + slack || gaps.y > size.y + slack) return false;
  if (!is_round(mover.kind)) return gaps.x >= size.x - slack || gaps.y >= size.y - slack;
  return std::abs(oracle::distance(oracle::Pair(view(a), view(b))) - size.x) <= slack;
}

bool has_game_sizes(const Case& c) {
  if (!is_index(c) && !is_mover(c)) return c.r >= kLeastInScene;
  const Box own = outer_bounds(is_index(c) ? c.b : c.a);
  return shorter_side(own) >= kLeastInScene &&
         longer_side(own) <= (is_index(c) ? kWidestWorld : kWidestMover);
}

bool admits_index(const Contract& contract, const Case& c) {
  const Box world = bounds(c.b);
  if (longer_side(world) > 2 * shorter_side(world) || shorter_side(world) == 0 ||
      (contract.world_at_origin && !has_plain_world(c)))
    return false;
  bool asked = false;
  for (const Action& action : c.script) {
    if (action.verb != Verb::insert && !has(contract.ops, action.verb)) return false;
    if (contract.is_static && asked && !is_question(action.verb)) return false;
    asked = asked || is_question(action.verb);
  }
  // Some static indexes cannot be built from nothing.
  return !contract.is_static || c.script.front().verb == Verb::insert;
}

bool admits_mover(const Contract& contract, const Case& c) {
  const double skin =
      skips(contract, Breach::start_touching) ? gap_allowed(contract, c).value_or(0) : 0;
  const auto is_admitted = [&](const Action& action) {
    return is_walk(action.verb) ||
           (has(contract.obstacles, action.verb) && !same(direction(action.shape), {}) &&
            !(skin > 0 && is_near(c.a, action.shape, skin)));
  };
  // Far from the origin, a small mover is lost in the rounding of its position.
  return longest_move(c) <= contract.max_move && std::ranges::all_of(c.script, is_admitted) &&
         std::max(1e-6 * case_size(c), noise_floor(c)) <= shorter_side(outer_bounds(c.a)) / 16;
}

}  // namespace

bool admits_scene(const Contract& contract, const Case& c) {
  const Format format = format_of(c.precision);
  const double size = case_size(c);
  if (size > 0x1p-16 * format.most || size * format.epsilon < 0x1p32 * format.least) return false;
  if (contract.range != kFullRange && !has_game_sizes(c)) return false;
  if (is_index(c)) return admits_index(contract, c);
  return !is_mover(c) || admits_mover(contract, c);
}

Breaches action_breaches(const Case& c, const Items& items, const Action& action, Breaches wanted) {
  Breaches found;
  const auto test = [&](Breach breach, auto breaks) {
    if ((wanted & only(breach)).any() && takes_shape(action.verb) && breaks())
      found |= only(breach);
  };
  const auto some_item = [&](auto matches) {
    return std::ranges::any_of(
        items, [&](const Shape* item) { return item != nullptr && matches(*item); });
  };
  const Shape& shape = action.shape;
  const Box box = bounds(shape);
  const bool obstacle = is_mover(c) && adds_shape(action.verb);
  test(Breach::flat_box, [&] { return shape.kind == Kind::box && shorter_side(box) == 0; });
  test(Breach::zero_radius, [&] { return action.verb == Verb::within && shape.radius == 0; });
  test(Breach::zero_length, [&] {
    return is_walk(action.verb) ? same(first(shape), {})
                                : shape.kind == Kind::segment && longer_side(box) == 0;
  });
  test(Breach::coincident, [&] {
    return (adds_shape(action.verb) || places_item(action.verb)) &&
           some_item([&](const Shape& item) {
             return item.kind == shape.kind && same(first(item), first(shape)) &&
                    same(last(item), last(shape));
           });
  });
  test(Breach::border, [&] {
    return places_item(action.verb) && (box.min.x == first(c.b).x || box.min.y == first(c.b).y ||
                                        box.max.x == last(c.b).x || box.max.y == last(c.b).y);
  });
  test(Breach::start_inside, [&] {
    return action.verb == Verb::ray && some_item([&](const Shape& item) {
             return least_gap({first(shape), first(shape)}, bounds(item)) <=
                    noise_floor(c, longer_side(bounds(c.b)));
           });
  });
  test(Breach::start_touching,
       [&] { return obstacle && is_near(c.a, shape, kSnug * shorter_side(outer_bounds(c.a))); });
  test(Breach::exact_fit, [&] {
    return obstacle && some_item([&](const Shape& item) { return is_exact_fit(c.a, item, shape); });
  });
  return found;
}

Breaches scene_breaches(const Case& c, Breaches wanted) {
  Breaches found;
  Items items;
  for (std::size_t i = 0; i < c.script.size() && found != wanted; ++i) {
    found |= action_breaches(c, items, c.script[i], wanted & ~found);
    carry_out(items, c.script[i]);
  }
  return found;
}

bool has_plain_world(const Case& c) { return same(first(c.b), {}) && plane::on_lattice(last(c.b)); }

double longest_move(const Case& c) {
  double longest = 0;
  for (const Action& action : c.script) {
    if (is_walk(action.verb)) longest = std::max(longest, norm(first(action.shape)));
  }
  return longest / shorter_side(outer_bounds(c.a));
}

}  // namespace nearhit::kit
