// How two shapes lie on each other: covering, the signed distance, manifolds, clips and areas.
#include <nearhit/detail/in_pieces.hpp>
#include <nearhit/detail/stop.hpp>
#include <nearhit/nearhit.hpp>

#include "answers.hpp"
#include "long_calls.hpp"
#include "shape_set.hpp"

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

void require(const char* call, Takes takes, const Shape& shape) {
  require_kind(takes.kind, shape, call, takes.words);
}

bool shape_covers(const Shape& a, const Shape& b) {
  require("covers", kFilled, a);
  require("covers", kBounded, b);
  return on_views(a, b, covers<ShapeRef, ShapeRef>);
}

double shapes_separation(const Shape& a, const Shape& b) {
  for (const Shape* shape : {&a, &b}) require("separation", kConvex, *shape);
  const double gap = on_views(a, b, separation<ShapeRef, ShapeRef>);
  if (std::isnan(gap)) refuse_concave();
  return gap;
}

nb::object shapes_manifold(const Shape& a, const Shape& b) {
  for (const Shape* shape : {&a, &b}) require("manifold", kConvex, *shape);
  const Manifold found = on_views(a, b, manifold<ShapeRef, ShapeRef>);
  if (!is_hit(found.status)) return nb::none();
  nb::list points;
  for (const auto& [point, depth] : std::span(found.points).first(found.count))
    points.append(nb::make_tuple(to_python(point), depth));
  return nb::make_tuple(to_python(found.normal), points);
}

nb::object shapes_clip(const Shape& a, const Shape& b) {
  if (a.view.kind != Kind::box || b.view.kind != Kind::box) require("clip", kStraight, a);
  require("clip", {may_be_convex, "a bounded convex shape second"}, b);
  const Clip found = on_views(a, b, clip<ShapeRef, ShapeRef>);
  if (!is_hit(found.status)) return nb::none();
  return nb::make_tuple(to_python(found.a), to_python(found.b));
}

double shapes_area(const Shape& a, const Shape& b) {
  for (const Shape* shape : {&a, &b}) require("overlap_area", kPolygonal, *shape);
  return on_views(a, b, overlap_area<ShapeRef, ShapeRef>);
}

/// Each of the set's features must be one valid shape that the call takes.
void require_each(const char* call, Takes takes, const ShapeSet& set, const char* name) {
  const auto require_at = [&](Kind kind, const Place& place) {
    if (takes.kind(kind)) return;
    const std::string message =
        place.text() + ": " + call + " takes " + takes.words + ", not a " + shape_info(kind).type;
    throw nb::type_error(message.c_str());
  };
  if (set.kind && size_of(set) > 0) require_at(*set.kind, name);
  for (std::size_t i = 0; i < set.ends.size(); ++i) {
    if (set.ends[i] == i + 1) continue;
    throw std::invalid_argument(Place(name, i).text() +
                                ": this call takes a geometry of one part, not of " +
                                std::to_string(set.ends[i] - i));
  }
  for (std::size_t i = 0; i < set.parts.size(); ++i) require_at(set.parts[i].kind, {name, i});
}

/// A set of one stands for all.
template <class Element, class Stored, class Call>
nb::object each_pair(const ShapeSet& a, const ShapeSet& b, std::size_t size, unsigned threads,
                     Call call) {
  for (const std::size_t length : {size_of(a), size_of(b)}) {
    if (length != 1 && length != size) throw std::logic_error("the lengths differ");
  }
  const auto mean = [](const ShapeSet& set) {
    return set.vertices / static_cast<double>(std::max<std::size_t>(size_of(set), 1));
  };
  const double cost = std::max(mean(a) * mean(b), 10.0);
  const auto work = [=, first = &a, second = &b] {
    std::vector<Stored> answers(size);
    const auto shape_at = [](const ShapeSet& set, std::size_t i) {
      if (size_of(set) == 1) i = 0;
      return set.kind ? row_at(set, i) : set.parts[i];
    };
    const auto piece = [&, flag = detail::stop_flag()](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) {
        detail::throw_if_stopped(flag);
        answers[i] = call(shape_at(*first, i), shape_at(*second, i));
      }
    };
    try {
      detail::in_pieces(size, 1 + static_cast<std::size_t>(kBrief / cost), threads, piece);
    } catch (const std::invalid_argument&) {
      // So that the row which is named does not depend on the threads.
      require_valid_rows(*first);
      require_valid_rows(*second);
      throw;
    }
    return answers;
  };
  return array_of<Element>(run(cost * size, work, a, b), {size});
}

nb::object covers_each(const ShapeSet& a, const ShapeSet& b, std::size_t size, unsigned threads) {
  require_each("covers_each", kFilled, a, "a");
  require_each("covers_each", kBounded, b, "b");
  return each_pair<bool, std::uint8_t>(a, b, size, threads, covers<ShapeRef, ShapeRef>);
}

nb::object area_each(const ShapeSet& a, const ShapeSet& b, std::size_t size, unsigned threads) {
  require_each("overlap_area_each", kPolygonal, a, "a");
  require_each("overlap_area_each", kPolygonal, b, "b");
  return each_pair<double, double>(a, b, size, threads, overlap_area<ShapeRef, ShapeRef>);
}

}  // namespace

void bind_overlap_calls(nb::module_& module) {
  module.def("covers", shape_covers)
      .def("separation", shapes_separation)
      .def("manifold", shapes_manifold)
      .def("clip", shapes_clip)
      .def("overlap_area", shapes_area)
      .def("covers_each", covers_each)
      .def("overlap_area_each", area_each);
}

}  // namespace nearhit::python
