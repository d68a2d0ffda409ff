// Many points against one shape.
#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_reduce.h>

#include "input.hpp"

namespace nearhit::detail {
namespace {

/// Returns the first point that is invalid, or SIZE_MAX.
template <class T, class Locate>
std::size_t locate_each(std::span<const BasicPoint<T>> points, std::span<Location> places,
                        const Locate& locate) {
  using Range = tbb::blocked_range<std::size_t>;
  return tbb::parallel_reduce(
      Range(0, points.size(), kTaskSize), SIZE_MAX,
      [&, stop = stop_flag()](const Range& range, std::size_t first_invalid) {
        for (std::size_t i = range.begin(); i != range.end(); ++i) {
          throw_if_stopped(stop);
          const Point p{points[i].x, points[i].y};
          if (!is_finite(p.x) || !is_finite(p.y)) return std::min(first_invalid, i);
          places[i] = locate(p);
        }
        return first_invalid;
      },
      [](std::size_t a, std::size_t b) { return std::min(a, b); });
}

template <class T>
std::size_t locate_valid(std::span<const BasicPoint<T>> points, const ShapeRef& shape,
                         std::span<Location> places) {
  if (shape.kind != Kind::polygon)
    return locate_each(points, places, [&](Point p) { return locate_point(p, shape); });
  // A few points do not repay a fine grid, and many repay one even over a small polygon.
  const std::size_t cells = std::min(
      std::max<std::size_t>(kCellsPerVertex * shape.borrowed.size(), 4096), 16 * points.size());
  const EdgeTree tree(shape, cells);
  static_assert(Location::inside == Location{0} && Location::outside == Location{2});
  return locate_each(points, places,
                     [&](Point p) { return static_cast<Location>(tree.locate(p) + 1); });
}

}  // namespace

template <class T>
void locate_all(std::span<const BasicPoint<T>> points, const ShapeRef& shape,
                std::span<Location> places, unsigned threads) {
  if (points.size() != places.size()) {
    throw bulk::InvalidInput("there are " + std::to_string(points.size()) + " points but " +
                                 std::to_string(places.size()) + " places",
                             std::min(points.size(), places.size()));
  }
  require_point_count(shape.borrowed.size());
  if (const char* why = why_invalid(shape))
    throw bulk::InvalidInput(std::string("the ") + shape_info(shape.kind).name + ' ' + why, 0);
  const std::size_t invalid =
      on_threads(threads, [&] { return locate_valid(points, shape, places); });
  if (invalid != SIZE_MAX) {
    throw bulk::InvalidInput(
        "points[" + std::to_string(invalid) + "] is invalid: it holds NaN or an infinity", invalid);
  }
}

template void locate_all(std::span<const Point>, const ShapeRef&, std::span<Location>, unsigned);
template void locate_all(std::span<const Pointf>, const ShapeRef&, std::span<Location>, unsigned);

}  // namespace nearhit::detail
