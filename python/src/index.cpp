// The index. It numbers parts, and nearhit/_index.py turns those into the numbers of features.
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <nearhit/index.hpp>

#include "answers.hpp"
#include "long_calls.hpp"
#include "shape_set.hpp"

namespace nearhit::python {
namespace {

/// `vertices` is the count in all its shapes, from which a call's cost is guessed.
struct SizedIndex {
  Index index;
  double vertices;
};

SizedIndex make_index(const ShapeSet& shapes) {
  const auto build = [set = &shapes] {
    std::vector<ShapeRef> storage;
    return SizedIndex{Index(features_of(*set, storage).parts), set->vertices};
  };
  return run(100 * shapes.vertices, build, shapes);
}

/// A query looks at a small part of a large index.
template <class Query>
auto ask(const SizedIndex& self, const Shape& shape, Query query, double repeats = 1) {
  const double cost = repeats * vertices(shape) * std::min(self.vertices, 1e4);
  return run(
      cost, [=, index = &self.index, view = shape.view] { return query(*index, view); }, self,
      shape);
}

nb::list touches_of(const std::vector<Touch>& touches) {
  nb::list list;
  for (const Touch& touch : touches)
    list.append(nb::make_tuple(touch.shape, to_python(touch.normal), to_python(touch.center)));
  return list;
}

nb::object index_nearest(const SizedIndex& self, const Shape& shape) {
  const auto found =
      ask(self, shape, [](const Index& index, const ShapeRef& s) { return index.nearest(s); });
  if (!found) return nb::none();
  return nb::make_tuple(found->shape, found->distance);
}

nb::object index_ray_cast(const SizedIndex& self, const ShapeOf<Kind::ray>& ray, nb::handle limit) {
  const RayHit hit = self.index.ray_cast(ray.view, distance_from(limit, "max_t"));
  if (!is_hit(hit.status)) return nb::none();
  return nb::make_tuple(hit.shape, hit.t, to_python(hit.normal));
}

nb::object index_shape_cast(const SizedIndex& self, const Shape& shape,
                            const ShapeOf<Kind::point>& way) {
  require_kind(is_bounded, shape, "shape_cast", "bounded shapes");
  const ShapeHit hit =
      ask(self, shape, [move = point_of(way)](const Index& index, const ShapeRef& s) {
        return index.shape_cast(s, move);
      });
  const nb::object number = is_hit(hit.status) ? nb::cast(hit.shape) : nb::none();
  return nb::make_tuple(number, hit.t, to_python(hit.normal), to_python(hit.stop));
}

nb::object index_bump_back(const SizedIndex& self, const ShapeOf<Kind::circle>& circle) {
  const auto bump =
      ask(self, circle, [](const Index& index, const ShapeRef& s) { return index.bump_back(s); });
  if (!bump) return nb::none();
  return nb::make_tuple(to_python(bump->circle), touches_of(bump->touches));
}

nb::object index_step(const SizedIndex& self, const ShapeOf<Kind::circle>& circle,
                      const ShapeOf<Kind::point>& given, bool slide, std::uint32_t max_bounces) {
  const Point velocity = point_of(given);
  const StepRules rules{slide ? Response::slide : Response::bounce, max_bounces};
  const std::size_t most_legs = std::size_t{max_bounces} + 1;
  const auto move = [=](const Index& index, const ShapeRef& s) {
    auto legs = std::make_unique_for_overwrite<Segment[]>(most_legs);
    const Mover mover{shape_as<Circle>(s), velocity};
    IndexStep done = index.step(mover, rules, {legs.get(), most_legs});
    return std::pair(std::move(done), std::move(legs));
  };
  // Only a cap that is far over the default lets a step take long.
  const auto [done, legs] = ask(self, circle, move, max_bounces > 10'000 ? kBrief * 1e3 : 1);
  nb::list path;
  for (const Segment& leg : std::span(legs.get(), done.legs)) path.append(to_python(leg));
  return nb::make_tuple(name_of(done.status), to_python(done.mover.circle),
                        to_python(done.mover.velocity), done.hits, path, touches_of(done.touches));
}

}  // namespace

void bind_index(nb::module_& module) {
  nb::class_<SizedIndex>(module, "Index", nb::is_final())
      .def_static("of", make_index)
      .def("within",
           [](const SizedIndex& self, const Shape& shape, double r) {
             return ask(self, shape,
                        [r](const Index& index, const ShapeRef& s) { return index.within(s, r); });
           })
      .def("any_within",
           [](const SizedIndex& self, const Shape& shape, double r) {
             return ask(self, shape, [r](const Index& index, const ShapeRef& s) {
               return index.any_within(s, r);
             });
           })
      .def("any_within_index",
           [](const SizedIndex& self, const SizedIndex& other, double r) {
             const auto work = [=, a = &self, b = &other] {
               return a->index.any_within(b->index, r);
             };
             return run(std::min(self.vertices, other.vertices) * 100, work, self, other);
           })
      .def("nearest", index_nearest)
      .def("ray_cast", index_ray_cast, "ray"_a, "max_t"_a.none())
      .def("shape_cast", index_shape_cast)
      .def("bump_back", index_bump_back)
      .def("step", index_step);
}

}  // namespace nearhit::python
