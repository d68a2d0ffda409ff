// How two shapes lie on each other: covering, the signed distance, manifolds, clips and areas.
#include <nearhit/nearhit.hpp>

#include "answers.hpp"
#include "each.hpp"

namespace nearhit::python {
namespace {

/// The kinds that a call takes as one of its arguments.
struct Takes {
  bool (*kind)(Kind);
  const char* words;
};
constexpr Takes kFilled{has_inside, "a shape with an inside first"};
constexpr Takes kBounded{is_bounded, "a bounded shape second"};
constexpr Takes kConvex{may_be_convex, "bounded convex shapes"};
constexpr Takes kPolygonal{detail::is_polygonal, "boxes, triangles and polygons"};
constexpr Takes kStraight{detail::is_straight, "two boxes, or first a segment, a ray or a line"};

void require(const char* call, Takes takes, const Geometry& geometry) {
  for (const ShapeRef& part : geometry.feature.parts)
    require_kind(takes.kind, part, call, takes.words);
}

bool shape_covers(const Geometry& a, const Geometry& b) {
  require("covers", kFilled, a);
  require("covers", kBounded, b);
  return on_features(a, b, detail::feature_covers);
}

double shapes_separation(const Geometry& a, const Geometry& b) {
  for (const Geometry* shape : {&a, &b}) require("separation", kConvex, *shape);
  const double gap = on_parts(a, b, separation<ShapeRef, ShapeRef>);
  if (std::isnan(gap)) refuse_concave();
  return gap;
}

nb::object shapes_manifold(const Geometry& a, const Geometry& b) {
  for (const Geometry* shape : {&a, &b}) require("manifold", kConvex, *shape);
  const Manifold found = on_parts(a, b, manifold<ShapeRef, ShapeRef>);
  if (!is_hit(found.status)) return nb::none();
  nb::list points;
  for (const auto& [point, depth] : std::span(found.points).first(found.count))
    points.append(nb::make_tuple(to_python(point), depth));
  return nb::make_tuple(to_python(found.normal), points);
}

nb::object shapes_clip(const Geometry& a, const Geometry& b) {
  if (only_part(a, "a").kind != Kind::box || only_part(b, "b").kind != Kind::box)
    require("clip", kStraight, a);
  require("clip", {may_be_convex, "a bounded convex shape second"}, b);
  const Clip found = on_parts(a, b, clip<ShapeRef, ShapeRef>);
  if (!is_hit(found.status)) return nb::none();
  return nb::make_tuple(to_python(found.a), to_python(found.b));
}

double shapes_area(const Geometry& a, const Geometry& b) {
  for (const Geometry* shape : {&a, &b}) require("overlap_area", kPolygonal, *shape);
  return on_features(a, b, detail::features_overlap_area);
}

void require_each(const char* call, Takes takes, const ShapeSet& set, const char* name) {
  const auto require_at = [&](Kind kind, const Place& place) {
    if (takes.kind(kind)) return;
    const std::string message =
        place.text() + ": " + call + " takes " + takes.words + ", not a " + shape_info(kind).type;
    throw nb::type_error(message.c_str());
  };
  if (set.kind && size_of(set) > 0) require_at(*set.kind, name);
  for (std::size_t i = 0; i < set.features.size(); ++i) {
    for (const ShapeRef& part : set.features[i].parts) require_at(part.kind, {name, i});
  }
}

nb::object covers_each(const ShapeSet& a, const ShapeSet& b, std::size_t size, unsigned threads) {
  require_each("covers_each", kFilled, a, "a");
  require_each("covers_each", kBounded, b, "b");
  const auto call = [](const Feature& p, const Feature& q, std::size_t /*i*/) {
    return feature_covers(p, q);
  };
  return array_of<bool>(each_pair<std::uint8_t>(a, b, size, threads, call), {size});
}

nb::object area_each(const ShapeSet& a, const ShapeSet& b, std::size_t size, unsigned threads) {
  require_each("overlap_area_each", kPolygonal, a, "a");
  require_each("overlap_area_each", kPolygonal, b, "b");
  const auto call = [](const Feature& p, const Feature& q, std::size_t /*i*/) {
    return features_overlap_area(p, q);
  };
  return array_of<double>(each_pair<double>(a, b, size, threads, call), {size});
}

}  // namespace

void bind_overlap_calls(nb::module_& module) {
  def_on_two(module, "covers", shape_covers);
  def_on_two(module, "separation", shapes_separation);
  def_on_two(module, "manifold", shapes_manifold);
  def_on_two(module, "clip", shapes_clip);
  def_on_two(module, "overlap_area", shapes_area);
  module.def("covers_each", covers_each).def("overlap_area_each", area_each);
}

}  // namespace nearhit::python
