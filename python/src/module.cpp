// nearhit._core. Only its shapes are public: the package wraps the rest.
#include <nanobind/stl/string.h>

#include "arguments.hpp"

NB_MODULE(_core, module) {
  using namespace nearhit::python;
  // Shapes in a daemon thread, or in a call that Ctrl-C left behind, are no leak to warn users of.
  nb::set_leak_warnings(false);
  module.attr("version") = NEARHIT_VERSION;
  bind_shapes(module);
  bind_single_calls(module);
  bind_bulk_calls(module);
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
