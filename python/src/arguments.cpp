#include "arguments.hpp"

#include <cmath>

namespace nearhit::python {
namespace {

constexpr const char* kPointForms = "a Point or a pair of numbers";

nb::object owned(PyObject* result) {
  if (result == nullptr) throw nb::python_error();
  return nb::steal(result);
}

bool is_text(nb::handle value) {
  return PyUnicode_Check(value.ptr()) || PyBytes_Check(value.ptr()) ||
         PyByteArray_Check(value.ptr());
}

bool is_list(nb::handle value) { return PyTuple_Check(value.ptr()) || PyList_Check(value.ptr()); }

/// A Python int, a float, or another real number that compares exactly with a float.
nb::object as_real(nb::handle value, const Place& place) {
  if (PyLong_Check(value.ptr())) return nb::borrow(value);
  // NumPy's integers would be compared as floats.
  if (PyIndex_Check(value.ptr())) {
    if (PyObject* integer = PyNumber_Index(value.ptr())) return nb::steal(integer);
    PyErr_Clear();
  }
  const auto is = [&](const char* module, const char* type) {
    return nb::isinstance(value, nb::module_::import_(module).attr(type));
  };
  if (is("numbers", "Real") || is("decimal", "Decimal")) return nb::borrow(value);
  if (is("numpy", "ndarray") && nb::cast<int>(value.attr("ndim")) == 0) {
    nb::object scalar = value[nb::tuple()];
    if (nb::isinstance(scalar, nb::module_::import_("numbers").attr("Real"))) return scalar;
  }
  refuse_type(value, place, "a real number");
}

/// A named tuple, a pandas Series, a record of NumPy's, a dict that is no GeoJSON, or the like.
bool may_have_names(nb::handle value) {
  if (PyTuple_Check(value.ptr())) return nb::hasattr(value, "_fields");
  if (PyDict_Check(value.ptr())) return !nb::borrow<nb::dict>(value).contains("type");
  if (PySequence_Check(value.ptr()) == 0) return false;
  if (std::string_view(Py_TYPE(value.ptr())->tp_name) == "numpy.ndarray") return false;
  return nb::hasattr(value, "_fields") || nb::hasattr(value, "keys") || nb::hasattr(value, "dtype");
}

nb::object by_names(nb::handle row, const Place& place) {
  // Set under the GIL, and never released, since the interpreter may end first.
  static nb::handle read;
  if (!read.is_valid())
    read = nb::object(nb::module_::import_("nearhit._tables").attr("pair_of")).release();
  return read(row, place.text().c_str());
}

/// The coordinates of a point that has `__geo_interface__`.
nb::object geo_position(nb::handle value, const Place& place) {
  const nb::object geo = nb::getattr(value, "__geo_interface__", nb::none());
  if (geo.is_none() || !geo["type"].equal(nb::str("Point"))) refuse_type(value, place, kPointForms);
  return geo["coordinates"][nb::slice(2)];
}

}  // namespace

std::string Place::text() const {
  return index == SIZE_MAX ? name : name + ('[' + std::to_string(index) + ']');
}

void refuse_type(nb::handle value, const Place& place, const char* wanted) {
  const std::string message =
      place.text() + ": expected " + wanted + ", not " + nb::inst_name(value).c_str();
  throw nb::type_error(message.c_str());
}

void require_kind(bool (*takes)(Kind), const ShapeRef& shape, const char* call,
                  const char* wanted) {
  if (takes(shape.kind)) return;
  const std::string message =
      std::string(call) + " takes " + wanted + ", not a " + shape_info(shape.kind).type;
  throw nb::type_error(message.c_str());
}

double number_from(nb::handle value, const Place& place) {
  if (PyFloat_Check(value.ptr())) return PyFloat_AsDouble(value.ptr());
  const nb::object real = as_real(value, place);
  const double number = PyFloat_AsDouble(real.ptr());
  if (PyErr_Occurred() != nullptr) {
    if (PyErr_ExceptionMatches(PyExc_OverflowError) == 0) throw nb::python_error();
    PyErr_Clear();
    throw std::invalid_argument(place.text() + ": the number is too large for a double");
  }
  const bool small_integer = PyLong_Check(real.ptr()) && std::abs(number) < 0x1p53;
  if (small_integer || std::isnan(number) || real.equal(nb::float_(number))) return number;
  throw std::invalid_argument(place.text() + ": a double cannot hold " + nb::str(real).c_str() +
                              " exactly. Convert it to float if it may be rounded");
}

void require_finite(double number, const Place& place) {
  if (std::isfinite(number)) return;
  throw std::invalid_argument(place.text() + ": expected a finite number, not " +
                              (std::isnan(number) ? "NaN" : "an infinity"));
}

double finite_from(nb::handle value, const Place& place) {
  const double number = number_from(value, place);
  require_finite(number, place);
  return number;
}

double distance_from(nb::handle value, const Place& place) {
  const double number = number_from(value, place);
  if (number >= 0) return number;
  if (std::isnan(number))
    throw std::invalid_argument(place.text() + ": expected a number, not NaN");
  throw std::invalid_argument(place.text() + " is negative: " + nb::str(value).c_str());
}

double radius_from(nb::handle value, const Place& place) {
  finite_from(value, place);
  return distance_from(value, place);
}

Point point_from(nb::handle value, const Place& place) {
  nb::object pair = nb::borrow(value);
  if (!PyTuple_CheckExact(value.ptr()) && !PyList_CheckExact(value.ptr())) {
    if (ShapeOf<Kind::point>* point = nullptr; nb::try_cast(value, point) && point != nullptr)
      return point_of(*point);
    if (may_have_names(value)) {
      pair = by_names(value, place);
    } else if (is_text(value) || PySequence_Check(value.ptr()) == 0) {
      pair = geo_position(value, place);
    }
  }
  if (const std::size_t size = nb::len(pair); size != 2)
    throw std::invalid_argument(place.text() + ": a point has 2 numbers, not " +
                                std::to_string(size));
  return {finite_from(owned(PySequence_GetItem(pair.ptr(), 0)), place),
          finite_from(owned(PySequence_GetItem(pair.ptr(), 1)), place)};
}

nb::tuple items_of(nb::handle values, const char* name, const char* wanted) {
  const bool iterable = PySequence_Check(values.ptr()) != 0 || nb::hasattr(values, "__iter__");
  if (!iterable || is_text(values) || PyAnySet_Check(values.ptr()) || PyDict_Check(values.ptr()))
    refuse_type(values, name, wanted);
  return nb::borrow<nb::tuple>(owned(PySequence_Tuple(values.ptr())));
}

std::vector<Point> points_from(nb::handle values, const char* name) {
  if (!is_list(values) && (nb::hasattr(values, "__array__") || nb::hasattr(values, "columns"))) {
    const auto rows =
        nb::cast<Rows>(nb::module_::import_("nearhit._tables").attr("finite_points")(values, name));
    const auto points = span_of<Point>(rows);
    return {points.begin(), points.end()};
  }
  const nb::tuple items = items_of(values, name, "a sequence of points");
  std::vector<Point> points;
  points.reserve(items.size());
  for (const nb::handle item : items) points.push_back(point_from(item, {name, points.size()}));
  return points;
}

}  // namespace nearhit::python
