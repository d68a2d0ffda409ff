// How far bump_back from many obstacles may move a circle.
#include <nearhit/motion.hpp>

#include "cases/transform.hpp"
#include "generate/choices.hpp"
#include "motion/checks.hpp"
#include "support/cases.hpp"
#include "support/precision.hpp"

namespace nearhit::kit {
namespace {

using detail::widened;

struct Passage {
  Circle circle;
  std::vector<Obstacle> walls;
};

/// A corridor or a wedge, open or closed, with a circle in it that fits exactly, nearly or badly.
Passage draw_passage(Choices& choices) {
  const double radius = choices.among({0.5, 16.0, 1 + 30 * choices.fraction()});
  const double half =
      radius * (1 - choices.among({0.0, 0.0, 1e-12, 1e-6, 0.01, 0.2, 0.9 * choices.fraction()}));
  const double taper = choices.among({0.0, 0.0, 0.0, 1e-6, 1e-3, 0.03, 0.3});
  const double back = radius * choices.among({0.5, 3.0, 12.0, 1000.0});
  const double ahead = std::min(radius * choices.among({3.0, 1000.0}), half / (taper + 1e-9));
  const double offset = choices.among({0.0, 1e3, 1e6});
  const double angle = choices.among({0.0, 6.28 * choices.fraction()});
  const Point along{std::cos(angle), std::sin(angle)};
  const auto at = [&](double x, double y) {
    return Point{offset, offset} + x * along + y * perpendicular(along);
  };
  Passage passage{{at(0, choices.among({0.0, half / 8 * choices.fraction()})), radius}, {}};
  const std::size_t kind = choices.below(3);
  for (const double side : {-1.0, 1.0}) {
    const double pad = kind == 1 ? 2 : 0;
    const Point a = at(-back, side * (half + pad + taper * back));
    const Point b = at(ahead, side * (half + pad - taper * ahead));
    if (kind == 0 && angle == 0 && taper == 0) {
      passage.walls.emplace_back(Box::from_corners(a, b + Point{0, side * 32}));
    } else {
      passage.walls.push_back(pad > 0 ? Obstacle{Capsule{a, b, pad}} : Segment{a, b});
    }
  }
  for (const double end : {-back, ahead}) {
    if (choices.one_in(3)) passage.walls.emplace_back(Segment{at(end, -half), at(end, half)});
  }
  return passage;
}

template <class T>
void expect_moves_within_the_limit() {
  int moved = 0;
  int refused = 0;
  for (std::uint64_t seed = 0; seed < 2000; ++seed) {
    Choices choices(mix(seed));
    const Passage passage = draw_passage(choices);
    const BasicCircle<T> circle = narrowed<T>(passage.circle);
    const auto length_to = [&](const BasicCircle<T>& place) {
      return distance(widened(circle.center), widened(place.center));
    };
    std::vector<detail::ObstacleOf<T>> obstacles;
    std::vector<Obstacle> walls;
    double depth = 0;
    for (const Obstacle& wall : passage.walls) {
      std::visit(
          [&](const auto& shape) {
            obstacles.emplace_back(narrowed<T>(shape));
            walls.emplace_back(widened(narrowed<T>(shape)));
            depth = std::max(depth, length_to(bump_back(circle, narrowed<T>(shape)).value()));
          },
          wall);
    }
    const auto place = bump_back(circle, obstacles);
    const BasicStep<T> still = step(BasicMover<T>{circle, {}}, obstacles);
    ASSERT_EQ(still.status, place ? StepStatus::moved : StepStatus::no_room) << seed;
    ASSERT_TRUE(same(widened(still.mover.circle.center), widened(place.value_or(circle).center)));
    ++(place ? moved : refused);
    if (!place) continue;
    ASSERT_EQ(oracle::check_path(widened(*place), {}, widened(place->center), views(walls)), "")
        << seed;
    ASSERT_LE(length_to(*place), depth <= circle.radius / 4 ? 2.0 * circle.radius : 32 * depth)
        << seed;
  }
  EXPECT_GT(moved, 400);
  EXPECT_GT(refused, 400);
}

TEST(Depenetration, StaysWithinItsLimitInCorridorsAndWedges) {
  expect_moves_within_the_limit<double>();
  expect_moves_within_the_limit<float>();
}

TEST(Depenetration, LeavesAnExactFitOnlyByAMouthThatIsNear) {
  const std::vector<Obstacle> corridor{Box{{0, 0}, {640, 32}}, Box{{0, 64}, {640, 96}}};
  EXPECT_FALSE(bump_back(Circle{{200, 48}, 16}, corridor));
  EXPECT_FALSE(bump_back(Circle{{33, 48}, 16}, corridor));
  EXPECT_NEAR(bump_back(Circle{{31, 48}, 16}, corridor).value().center.x, 0, 1e-6);
}

TEST(Depenetration, FindsTheRoomInACorridorThatIsBarelyWideEnough) {
  for (const int ulps : {2, 3, 5, 9, 17, 40}) {
    const auto expect_room = [&]<class T>(T y) {
      const T top = y + 16 + ulps * (std::nextafter(y, 2 * y) - y);
      const std::vector<detail::ObstacleOf<T>> walls{BasicSegment<T>{{0, y - 16}, {900, y - 16}},
                                                     BasicSegment<T>{{0, top}, {900, top}}};
      const auto place = bump_back(BasicCircle<T>{{400, y - 1}, 16}, walls);
      ASSERT_TRUE(place) << ulps << ' ' << y;
      EXPECT_EQ(place->center.x, 400);
    };
    expect_room(600.0);
    expect_room(1e6F);
  }
}

}  // namespace
}  // namespace nearhit::kit
