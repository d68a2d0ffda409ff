// Points against one feature.
#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_reduce.h>

#include "common.hpp"
#include "neighbours/input.hpp"
#include "numeric/small_vector.hpp"

namespace nearhit::detail {
namespace {

static_assert(Location::inside == Location{0} && Location::outside == Location{2});
Location as_location(int side) { return static_cast<Location>(side + 1); }

/// Where a point is among the parts that it has been given so far.
class Locator {
 public:
  explicit Locator(Point point) : point_(point) {}

  /// True once the point is inside.
  bool add(const Prepared& part) {
    const Location own = part.tree != nullptr && part.kind == Kind::polygon
                             ? as_location(part.tree->locate(point_))
                             : locate_in_part(part);
    place_ = std::min(place_, own);
    if (own == Location::boundary && part.kind == Kind::polygon) edged_.push_back(part);
    return own == Location::inside;
  }

  [[nodiscard]] Location place() const {
    const bool is_seam =
        place_ == Location::boundary && edged_.size() > 1 && surround(edged_, point_);
    return is_seam ? Location::inside : place_;
  }

  [[nodiscard]] Prepared point() const {
    return {bounds_of(point_), {&point_, 1}, {}, nullptr, 0, Kind::point};
  }

 private:
  [[nodiscard]] Location locate_in_part(const Prepared& part) const {
    if (part.tree == nullptr) return locate_point(point_, view_of(part));
    return within(part, point(), 0) ? Location::boundary : Location::outside;
  }

  Point point_;
  Location place_ = Location::outside;
  SmallVector<Prepared, 4> edged_;  // the polygons that it is on
};

Location locate_by_index(Point point, const World& world) {
  Locator locator(point);
  const Batch& batch = *world.levels[0].batch;
  for (const std::uint32_t i : batch.unbounded) locator.add(world.shapes[i]);
  any_item_near(batch.tree, locator.point(), 0, [&](const Item& item) {
    // A second copy is added, as it would be with no index. A third changes nothing.
    const Prepared& part = world.shapes[item.index];
    return locator.add(part) || (batch.next_copy[item.index] != kNoShape && locator.add(part));
  });
  return locator.place();
}

Location locate_directly(Point point, const Feature& feature) {
  Locator locator(point);
  for (std::size_t i = 0; i < feature.parts.size(); ++i) {
    const ShapeRef& part = feature.parts[i];
    const Bounds bounds = bounds_at(feature, i);
    if (apart(bounds, bounds_of(point))) continue;
    if (const World* world = earned_index(feature, part.borrowed.size()))
      return locate_by_index(point, *world);
    if (locator.add({bounds, part.points(), part.ring_ends, nullptr, part.radius, part.kind}))
      break;
  }
  return locator.place();
}

Location locate_one(Point point, const Feature& feature) {
  if (apart(as_bounds(feature.bounds), bounds_of(point))) return Location::outside;
  const World* world = earned_index(feature, feature.parts.size());
  return world != nullptr ? locate_by_index(point, *world) : locate_directly(point, feature);
}

/// Returns the first point that is invalid, or SIZE_MAX.
template <class T, class Locate>
std::size_t locate_each(std::span<const BasicPoint<T>> points, std::span<Location> places,
                        unsigned threads, const Locate& locate) {
  using Range = tbb::blocked_range<std::size_t>;
  const auto in_range = [&, stop = stop_flag()](const Range& range, std::size_t first_invalid) {
    for (std::size_t i = range.begin(); i != range.end(); ++i) {
      throw_if_stopped(stop);
      const Point p{points[i].x, points[i].y};
      if (!is_finite(p.x) || !is_finite(p.y)) return std::min(first_invalid, i);
      places[i] = locate(p);
    }
    return first_invalid;
  };
  const Range all(0, points.size(), kTaskSize);
  if (!all.is_divisible()) return in_range(all, SIZE_MAX);
  return with_threads(threads, [&] {
    return tbb::parallel_reduce(all, SIZE_MAX, in_range,
                                [](std::size_t a, std::size_t b) { return std::min(a, b); });
  });
}

template <class T>
std::size_t locate_many(std::span<const BasicPoint<T>> points, const Feature& feature,
                        std::span<Location> places, unsigned threads) {
  const auto each = [&](const auto& locate) {
    return locate_each(points, places, threads, locate);
  };
  const Kind kind = feature.parts.size() == 1 ? feature.parts[0].kind : Kind::point;
  if (kind == Kind::box) {
    return each([box = as_bounds(feature.bounds)](Point p) {
      const bool is_inside = simd::all((both_axes(p) > box.low) & (box.high > both_axes(p)));
      return as_location(static_cast<int>(apart(box, bounds_of(p))) - static_cast<int>(is_inside));
    });
  }
  // Many points repay a grid even over a small polygon, and a few do not repay a fine one.
  if (kind == Kind::polygon && points.size() > 64 && 16 * points.size() > feature.vertices) {
    const EdgeTree tree(feature.parts[0],
                        std::min(std::max<std::size_t>(kCellsPerVertex * feature.vertices, 4096),
                                 16 * points.size()));
    return each([&](Point p) { return as_location(tree.locate(p)); });
  }
  return each([&](Point p) { return locate_one(p, feature); });
}

}  // namespace

Location locate_in_feature(Point point, const Feature& feature) {
  return with_default_mode([&] { return locate_one(point, feature); });
}

template <class T>
void locate_in_feature(std::span<const BasicPoint<T>> points, const Feature& feature,
                       std::span<Location> places, unsigned threads) {
  const std::size_t invalid =
      with_default_mode([&] { return locate_many(points, feature, places, threads); });
  if (invalid != SIZE_MAX) {
    throw bulk::InvalidInput(
        "points[" + std::to_string(invalid) + "] is invalid: it holds NaN or an infinity", invalid);
  }
}
template void locate_in_feature(std::span<const Point>, const Feature&, std::span<Location>,
                                unsigned);

template <class T>
void locate_all(std::span<const BasicPoint<T>> points, std::span<const ShapeRef> parts,
                std::span<Location> places, unsigned threads) {
  if (points.size() != places.size()) {
    throw bulk::InvalidInput("there are " + std::to_string(points.size()) + " points but " +
                                 std::to_string(places.size()) + " places",
                             std::min(points.size(), places.size()));
  }
  for (std::size_t i = 0; i < parts.size(); ++i) {
    require_point_count(parts[i].borrowed.size());
    if (const char* why = why_invalid(parts[i]))
      throw bulk::InvalidInput(std::string("the ") + shape_info(parts[i].kind).name + ' ' + why, i);
  }
  std::vector<Box> part_bounds(parts.size());
  LazyIndex index;
  Feature feature = feature_of(parts, part_bounds.data());
  if (feature.vertices > kFewVertices) feature.index = &index;
  locate_in_feature(points, feature, places, threads);
}

NEARHIT_INSTANTIATE(locate_all);

}  // namespace nearhit::detail
