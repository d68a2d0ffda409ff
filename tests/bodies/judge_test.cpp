// The judge against the oracle, and against planted faults.
#include "oracle/oracle.hpp"
#include "stage.hpp"

namespace nearhit::bodies {
namespace {

/// Small whole numbers add exactly, so the oracle can be given the placed body.
TEST(BodyJudge, AgreesWithTheOracleWhereSumsAreExact) {
  general::for_all(3000, [](general::Random& random) {
    const auto point = [&] { return Point{random.below(9) - 4.0, random.below(9) - 4.0}; };
    const auto shape = [&](Kind kind) {
      Sample s = random.shape(kind);
      s.points.resize(std::min<std::size_t>(s.points.size(), 5));
      s.ring_ends.clear();
      for (Point& p : s.points) p = point();
      s.radius = shape_info(kind).round ? 1 + random.below(2) : 0;
      return s;
    };
    const Sample body = shape(kBodyKinds[random.below(4)]);
    const Sample obstacle = shape(static_cast<Kind>(random.below(kShapeInfos.size())));
    const Point at = point();
    const Point move = is_bounded(obstacle.kind) ? point() : Point{};
    if (why_invalid(Body{body, at, move}) != nullptr || !is_valid(ShapeRef(obstacle))) return;
    Sample placed = body;
    for (Point& p : placed.points) p = p + at;
    const oracle::Pair pair =
        same(move, {}) ? oracle::Pair(placed, obstacle) : oracle::Pair(placed, obstacle, move);
    if (pair.overlap() == oracle::Overlap::undecided) return;
    const Figure a(body);
    const Figure b(obstacle);
    RC_LOG() << placed << obstacle << move.x << ' ' << move.y;
    RC_ASSERT((overlaps(a, at, b) || runs_into(a, at, at + move, b)) ==
              (pair.overlap() == oracle::Overlap::overlapping));
  });
}

TEST(BodyJudge, SeesAnOverlapThatARoundedSumHides) {
  const Figure body(Box{{0, -1e-30}, {1, 1}});
  const Figure floor(Box{{-9, 0}, {9, 1}});
  EXPECT_TRUE(overlaps(body, {0, 1}, floor));
  EXPECT_FALSE(overlaps(body, {0, 1 + 0x1p-52}, floor));
}

TEST(BodyJudge, CatchesPlantedFaults) {
  Draw draw(1, false, Kind::box);
  Counts counts;
  const Sample floor{Kind::polyline, {{-9, 0}, {1, 0}, {9, 0}}};
  Stage stage(draw, {Kind::box, {{0, 0}, {1, 1}}}, {floor}, counts);
  stage.rules = {Response::slide};
  stage.surface.emplace(floor);
  // Its corner lands on the seam.
  const Path right{{-1, 1}, {2, -2}, StepStatus::moved, {}, {-1, 1}, {{0, {0, 1}, {0, 0}}},
                   {1, 0},  {2, 0}};
  const auto verdict = [&](const std::function<void(Path&)>& plant) -> std::string {
    Path path = right;
    plant(path);
    try {
      stage.judge(path);
    } catch (const Breach& breach) {
      return breach.what;
    }
    return "";
  };
  EXPECT_EQ(verdict([](Path&) {}), "");
  EXPECT_EQ(verdict([](Path& p) { p.end.y = -5e-324; }), "an overlap");
  EXPECT_EQ(verdict([](Path& p) { p.end.y = -1; }), "a leg through a wall");
  EXPECT_EQ(verdict([](Path& p) { p.hits[0].center.y = 1e-12; }), "a hit far from its shape");
  EXPECT_EQ(verdict([](Path& p) { p.hits[0].normal = {-1, 0}; }), "a ghost normal");
  EXPECT_EQ(verdict([](Path& p) { p.hits[0].normal = {-1e-12, 1}; }), "a ghost normal");
  EXPECT_EQ(verdict([](Path& p) {
              p.hits[0].normal = {0, -1};
            }),
            "a normal that does not part the shapes");
  EXPECT_EQ(verdict([](Path& p) { p.hits[0].normal.y = 1.001; }), "a normal that is no unit");
  EXPECT_EQ(verdict([](Path& p) { p.end.x = 3; }), "a path of the wrong length");
  EXPECT_EQ(verdict([](Path& p) { p.new_velocity.x = 3; }), "a change of speed");
  EXPECT_EQ(verdict([](Path& p) { p.hits = {}, p.new_velocity = p.velocity; }),
            "a free step that ends elsewhere");
  EXPECT_EQ(verdict([](Path& p) { p.status = StepStatus::no_room; }),
            "no room for a body that is clear");
  EXPECT_EQ(verdict([](Path& p) { p.inside = p.hits; }), "other shapes than it starts in");
  EXPECT_EQ(verdict([](Path& p) {
              p.inside = p.hits, p.start = p.freed = {0, -0.5};
            }),
            "an overlap after the push");
}

}  // namespace
}  // namespace nearhit::bodies
