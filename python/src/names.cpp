// The command's rules for the names of columns, which nearhit/_tables.py applies to data frames.
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "group/meaning.hpp"
#include "shape.hpp"

namespace nearhit::python {
namespace {

const char* word_for(files::Holds holds) {
  switch (holds) {
    case files::Holds::unknown: return "unknown";
    case files::Holds::points: return "points";
    case files::Holds::segments: return "segments";
    case files::Holds::rival_ends: return "rival_ends";
    case files::Holds::boxes: return "boxes";
    case files::Holds::extents: return "extents";
    case files::Holds::vertices: return "vertices";
  }
  __builtin_unreachable();
}

}  // namespace

void bind_names(nb::module_& module) {
  module
      .def("meaning_of",
           [](const files::Names& names) {
             const files::Meaning meaning = files::meaning_of(names);
             return nb::make_tuple(word_for(meaning.holds), meaning.places);
           })
      .def("names_a_point", files::names_a_point)
      .def("are_placeholders", files::are_placeholders);
}

}  // namespace nearhit::python
