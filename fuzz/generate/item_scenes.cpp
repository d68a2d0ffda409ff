// Scenes for an index or a grouper. Uniform items pass most faulty ones, so these lie where nodes
// and cells begin and end, and each question is aimed at an item.
#include <algorithm>

#include "cases/scene_contract.hpp"
#include "generate/scene_figures.hpp"

namespace nearhit::kit::scenes {
namespace {

using Axis = double Point::*;

/// A scene in the making.
struct Stock {
  Draw& d;
  Recipe recipe;
  Case c;
  Box world{};
  bool whole = false;  // every number is a short binary fraction, so ties count
  double step = 0;     // of that lattice
  double cell = 0;     // of a grid that the candidate may have
  double largest = 0;  // of most items
  Box cluster{};
  Items items{};
  std::vector<Point> used{};
};

Box draw_world(Draw& d, Setting setting) {
  Choices& pick = d.choices;
  const bool plain = d.contract.world_at_origin;
  if (setting == Setting::any && !plain && pick.one_in(6))
    setting = pick.among({Setting::negative, Setting::decimal});
  Point size{};
  if (setting == Setting::decimal && !plain) {
    size.x = pick.one_in(2) ? pick.integer(7, 999) / 10.0 : 0.7 + 300 * pick.fraction();
    size.y = pick.one_in(2) ? size.x : size.x * pick.integer(8, 16) / 10;
  } else if (pick.one_in(2)) {
    size.x = std::ldexp(1, pick.one_in(8) ? pick.integer(plain ? 1 : 0, 11) : pick.integer(4, 8));
    size.y = pick.one_in(4) ? size.x / 2 : size.x;
  } else if (pick.one_in(2)) {
    size = pick.among<Point>({{10, 10},
                              {100, 100},
                              {100, 100},
                              {50, 30},
                              {320, 200},
                              {640, 480},
                              {800, 600},
                              {1000, 1000}});
  } else {
    size.x = pick.integer(5, 201);
    size.y = pick.one_in(2)
                 ? size.x
                 : pick.integer(static_cast<int>(size.x) / 2 + 1, static_cast<int>(size.x));
  }
  if (pick.one_in(4)) std::swap(size.x, size.y);
  while (shorter_side({{}, size}) < 16 * d.contract.min_size) size = 2 * size;

  Point low{};
  const auto on_each_axis = [&](auto draw) { low = {draw(size.x), draw(size.y)}; };
  if (setting == Setting::negative)
    on_each_axis([&](double side) { return -side * pick.among({0.5, 0.5, 0.25, 1.0, 2.0}); });
  if (setting == Setting::decimal && pick.one_in(2))
    on_each_axis([&](double /*side*/) { return pick.integer(-999, 999) / 10.0; });
  if (setting == Setting::far) {
    const double most = d.precision == Precision::f32 ? 32 * size.x : pick.among({1e3, 1e5, 1e6});
    on_each_axis([&](double /*side*/) {
      return std::round(std::min(most, d.range.most / 2) * (2 * pick.fraction() - 1));
    });
  }
  if (plain) low = {};
  const auto rounded = [&](Point p) {
    return Point{round_to(d.precision, p.x), round_to(d.precision, p.y)};
  };
  return {rounded(low), rounded(low + size)};
}

double on_step(const Stock& s, double length) {
  return s.whole ? s.step * std::round(length / s.step) : length;
}

double anywhere(Stock& s, Axis axis, const Box& box) {
  return box.min.*axis + on_step(s, (box.max.*axis - box.min.*axis) * s.d.choices.fraction());
}

double coordinate(Stock& s, Axis axis) {
  Choices& pick = s.d.choices;
  double low = s.world.min.*axis;
  double high = s.world.max.*axis;
  if (!s.used.empty() && pick.one_in(s.recipe.crowded ? 16 : 6))
    return s.used[pick.below(s.used.size())].*axis;
  switch (pick.one_in(s.recipe.spots == Spots::cluster ? 16 : 3) ? Spots::anywhere
                                                                 : s.recipe.spots) {
    case Spots::midlines:
      for (int depth = pick.among({0, 0, 0, 1, 1, 2, 3}); depth > 0; --depth)
        (pick.one_in(2) ? low : high) = low + (high - low) / 2;
      return low + (high - low) / 2;
    case Spots::cells: return s.cell * std::round(anywhere(s, axis, s.world) / s.cell);
    case Spots::border: return pick.one_in(2) ? low : high;
    case Spots::cluster:
      return s.cluster.min.*axis +
             (s.cluster.max.*axis - s.cluster.min.*axis) * pick.integer(0, 32) / 32;
    case Spots::anywhere:
    case Spots::chain: break;
  }
  return anywhere(s, axis, s.world);
}

Point spot(Stock& s) { return {coordinate(s, &Point::x), coordinate(s, &Point::y)}; }

double any_length(Stock& s) {
  Choices& pick = s.d.choices;
  const double most = pick.one_in(s.recipe.crowded ? 64 : 8) ? longer_side(s.world) : s.largest;
  const double length = most * (0.125 + 0.875 * pick.fraction());
  const bool tiny = s.recipe.spots == Spots::cluster;
  return std::max(tiny ? length : std::max(on_step(s, length), s.whole ? s.step : 0),
                  1.5 * s.d.contract.min_size);
}

Point any_span(Stock& s) {
  const auto side = [&] {
    const double sign = s.d.choices.sign();
    return sign * any_length(s);
  };
  return {side(), side()};
}

Shape inside_world(const Stock& s, Kind kind, Point p, Point q) {
  for (Point* end : {&p, &q}) {
    for (const Axis axis : {&Point::x, &Point::y}) {
      double& value = end->*axis;
      value = std::abs(value) < s.d.range.least ? 0 : round_to(s.d.precision, value);
      value = std::clamp(value, s.world.min.*axis, s.world.max.*axis);
    }
  }
  const Box box = Box::from_corners(p, q);
  return kind == Kind::box ? make_shape(kind, box.min, box.max) : make_shape(kind, p, q);
}

std::optional<std::uint32_t> live_id(Stock& s) {
  std::vector<std::uint32_t> live;
  for (std::uint32_t id = 0; id < s.items.size(); ++id) {
    if (s.items[id] != nullptr) live.push_back(id);
  }
  return live.empty() ? std::nullopt : std::optional(live[s.d.choices.below(live.size())]);
}

/// From an end or the middle of an earlier segment: at r exactly, or a little nearer or further.
Point next_link(Stock& s) {
  Choices& pick = s.d.choices;
  const Shape& earlier = pick.one_in(3) ? *s.items[pick.below(s.items.size())] : *s.items.back();
  const Point from = first(earlier) + pick.among({0.0, 0.5, 1.0, 1.0}) * direction(earlier);
  const Heading way = s.whole ? Heading{axis(s.d), 1} : rounded_heading(s.d);
  return from + (s.c.r * pick.among({0.5, 0.75, 0.9375, 1.0, 1.0, 1.0625}) / way.length) * way.step;
}

Shape any_item(Stock& s) {
  Choices& pick = s.d.choices;
  if (pick.one_in(s.recipe.copy_one_in)) {
    if (const auto id = live_id(s)) return *s.items[*id];
  }
  const Point p = s.recipe.spots == Spots::chain && !s.items.empty() && !pick.one_in(8)
                      ? next_link(s)
                      : spot(s);
  Point q = !s.recipe.crowded && pick.one_in(6) ? spot(s) : p + any_span(s);
  for (const Axis axis : {&Point::x, &Point::y}) {
    if (pick.one_in(s.c.a.kind == Kind::segment ? std::min(s.recipe.flat_one_in, 5)
                                                : s.recipe.flat_one_in))
      q.*axis = p.*axis;
  }
  return inside_world(s, s.c.a.kind, p, q);
}

/// Tries a few until the contract takes one.
void add_action(Stock& s, auto draw) {
  const Contract& contract = s.d.contract;
  for (int attempt = 0; attempt < 6 && s.c.script.size() < s.c.script.capacity(); ++attempt) {
    const Action action = draw();
    const bool small = contract.min_size > 0 && takes_shape(action.verb) &&
                       action.shape.kind != Kind::point &&
                       least_size({action.shape, action.shape}) < contract.min_size;
    if (small || action_breaches(s.c, s.items, action, contract.skipped).any()) continue;
    // The script never grows past its room, so the items stay where they are.
    carry_out(s.items, s.c.script.emplace_back(action));
    if (!is_question(action.verb) && takes_shape(action.verb))
      s.used.insert(s.used.end(), {first(action.shape), last(action.shape)});
    return;
  }
}

void add_items(Stock& s, int count) {
  const Verb verb = is_index(s.c) ? Verb::insert : Verb::segment;
  for (int i = 0; i < count; ++i)
    add_action(s, [&] {
      return Action{verb, any_item(s),
                    is_index(s.c) ? static_cast<std::uint32_t>(s.items.size()) : 0};
    });
}

Point point_of(Stock& s, const Box& box) {
  const auto share = [&] { return s.d.choices.integer(0, 8) / 8.0; };
  return {box.min.x + share() * (box.max.x - box.min.x),
          box.min.y + share() * (box.max.y - box.min.y)};
}

Shape query_box(Stock& s, const Box& target) {
  const Point p = point_of(s, target);
  const Point room{any_length(s), any_length(s)};
  const auto box = [&](Point from, Point to) { return inside_world(s, Kind::box, from, to); };
  switch (s.d.choices.below(8)) {
    case 0: return box(s.world.min, s.world.max);
    case 1: return box(target.min, target.max);
    case 2: return box(target.min - room, target.max + room);
    case 3: return box(p, p + any_span(s));
    case 4: return box(spot(s), target.max + room);
    case 5: {
      const Point q = spot(s);
      return box(q, q + any_span(s));
    }
    default: return box(p - 0.125 * room, p + 0.125 * room);
  }
}

Action question(Stock& s, Verb verb, const Box& target) {
  Choices& pick = s.d.choices;
  if (verb == Verb::pairs) return {verb};
  if (verb == Verb::query) return {verb, query_box(s, target)};
  const Point aim = point_of(s, target);
  Point from = pick.one_in(2) ? spot(s) : aim + any_span(s);
  if (pick.one_in(4)) from.x = aim.x;
  if (pick.one_in(5)) from.y = aim.y;
  Shape place = inside_world(s, Kind::point, from, from);
  from = first(place);
  if (verb == Verb::ray)
    return {verb, inside_world(s, Kind::segment, from,
                               from + pick.among({0.75, 1.0, 2.0, 2.0, 8.0}) * (aim - from))};
  if (verb == Verb::nearest) {
    const auto live = static_cast<int>(s.items.size() - std::ranges::count(s.items, nullptr));
    return {
        verb, place,
        static_cast<std::uint32_t>(pick.among({1, 1, 1, 2, 3, 5, std::max(live, 1), live + 2}))};
  }
  const Point gaps = axis_gaps({from, from}, target);
  const double gap = plane::length({std::max(gaps.x, 0.0), std::max(gaps.y, 0.0)});
  const double reach = gap * pick.among({0.875, 1.0, 1.0, 1.125, 1.5});
  const bool plain = reach < s.d.range.least || pick.one_in(4) ||
                     (s.whole && on_step(s, 8 * reach) != 8 * reach && pick.one_in(2));
  return {verb, {Kind::circle, place.vertices, plain ? any_length(s) : reach}};
}

/// About `target`, or else about a live item.
void add_question(Stock& s, std::optional<Box> target = {}) {
  std::vector<Verb> verbs;
  for (const Verb verb : {Verb::query, Verb::within, Verb::nearest, Verb::ray, Verb::pairs}) {
    // All pairs take long to list and to judge, and asking again tells nothing.
    const int weight =
        verb != Verb::pairs ? 3 : (!s.c.script.empty() && s.c.script.back().verb == verb ? 0 : 1);
    if (has(s.d.contract.ops, verb)) verbs.insert(verbs.end(), weight, verb);
  }
  if (verbs.empty()) return;
  const Verb verb = verbs[s.d.choices.below(verbs.size())];
  add_action(s, [&] {
    const auto id = live_id(s);
    return question(s, verb, target.value_or(id ? bounds(*s.items[*id]) : s.world));
  });
}

/// A move, a removal or an insertion, and perhaps a question about each place that it changes.
void add_change(Stock& s) {
  Choices& pick = s.d.choices;
  const Contract& contract = s.d.contract;
  const auto id = live_id(s);
  const Verb verb = s.recipe.churn == Churn::moves
                        ? Verb::move
                        : pick.among({Verb::insert, Verb::move, Verb::remove, Verb::remove});
  if (!id || !has(contract.ops, verb)) return add_items(s, 1);
  const Shape old = *s.items[*id];
  add_action(s, [&]() -> Action {
    if (verb == Verb::remove) return {verb, {}, *id};
    const Point by = pick.one_in(2) ? any_span(s) : spot(s) - first(old);
    return {
        verb,
        pick.one_in(4) ? any_item(s) : inside_world(s, old.kind, first(old) + by, last(old) + by),
        *id};
  });
  if (contract.is_static) return;
  if (pick.one_in(3)) add_question(s, bounds(old));
  if (pick.one_in(3) && s.items[*id] != nullptr) add_question(s, bounds(*s.items[*id]));
}

void empty_and_refill(Stock& s, int count) {
  const Verbs ops = s.d.contract.ops;
  if (has(ops, Verb::clear) && (!has(ops, Verb::remove) || s.d.choices.one_in(2))) {
    add_action(s, [] { return Action{Verb::clear}; });
  } else if (has(ops, Verb::remove)) {
    for (auto left = std::ssize(s.items) - s.d.choices.integer(0, 2); left > 0; --left) {
      const auto id = live_id(s);
      if (!id) break;
      add_action(s, [&] { return Action{Verb::remove, {}, *id}; });
    }
  }
  if (!s.d.contract.is_static) add_question(s);
  add_items(s, s.d.choices.integer(1, count));
}

void add_index_script(Stock& s, int count) {
  Choices& pick = s.d.choices;
  const bool fixed = s.d.contract.is_static;
  add_items(s, count);
  if (s.recipe.churn == Churn::questions) {
    // One question over and over, so that the other items are not seen until a counter has wrapped.
    add_question(s);
    const Action again = s.c.script.empty() ? Action{Verb::pairs} : s.c.script.back();
    if (is_question(again.verb) && again.verb != Verb::pairs)
      s.c.script.insert(s.c.script.end(), 250, again);
    for (int left = pick.integer(10, 24); left > 0; --left) add_question(s);
    return;
  }
  for (int rounds = s.recipe.churn == Churn::some ? pick.among({0, 1, 1, 2}) : pick.integer(1, 3);
       rounds > 0; --rounds) {
    if (!fixed && pick.one_in(2)) add_question(s);
    if (s.recipe.churn == Churn::refills) {
      empty_and_refill(s, count);
      continue;
    }
    for (int changes = pick.integer(1, 2 + std::min(count / 2, 16)); changes > 0; --changes)
      add_change(s);
  }
  for (int questions = pick.integer(2, s.recipe.crowded ? 12 : 5); questions > 0; --questions)
    add_question(s);
}

/// Past the sizes at which nodes split, and counts that need another byte.
int item_count(Draw& d, bool crowded) {
  if (!crowded) return d.choices.integer(1, d.choices.among({3, 8, 13, 13, 24}));
  const int threshold = d.choices.among({16, 16, 32, 32, 64, 64, 128, 256});
  return threshold + d.choices.integer(1, 24);
}

}  // namespace

Case of_items(Draw& d, const Recipe& recipe) {
  Choices& pick = d.choices;
  Stock s{d, recipe, blank(d.query, d.precision), draw_world(d, recipe.world)};
  s.c.b = make_shape(Kind::box, s.world.min, s.world.max);
  const double side = longer_side(s.world);
  s.whole = recipe.world != Setting::decimal && !pick.one_in(3);
  s.step = std::ldexp(1, std::ilogb(side) - (recipe.crowded ? 6 : pick.integer(3, 6)));
  const double usual_cell = pick.among({1, 2, 4, 5, 8, 10, 16, 20, 25, 32, 50, 64, 100});
  s.cell = 2 * usual_cell <= side ? usual_cell : side / pick.among({4, 8, 10, 16});
  s.largest = side / (recipe.crowded ? 32 : pick.among({3, 8, 8, 24}));
  if (recipe.spots == Spots::cluster) {
    s.largest = std::ldexp(side, -pick.integer(5, d.precision == Precision::f32 ? 12 : 20));
    const Point corner{anywhere(s, &Point::x, s.world), anywhere(s, &Point::y, s.world)};
    s.cluster = {corner, corner + 8 * Point{s.largest, s.largest}};
  }
  const int count = item_count(d, recipe.crowded);
  s.c.script.reserve(std::min<std::size_t>(
      kMostActions, 8 * count + (recipe.churn == Churn::questions ? 300 : 128)));
  if (is_index(s.c)) {
    add_index_script(s, count);
    return finished(d, std::move(s.c));
  }
  const double r = side / (recipe.crowded ? 48 : pick.among({6, 12, 12, 24, 48}));
  s.c.r = std::max(s.whole ? std::max(on_step(s, r), s.step) : r, kLeastInScene);
  s.c.b = blank(Kind::box);
  add_items(s, count + 1);
  // So that a late segment joins two groups.
  Script& all = s.c.script;
  for (std::size_t i = all.size(); i > 1; --i) std::swap(all[i - 1], all[pick.below(i)]);
  return finished(d, std::move(s.c));
}

}  // namespace nearhit::kit::scenes
