// How an index is made, changed and read back.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "shared_index.hpp"

namespace nearhit::python {
namespace {

std::shared_ptr<FeatureIndex> built(const ShapeSet& shapes, const FeatureIndex::Layers& layers) {
  const PartList list(shapes);
  return std::make_shared<FeatureIndex>(list.parts, list.ends, layers);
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
  std::ignore = self.held();
  SharedIndex copy = self;
  const SharedIndex::Held index = copy.held();
  std::vector<ShapeRef> parts;
  for (const std::uint32_t part : index->parts().numbers()) {
    if (index->parts().layers(part) != 0) parts.push_back(index->parts()[part]);
  }
  const auto store = std::make_shared<Store>();
  return {"", std::nullopt,     {}, {store->add(parts)}, store, nb::cast(std::move(copy)),
          {}, index->vertices()};
}

}  // namespace

SharedIndex::SharedIndex(const ShapeSet& shapes, const FeatureIndex::Layers& layers) {
  if (layers.empty() && !shapes.kind &&
      shapes.vertices > 100 * static_cast<double>(size_of(shapes))) {
    waiting_ = std::make_shared<ShapeSet>(shapes);
  } else {
    index_ = run(
        100 * shapes.vertices, [=, set = &shapes] { return built(*set, layers); }, shapes);
  }
}

std::shared_ptr<const ShapeSet> SharedIndex::to_scan() const {
  if (!waiting_) return nullptr;
  scanned_ += static_cast<double>(size_of(*waiting_));
  return scanned_ < 4 * waiting_->vertices ? waiting_ : nullptr;
}

SharedIndex::Held SharedIndex::held() const {
  if (index_) return index_;
  auto index = run(100 * waiting_->vertices, [set = waiting_] { return built(*set, {}); });
  // Another thread may have built it meanwhile, and changed it since.
  if (!index_) index_ = std::move(index);
  waiting_.reset();
  return index_;
}

void bind_index(nb::module_& module) {
  nb::class_<SharedIndex> type(module, "Index", nb::is_final());
  type.def(nb::init<const ShapeSet&, const FeatureIndex::Layers&>())
      .def("copy", [](const SharedIndex& self) { return self; })
      .def("listing", listing_of)
      .def("seen_parts", seen_parts)
      .def("__len__", &SharedIndex::size)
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
           [](SharedIndex& self, nb::handle given, std::uint32_t layers) {
             const Geometry shape = geometry_from(given, "shape");
             return self.to_change().insert(shape.feature.parts, layers);
           })
      .def(
          "set",
          [](SharedIndex& self, nb::handle value, nb::handle given, nb::handle place) {
            const Geometry shape = geometry_from(given, "shape");
            // Adding -0 changes no number, not even the sign of a zero.
            const Point by = place.is_none() ? Point{-0.0, -0.0} : point_from(place, "position");
            const std::uint32_t number = number_in(self, value);
            try {
              self.to_change().set(number, shape.feature.parts, by);
            } catch (const InvalidShape&) {
              throw std::invalid_argument("position: it takes the shape past the largest double");
            }
          },
          "number"_a.none(), "shape"_a, "position"_a.none())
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
