// bump_back from many obstacles. Each way out is a guess, which the exact tests then confirm.
#include <nearhit/motion.hpp>
#include <utility>

#include "../exact/predicates.hpp"
#include "../numeric/mode.hpp"
#include "../numeric/vectors.hpp"
#include "../shapes/edges.hpp"
#include "surroundings.hpp"

namespace nearhit::detail {
namespace {

/// Whether some obstacle passes the test, which is put in order to those that may meet the circle.
template <class T, class Test>
bool any_near(Surroundings<T>& around, const BasicCircle<T>& circle, Test test) {
  const auto [centre, radius] = widened(circle);
  const Nearby<T> obstacles = around.near({centre, centre, radius});
  for (std::size_t i = 0; i < obstacles.size(); ++i) {
    if (obstacles.visit(i, test)) return true;
  }
  return false;
}

template <class T>
bool is_clear(const BasicCircle<T>& circle, Surroundings<T>& around) {
  return !around.in_polygon(widened(circle.center)) &&
         !any_near(around, circle, [&](const auto& shape) { return collides(circle, shape); });
}

/// Whether the shape has area.
template <class S>
bool is_solid(const S& shape) {
  const ShapeRef wide = widened(shape);
  const Edges edges(wide);
  return wide.radius > 0 || (edges.filled() && orientation(edges[0], edges.vertex(2)) != 0);
}

template <class T>
struct Search {
  BasicCircle<T> start;
  Surroundings<T>& around;
  double depth;  // the longest move that any one obstacle asks for
  double limit;  // on the length of the move; that of `best`, once there is one
  bool through_solids = false;
  std::optional<BasicCircle<T>> best{};
};

template <class T>
BasicCircle<T> moved(const BasicCircle<T>& circle, Point move) {
  return {narrow<T>(widened(circle.center) + move), circle.radius};
}

template <class T>
double move_length(const BasicCircle<T>& from, const BasicCircle<T>& to) {
  return distance(widened(from.center), widened(to.center));
}

/// A wedge needs a move of many times the depth, and a corridor that is too narrow has room only at
/// its mouth. Past this limit the move would be a jump.
double longest_move(double radius, double depth) {
  return depth <= radius / 4 ? 2 * radius : 32 * depth;
}

template <class T>
bool is_walled_off(const Search<T>& search, BasicPoint<T> place) {
  const BasicSegment<T> way{search.start.center, place};
  const auto is_wall = [&](const auto& shape) {
    return collides(way, shape) && !collides(way.a, shape) &&
           !(search.through_solids && is_solid(shape));
  };
  const auto [from, to] = widened(way);
  const auto start = search.through_solids ? std::nullopt : std::optional(from);
  const Nearby<T> obstacles = search.around.near({from, to, 0});
  for (std::size_t i = 0; i < obstacles.size(); ++i) {
    if (obstacles.visit(i, is_wall) && !search.around.is_polygon_edge(i, start)) return true;
  }
  return false;
}

/// `place` must be clear.
template <class T>
void consider(Search<T>& search, const BasicCircle<T>& place) {
  const double length = move_length(search.start, place);
  if (length > search.limit || (search.best && length == search.limit)) return;
  if (is_walled_off(search, place.center)) return;
  search.best = place;
  search.limit = length;
}

/// Bumps back from one obstacle after another. A push that would undo the one before goes along
/// that obstacle's surface instead, or a wedge would take a round for each of its reflections.
template <class T>
std::optional<BasicCircle<T>> push_in_turn(BasicCircle<T> circle, Surroundings<T>& around) {
  Point last{};
  for (int round = 0; round < 32; ++round) {
    std::optional<BasicContact<T>> touch;
    std::optional<BasicCircle<T>> bumped;
    const auto is_in_the_way = [&](const auto& shape) {
      touch = contact(circle, shape);
      if (touch) bumped = bump_back(circle, shape);
      return touch.has_value();
    };
    const auto polygon = around.polygon_at(widened(circle.center));
    if (!(polygon ? is_in_the_way(*polygon) : any_near(around, circle, is_in_the_way)))
      return circle;
    if (!bumped) break;
    const Point normal = widened(touch->normal);
    Point centre = widened(bumped->center);
    if (dot(normal, last) < 0) {
      const double push = polar(centre - widened(circle.center)).length;
      const Point surface = left_of(last);
      centre = widened(circle.center) + (push / dot(surface, normal)) * surface;
    }
    circle.center = narrow<T>(centre);
    if (!is_valid(circle)) break;
    last = normal;
  }
  return std::nullopt;
}

/// Considers the first clear place that growing strides find in one direction.
template <class T>
void walk(Search<T>& search, Point way) {
  const auto after = [&](double length) { return moved(search.start, length * way); };
  const auto is_blocked = [&](double length) { return !is_clear(after(length), search.around); };
  const double least = std::max(
      {ulp<T>(largest(widened(search.start))), search.start.radius / 16.0, search.depth / 16});
  double blocked = 0;
  double clear = least;
  while (is_blocked(clear)) {
    if (clear > search.limit || is_walled_off(search, after(clear).center)) return;
    blocked = std::exchange(clear, clear + std::max(least, clear / 16));
  }
  if (!is_valid(after(clear))) return;
  for (int round = 0; round < 32; ++round) {
    const double middle = blocked + (clear - blocked) / 2;
    (is_blocked(middle) ? blocked : clear) = middle;
  }
  consider(search, after(clear));
}

/// Considers the places a few ulps off a surface. In a gap that barely fits, bump_back's margin is
/// too wide, and a stride of `walk` would pass over the clear places.
template <class T>
void try_tight_fit(Search<T>& search, const BasicContact<T>& touch) {
  for (const double ulps : {0.5, 1.0, 2.0, 4.0, 8.0}) {
    const double length = touch.depth + ulps * ulp<T>(largest(widened(search.start)));
    const BasicCircle<T> place = moved(search.start, length * widened(touch.normal));
    if (is_valid(place) && is_clear(place, search.around)) consider(search, place);
  }
}

/// Walks along and across each surface that the circle is on, which finds the ends of a corridor,
/// and then in 32 fixed directions.
template <class T>
void walk_everywhere(Search<T>& search) {
  const auto four_ways = [&](Point way) {
    for (int quarter = 0; quarter < 4; ++quarter, way = left_of(way)) walk(search, way);
  };
  std::array<BasicContact<T>, 8> touches;
  std::size_t count = 0;
  const auto add_touch = [&](const auto& shape) {
    if (const auto touch = contact(search.start, shape)) touches[count++] = *touch;
    return count == touches.size();
  };
  if (const auto polygon = search.around.polygon_at(widened(search.start.center)))
    add_touch(*polygon);
  any_near(search.around, search.start, add_touch);
  for (const BasicContact<T>& touch : std::span<BasicContact<T>>(touches).first(count)) {
    try_tight_fit(search, touch);
    four_ways(widened(touch.normal));
  }
  for (int i = -4; i < 4; ++i) four_ways(polar({4, static_cast<double>(i)}).unit);
}

}  // namespace

template <class T>
std::optional<BasicCircle<T>> bump_back_among(const BasicCircle<T>& circle,
                                              Obstacles<T> obstacles) noexcept {
  if (!in_default_mode()) return again_in_default_mode(bump_back_among<T>, circle, obstacles);
  if (!is_valid(circle) || !all_valid(obstacles)) return std::nullopt;
  Surroundings<T> around(obstacles);
  return depenetrate(circle, around);
}
template std::optional<Circle> bump_back_among(const Circle&, Obstacles<double>) noexcept;
template std::optional<Circlef> bump_back_among(const Circlef&, Obstacles<float>) noexcept;

template <class T>
std::optional<BasicCircle<T>> depenetrate(const BasicCircle<T>& circle, Surroundings<T>& around) {
  if (is_clear(circle, around)) return circle;

  double depth = 0;
  const auto measure = [&](const auto& shape) {
    if (const auto bumped = bump_back(circle, shape))
      depth = std::max(depth, move_length(circle, *bumped));
    return false;
  };
  any_near(around, circle, measure);
  const auto polygon = around.polygon_at(widened(circle.center));
  if (polygon) measure(*polygon);
  // No one tile tells how deep a centre lies in a block of them, so that move has no limit.
  const bool in_solid = polygon || any_near(around, circle, [&](const auto& shape) {
                          return is_solid(shape) && collides(circle.center, shape);
                        });
  Search<T> search{
      circle, around, depth,
      in_solid ? std::numeric_limits<double>::infinity() : longest_move(circle.radius, depth)};
  if (const auto pushed = push_in_turn(circle, around)) consider(search, *pushed);
  if (!search.best || search.limit > std::max(2.0 * circle.radius, 1.01 * depth))
    walk_everywhere(search);
  if (!search.best && in_solid) {
    search.through_solids = true;
    walk_everywhere(search);
  }
  return search.best;
}

template std::optional<Circle> depenetrate(const Circle&, Surroundings<double>&);
template std::optional<Circlef> depenetrate(const Circlef&, Surroundings<float>&);

}  // namespace nearhit::detail
