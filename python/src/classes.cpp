// The eleven shapes as Python classes.
#include <nanobind/stl/string.h>

#include <algorithm>

#include "arguments.hpp"

namespace nearhit::python {
namespace {

using nb::handle;

/// A longer shape prints only its size.
constexpr std::size_t kMostPrinted = 1000;

template <class Items, class Convert>
nb::tuple tuple_of(const Items& items, Convert convert) {
  nb::list list;
  for (const auto& item : items) list.append(convert(item));
  return nb::tuple(list);
}

nb::tuple pair_of(Point p) { return nb::make_tuple(p.x, p.y); }
nb::tuple pair_of_point(const Shape& point) { return pair_of(point.view.fixed[0]); }

nb::tuple point_objects(std::span<const Point> points) {
  return tuple_of(points, [](Point p) { return to_python(p); });
}

nb::tuple ring_ends_of(const Shape& shape) {
  return tuple_of(shape.view.ring_ends, [](std::uint32_t end) { return end; });
}

nb::object points_of(const Shape& shape) {
  if (!shape.rings) return point_objects(shape.view.points());
  if (!shape.rings->as_tuple.is_valid()) shape.rings->as_tuple = point_objects(shape.rings->points);
  return shape.rings->as_tuple;
}

nb::tuple rings_of(const Shape& shape) {
  const nb::object points = points_of(shape);
  std::uint32_t begin = 0;
  return tuple_of(shape.view.ring_ends, [&](std::uint32_t end) -> nb::object {
    return points[nb::slice(std::exchange(begin, end), end)];
  });
}

/// What the constructor takes to make this shape again, in plain tuples and numbers.
nb::tuple arguments_of(const Shape& shape) {
  const ShapeRef& view = shape.view;
  if (view.kind == Kind::point) return pair_of_point(shape);
  nb::tuple points = tuple_of(view.points(), pair_of);
  if (view.ring_ends.size() > 1) return nb::make_tuple(points, ring_ends_of(shape));
  if (shape.rings) return nb::make_tuple(points);
  return shape_info(view.kind).round ? nb::tuple(points + nb::make_tuple(view.radius)) : points;
}

std::string text_of(const Shape& shape) {
  const std::string type = shape_info(shape.view.kind).type;
  if (const std::size_t count = shape.view.points().size(); count > kMostPrinted)
    return '<' + type + " of " + std::to_string(count) + " points>";
  nb::list arguments(arguments_of(shape));
  if (shape.rings) arguments[0] = nb::list(arguments[0]);
  const std::string list = nb::repr(arguments).c_str();
  return type + '(' + list.substr(1, list.size() - 2) + ')';
}

nb::object equals(const Shape& shape, handle other) {
  const ShapeRef& a = shape.view;
  if (a.kind == Kind::point && PyTuple_Check(other.ptr()))
    return nb::bool_(pair_of_point(shape).equal(other));
  Shape* same = nullptr;
  if (!nb::try_cast(other, same) || same == nullptr) return nb::not_implemented();
  const ShapeRef& b = same->view;
  const auto same_point = [](Point p, Point q) { return p.x == q.x && p.y == q.y; };
  return nb::bool_(a.kind == b.kind && a.radius == b.radius &&
                   std::ranges::equal(a.points(), b.points(), same_point) &&
                   std::ranges::equal(a.ring_ends, b.ring_ends));
}

void add_ring(Rings& rings, const std::vector<Point>& points) {
  rings.points.insert(rings.points.end(), points.begin(), points.end());
  rings.ends.push_back(rings.points.size());
}

void add_rings(Rings& rings, handle more, const char* name) {
  std::size_t index = 0;
  for (const handle ring : items_of(more, name, "a sequence of rings")) {
    const std::string place = Place(name, index++).text();
    const std::vector<Point> points = points_from(ring, place.c_str());
    if (points.empty()) throw std::invalid_argument(place + " has no points");
    add_ring(rings, points);
  }
}

Shape make_polygon(handle points, handle ring_ends, handle holes) {
  Rings rings{points_from(points, "points"), {}};
  for (const handle end : items_of(ring_ends, "ring_ends", "a sequence of integers")) {
    const Place place("ring_ends", rings.ends.size());
    if (PyIndex_Check(end.ptr()) == 0 || PySequence_Check(end.ptr()) != 0)
      refuse_type(end, place, "an integer (rings go in holes=)");
    const double value = number_from(end, place);
    rings.ends.push_back(0 <= value && value <= UINT32_MAX ? static_cast<std::uint32_t>(value) : 0);
  }
  if (rings.ends.empty()) add_ring(rings, {});
  if (rings.ends.back() == rings.points.size()) add_rings(rings, holes, "holes");
  return checked(Kind::polygon, std::move(rings));
}

Shape make_outline(handle box) {
  ShapeOf<Kind::box>* given = nullptr;
  if (!nb::try_cast(box, given) || given == nullptr)
    refuse_type(box, "box", "a Box, or two corners");
  return checked({Kind::outline, given->view.fixed});
}

nb::object translated(const Shape& shape, handle first, handle second) {
  const Point by = second.is_none() ? point_from(first, "offset")
                                    : Point{finite_from(first, "dx"), finite_from(second, "dy")};
  const auto move = [by](std::span<Point> points) {
    for (Point& p : points) p = {p.x + by.x, p.y + by.y};
    if (!detail::all_finite<double>(points))
      throw std::invalid_argument("the offset takes the shape past the largest double");
  };
  ShapeRef view = shape.view;
  if (!shape.rings) {
    move(std::span(view.fixed).first(view.positions().size()));
    return to_python(Shape{view});
  }
  Rings rings{shape.rings->points, shape.rings->ends};
  move(rings.points);
  return to_python(checked(view.kind, std::move(rings)));
}

template <Kind K, class... Names>
nb::class_<ShapeOf<K>, Shape> add_class(nb::module_& module, const char* doc, Names... members) {
  nb::class_<ShapeOf<K>, Shape> type(module, shape_info(K).type, doc, nb::is_final());
  type.attr("__module__") = "nearhit";
  type.attr("__match_args__") = nb::make_tuple(members...);
  if (is_bounded(K) && !shape_info(K).round) {
    type.def_prop_ro(
        "__geo_interface__",
        [](handle self) {
          return nb::module_::import_("nearhit._interface").attr("geojson_of_shape")(self);
        },
        "The same points as a GeoJSON geometry.");
  }
  return type;
}

template <class>
using AnyObject = handle;

/// For a shape whose members are its points, and then perhaps a radius.
template <Kind K, class Type, class... Names>
void add_constructor(Type& type, Names... members) {
  type.def(
      "__init__",
      [names = std::array{members...}](ShapeOf<K>* self, AnyObject<Names>... arguments) {
        const std::array values{arguments...};
        ShapeRef view{K, {}};
        for (std::size_t i = 0; i < shape_info(K).points; ++i)
          view.fixed[i] = point_from(values[i], names[i]);
        if (shape_info(K).round) view.radius = radius_from(values.back(), "radius");
        new (self) ShapeOf<K>{checked(view)};
      },
      nb::arg(members).none()...);
}

template <Kind K, class... Names>
auto add_fixed_class(nb::module_& module, const char* doc, Names... members) {
  auto type = add_class<K>(module, doc, members...);
  add_constructor<K>(type, members...);
  const std::array names{members...};
  for (std::size_t i = 0; i < shape_info(K).points; ++i)
    type.def_prop_ro(names[i], [i](const Shape& shape) { return to_python(shape.view.fixed[i]); });
  if (shape_info(K).round)
    type.def_prop_ro("radius", [](const Shape& shape) { return shape.view.radius; });
  return type;
}

void add_point(nb::module_& module) {
  using Self = ShapeOf<Kind::point>;
  add_class<Kind::point>(module, "Point(x, y)\n\nA point. It unpacks and compares as (x, y) does.",
                         "x", "y")
      .def(
          "__init__",
          [](Self* self, handle x, handle y) {
            new (self) Self{{BasicShapeRef(Point{finite_from(x, "x"), finite_from(y, "y")})}};
          },
          "x"_a.none(), "y"_a.none())
      .def_prop_ro("x", [](const Self& point) { return point_of(point).x; })
      .def_prop_ro("y", [](const Self& point) { return point_of(point).y; })
      .def("__len__", [](const Self& /*point*/) { return 2; })
      .def("__iter__", [](const Self& point) { return nb::iter(pair_of_point(point)); })
      .def("__getitem__", [](const Self& point, handle key) -> nb::object {
        return nb::object(pair_of_point(point))[key];
      });
}

void add_boxes(nb::module_& module) {
  add_fixed_class<Kind::box>(module, "Box(min, max)\n\nA filled, axis-parallel rectangle.", "min",
                             "max")
      .def_static(
          "from_corners",
          [](handle p, handle q) {
            return to_python(Box::from_corners(point_from(p, "p"), point_from(q, "q")));
          },
          "p"_a, "q"_a, "The box with two opposite corners, given in any order.")
      .def_static(
          "from_top_left",
          [](handle top, handle left, handle width, handle height) {
            return to_python(checked(BasicShapeRef(
                Box::from_top_left(finite_from(top, "top"), finite_from(left, "left"),
                                   finite_from(width, "width"), finite_from(height, "height")))));
          },
          "top"_a, "left"_a, "width"_a, "height"_a,
          "For screens, where y grows downward. Each of the two sums is rounded once.")
      .def_static(
          "from_xywh",
          [](handle x, handle y, handle width, handle height) {
            const Point min{finite_from(x, "x"), finite_from(y, "y")};
            const Point size{radius_from(width, "width"), radius_from(height, "height")};
            return to_python(
                checked(BasicShapeRef(Box::from_top_left(min.y, min.x, size.x, size.y))));
          },
          "x"_a, "y"_a, "width"_a, "height"_a,
          "From (x, y) to (x + width, y + height), with all four edges. Each sum is rounded once.");

  using Self = ShapeOf<Kind::outline>;
  auto outline = add_class<Kind::outline>(
      module, "Outline(box) or Outline(min, max)\n\nThe four edges of a box, without its inside.",
      "box");
  add_constructor<Kind::outline>(outline, "min", "max");
  outline
      .def(
          "__init__", [](Self* self, handle box) { new (self) Self{make_outline(box)}; }, "box"_a)
      .def_prop_ro("box", [](const Shape& shape) {
        return to_python(Box{shape.view.fixed[0], shape.view.fixed[1]});
      });
}

void add_chains(nb::module_& module) {
  using Chain = ShapeOf<Kind::polyline>;
  add_class<Kind::polyline>(
      module, "Polyline(points)\n\nAn open chain of one or more points, which it copies.", "points")
      .def(
          "__init__",
          [](Chain* self, handle points) {
            new (self) Chain{checked(Kind::polyline, {points_from(points, "points"), {}})};
          },
          "points"_a)
      .def_prop_ro("points", points_of);

  using Area = ShapeOf<Kind::polygon>;
  add_class<Kind::polygon>(
      module,
      "Polygon(points, ring_ends=(), *, holes=())\n\n"
      "Every edge of every ring, and what the even-odd rule encloses. It copies the points.\n"
      "Closing edges are implied. Either winding, repeated vertices and self-crossing are valid.",
      "points", "ring_ends")
      .def(
          "__init__",
          [](Area* self, handle points, handle ring_ends, handle holes) {
            new (self) Area{make_polygon(points, ring_ends, holes)};
          },
          "points"_a, "ring_ends"_a = nb::tuple(), nb::kw_only(), "holes"_a = nb::tuple())
      .def_static(
          "from_rings",
          [](handle given) {
            Rings rings;
            add_rings(rings, given, "rings");
            return to_python(checked(Kind::polygon, std::move(rings)));
          },
          "rings"_a, "The polygon of these rings, each a sequence of points.")
      .def_prop_ro("points", points_of, "The points of all the rings, one ring after another.")
      .def_prop_ro("ring_ends", ring_ends_of, "The index in `points` past each ring.")
      .def_prop_ro("rings", rings_of, "The points, ring by ring.");
}

}  // namespace

void bind_shapes(nb::module_& module) {
  nb::class_<Shape>(module, "Shape", "The base of the shapes, which are closed and immutable.")
      .def("translated", translated, nb::arg().none(), nb::arg().none() = nb::none(),
           "The shape moved by a vector, or by dx and dy. Each coordinate is rounded once.")
      .def("__repr__", text_of)
      .def("__eq__", equals, "other"_a.none())
      .def("__hash__", [](const Shape& shape) { return nb::hash(arguments_of(shape)); })
      .def("__reduce__",
           [](handle self) {
             return nb::make_tuple(self.type(), arguments_of(nb::cast<const Shape&>(self)));
           })
      .attr("__module__") = "nearhit";
  add_point(module);
  add_fixed_class<Kind::segment>(module, "Segment(a, b)\n\nThe points from a to b.", "a", "b");
  add_fixed_class<Kind::circle>(module, "Circle(center, radius)\n\nA filled circle.", "center",
                                "radius");
  add_boxes(module);
  add_fixed_class<Kind::capsule>(
      module, "Capsule(a, b, radius)\n\nEvery point within the radius of the segment from a to b.",
      "a", "b", "radius");
  add_fixed_class<Kind::triangle>(module, "Triangle(a, b, c)\n\nA filled triangle.", "a", "b", "c");
  add_chains(module);
  add_fixed_class<Kind::ray>(
      module, "Ray(origin, direction)\n\norigin + t * direction, for every t from 0 up.", "origin",
      "direction");
  add_fixed_class<Kind::line>(module, "Line(a, b)\n\nThe infinite line through both points.", "a",
                              "b");
}

}  // namespace nearhit::python
