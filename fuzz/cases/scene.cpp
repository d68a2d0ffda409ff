#include "cases/scene.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cases/plane.hpp"
#include "cases/transform.hpp"
#include "queries/answer_text.hpp"
#include "system/errors.hpp"

namespace nearhit::kit {
namespace {

/// The judge adds lengths, so it needs room above them.
constexpr double kLargestInScene = 1e300;

std::optional<std::string> why_not_asked(const Case& c, const Items& items, const Action& action) {
  if (action.verb == Verb::insert && action.id != items.size())
    return fmt::format("has the id {}, but ids count up from 0, so {} is due", action.id,
                       items.size());
  if (action.verb != Verb::insert && has_id(action.verb) &&
      (action.id >= items.size() || items[action.id] == nullptr))
    return fmt::format("has the id {}, which is not live", action.id);
  if (action.verb == Verb::nearest && action.id == 0) return "needs a K of 1 or more";
  if (!takes_shape(action.verb)) return std::nullopt;
  if (auto why = why_invalid(action.shape)) return why;
  const Box world = bounds(c.b);
  const Box both = enclosing(world, bounds(action.shape));
  if (is_index(c) && !(same(both.min, world.min) && same(both.max, world.max)))
    return "reaches out of the world";
  return std::nullopt;
}

bool starts_clear_of(const Shape& mover, const Shape& obstacle) {
  return least_gap(outer_bounds(mover), bounds(obstacle)) >
             (is_round(mover.kind) ? mover.radius : 0) ||
         oracle::Pair(view(mover), view(obstacle)).overlap() != oracle::Overlap::overlapping;
}

}  // namespace

Kind shape_kind(Verb verb, Kind item) {
  if (places_item(verb)) return item;
  if (verb == Verb::query || verb == Verb::box) return Kind::box;
  if (verb == Verb::ray || verb == Verb::segment) return Kind::segment;
  return verb == Verb::within ? Kind::circle : Kind::point;
}

std::size_t count_of(const Case& c, bool (*test)(Verb)) {
  return std::ranges::count_if(c.script, test, &Action::verb);
}

Box outer_bounds(const Shape& shape) {
  const Box box = bounds(shape);
  const Point rim{shape.radius, shape.radius};
  return {box.min - rim, box.max + rim};
}

Box scene_bounds(const Case& c) {
  std::optional<Box> all;
  each_place(c, [&](const Shape& shape) {
    all = enclosing(all.value_or(bounds(shape)), outer_bounds(shape));
  });
  return all.value_or(Box{});
}

void carry_out(Items& items, const Action& action) {
  if (adds_shape(action.verb)) items.push_back(&action.shape);
  if (action.verb == Verb::move) items[action.id] = &action.shape;
  if (action.verb == Verb::remove) items[action.id] = nullptr;
  if (action.verb == Verb::clear) std::ranges::fill(items, nullptr);
}

Items items_before(const Case& c, std::size_t action) {
  Items items;
  for (std::size_t i = 0; i < std::min(action, c.script.size()); ++i) carry_out(items, c.script[i]);
  return items;
}

void check_action_count(double count) {
  if (count <= kMostActions) return;
  throw InputError(fmt::format(
      "a scene may have {} operations at most, with each obstacle, segment and move as one",
      kMostActions));
}

std::optional<std::string> why_invalid_scene(const Case& c) {
  if (const auto why = why_invalid(c.a)) return "the mover " + *why;
  if (const auto why = why_invalid(c.b)) return "the world " + *why;
  if (!std::isfinite(c.r) || c.r < 0) return "r must be finite and not negative";
  if (case_size(c) > kLargestInScene) return "a scene may have no number beyond 1e300";
  if (c.script.size() > kMostActions) return "it has too many operations";
  Items items;
  for (std::size_t i = 0; i < c.script.size(); ++i) {
    const Action& action = c.script[i];
    if (const auto why = why_not_asked(c, items, action))
      return fmt::format("operation {} ({}) {}", i + 1, name(action.verb), *why);
    if (is_mover(c) && adds_shape(action.verb) && !starts_clear_of(c.a, action.shape))
      return fmt::format("the mover starts inside obstacle {}", i);
    carry_out(items, action);
  }
  if (is_index(c) && count_of(c, is_question) == 0) return "it asks no question";
  if (is_mover(c) && count_of(c, is_walk) == 0) return "it has no move";
  if (is_mover(c) && shorter_side(outer_bounds(c.a)) == 0) return "the mover has no area";
  if (c.script.empty()) return "it has no segment";
  return std::nullopt;
}

std::vector<std::span<const double>> lists_of(const AnswerNumbers& numbers) {
  std::vector<std::span<const double>> lists;
  const double* begin = numbers.data();
  for (const double& value : numbers) {
    if (value == kEndOfList) lists.emplace_back(std::exchange(begin, &value + 1), &value);
  }
  return lists;
}

bool fits(const Case& c, const Answer& answer) {
  if (!is_scene(c) || answer.outcome != Outcome::hit) return true;
  if (is_mover(c)) return answer.numbers.size() == 2 * count_of(c, is_walk);
  const auto lists = lists_of(answer.numbers);
  if (lists.size() != (is_index(c) ? count_of(c, is_question) : 1)) return false;
  if (c.op->scene == SceneKind::groups) return lists[0].size() == c.script.size();
  if (c.op->scene == SceneKind::pairs) return lists[0].size() % 2 == 0;
  auto list = lists.begin();
  return std::ranges::all_of(c.script, [&](const Action& action) {
    return !is_question(action.verb) || (list++->size() % 2 == 0 || action.verb != Verb::pairs);
  });
}

std::string describe_form(const Case& c) {
  std::string form = describe_form(*c.op);
  if (is_mover(c)) return fmt::format("{} numbers ({})", 2 * count_of(c, is_walk), form);
  if (c.op->scene == SceneKind::groups) return fmt::format("{} labels ({})", c.script.size(), form);
  if (!is_index(c)) return form;
  const std::size_t lists = count_of(c, is_question);
  return fmt::format("{} list{} ({}, with two ids for each of the pairs)", lists,
                     lists == 1 ? "" : "s", form);
}

Shape placed(const Shape& mover, Point position) {
  Shape there = mover;
  last(there) = position + direction(mover);
  first(there) = position;
  return there;
}

Case without(Case c, std::size_t begin, std::size_t end) {
  std::vector<std::optional<std::uint32_t>> ids;
  std::uint32_t next = 0;
  Script kept;
  for (std::size_t i = 0; i < c.script.size(); ++i) {
    Action& action = c.script[i];
    const bool dropped = begin <= i && i < end;
    if (action.verb == Verb::insert) ids.push_back(dropped ? std::nullopt : std::optional(next++));
    const std::optional<std::uint32_t> id = has_id(action.verb) ? ids[action.id] : action.id;
    if (dropped || !id) continue;
    action.id = *id;
    kept.push_back(std::move(action));
  }
  c.script = std::move(kept);
  return c;
}

Case with_coordinate(Case c, double Point::*axis, double from, double to) {
  each_place(c, [&](Shape& shape) {
    for (Point& p : shape.vertices) p.*axis = p.*axis == from ? to : p.*axis;
  });
  return normalized(std::move(c));
}

}  // namespace nearhit::kit
