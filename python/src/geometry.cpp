#include "geometry.hpp"

#include "shapely.hpp"

namespace nearhit::python {
namespace {

template <class T>
const T* instance(nb::handle value) {
  static PyTypeObject* const type = reinterpret_cast<PyTypeObject*>(nb::type<T>().ptr());
  return PyObject_TypeCheck(value.ptr(), type) && nb::inst_ready(value) ? nb::inst_ptr<T>(value)
                                                                        : nullptr;
}

nb::object reader(const char* name) { return nb::module_::import_("nearhit._geo").attr(name); }

Geometry of_parts(const nb::tuple& shapes) {
  std::vector<ShapeRef> parts;
  for (const nb::handle shape : shapes) parts.push_back(nb::cast<const Shape&>(shape).view);
  const auto store = std::make_shared<Store>();
  return {store->add(parts), store, shapes};
}

}  // namespace

Feature Store::add(std::span<const ShapeRef> parts) {
  const std::span own = room_for<ShapeRef>(parts.size());
  std::ranges::uninitialized_copy(parts, own);
  return feature_of(own);
}

Feature Store::feature_of(std::span<const ShapeRef> parts) {
  Feature feature =
      detail::feature_of(parts, parts.size() > 1 ? room_for<Box>(parts.size()).data() : nullptr);
  if (feature.vertices > detail::kFewVertices) feature.index = &indexes_.emplace_front();
  return feature;
}

Feature feature_of(const Shape& shape) {
  if (shape.view.borrowed.size() <= detail::kFewVertices)
    return detail::feature_of({&shape.view, 1});
  if (!shape.rings->geometry) {
    const auto store = std::make_shared<Store>();
    shape.rings->geometry =
        std::make_shared<Geometry>(Geometry{store->add({&shape.view, 1}), store});
  }
  return shape.rings->geometry->feature;
}

const Shape* as_shape(nb::handle value) { return instance<Shape>(value); }

std::optional<Geometry> known_geometry(nb::handle value, const Place& place) {
  if (const Shape* shape = as_shape(value)) return {{feature_of(*shape), {}, nb::borrow(value)}};
  if (is_shapely(value)) return shapely_geometry(value, place);
  if (const auto* geometry = instance<Geometry>(value)) return *geometry;
  return std::nullopt;
}

Geometry geometry_from(nb::handle value, const char* name) {
  if (auto known = known_geometry(value, name)) return std::move(*known);
  if (PyTuple_CheckExact(value.ptr()) && PyTuple_GET_SIZE(value.ptr()) == 2 &&
      std::ranges::all_of(nb::borrow<nb::tuple>(value),
                          [](nb::handle x) { return PyFloat_Check(x.ptr()); }))
    return geometry_from(to_python(point_from(value, name)), name);
  return nb::cast<Geometry>(reader("geometry_of")(value, name));
}

std::array<Geometry, 2> geometries_from(nb::handle a, nb::handle b) {
  auto first = known_geometry(a, "a");
  auto second = first ? known_geometry(b, "b") : std::nullopt;
  if (second && (first->srid == second->srid || first->srid <= 0 || second->srid <= 0))
    return {std::move(*first), std::move(*second)};
  if (first && first->srid <= 0) return {std::move(*first), geometry_from(b, "b")};
  const nb::object both = reader("geometries_of")(a, b);
  return {nb::cast<Geometry>(both[0]), nb::cast<Geometry>(both[1])};
}

const ShapeRef& only_part(const Geometry& geometry, const char* name) {
  const std::span parts = geometry.feature.parts;
  if (parts.size() == 1) return parts[0];
  throw std::invalid_argument(std::string(name) +
                              ": this call takes a geometry of one part, not of " +
                              std::to_string(parts.size()));
}

nb::object copy_of(const ShapeRef& view) {
  if (view.borrowed.empty()) return to_python(Shape{view});
  return to_python(checked(view.kind, {{view.borrowed.begin(), view.borrowed.end()},
                                       {view.ring_ends.begin(), view.ring_ends.end()}}));
}

void bind_geometry(nb::module_& module) {
  nb::class_<Geometry>(module, "Geometry", nb::is_final())
      .def_static("of_parts", of_parts)
      .def_static(
          "known",
          [](nb::handle value, const char* name) {
            auto known = known_geometry(value, name);
            return known ? nb::cast(std::move(*known)) : nb::none();
          },
          "value"_a.none(), "name"_a)
      .def_ro("srid", &Geometry::srid)
      .def("__len__", [](const Geometry& self) { return self.feature.parts.size(); })
      .def("parts", [](const Geometry& self) {
        nb::list parts;
        for (const ShapeRef& part : self.feature.parts) parts.append(copy_of(part));
        return parts;
      });
  module.def("is_shapely", is_shapely, "value"_a.none());
}

}  // namespace nearhit::python
