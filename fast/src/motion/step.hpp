// The one mover, under step, bump_back and the bodies of an index.
#pragma once

#include "depenetration.hpp"

namespace nearhit::detail {

/// Who is told of a step's course. Either may be null.
struct Listener {
  const TouchSink* touched = nullptr;
  const Callback<void, std::uint64_t, Segment>* moved = nullptr;  // with the leg's number
};

struct StepResult {
  StepStatus status;
  Point position, velocity;
  std::uint64_t hits, legs;
};

StepResult run_step(const Figure& figure, const Surroundings& surroundings, Point position,
                    Point velocity, const StepRules& rules, Listener listener);

/// The same for a Mover, which it validates.
template <class T>
BasicStep<T> step_circle(const BasicMover<T>& mover, const Surroundings& surroundings,
                         const StepRules& rules, std::span<BasicSegment<T>> legs,
                         const TouchSink* touched = nullptr);

template <class Shape>
bool all_valid(std::span<const Shape> shapes) {
  return std::ranges::all_of(shapes, [](const Shape& shape) { return is_valid(shape); });
}

}  // namespace nearhit::detail
