// A circle against shapes that stand still: contact, bumping back, sweeping and stepping.
//
// "Clear" means that `collides` is false, exactly. kUlps, and all else that distance.hpp says of
// its calls, holds here too.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <variant>

#include <nearhit/distance.hpp>

namespace nearhit {

template <class T>
struct BasicContact {
  BasicPoint<T> normal;  // from the shape to the circle; its length is within 2 epsilon of 1
  T depth;               // zero or more; infinity if it is past the largest number
};
using Contact = BasicContact<double>;
using Contactf = BasicContact<float>;

namespace detail {
template <class S, class T = typename S::Number>
std::optional<BasicContact<T>> tuned_contact(const BasicCircle<T>& circle, const S& shape) noexcept;
template <class S, class T = typename S::Number>
std::optional<BasicCircle<T>> tuned_bump_back(const BasicCircle<T>& circle,
                                              const S& shape) noexcept;
}  // namespace detail

/// Present exactly when they collide. Moving the circle by `depth` along `normal` leaves it within
/// kUlps of touching, and `depth` is at most kUlps more than the shortest move that clears by
/// kUlps. Under NDEBUG, nothing if a shape is invalid.
template <detail::SimpleShape S, class T = typename S::Number>
NEARHIT_CHECKED [[nodiscard]] std::optional<BasicContact<T>> contact(
    const BasicCircle<typename S::Number>& circle, const S& shape) noexcept {
  NEARHIT_REQUIRE_VALID("contact", circle);
  NEARHIT_REQUIRE_VALID("contact", shape);
  return detail::tuned_contact(circle, shape);
}

/// The circle, moved so that it is clear. The move is at most kUlps longer than the shortest one
/// that clears by kUlps, and a circle that is already clear does not move. One that is too large
/// for an outline ends outside it. Nothing if the move would pass the largest number, and under
/// NDEBUG if a shape is invalid.
template <detail::SimpleShape S, class T = typename S::Number>
NEARHIT_CHECKED [[nodiscard]] std::optional<BasicCircle<T>> bump_back(
    const BasicCircle<typename S::Number>& circle, const S& shape) noexcept {
  NEARHIT_REQUIRE_VALID("bump_back", circle);
  NEARHIT_REQUIRE_VALID("bump_back", shape);
  return detail::tuned_bump_back(circle, shape);
}

namespace detail {
template <class S>
concept Polygonal = TypedShape<S> && !SimpleShape<S> && is_bounded(kKindOf<S>);

template <class T>
std::optional<BasicContact<T>> polygon_contact(const BasicCircle<T>& circle,
                                               const BasicShapeRef<T>& shape) noexcept;
template <class T>
std::optional<BasicCircle<T>> polygon_bump_back(const BasicCircle<T>& circle,
                                                const BasicShapeRef<T>& shape) noexcept;
}  // namespace detail

/// The same two against a triangle, a polyline or a polygon. Unless it is convex, the move ends
/// clear and within kUlps of touching, but may not be the shortest. If the search then finds no
/// place short of the largest number, the depth is infinity, and bump_back gives nothing.
template <detail::Polygonal S>
NEARHIT_CHECKED [[nodiscard]] std::optional<BasicContact<typename S::Number>> contact(
    const BasicCircle<typename S::Number>& circle, const S& shape) noexcept {
  NEARHIT_REQUIRE_VALID("contact", circle);
  NEARHIT_REQUIRE_VALID("contact", shape);
  return detail::polygon_contact(circle, BasicShapeRef(shape));
}
template <detail::Polygonal S>
NEARHIT_CHECKED [[nodiscard]] std::optional<BasicCircle<typename S::Number>> bump_back(
    const BasicCircle<typename S::Number>& circle, const S& shape) noexcept {
  NEARHIT_REQUIRE_VALID("bump_back", circle);
  NEARHIT_REQUIRE_VALID("bump_back", shape);
  return detail::polygon_bump_back(circle, BasicShapeRef(shape));
}

enum class SweepStatus : std::uint8_t { miss, hit, overlapping_start, invalid };

template <class T>
struct BasicSweep {
  SweepStatus status;
  BasicPoint<T> position;  // where the centre ends: `to` on a miss, the start if it cannot move
  T fraction;              // of the way to `to`. `position` is within kUlps of that point.
  BasicPoint<T> normal;    // as in a contact; zero on a miss and for invalid input
};
using Sweep = BasicSweep<double>;
using Sweepf = BasicSweep<float>;

/// Moves the circle's centre straight towards `to`. Hit or miss is exact for that whole path. On a
/// hit, `position` is within kUlps of touching, and it and the straight path to it are clear.
template <detail::SimpleShape S, class T = typename S::Number>
[[nodiscard]] BasicSweep<T> sweep(const BasicCircle<typename S::Number>& circle,
                                  const BasicPoint<typename S::Number>& to,
                                  const S& shape) noexcept;

namespace detail {
template <class T>
using ObstacleOf = std::variant<BasicPoint<T>, BasicSegment<T>, BasicCircle<T>, BasicBox<T>,
                                BasicCapsule<T>, BasicOutline<T>>;

template <class T>
void stop_if_invalid(const char* call, const char* name,
                     std::span<const ObstacleOf<T>> obstacles) noexcept {
  for (std::size_t i = 0; i < obstacles.size(); ++i) {
    const auto shape =
        std::visit([](const auto& held) { return BasicShapeRef(held); }, obstacles[i]);
    if (passes_validation(shape)) continue;
    std::array<char, 64> place{};
    std::snprintf(place.data(), place.size(), "%s[%zu]", name, i);
    stop_if_invalid(call, place.data(), shape);
  }
}

template <class T>
std::optional<BasicCircle<T>> bump_back_among(const BasicCircle<T>& circle,
                                              std::span<const ObstacleOf<T>> obstacles) noexcept;
}  // namespace detail

/// Any of the six shapes of <nearhit/shapes.hpp>. Programs may visit it exhaustively, so it must
/// not grow.
using Obstacle = detail::ObstacleOf<double>;
using Obstaclef = detail::ObstacleOf<float>;

/// The circle, moved to a place nearby that is clear of every obstacle. Its centre passes through
/// no obstacle but those that it starts in. Only if that finds no room, and it starts in a solid
/// one, may it cross other solids, as from the middle of a block of tiles. Nothing if no room is
/// found, and under NDEBUG if a shape is invalid. The search may miss a narrow pocket.
///
/// Let d be the longest move that bump_back makes from any one of the obstacles. If d is at most a
/// quarter of the radius, the circle moves at most its diameter, and otherwise at most 32 d. Only a
/// centre that starts in a solid obstacle is moved as far as it takes. Touching is not clear, so
/// there is no room in a corridor that the circle fits exactly.
NEARHIT_CHECKED [[nodiscard]] inline std::optional<Circle> bump_back(
    const Circle& circle, std::span<const Obstacle> obstacles) noexcept {
  NEARHIT_REQUIRE_VALID("bump_back", circle);
  NEARHIT_REQUIRE_VALID("bump_back", obstacles);
  return detail::bump_back_among(circle, obstacles);
}
NEARHIT_CHECKED [[nodiscard]] inline std::optional<Circlef> bump_back(
    const Circlef& circle, std::span<const Obstaclef> obstacles) noexcept {
  NEARHIT_REQUIRE_VALID("bump_back", circle);
  NEARHIT_REQUIRE_VALID("bump_back", obstacles);
  return detail::bump_back_among(circle, obstacles);
}

template <class T>
struct BasicMover {
  BasicCircle<T> circle;
  BasicPoint<T> velocity;  // in units per step
};
using Mover = BasicMover<double>;
using Moverf = BasicMover<float>;

enum class Response : std::uint8_t {
  bounce,  // mirrors the velocity, and so keeps the speed
  slide,   // drops the part of it that runs into the obstacle, and so may come to rest
};

struct StepRules {
  Response response = Response::bounce;
  std::uint32_t max_bounces = 1000;  // the step ends at the first hit after this many
};

enum class StepStatus : std::uint8_t {
  moved,         // for the whole step
  capped,        // the rest of the motion was dropped: past the cap, or where it is trapped
  out_of_range,  // stopped where its position or velocity would next pass the largest number
  no_room,       // unchanged: it starts on an obstacle, and bump_back finds no room
  invalid,       // unchanged: a shape or the velocity is invalid
};

template <class T>
struct BasicStep {
  StepStatus status;
  BasicMover<T> mover;
  std::uint64_t hits;
  std::uint64_t legs;  // at most max_bounces + 1
};
using Step = BasicStep<double>;
using Stepf = BasicStep<float>;

/// Moves one mover for one step. Movers do not collide with each other.
///
/// One that does not start clear is bumped back first. From there its path is a chain of straight
/// legs, each of them clear, so it never overlaps an obstacle or passes through one, at any speed.
/// The legs are written to `legs`, as far as there is room. A bouncing mover that is pinched in a
/// corner leaves along the corner's bisector, and one that meets the cap in a sharp wedge is turned
/// back out. A slide ends where it would turn against the velocity that the step began with, or
/// between surfaces that face each other. Seams, valleys and crests do not otherwise stop it.
[[nodiscard]] Step step(const Mover& mover, std::span<const Obstacle> obstacles,
                        const StepRules& rules = {}, std::span<Segment> legs = {}) noexcept;
[[nodiscard]] Stepf step(const Moverf& mover, std::span<const Obstaclef> obstacles,
                         const StepRules& rules = {}, std::span<Segmentf> legs = {}) noexcept;

}  // namespace nearhit
