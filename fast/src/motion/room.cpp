// bump_back from many obstacles. Each way out is a guess, and the exact tests have the last word.
#include <nearhit/motion.hpp>
#include <utility>

#include "../cores.hpp"
#include "mode.hpp"
#include "vectors.hpp"

namespace nearhit {
namespace detail {
namespace {

template <class T>
using Obstacles = std::span<const OneOf<T>>;

template <class T, class Test>
const OneOf<T>* find(Obstacles<T> obstacles, Test test) {
  for (const OneOf<T>& obstacle : obstacles) {
    if (std::visit(test, obstacle)) return &obstacle;
  }
  return nullptr;
}

template <class T>
const OneOf<T>* first_in_the_way(const BasicCircle<T>& circle, Obstacles<T> obstacles) {
  return find<T>(obstacles, [&](const auto& shape) { return collides(circle, shape); });
}

template <class S>
bool is_solid(const S& shape) {
  if constexpr (requires { shape.min; }) {
    return shape.min.x < shape.max.x && shape.min.y < shape.max.y;
  }
  return radius_of(shape) > 0;
}

template <class T>
bool crosses_a_wall(BasicPoint<T> from, BasicPoint<T> to, Obstacles<T> obstacles) {
  const auto holds_start = [&](const auto& shape) { return collides(from, shape); };
  const bool buried = find<T>(obstacles, [&](const auto& shape) {
                        return is_solid(shape) && holds_start(shape);
                      }) != nullptr;
  return find<T>(obstacles, [&](const auto& shape) {
           return collides(BasicSegment<T>{from, to}, shape) && !holds_start(shape) &&
                  !(buried && is_solid(shape));
         }) != nullptr;
}

/// Bumps back from one obstacle after another. A push that would undo the one before goes along
/// that obstacle's surface instead, or a wedge would take a round for each of its reflections.
template <class T>
std::optional<BasicCircle<T>> push_in_turn(BasicCircle<T> circle, Obstacles<T> obstacles) {
  Point last{};
  for (int round = 0; round < 32; ++round) {
    const OneOf<T>* obstacle = first_in_the_way(circle, obstacles);
    if (obstacle == nullptr) return circle;
    const auto [touch, moved] = std::visit(
        [&](const auto& shape) {
          return std::pair{*contact(circle, shape), bump_back(circle, shape)};
        },
        *obstacle);
    if (!moved) break;
    const Point normal = widen(touch.normal);
    Point centre = widen(moved->center);
    if (dot(normal, last) < 0) {
      const double push = heading(centre - widen(circle.center)).length;
      const Point surface = left_of(last);
      centre = widen(circle.center) + (push / dot(surface, normal)) * surface;
    }
    circle.center = narrow<T>(centre);
    if (!is_valid(circle)) break;
    last = normal;
  }
  return std::nullopt;
}

/// The first clear place that doubling strides find in one direction.
template <class T>
std::optional<BasicCircle<T>> walk(const BasicCircle<T>& circle, Point way,
                                   Obstacles<T> obstacles) {
  const auto after = [&](double length) {
    return BasicCircle<T>{narrow<T>(widen(circle.center) + length * way), circle.radius};
  };
  double blocked = 0;
  double clear = std::max(ulp<T>(largest(widen(circle))), circle.radius / 64.0);
  while (first_in_the_way(after(clear), obstacles) != nullptr)
    blocked = std::exchange(clear, 2 * clear);
  if (!is_valid(after(clear))) return std::nullopt;
  for (int round = 0; round < 32; ++round) {
    const double middle = blocked + (clear - blocked) / 2;
    (first_in_the_way(after(middle), obstacles) != nullptr ? blocked : clear) = middle;
  }
  return after(clear);
}

template <class T>
std::optional<BasicCircle<T>> find_room(const BasicCircle<T>& circle,
                                        Obstacles<T> obstacles) noexcept {
  if (!in_default_mode()) return again_in_default_mode(find_room<T>, circle, obstacles);
  const auto is_invalid = [](const auto& shape) { return !is_valid(shape); };
  if (is_invalid(circle) || find<T>(obstacles, is_invalid) != nullptr) return std::nullopt;
  if (first_in_the_way(circle, obstacles) == nullptr) return circle;

  std::optional<BasicCircle<T>> best;
  const auto length = [&](const BasicCircle<T>& place) {
    return distance(widen(circle.center), widen(place.center));
  };
  const auto consider = [&](const std::optional<BasicCircle<T>>& place) {
    if (!place || (best && length(*best) <= length(*place))) return;
    if (!crosses_a_wall(circle.center, place->center, obstacles)) best = place;
  };
  consider(push_in_turn(circle, obstacles));
  if (best && length(*best) <= 2.0 * circle.radius) return best;
  for (int i = -4; i < 4; ++i) {
    Point way = heading({4, static_cast<double>(i)}).unit;
    for (int quarter = 0; quarter < 4; ++quarter, way = left_of(way)) {
      consider(walk(circle, way, obstacles));
    }
  }
  return best;
}

}  // namespace
}  // namespace detail

std::optional<Circle> bump_back(const Circle& circle,
                                std::span<const Obstacle> obstacles) noexcept {
  return detail::find_room<double>(circle, obstacles);
}

std::optional<Circlef> bump_back(const Circlef& circle,
                                 std::span<const Obstaclef> obstacles) noexcept {
  return detail::find_room<float>(circle, obstacles);
}

}  // namespace nearhit
