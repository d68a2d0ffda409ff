// Random changes, made both to the index and to plain lists of what it ought to hold.
#include <algorithm>
#include <climits>

#include "checks.hpp"

namespace nearhit::general {
namespace {

template <class T>
class Changer {
 public:
  explicit Changer(Scene<T>& scene) : scene_(scene), random_(scene.random), other_(scene) {}

  void change_many() {
    const int count = 1 + random_.below(random_.below(3) == 0 ? 400 : 20);
    const int style = random_.below(6);
    const Point drift = small_move();
    switch (random_.below(8)) {
      case 0:
      case 1:
        for (int i = 0; i < count && scene_.layers.size() < 500; ++i) insert(draw_shape(style));
        break;
      case 2:
        for (int left = random_.below(3); std::ssize(scene_.layers) > left;) erase(any_number());
        break;
      case 3:  // as in a game, where the same few move in every frame
        for (int i = 0; i < count && !scene_.layers.empty(); ++i) {
          const std::uint32_t number = any_number(8);
          copy_shape(number, number, drift);
        }
        break;
      default:
        for (int i = 0; i < count; ++i) change_one(style);
    }
  }

 private:
  std::uint32_t any_number(int among = INT_MAX) {
    const int count = std::min(among, static_cast<int>(scene_.layers.size()));
    return std::next(scene_.layers.begin(), random_.below(count))->first;
  }
  std::uint32_t any_layers() { return std::array{1U, 1U, 2U, 3U, 0U, 1U << 31U}[random_.below(6)]; }

  Point scaled_move(int exponent) {
    const Point way = random_.vector(random_.point());
    return {random_.rounded(std::ldexp(way.x, exponent)),
            random_.rounded(std::ldexp(way.y, exponent))};
  }
  Point small_move() { return scaled_move(-random_.below(8)); }
  Point far_move() { return scaled_move(random_.below(random_.below(4) == 0 ? 40 : 6)); }

  Sample draw_shape(int style) {
    if (random_.below(8) == 0) style = random_.below(6);
    if (style == 0 && !scene_.layers.empty()) return scene_.samples[any_number()];
    if (style == 1) {  // a long diagonal
      const double x = random_.rounded(64 * random_.length());
      const double y = random_.below(2) == 0 ? x : -x;
      return shifted(random_, {Kind::segment, {{-x, -y}, {x, y}}}, small_move());
    }
    if (style == 2 && random_.below(16) == 0) {
      Sample rings{Kind::polygon, {}};
      for (int count = 2 + random_.below(20); count > 0; --count) {
        const Sample ring = scene_.away(random_.shape(Kind::polygon));
        rings.points.insert(rings.points.end(), ring.points.begin(), ring.points.end());
        rings.ring_ends.push_back(rings.points.size());
      }
      return rings;
    }
    if (style == 3) return scene_.away(random_.shape());
    const int kinds = style == 4 ? static_cast<int>(detail::kSimpleKinds) : kBoundedKinds;
    return shifted(random_, random_.shape(static_cast<Kind>(random_.below(kinds))), far_move());
  }

  void change_one(int style) {
    if (scene_.layers.empty()) return insert(draw_shape(style));
    const std::uint32_t number = any_number();
    const std::array<std::optional<Point>, 3> positions{std::nullopt, small_move(), far_move()};
    const std::optional<Point> position = positions[random_.below(3)];
    switch (random_.below(8)) {
      case 0: return insert(draw_shape(style));
      case 1: return erase(number);
      case 2: return set_layers(number);
      case 3: return copy_shape(number, any_number(), position);
      case 4: return copy_shape(number, number, position);
      case 5: return random_.below(4) == 0 ? fork() : void();
      default: {
        const Sample shape = draw_shape(style);
        set(number, shape, scene_.own(shape), position);
      }
    }
  }

  /// Makes a copy, or goes back to the last, which must not have seen the changes since.
  void fork() {
    Contents<T>& contents = scene_;
    const bool goes_back = random_.below(2) == 0;
    scene_.log << (goes_back ? "swap with the copy\n" : "copy\n");
    if (goes_back) return std::swap(contents, other_);
    other_ = contents;
  }

  void record(std::uint32_t number, const Sample& shape) {
    scene_.samples.resize(std::max(scene_.size(), number + 1));
    scene_.refs.resize(scene_.samples.size());
    scene_.samples[number] = shape;
    scene_.refs[number] = scene_.own(shape);
  }

  void insert(const Sample& shape) {
    std::uint32_t lowest = 0;
    for (const auto& used : scene_.layers) lowest += used.first == lowest ? 1 : 0;
    const std::uint32_t layers = scene_.layers[lowest] = any_layers();
    scene_.log << "insert " << lowest << " on layers " << layers << ": " << shape;
    record(lowest, shape);
    REQUIRE(in_mode(scene_.mode, [&] { return scene_.index.insert(scene_.at(lowest), layers); }) ==
            lowest);
  }

  void erase(std::uint32_t number) {
    scene_.log << "erase " << number << '\n';
    scene_.layers.erase(number);
    in_mode(scene_.mode, [&] { return (scene_.index.erase(number), 0); });
  }

