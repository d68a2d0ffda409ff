// nearhit._core. Only its shapes are public: the package wraps the rest.
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "group/meaning.hpp"
#include "shape_set.hpp"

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

/// The command's rules for the names of columns, which nearhit/_tables.py applies to data frames.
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

}  // namespace
}  // namespace nearhit::python

NB_MODULE(_core, module) {
  using namespace nearhit::python;
  // Shapes in a daemon thread, or in a call that Ctrl-C left behind, are no leak to warn users of.
  nb::set_leak_warnings(false);
  module.attr("version") = NEARHIT_VERSION;
  bind_shapes(module);
  bind_geometry(module);
  bind_shape_set(module);
  bind_single_calls(module);
  bind_bulk_calls(module);
  bind_each_calls(module);
  bind_overlap_calls(module);
  bind_index(module);
  bind_names(module);

  const auto add_reader = [&](const char* name, auto read) {
    module.def(
        name, [read](nb::handle value, const char* place) { return read(value, place); },
        "value"_a.none(), "name"_a);
  };
  add_reader("as_number", number_from);
  add_reader("as_distance", distance_from);
  add_reader("as_point", [](nb::handle value, const char* place) {
    return to_python(point_from(value, place));
  });
}
