// Where tiles are flush, a cast gets the normal of the surface that they make together.
#include <algorithm>
#include <nearhit/index.hpp>

#include "general/samples.hpp"

namespace nearhit::general {
namespace {

TEST(Seams, AWallOfTilesHasNoLedge) {
  const Box lower{{5, 0}, {6, 1}};
  const Box upper{{5, 1}, {6, 2}};
  for (const Index& wall : {Index{lower, upper}, Index{upper, lower}}) {
    const ShapeHit box = wall.shape_cast(Box{{3, 2}, {4, 3}}, {2, -2});
    EXPECT_EQ(std::tuple(box.shape, box.t, box.normal.x, box.normal.y),
              std::tuple(0U, 0.5, -1.0, 0.0));
    for (const double y : {-1, 0, 1}) {
      const RayHit ray = wall.ray_cast({{4, 1 - y}, {1, y}});
      EXPECT_EQ(std::tuple(ray.shape, ray.t, ray.normal.x, ray.normal.y),
                std::tuple(0U, 1.0, -1.0, 0.0));
    }
  }
}

constexpr int kCells = 4;  // each way, and each is 4 wide

struct TileMap {
  std::vector<Sample> tiles;
  std::vector<Segment> exposed;  // with the solid on their left
};

bool coincide(Point p, Point q) { return p.x == q.x && p.y == q.y; }

void add_tile(Random& random, TileMap& map, std::vector<Point> ring) {
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Segment face{ring[i], ring[(i + 1) % ring.size()]};
    const auto is_twin = [&](const Segment& s) {
      return coincide(s.a, face.b) && coincide(s.b, face.a);
    };
    if (std::erase_if(map.exposed, is_twin) == 0) map.exposed.push_back(face);
  }
  if (random.below(2) == 0) std::ranges::reverse(ring);
  Sample tile{ring.size() == 3 ? Kind::triangle : Kind::box, ring};
  if (random.below(3) == 0) tile.kind = Kind::polygon;
  if (tile.kind == Kind::box) {
    const Box box = Box::from_corners(ring[0], ring[2]);
    tile.points = {box.min, box.max};
  }
  map.tiles.insert(map.tiles.begin() + random.below(static_cast<int>(map.tiles.size()) + 1), tile);
}

TileMap draw_map(Random& random) {
  TileMap map;
  const int styles = 2 + random.below(3);
  for (int cell = 0; cell < kCells * kCells; ++cell) {
    const double x = 4 * (cell % kCells);
    const double y = cell - cell % kCells;
    std::vector<Point> c{{x, y}, {x + 4, y}, {x + 4, y + 4}, {x, y + 4}};
    std::rotate(c.begin(), c.begin() + random.below(4), c.end());
    const int style = random.below(styles);  // empty, square, two halves, or a slope
    if (style == 1) add_tile(random, map, c);
    if (style >= 2) add_tile(random, map, {c[0], c[1], c[2]});
    if (style == 2) add_tile(random, map, {c[2], c[3], c[0]});
  }
  return map;
}

/// Whether it is the normal of one of the faces, or lies between two at a corner that juts out.
bool is_normal_of(const std::vector<Segment>& faces, Point normal) {
  const auto way = [](const Segment& s) { return Point{s.b.x - s.a.x, s.b.y - s.a.y}; };
  const auto lean = [&](const Segment& s) { return normal.x * way(s).x + normal.y * way(s).y; };
  const auto cross = [](Point p, Point q) { return p.x * q.y - p.y * q.x; };
  return std::ranges::any_of(faces, [&](const Segment& in) {
    if (std::abs(lean(in)) < 1e-5) return cross(normal, way(in)) > 0;
    return std::ranges::any_of(faces, [&](const Segment& out) {
      return coincide(in.b, out.a) && cross(way(in), way(out)) > 0 && lean(in) > 0 && lean(out) < 0;
    });
  });
}

/// One of its points is the origin.
Sample draw_mover(Random& random) {
  const double x = std::array{-4, -1, 1, 2, 4}[random.below(5)];
  const double y = std::array{-4, -1, 1, 2, 4}[random.below(5)];
  const Box box = Box::from_corners({0, 0}, {x, y});
  const Point centre = random.below(2) == 0 ? Point{x, 0} : Point{0, x};
  return std::array<Sample, 7>{
      {{Kind::point, {{0, 0}}},
       {Kind::point, {{0, 0}}},
       {Kind::box, {box.min, box.max}},
       {Kind::triangle, {{0, 0}, {x, y}, {random.below(2) == 0 ? 0 : -x, y}}},
       {Kind::polygon, {{0, 0}, {x, y}, {0, 2 * y}, {-x, y}}},
       {Kind::circle, {centre}, std::abs(x)},
       {Kind::capsule, {centre, {centre.x, centre.y + y}}, std::abs(x)}}}[random.below(7)];
}

template <class T>
void cast_at_corners(Random& random, const auto& convert) {
  const TileMap map = draw_map(random);
  BasicIndex<T> index;
  std::vector<Owned<T>> tiles;
  for (const Sample& tile : map.tiles) {
    RC_LOG() << tile;
    index.insert(BasicShapeRef<T>(tiles.emplace_back(convert(tile))));
  }
  if (random.below(2) == 0) index = BasicIndex<T>(tiles);

  for (int cast = 0; cast < 20; ++cast) {
    const Point way{random.below(9) - 4.0, random.below(9) - 4.0};
    const Point corner{4.0 * random.below(kCells + 1), 4.0 * random.below(kCells + 1)};
    Sample mover = draw_mover(random);
    const bool is_ray = mover.kind == Kind::point && random.below(2) == 0;
    for (Point& p : mover.points) p = {p.x + corner.x - way.x, p.y + corner.y - way.y};
    const Owned<T> shape = convert(mover);
    const BasicPoint<T> move{static_cast<T>(3 * way.x), static_cast<T>(3 * way.y)};
    const auto time_and_normal = [](const auto& hit) {
      return std::pair(hit.t, Point{hit.normal.x, hit.normal.y});
    };
    const auto [t, normal] = is_ray
                                 ? time_and_normal(index.ray_cast({shape.points[0], move}))
                                 : time_and_normal(index.shape_cast(BasicShapeRef<T>(shape), move));
    if (coincide(normal, {})) continue;  // a miss, or a start in contact

    Sample stopped = mover;
    for (Point& p : stopped.points) p = {p.x + t * move.x, p.y + t * move.y};
    std::vector<Segment> touched;
    for (const Segment& face : map.exposed) {
      if (nearhit::within(ShapeRef(stopped), face, 1e-4)) touched.push_back(face);
    }
    if (is_normal_of(touched, normal) && normal.x * way.x + normal.y * way.y < 1e-5) continue;
    RC_LOG() << (is_ray ? "ray" : "cast") << " by (" << move.x << ", " << move.y << "), t = " << t
             << ": " << mover;
    RC_FAIL("the normal is " + std::to_string(normal.x) + ", " + std::to_string(normal.y));
  }
}

TEST(Seams, NoCastAtATileMapGetsTheNormalOfACoveredFace) {
  for_all(2000, [](Random& random) {
    if (random.floats()) return cast_at_corners<float>(random, narrowed);
    cast_at_corners<double>(random, std::identity{});
  });
}

}  // namespace
}  // namespace nearhit::general
