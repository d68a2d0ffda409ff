// Many shapes, as an argument of a call: the rows of an array, or features that are made of shapes.
#pragma once

#include <nearhit/join.hpp>
#include <optional>

#include "arguments.hpp"

namespace nearhit::python {

struct ShapeSet {
  std::string name;          // of the argument
  std::optional<Kind> kind;  // of the rows, if there are any. A polygon's row is one ring.
  Rows rows{};               // not copied, and not yet known to be valid
  std::vector<ShapeRef> parts{};
  std::vector<std::uint32_t> ends{};  // as in bulk::Features
  nb::object owner{};                 // of the parts' points
  double vertices = 0;
};

std::size_t size_of(const ShapeSet& set);

/// Throws ValueError for an invalid row.
ShapeRef row_at(const ShapeSet& set, std::size_t index);
void require_valid_rows(const ShapeSet& set);

/// The parts, or else the rows, which are then put into `storage`.
bulk::Features features_of(const ShapeSet& set, std::vector<ShapeRef>& storage);

/// Where the polygons of one geometry meet, their edges may be inside their union. This says
/// whether they together cover every side of a point that is on the boundary of each.
bool surround(std::span<const ShapeRef* const> polygons, Point point);

/// The array takes over the vector's memory.
template <class Element, class T>
nb::object array_of(std::vector<T> values, std::initializer_list<std::size_t> shape) {
  static_assert(sizeof(Element) == sizeof(T));
  values.reserve(1);  // NumPy wants an address even for no data
  auto owned = std::make_unique<std::vector<T>>(std::move(values));
  const nb::capsule owner(owned.get(),
                          [](void* data) noexcept { delete static_cast<std::vector<T>*>(data); });
  return nb::ndarray<nb::numpy, Element>(owned.release()->data(), shape, owner).cast();
}

void bind_shape_set(nb::module_& module);

}  // namespace nearhit::python
