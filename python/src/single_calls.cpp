// The calls on two shapes. They answer in tuples, which nearhit/_single.py gives names to.
#include <nearhit/nearhit.hpp>

#include "answers.hpp"
#include "each.hpp"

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
    return call(std::span<const ShapeRef>(PartList(*all).parts));
  };
  return run(set.vertices * set.vertices, work, set);
}

bool shapes_collide(const Geometry& a, const Geometry& b) {
  return on_features(a, b,
                     [](const Feature& p, const Feature& q) { return features_within(p, q, 0); });
}

bool shapes_within(const Geometry& a, const Geometry& b, nb::handle reach) {
  return on_features(a, b, [r = distance_from(reach, "r")](const Feature& p, const Feature& q) {
    return features_within(p, q, r);
  });
}

void require_parts(const Geometry& a, const Geometry& b) {
  if (a.feature.parts.empty() || b.feature.parts.empty())
    throw std::invalid_argument(std::string(a.feature.parts.empty() ? "a" : "b") +
                                " is empty, so there is no distance");
}

/// Calls `call` on the nearest two parts.
template <class Call>
auto on_nearest(const Geometry& a, const Geometry& b, Call call) {
  require_parts(a, b);
  return on_features(a, b, [=](const Feature& p, const Feature& q) {
    if (is_plain(p) && is_plain(q)) return call(p.parts[0], q.parts[0]);
    const detail::NearestParts nearest = nearest_parts(p, q).value();
    return call(nearest.of_a, nearest.of_b);
  });
}

double shapes_distance(const Geometry& a, const Geometry& b) {
  require_parts(a, b);
  return on_features(a, b, [](const Feature& p, const Feature& q) {
    return nearest_parts(p, q).value().distance;
  });
}

nb::object shapes_closest(const Geometry& a, const Geometry& b) {
  const auto points = on_nearest(a, b, closest_points<ShapeRef, ShapeRef>);
  if (!points) throw std::overflow_error("a closest point is past the largest double");
  return nb::make_tuple(to_python(points->on_a), to_python(points->on_b));
}

nb::object shapes_intersection(const Geometry& a, const Geometry& b) {
  if (!shapes_collide(a, b)) return nb::none();
  const Intersection found = on_nearest(a, b, intersection<ShapeRef, ShapeRef>);
  return is_hit(found.status) ? to_python(found.point) : nb::none();
}

nb::object shapes_push(const Geometry& a, const Geometry& b, bool clear) {
  for (const ShapeRef* shape : {&only_part(a, "a"), &only_part(b, "b")})
    require_kind(may_be_convex, *shape, clear ? "push_clear" : "push", "bounded convex shapes");
  const Push found =
      on_parts(a, b, clear ? push_clear<ShapeRef, ShapeRef> : push<ShapeRef, ShapeRef>);
  if (!is_hit(found.status)) return nb::none();
  return nb::make_tuple(to_python(found.move), to_python(found.normal));
}

nb::object cast_ray(const ShapeOf<Kind::ray>& ray, nb::handle given, nb::handle limit) {
  const Geometry shape = geometry_from(given, "shape");
  const RayHit found =
      run(vertices(shape), [=, view = ray.view, max_t = distance_from(limit, "max_t")] {
        return cast_ray_at(view, shape.feature, max_t);
      });
  if (!is_hit(found.status)) return nb::none();
  return nb::make_tuple(found.t, to_python(found.normal));
}

nb::object cast_shape(const Geometry& a, const Geometry& b, nb::handle way) {
  require_kind(is_bounded, only_part(a, "a"), "shape_cast", "bounded shapes");
  for (const ShapeRef& part : b.feature.parts)
    require_kind(is_bounded, part, "shape_cast", "bounded shapes");
  const ShapeCast found =
      on_features(a, b, [move = point_from(way, "move")](const Feature& p, const Feature& q) {
        if (q.parts.size() == 1) return shape_cast(p.parts[0], move, q.parts[0]);
        const ShapeHit hit = index_of(q).shape_cast(p.parts[0], move);
        return ShapeCast{hit.status, hit.t, hit.normal, hit.stop};
      });
  const bool hit = is_hit(found.status);
  return nb::make_tuple(hit, found.t, to_python(found.normal), to_python(found.stop));
}

std::int8_t locate_in_shape(nb::handle point, nb::handle given) {
  const Geometry shape = geometry_from(given, "shape");
  return sign_of(run(vertices(shape), [=, p = point_from(point, "point")] {
    return locate_in_feature(p, shape.feature);
  }));
}

template <class Obstacles>
nb::object circle_contact(const ShapeOf<Kind::circle>& circle, const Obstacles& obstacles) {
  const auto found = against(obstacles, [c = circle.view](const auto& s) { return contact(c, s); });
  if (!found) return nb::none();
  return nb::make_tuple(to_python(found->normal), found->depth);
}

nb::object circle_bump_back(const ShapeOf<Kind::circle>& circle, const Geometry& shape) {
  const auto found = run(vertices(shape) * vertices(shape),
                         [=, c = circle.view] { return bump_back(c, shape.feature.parts[0]); });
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
  def_on_two(module, "collides", shapes_collide);
  def_on_two(module, "within", shapes_within);
  def_on_two(module, "distance", shapes_distance);
  def_on_two(module, "closest_points", shapes_closest);
  def_on_two(module, "intersection", shapes_intersection);
  def_on_two(module, "push", shapes_push);
  def_on_two(module, "shape_cast", cast_shape);
  module.def("ray_cast", cast_ray, "ray"_a, "shape"_a.none(), "max_t"_a.none())
      .def("contact", circle_contact<Shape>)
      .def("contact", circle_contact<ShapeSet>)
      .def("bump_back", circle_bump_back)
      .def("sweep", circle_sweep<Shape>)
      .def("sweep", circle_sweep<ShapeSet>)
      .def("rotated_box", make_rotated_box)
      .def("locate", locate_in_shape, "point"_a.none(), "shape"_a.none())
      .def("orientation", [](const ShapeOf<Kind::line>& line, const ShapeOf<Kind::point>& point) {
        return sign_of(orientation(line.view, point.view));
      });
}

}  // namespace nearhit::python
