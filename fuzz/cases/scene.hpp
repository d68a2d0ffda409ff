// Cases of many shapes: what is in one, what an answer to it looks like, and edits that keep it
// whole.
#pragma once

#include "cases/case.hpp"

namespace nearhit::kit {

/// The kind of shape that the verb takes, in a scene of those items.
Kind shape_kind(Verb verb, Kind item);

std::size_t count_of(const Case& c, bool (*test)(Verb));
inline bool is_walk(Verb verb) { return verb == Verb::walk; }

/// With the radius.
Box outer_bounds(const Shape& shape);
Box scene_bounds(const Case& c);
inline double longer_side(const Box& box) {
  return std::max(box.max.x - box.min.x, box.max.y - box.min.y);
}
inline double shorter_side(const Box& box) {
  return std::min(box.max.x - box.min.x, box.max.y - box.min.y);
}
/// The gap between two boxes on each axis, which is negative where they overlap on it.
inline Point axis_gaps(const Box& a, const Box& b) {
  return {std::max(a.min.x - b.max.x, b.min.x - a.max.x),
          std::max(a.min.y - b.max.y, b.min.y - a.max.y)};
}
/// The shapes are at least this far apart. It is 0 or less if their boxes meet.
inline double least_gap(const Box& a, const Box& b) {
  const Point gaps = axis_gaps(a, b);
  return std::max(gaps.x, gaps.y);
}

/// The shape of each id, or null once it is gone. It borrows from the actions.
using Items = std::vector<const Shape*>;
void carry_out(Items& items, const Action& action);
/// Before that action. They may also be a mover's obstacles, or the segments to be grouped.
Items items_before(const Case& c, std::size_t action = kMostActions);

void check_action_count(double count);
std::optional<std::string> why_invalid_scene(const Case& c);

/// The lists of an answer, without the ";" after each.
std::vector<std::span<const double>> lists_of(const AnswerNumbers& numbers);
/// Whether the answer is as long as the case needs. It has the form of its operation.
bool fits(const Case& c, const Answer& answer);
/// For messages: the operation's form, with this case's counts.
std::string describe_form(const Case& c);

/// A mover at the position that an answer gives: a box's low corner, or a circle's centre.
Shape placed(const Shape& mover, Point position);

/// Without those actions, and without what is done to an item that they inserted.
Case without(Case c, std::size_t begin, std::size_t end);
/// With one value on that axis changed wherever a shape has it, so that what was flush stays so.
Case with_coordinate(Case c, double Point::*axis, double from, double to);

}  // namespace nearhit::kit
