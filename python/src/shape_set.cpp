#include "shape_set.hpp"

#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

namespace nearhit::python {
namespace {

ShapeSet set_of_rows(const std::string& name, const std::string& type, const Rows& rows) {
  const auto* info = std::ranges::find(kShapeInfos, type, &ShapeInfo::type);
  if (info == kShapeInfos.end() || info->points == 0 ||
      rows.shape(1) != 2 * info->points + (info->round ? 1 : 0))
    throw std::logic_error("rows of a wrong width");
  ShapeSet set{name, info->kind, rows};
  set.vertices = static_cast<double>(rows.shape(0) * info->points);
  return set;
}

ShapeSet set_of_rings(const std::string& name, const Rows& rows) {
  if (rows.shape(1) == 0 || rows.shape(1) % 2 != 0) throw std::logic_error("rows of a wrong width");
  ShapeSet set{name, Kind::polygon, rows};
  set.vertices = static_cast<double>(rows.size()) / 2;
  return set;
}

ShapeSet set_of_parts(const nb::tuple& parts, std::vector<std::uint32_t> ends) {
  if (!std::ranges::is_sorted(ends) || (!ends.empty() && ends.back() != parts.size()))
    throw std::logic_error("the ends do not rise to the count of parts");
  ShapeSet set{"", std::nullopt, {}, {}, std::move(ends), parts};
  set.parts.reserve(parts.size());
  for (const nb::handle part : parts) {
    const auto& shape = nb::cast<const Shape&>(part);
    set.parts.emplace_back(shape.view);
    set.vertices += vertices(shape);
  }
  return set;
}

using Counts = nb::ndarray<const std::int64_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

/// Points, polylines and polygons, for a dimension of 0, 1 and 2, from Shapely's flat arrays.
nb::list shapes_from_arrays(const Counts& dimensions, const Counts& rings_in_part,
                            const Counts& points_in_ring, const Rows& coordinates) {
  auto points = span_of<Point>(coordinates);
  std::size_t ring = 0;
  nb::list shapes;
  for (std::size_t i = 0; i < std::min(dimensions.size(), rings_in_part.size()); ++i) {
    Rings rings;
    for (std::int64_t k = 0; k < rings_in_part(i); ++k, ++ring) {
      const std::size_t count = ring < points_in_ring.size() ? points_in_ring(ring) : SIZE_MAX;
      if (count > points.size()) throw std::logic_error("the counts exceed the coordinates");
      rings.points.insert(rings.points.end(), points.begin(), points.begin() + count);
      points = points.subspan(count);
      if (dimensions(i) == 2 && count > 0) rings.ends.push_back(rings.points.size());
    }
    const Kind kind = dimensions(i) == 2 ? Kind::polygon : Kind::polyline;
    shapes.append(to_python(dimensions(i) == 0 ? checked(BasicShapeRef(rings.points.at(0)))
                                               : checked(kind, std::move(rings))));
  }
  return shapes;
}

}  // namespace

std::size_t size_of(const ShapeSet& set) {
  return set.kind ? set.rows.shape(0) : bulk::Features(set.parts, set.ends).size();
}

ShapeRef row_at(const ShapeSet& set, std::size_t index) {
  const double* row = set.rows.data() + index * set.rows.shape(1);
  const ShapeRef view = set.kind == Kind::polygon
                            ? Polygon{{reinterpret_cast<const Point*>(row), set.rows.shape(1) / 2}}
                            : shape_from_numbers(*set.kind, row);
  const char* why = why_invalid(view);
  if (why == nullptr) return view;
  throw std::invalid_argument(Place(set.name.c_str(), index).text() + ' ' + why);
}

void require_valid_rows(const ShapeSet& set) {
  for (std::size_t i = 0; set.kind && i < size_of(set); ++i) row_at(set, i);
}

bulk::Features features_of(const ShapeSet& set, std::vector<ShapeRef>& storage) {
  if (!set.kind) return {set.parts, set.ends};
  const std::size_t size = size_of(set);
  storage.reserve(size);
  for (std::size_t i = 0; i < size; ++i) storage.emplace_back(row_at(set, i));
  return storage;
}

void bind_shape_set(nb::module_& module) {
  nb::class_<ShapeSet>(module, "ShapeSet", nb::is_final())
      .def_static("of_rows", set_of_rows, "name"_a, "type"_a, "rows"_a.noconvert())
      .def_static("of_rings", set_of_rings, "name"_a, "rows"_a.noconvert())
      .def_static("of_parts", set_of_parts)
      .def("__len__", size_of);
  module.def("shapes_from_arrays", shapes_from_arrays);
}

}  // namespace nearhit::python
