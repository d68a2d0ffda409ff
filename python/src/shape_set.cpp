#include "shape_set.hpp"

#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "shapely.hpp"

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

/// None unless each item is None or is known to `known_geometry`.
nb::object set_of_items(const std::string& name, const nb::tuple& items) {
  const auto store = std::make_shared<Store>();
  ShapeSet set{name, std::nullopt, {}, {}, store, items};
  const std::size_t size = items.size();
  set.features.reserve(size);
  for (const nb::handle item : items) {
    const Place place(name.c_str(), set.features.size());
    if (size > 1000 && place.index + 8 < size)
      prefetch_shapely(PyTuple_GET_ITEM(items.ptr(), place.index + 8));
    Feature& feature = set.features.emplace_back();
    int srid = 0;
    if (is_shapely(item)) {
      // Filing a copy away takes as long as reading 200 vertices, which is little in a list of
      // large ones.
      const bool among_large = set.vertices > 200 * static_cast<double>(place.index);
      srid = read_shapely(item, place, *store, among_large ? 0 : 400, feature);
    } else if (const auto known = known_geometry(item, place)) {
      feature = known->feature;
      srid = known->srid;
    } else if (!item.is_none()) {
      return nb::none();
    }
    const auto has_srid = [&](const auto& stated) { return stated.first == srid; };
    if (srid > 0 && std::ranges::none_of(set.srids, has_srid))
      set.srids.emplace_back(srid, place.index);
    set.vertices += static_cast<double>(feature.vertices);
  }
  return nb::cast(std::move(set));
}

/// All the parts as one geometry.
Geometry united(const ShapeSet& set) {
  const auto store = std::make_shared<Store>();
  return {store->add(PartList(set).parts), store, nb::find(set)};
}

/// The rows of the features that are a point, and which those are. The rest must be empty.
nb::tuple point_rows(const ShapeSet& set) {
  std::vector<double> rows;
  std::vector<std::uint8_t> present;
  if (set.kind) throw std::logic_error("not features");
  for (const Feature& feature : set.features) {
    present.push_back(feature.parts.empty() ? 0 : 1);
    if (feature.parts.empty()) continue;
    if (feature.parts.size() > 1 || feature.parts[0].kind != Kind::point) {
      throw nb::type_error((Place(set.name.c_str(), present.size() - 1).text() +
                            " is not one point. collides_each takes any geometry")
                               .c_str());
    }
    rows.insert(rows.end(), {feature.bounds.min.x, feature.bounds.min.y});
  }
  const std::size_t count = rows.size() / 2;
  return nb::make_tuple(array_of<double>(std::move(rows), {count, 2}),
                        array_of<bool>(std::move(present), {set.features.size()}));
}

}  // namespace

std::size_t size_of(const ShapeSet& set) {
  return set.kind ? set.rows.shape(0) : set.features.size();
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

PartList::PartList(const ShapeSet& set) {
  parts.reserve(size_of(set));
  for (std::size_t i = 0; set.kind && i < size_of(set); ++i) parts.push_back(row_at(set, i));
  const bool are_single = std::ranges::all_of(
      set.features, [](const Feature& feature) { return feature.parts.size() == 1; });
  for (const Feature& feature : set.features) {
    parts.insert(parts.end(), feature.parts.begin(), feature.parts.end());
    if (!are_single) ends.push_back(parts.size());
  }
}

void bind_shape_set(nb::module_& module) {
  nb::class_<ShapeSet>(module, "ShapeSet", nb::is_final())
      .def_static("of_rows", set_of_rows, "name"_a, "type"_a, "rows"_a.noconvert())
      .def_static("of_rings", set_of_rings, "name"_a, "rows"_a.noconvert())
      .def_static("of_items", set_of_items)
      .def_ro("srids", &ShapeSet::srids)
      .def("united", united)
      .def("point_rows", point_rows)
      .def("__len__", size_of);
}

}  // namespace nearhit::python
