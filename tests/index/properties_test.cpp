#include <nearhit/index.hpp>

#include "brute_force.hpp"

namespace nearhit::general {
namespace {

class IndexProperty : public testing::TestWithParam<std::string_view> {};

TEST_P(IndexProperty, EqualsBruteForce) {
  const int tries = GetParam() == "step"
                        ? 60
                        : (GetParam() == "changes" ? 200 : (GetParam() == "features" ? 400 : 1500));
  for_all(tries, [](Random& random) {
    const std::string difference = index_difference(GetParam(), random);
    if (!difference.empty()) RC_FAIL(difference);
  });
}

/// With small whole numbers, a long segment holds exactly the part that matters.
TEST(Index, ACastAtARayOrALineIsOneAtALongSegment) {
  for_all(5000, [](Random& random) {
    const auto point = [&] { return Point{random.below(13) - 6.0, random.below(13) - 6.0}; };
    const std::array<ShapeRef, 3> movers{Triangle{point(), point(), point()},
                                         Capsule{point(), point(), 1.0 * random.below(3)},
                                         Circle{point(), 1.0 * random.below(3)}};
    const ShapeRef& mover = movers[random.below(3)];
    const Point move = point();
    const Point origin = point();
    const Point way = point();
    const auto at = [&](double t) { return Point{origin.x + t * way.x, origin.y + t * way.y}; };
    const bool line = random.below(2) == 0;
    const Index index{line ? ShapeRef(Line{origin, at(1)}) : Ray{origin, way}};
    const Segment part{at(line ? -64 : 0), at(64)};
    const ShapeHit hit = index.shape_cast(mover, move);
    const ShapeCast cast = nearhit::shape_cast(mover, move, BasicShapeRef(part));
    RC_ASSERT(hit.status == cast.status);
    RC_ASSERT(std::abs(hit.t - cast.t) < 1e-15);
    RC_ASSERT(std::hypot(hit.stop.x - cast.stop.x, hit.stop.y - cast.stop.y) < 1e-6);
    if (line)
      RC_ASSERT(std::hypot(hit.normal.x - cast.normal.x, hit.normal.y - cast.normal.y) < 1e-15);
  });
}

INSTANTIATE_TEST_SUITE_P(Each, IndexProperty, testing::ValuesIn(kIndexChecks),
                         [](const auto& check) { return std::string(check.param); });

}  // namespace
}  // namespace nearhit::general
