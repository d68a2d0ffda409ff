// Any one argument that stands for a shape, as a feature: the union of its parts.
#pragma once

#include <forward_list>
#include <memory_resource>
#include <nearhit/detail/feature.hpp>

#include "arguments.hpp"

namespace nearhit::python {

using detail::Feature;

/// What features point into. It never moves or frees any of that while it lives.
class Store {
 public:
  Store() {}  // NOLINT(modernize-use-equals-default): that would let callers fill it with zeros

  /// They are not initialised.
  template <class T>
  std::span<T> room_for(std::size_t count) {
    return {static_cast<T*>(memory_.allocate(count * sizeof(T), alignof(T))), count};
  }

  /// The valid parts must be in its own room.
  Feature feature_of(std::span<const ShapeRef> parts);
  /// It copies the valid parts, but not the points that they borrow.
  Feature add(std::span<const ShapeRef> parts);

  void keep(const std::shared_ptr<const Store>& other) { others_.push_back(other); }

 private:
  std::array<std::byte, 512> first_;
  std::pmr::monotonic_buffer_resource memory_{first_.data(), first_.size()};
  std::forward_list<detail::LazyIndex> indexes_;
  std::vector<std::shared_ptr<const Store>> others_;
};

/// It may be copied and destroyed only under the GIL.
struct Geometry {
  Feature feature;
  std::shared_ptr<const Store> store{};
  nb::object owner{};  // of what the store does not hold
  int srid = 0;
};

/// Null for any other object.
const Shape* as_shape(nb::handle value);

/// It points into the shape.
Feature feature_of(const Shape& shape);

/// Of a Shape, a Geometry or one of Shapely's geometries. Nothing for any other object.
std::optional<Geometry> known_geometry(nb::handle value, const Place& place);

/// Of any argument. Throws TypeError if it is no shape.
Geometry geometry_from(nb::handle value, const char* name);

/// The same for the arguments `a` and `b`, whose coordinate systems must agree.
std::array<Geometry, 2> geometries_from(nb::handle a, nb::handle b);

/// Throws ValueError unless it has one part.
const ShapeRef& only_part(const Geometry& geometry, const char* name);

inline double vertices(const Geometry& geometry) {
  return static_cast<double>(geometry.feature.vertices);
}

/// A Shape that owns its points.
nb::object copy_of(const ShapeRef& view);

/// Binds a call whose first arguments, `a` and `b`, may be anything that stands for a shape.
template <class Answer, class... More>
void def_on_two(nb::module_& module, const char* name,
                Answer (*call)(const Geometry&, const Geometry&, More...)) {
  module.def(
      name,
      [call](nb::handle a, nb::handle b, More... more) {
        const auto [first, second] = geometries_from(a, b);
        return call(first, second, more...);
      },
      nb::arg().none(), nb::arg().none(), (void(sizeof(More)), nb::arg().none())...);
}

void bind_geometry(nb::module_& module);

}  // namespace nearhit::python
