// The calls on two shapes. They answer in tuples, which nearhit/_single.py gives names to.
#include <nearhit/cast.hpp>
#include <nearhit/intersection.hpp>
#include <nearhit/locate.hpp>
#include <nearhit/motion.hpp>
#include <nearhit/push.hpp>

#include "answers.hpp"
#include "arguments.hpp"
#include "long_calls.hpp"

namespace nearhit::python {
namespace {

/// Calls `function` with the two shapes as their own types, so that the library picks the same code
/// as it does for a C++ caller.
template <class Function>
auto with_types(const ShapeRef& a, const ShapeRef& b, Function function) {
  return ShapeRef(a).visit([&](const auto& first) {
    return ShapeRef(b).visit([&](const auto& second) { return function(first, second); });
  });
}

template <class Call>
auto on_views(const Shape& a, const Shape& b, Call call) {
  return run(
      vertices(a) * vertices(b),
      [=, first = &a, second = &b] { return call(first->view, second->view); }, a, b);
}

void require(bool holds, const Shape& shape, const char* call, const char* takes) {
  if (holds) return;
  const std::string message =
      std::string(call) + " takes " + takes + ", not a " + shape_info(shape.view.kind).type;
  throw nb::type_error(message.c_str());
}

bool shapes_within(const Shape& a, const Shape& b, nb::handle reach) {
  return on_views(a, b, [r = distance_from(reach, "r")](const ShapeRef& p, const ShapeRef& q) {
    return with_types(p, q, [r](const auto& s, const auto& t) { return nearhit::within(s, t, r); });
  });
}

double shapes_distance(const Shape& a, const Shape& b) {
  return on_views(a, b, [](const ShapeRef& p, const ShapeRef& q) {
    return with_types(p, q, [](const auto& s, const auto& t) { return nearhit::distance(s, t); });
  });
}

nb::object shapes_closest(const Shape& a, const Shape& b) {
  const auto points = on_views(a, b, detail::closest_points<double>);
  if (!points) throw std::overflow_error("a closest point is past the largest double");
  return nb::make_tuple(to_python(points->on_a), to_python(points->on_b));
}

nb::object shapes_intersection(const Shape& a, const Shape& b) {
  const Intersection found = on_views(a, b, detail::intersection<double>);
  return is_hit(found.status) ? to_python(found.point) : nb::none();
}

nb::object shapes_push(const Shape& a, const Shape& b, bool clear) {
  for (const Shape* shape : {&a, &b})
    require(may_be_convex(shape->view.kind), *shape, "push", "bounded convex shapes");
  const Push found = on_views(a, b, clear ? detail::push_clear<double> : detail::push<double>);
  if (!is_hit(found.status)) return nb::none();
  return nb::make_tuple(to_python(found.move), to_python(found.normal));
}

nb::object cast_ray(const ShapeOf<Kind::ray>& ray, const Shape& shape) {
  const RayCast found = on_views(ray, shape, detail::ray_cast<double>);
  if (!is_hit(found.status)) return nb::none();
  return nb::make_tuple(found.t, to_python(found.normal));
}

nb::object cast_shape(const Shape& a, const ShapeOf<Kind::point>& way, const Shape& b) {
  for (const Shape* shape : {&a, &b})
    require(is_bounded(shape->view.kind), *shape, "shape_cast", "bounded shapes");
  const ShapeCast found =
      on_views(a, b, [move = point_of(way)](const ShapeRef& p, const ShapeRef& q) {
        return detail::shape_cast(p, move, q);
      });
  const bool hit = is_hit(found.status);
  return nb::make_tuple(hit, found.t, to_python(found.normal), to_python(found.stop));
}

/// Calls `function` with a circle, and a bounded shape as its own type.
template <class Result, class Function>
Result against_circle(const ShapeOf<Kind::circle>& circle, const Shape& shape, const char* call,
                      Function function) {
  require(is_bounded(shape.view.kind), shape, call, "a bounded shape");
  const auto work = [=, mover = shape_as<Circle>(circle.view), view = shape.view] {
    return ShapeRef(view).visit([&](const auto& still) -> Result {
      if constexpr (requires { function(mover, still); }) return function(mover, still);
      throw std::logic_error("the call does not take this shape");
    });
  };
  // The way out of a polygon that is not convex is searched for.
  return run(vertices(shape) * vertices(shape), work, shape);
}

nb::object circle_contact(const ShapeOf<Kind::circle>& circle, const Shape& shape) {
  const auto found = against_circle<std::optional<Contact>>(
      circle, shape, "contact",
      [](const Circle& c, const auto& s) -> decltype(contact(c, s)) { return contact(c, s); });
  if (!found) return nb::none();
  return nb::make_tuple(to_python(found->normal), found->depth);
}

nb::object circle_bump_back(const ShapeOf<Kind::circle>& circle, const Shape& shape) {
  const auto found = against_circle<std::optional<Circle>>(
      circle, shape, "bump_back",
      [](const Circle& c, const auto& s) -> decltype(bump_back(c, s)) { return bump_back(c, s); });
  return found ? to_python(*found) : nb::none();
}

nb::object circle_sweep(const ShapeOf<Kind::circle>& circle, const ShapeOf<Kind::point>& target,
                        const Shape& shape) {
  require(detail::is_simple(shape.view.kind), shape, "sweep",
          "a Point, Segment, Circle, Box, Capsule or Outline (shape_cast takes more)");
  const Point to = point_of(target);
  const auto found = against_circle<Sweep>(
      circle, shape, "sweep", [to](const Circle& c, const auto& s) -> decltype(sweep(c, to, s)) {
        return sweep(c, to, s);
      });
  return nb::make_tuple(name_of(found.status), to_python(found.position), found.fraction,
                        to_python(found.normal));
}

nb::object make_rotated_box(const ShapeOf<Kind::point>& center,
                            const ShapeOf<Kind::point>& half_size, nb::handle angle) {
  const auto corners =
      rotated_box(point_of(center), point_of(half_size), finite_from(angle, "angle"));
  return to_python(checked(Kind::polygon, {{corners.begin(), corners.end()}, {}}));
}

}  // namespace

void bind_single_calls(nb::module_& module) {
  module.def("within", shapes_within, "a"_a, "b"_a, "r"_a.none())
      .def("distance", shapes_distance)
      .def("closest_points", shapes_closest)
      .def("intersection", shapes_intersection)
      .def("push", shapes_push)
      .def("ray_cast", cast_ray)
      .def("shape_cast", cast_shape)
      .def("contact", circle_contact)
      .def("bump_back", circle_bump_back)
      .def("sweep", circle_sweep)
      .def("rotated_box", make_rotated_box)
      .def("locate",
           [](const ShapeOf<Kind::point>& point, const Shape& shape) {
             return sign_of(on_views(point, shape, detail::locate<double>));
           })
      .def("orientation", [](const ShapeOf<Kind::line>& line, const ShapeOf<Kind::point>& point) {
        return sign_of(detail::orientation(line.view, point.view));
      });
}

}  // namespace nearhit::python
