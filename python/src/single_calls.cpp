// The calls on two shapes. They answer in tuples, which nearhit/_single.py gives names to.
#include <nearhit/nearhit.hpp>

#include "answers.hpp"
#include "long_calls.hpp"
#include "shape_set.hpp"

namespace nearhit::python {
namespace {

/// A circle against one shape. The way out of a polygon that is not convex is searched for.
template <class Call>
auto against(const Shape& shape, Call call) {
  return run(
      vertices(shape) * vertices(shape), [=, view = shape.view] { return call(view); }, shape);
}
template <class Call>
auto against(const ShapeSet& set, Call call) {
  const auto work = [=, all = &set] {
    std::vector<ShapeRef> storage;
    return call(features_of(*all, storage).parts);
  };
  return run(set.vertices * set.vertices, work, set);
}

bool shapes_within(const Shape& a, const Shape& b, nb::handle reach) {
  return on_views(a, b, [r = distance_from(reach, "r")](const ShapeRef& p, const ShapeRef& q) {
    return within(p, q, r);
  });
}

nb::object shapes_closest(const Shape& a, const Shape& b) {
  const auto points = on_views(a, b, closest_points<ShapeRef, ShapeRef>);
  if (!points) throw std::overflow_error("a closest point is past the largest double");
  return nb::make_tuple(to_python(points->on_a), to_python(points->on_b));
}

nb::object shapes_intersection(const Shape& a, const Shape& b) {
  const Intersection found = on_views(a, b, intersection<ShapeRef, ShapeRef>);
  return is_hit(found.status) ? to_python(found.point) : nb::none();
}

nb::object shapes_push(const Shape& a, const Shape& b, bool clear) {
  for (const Shape* shape : {&a, &b})
    require_kind(may_be_convex, *shape, clear ? "push_clear" : "push", "bounded convex shapes");
  const Push found =
      on_views(a, b, clear ? push_clear<ShapeRef, ShapeRef> : push<ShapeRef, ShapeRef>);
  if (!is_hit(found.status)) return nb::none();
  return nb::make_tuple(to_python(found.move), to_python(found.normal));
}

nb::object cast_ray(const ShapeOf<Kind::ray>& ray, const Shape& shape, nb::handle limit) {
  const RayCast found = on_views(
      ray, shape, [max_t = distance_from(limit, "max_t")](const ShapeRef& p, const ShapeRef& q) {
        return ray_cast(p, q, max_t);
      });
  if (!is_hit(found.status)) return nb::none();
  return nb::make_tuple(found.t, to_python(found.normal));
}

nb::object cast_shape(const Shape& a, const ShapeOf<Kind::point>& way, const Shape& b) {
  for (const Shape* shape : {&a, &b})
    require_kind(is_bounded, *shape, "shape_cast", "bounded shapes");
  const ShapeCast found =
      on_views(a, b, [move = point_of(way)](const ShapeRef& p, const ShapeRef& q) {
        return shape_cast(p, move, q);
      });
  const bool hit = is_hit(found.status);
  return nb::make_tuple(hit, found.t, to_python(found.normal), to_python(found.stop));
}

template <class Obstacles>
nb::object circle_contact(const ShapeOf<Kind::circle>& circle, const Obstacles& obstacles) {
  const auto found = against(obstacles, [c = circle.view](const auto& s) { return contact(c, s); });
  if (!found) return nb::none();
  return nb::make_tuple(to_python(found->normal), found->depth);
}

nb::object circle_bump_back(const ShapeOf<Kind::circle>& circle, const Shape& shape) {
  const auto found = against(shape, [c = circle.view](const auto& s) { return bump_back(c, s); });
  return found ? to_python(*found) : nb::none();
}

template <class Obstacles>
nb::object circle_sweep(const ShapeOf<Kind::circle>& circle, const ShapeOf<Kind::point>& target,
                        const Obstacles& obstacles) {
  const Sweep found = against(obstacles, [c = circle.view, to = point_of(target)](const auto& s) {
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
      .def("distance", [](const Shape& a,
                          const Shape& b) { return on_views(a, b, distance<ShapeRef, ShapeRef>); })
      .def("closest_points", shapes_closest)
      .def("intersection", shapes_intersection)
      .def("push", shapes_push)
      .def("ray_cast", cast_ray, "ray"_a, "shape"_a, "max_t"_a.none())
      .def("shape_cast", cast_shape)
      .def("contact", circle_contact<Shape>)
      .def("contact", circle_contact<ShapeSet>)
      .def("bump_back", circle_bump_back)
      .def("sweep", circle_sweep<Shape>)
      .def("sweep", circle_sweep<ShapeSet>)
      .def("rotated_box", make_rotated_box)
      .def("locate",
           [](const ShapeOf<Kind::point>& point, const Shape& shape) {
             return sign_of(on_views(point, shape, locate<ShapeRef, ShapeRef>));
           })
      .def("orientation", [](const ShapeOf<Kind::line>& line, const ShapeOf<Kind::point>& point) {
        return sign_of(orientation(line.view, point.view));
      });
}

}  // namespace nearhit::python
