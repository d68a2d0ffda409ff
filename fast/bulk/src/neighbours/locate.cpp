// Many points against one polygon.
#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_reduce.h>

#include "input.hpp"

namespace nearhit::detail {
namespace {

/// Returns the first point that is invalid, or SIZE_MAX.
template <class T>
std::size_t locate_valid(std::span<const BasicPoint<T>> points, const BasicPolygon<T>& polygon,
                         std::span<Location> places) {
  // A few points do not repay a fine grid, and many repay one even over a small polygon.
  const std::size_t cells = std::min(
      std::max<std::size_t>(kCellsPerVertex * polygon.points.size(), 4096), 16 * points.size());
  const EdgeTree tree(BasicShapeRef<T>{polygon}, cells);
  using Range = tbb::blocked_range<std::size_t>;
  return tbb::parallel_reduce(
      Range(0, points.size(), kTaskSize), SIZE_MAX,
      [&, stop = stop_flag()](const Range& range, std::size_t first_invalid) {
        for (std::size_t i = range.begin(); i != range.end(); ++i) {
          throw_if_stopped(stop);
          const Point p{points[i].x, points[i].y};
          if (!is_finite(p.x) || !is_finite(p.y)) return std::min(first_invalid, i);
          constexpr std::array kPlaces{Location::inside, Location::boundary, Location::outside};
          places[i] = kPlaces[tree.locate(p) + 1];
        }
        return first_invalid;
      },
      [](std::size_t a, std::size_t b) { return std::min(a, b); });
}

template <class T>
void locate_all(std::span<const BasicPoint<T>> points, const BasicPolygon<T>& polygon,
                std::span<Location> places, unsigned threads) {
  if (points.size() != places.size()) {
    throw bulk::InvalidInput("there are " + std::to_string(points.size()) + " points but " +
                                 std::to_string(places.size()) + " places",
                             std::min(points.size(), places.size()));
  }
  require_point_count(polygon.points.size());
  if (!is_valid(polygon))
    throw bulk::InvalidInput(std::string("the polygon ") + why_invalid(BasicShapeRef(polygon)), 0);
  const std::size_t invalid =
      on_threads(threads, [&] { return locate_valid(points, polygon, places); });
  if (invalid != SIZE_MAX) {
    throw bulk::InvalidInput(
        "points[" + std::to_string(invalid) + "] is invalid: it holds NaN or an infinity", invalid);
  }
}

}  // namespace
}  // namespace nearhit::detail

namespace nearhit::bulk {

void locate(std::span<const Point> points, const Polygon& polygon, std::span<Location> places,
            unsigned threads) {
  detail::locate_all(points, polygon, places, threads);
}
void locate(std::span<const Pointf> points, const Polygonf& polygon, std::span<Location> places,
            unsigned threads) {
  detail::locate_all(points, polygon, places, threads);
}

}  // namespace nearhit::bulk
