// How an index is made, changed and read back.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "long_calls.hpp"
#include "shape_set.hpp"
#include "shared_index.hpp"

namespace nearhit::python {
namespace {

SharedIndex make_index(const ShapeSet& shapes, const FeatureIndex::Layers& layers) {
  const auto build = [=, set = &shapes] {
    std::vector<ShapeRef> storage;
    return FeatureIndex(features_of(*set, storage).parts, set->ends, layers);
  };
  return SharedIndex(run(100 * shapes.vertices, build, shapes));
}

/// One that is negative or huge comes out as a number that is never in use.
std::size_t index_from(nb::handle value) {
  if (PyIndex_Check(value.ptr()) == 0) refuse_type(value, "number", "an integer");
  const Py_ssize_t number = PyNumber_AsSsize_t(value.ptr(), nullptr);
  if (number == -1 && PyErr_Occurred() != nullptr) throw nb::python_error();
  return static_cast<std::size_t>(number);
}

std::uint32_t number_in(const SharedIndex& self, nb::handle value) {
  const std::size_t number = index_from(value);
  if (self.held()->contains(number)) return number;
  throw nb::key_error(
      (std::string("no shape of the index has the number ") + nb::str(value).c_str()).c_str());
}

std::vector<ShapeRef> views_of(const nb::list& parts) {
  std::vector<ShapeRef> views;
  for (const nb::handle part : parts) views.push_back(nb::cast<const Shape&>(part).view);
  return views;
}

nb::object copy_of(const ShapeRef& view) {
  if (view.borrowed.empty()) return to_python(Shape{view});
  return to_python(checked(view.kind, {{view.borrowed.begin(), view.borrowed.end()},
                                       {view.ring_ends.begin(), view.ring_ends.end()}}));
}

nb::list feature_parts(const SharedIndex& self, nb::handle value) {
  const std::uint32_t number = number_in(self, value);
  const SharedIndex::Held index = self.held();
  nb::list parts;
  for (const std::uint32_t part : index->parts_of({&number, 1}))
    parts.append(copy_of(index->parts()[part]));
  return parts;
}

nb::list copies_of(const std::vector<ShapeRef>& views) {
  nb::list shapes;
  for (const ShapeRef& view : views) shapes.append(copy_of(view));
  return shapes;
}

/// Shapes of one kind and a fixed size, as their class's name and the bytes of their rows.
nb::object rows_or_copies_of(const std::vector<ShapeRef>& parts) {
  const auto differs = [&](const ShapeRef& part) { return part.kind != parts[0].kind; };
  if (parts.empty() || !parts[0].borrowed.empty() || std::ranges::any_of(parts, differs))
    return copies_of(parts);
  const ShapeInfo& kind = shape_info(parts[0].kind);
  std::vector<double> rows;
  for (const ShapeRef& part : parts) {
    for (const Point p : part.points()) rows.insert(rows.end(), {p.x, p.y});
    if (kind.round) rows.push_back(part.radius);
  }
  return nb::make_tuple(kind.type, nb::bytes(rows.data(), rows.size() * sizeof(double)));
}

/// For a pickle, and so without the lists that say nothing.
nb::tuple listing_of(const SharedIndex& self) {
  const SharedIndex::Held index = self.held();
  auto [parts, ends, layers] = index->listing();
  std::uint32_t count = 0;
  if (std::ranges::all_of(ends, [&](std::uint32_t end) { return end == ++count; })) ends.clear();
  if (std::ranges::all_of(layers, [](auto mask) { return mask == 1U; })) layers.clear();
  return nb::make_tuple(ends.empty() ? rows_or_copies_of(parts) : copies_of(parts), ends, layers);
}

/// The parts that a query with no filter sees.
ShapeSet seen_parts(const SharedIndex& self) {
  SharedIndex copy = self;
  const SharedIndex::Held index = copy.held();
  ShapeSet set{"", std::nullopt, {}, {}, {}, nb::cast(std::move(copy)), index->vertices()};
  for (const std::uint32_t part : index->parts().numbers()) {
    if (index->parts().layers(part) != 0) set.parts.push_back(index->parts()[part]);
  }
  return set;
}

}  // namespace

void bind_index(nb::module_& module) {
  nb::class_<SharedIndex> type(module, "Index", nb::is_final());
  type.def_static("of", make_index)
      .def("copy", [](const SharedIndex& self) { return self; })
      .def("listing", listing_of)
      .def("seen_parts", seen_parts)
      .def("__len__", [](const SharedIndex& self) { return self.held()->size(); })
      .def(
          "contains",
          [](const SharedIndex& self, nb::handle value) {
            const std::size_t number = index_from(value);
            return self.held()->contains(number);
          },
          "number"_a.none())
      .def("numbers", [](const SharedIndex& self) { return self.held()->numbers(); })
      .def("parts", feature_parts, "number"_a.none())
      .def(
          "layers",
          [](const SharedIndex& self, nb::handle value) {
            const std::uint32_t number = number_in(self, value);
            return self.held()->layers(number);
          },
          "number"_a.none())
      .def("insert",
           [](SharedIndex& self, const nb::list& parts, std::uint32_t layers) {
             return self.to_change().insert(views_of(parts), layers);
           })
      .def(
          "set",
          [](SharedIndex& self, nb::handle value, const nb::list& parts, nb::handle place) {
            // Adding -0 changes no number, not even the sign of a zero.
            const Point by = place.is_none() ? Point{-0.0, -0.0} : point_from(place, "position");
            const std::uint32_t number = number_in(self, value);
            try {
              self.to_change().set(number, views_of(parts), by);
            } catch (const InvalidShape&) {
              throw std::invalid_argument("position: it takes the shape past the largest double");
            }
          },
          "number"_a.none(), "parts"_a, "position"_a.none())
      .def(
          "set_layers",
          [](SharedIndex& self, nb::handle value, std::uint32_t layers) {
            const std::uint32_t number = number_in(self, value);
            self.to_change().set_layers(number, layers);
          },
          "number"_a.none(), "layers"_a)
      .def(
          "erase",
          [](SharedIndex& self, nb::handle value) {
            const std::uint32_t number = number_in(self, value);
            self.to_change().erase(number);
          },
          "number"_a.none());
  bind_index_queries(type);
}

}  // namespace nearhit::python