  void set_layers(std::uint32_t number) {
    const std::uint32_t layers = scene_.layers[number] = any_layers();
    scene_.log << "put " << number << " on layers " << layers << '\n';
    in_mode(scene_.mode, [&] { return (scene_.index.set_layers(number, layers), 0); });
  }

  /// The index is handed its own points.
  void copy_shape(std::uint32_t to, std::uint32_t from, std::optional<Point> position) {
    scene_.log << "from " << from << ", ";
    set(to, scene_.samples[from], in_mode(scene_.mode, [&] { return scene_.index[from]; }),
        position);
  }

  void set(std::uint32_t number, Sample shape, const BasicShapeRef<T>& given,
           std::optional<Point> position) {
    const Point by = position.value_or(Point{});
    const BasicPoint<T> narrow{static_cast<T>(by.x), static_cast<T>(by.y)};
    scene_.log << "set " << number << " at (" << by.x << ", " << by.y << "): " << shape;
    for (Point& p : std::span(shape.points).first(given.positions().size()))
      p = {static_cast<T>(p.x) + narrow.x, static_cast<T>(p.y) + narrow.y};
    const bool refused = in_mode(scene_.mode, [&] {
      try {
        position ? scene_.index.set(number, given, narrow) : scene_.index.set(number, given);
        return false;
      } catch (const InvalidShape&) {
        return true;
      }
    });
    REQUIRE(refused == !nearhit::is_valid(ShapeRef(shape)));  // where a sum overflows
    if (!refused) record(number, shape);
  }

  Scene<T>& scene_;
  Random& random_;
  Contents<T> other_;
};

template <class T>
void require_contents(const Scene<T>& scene) {
  const auto same = [](BasicPoint<T> p, BasicPoint<T> q) { return p.x == q.x && p.y == q.y; };
  Numbers numbers;
  for (const auto& [number, layers] : scene.layers) {
    numbers.push_back(number);
    const BasicShapeRef<T> held = in_mode(scene.mode, [&] { return scene.index[numbers.back()]; });
    const BasicShapeRef<T>& given = scene.at(number);
    REQUIRE(held.kind == given.kind && held.radius == given.radius);
    REQUIRE(std::ranges::equal(held.points(), given.points(), same));
    REQUIRE(std::ranges::equal(held.ring_ends, given.ring_ends));
    REQUIRE(scene.index.layers(number) == layers);
  }
  REQUIRE(scene.index.numbers() == numbers && scene.index.size() == numbers.size());
  for (std::uint32_t i = 0; i <= scene.size(); ++i)
    REQUIRE(scene.index.contains(i) == scene.layers.contains(i));
}

/// `skip` may repeat numbers, and have some that are not in use.
template <class T>
void draw_filter(Scene<T>& scene, Numbers& skip) {
  Random& random = scene.random;
  skip.resize(std::array{0, 0, 1, random.below(40)}[random.below(4)]);
  scene.filter = {std::array{~0U, ~0U, ~0U, 1U, 2U, 3U << 30U, 0U}[random.below(7)], skip};
  scene.log << "filter: layers " << scene.filter.layers << ", skip";
  for (std::uint32_t& number : skip) {
    number = random.below(static_cast<int>(scene.size()) + 2);
    scene.log << ' ' << number;
  }
  scene.log << '\n';
  scene.seen.clear();
  for (const auto& [number, layers] : scene.layers) {
    if ((layers & scene.filter.layers) != 0 && std::ranges::count(skip, number) == 0)
      scene.seen.push_back(number);
  }
}

template <class T>
void check_pairs(Scene<T>& scene) {
  const double r = scene.draw_distance(scene.size() > 0 ? scene.at(0) : BasicShapeRef<T>());
  std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
  for (const std::uint32_t i : scene.seen) {
    for (const std::uint32_t j : scene.seen) {
      if (i < j && nearhit::within(scene.at(i), scene.at(j), r)) pairs.emplace_back(i, j);
    }
  }
  REQUIRE(in_mode(scene.mode, [&] { return scene.index.pairs_within(r, scene.filter); }) == pairs);
  decltype(pairs) called;
  scene.index.pairs_within(r, scene.filter,
                           [&](std::uint32_t i, std::uint32_t j) { called.emplace_back(i, j); });
  std::ranges::sort(called);
  REQUIRE(called == pairs);
}

}  // namespace

template <class T>
void check_changes(Scene<T>& scene) {
  Changer<T> changer(scene);
  Numbers skip;
  for (int rounds = 1 + scene.random.below(8); rounds > 0; --rounds) {
    changer.change_many();
    require_contents(scene);
    for (const auto check : {check_within<T>, check_within<T>, check_nearest<T>, check_k_nearest<T>,
                             check_ray_cast<T>, check_shape_cast<T>}) {
      draw_filter(scene, skip);
      check(scene);
    }
    // These two cost the most.
    draw_filter(scene, skip);
    if (scene.random.below(2) == 0) check_pairs(scene);
    if (scene.random.below(8) == 0) check_step(scene);
  }
}

template void check_changes(Scene<double>&);
template void check_changes(Scene<float>&);

}  // namespace nearhit::general
