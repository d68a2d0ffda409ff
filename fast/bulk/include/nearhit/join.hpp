// All of neighbours.hpp with the names of every shape, and many points against one shape.
#pragma once

#include <nearhit/locate.hpp>
#include <nearhit/neighbours.hpp>
#include <nearhit/shape_ref.hpp>

namespace nearhit::detail {

template <class T>
void locate_all(std::span<const BasicPoint<T>> points, std::span<const ShapeRef> parts,
                std::span<Location> places, unsigned threads);

}  // namespace nearhit::detail

namespace nearhit::bulk {

/// Sets places[i] to locate(points[i], shape). The two ranges must be equally long.
/// A range of shapes stands for their union, in which a seam between two polygons is inside.
/// After a throw, the contents of `places` are unspecified.
template <detail::ShapeOrRange S = Polygon>
void locate(std::span<const Point> points, const S& shape, std::span<Location> places,
            unsigned threads = 0) {
  detail::locate_all(points, detail::ShapeList<double>(shape), places, threads);
}
template <detail::ShapeOrRange S = Polygonf>
void locate(std::span<const Pointf> points, const S& shape, std::span<Location> places,
            unsigned threads = 0) {
  detail::locate_all(points, detail::ShapeList<double>(shape), places, threads);
}

}  // namespace nearhit::bulk
