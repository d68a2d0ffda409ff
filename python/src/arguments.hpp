// Numbers and points from Python objects, with no rounding. These throw TypeError for a wrong type
// and ValueError for a wrong value, and name the place.
#pragma once

#include <nanobind/ndarray.h>

#include "shape.hpp"

namespace nearhit::python {

/// An argument, or one of its items. It becomes text only for an error.
struct Place {
  Place(const char* argument, std::size_t item = SIZE_MAX) : name(argument), index(item) {}
  [[nodiscard]] std::string text() const;

  const char* name;
  std::size_t index;
};

/// It may be NaN or infinite.
double number_from(nb::handle value, const Place& place);
void require_finite(double number, const Place& place);
double finite_from(nb::handle value, const Place& place);
/// It may be infinite, which a radius may not.
double distance_from(nb::handle value, const Place& place);
double radius_from(nb::handle value, const Place& place);
Point point_from(nb::handle value, const Place& place);
std::vector<Point> points_from(nb::handle values, const char* name);

/// The items of a list, a generator or the like, but not of text, a set or a dict.
nb::tuple items_of(nb::handle values, const char* name, const char* wanted);

/// Throws TypeError unless the call takes the kind of this shape.
void require_kind(bool (*takes)(Kind), const ShapeRef& shape, const char* call, const char* wanted);

[[noreturn]] void refuse_type(nb::handle value, const Place& place, const char* wanted);

/// As nearhit/_arrays.py prepares them.
using Rows = nb::ndarray<const double, nb::ndim<2>, nb::c_contig, nb::device::cpu>;

/// Rows of that many numbers each, as points or segments.
template <class S>
std::span<const S> span_of(const Rows& rows) {
  if (rows.shape(1) * sizeof(double) != sizeof(S)) throw std::logic_error("rows of a wrong width");
  return {reinterpret_cast<const S*>(rows.data()), rows.shape(0)};
}

}  // namespace nearhit::python
