// What an index is asked. The answers are tuples, which nearhit/_index.py gives names to.
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <nearhit/detail/stop.hpp>

#include "answers.hpp"
#include "each.hpp"
#include "shared_index.hpp"

namespace nearhit::python {
namespace {

using Numbers = std::vector<std::uint32_t>;
/// The layers, and the features to skip.
using GivenFilter = std::pair<std::uint32_t, Numbers>;
/// Whether it slides, the cap on bounces, the one-way layers, and up.
using GivenRules = std::tuple<bool, std::uint32_t, std::uint32_t, ShapeOf<Kind::point>>;

/// What one query sees. It owns all of that, so that it can go to another thread.
struct Seen {
  Seen(const SharedIndex& shared, const GivenFilter& given)
      : index(shared.held()), layers(given.first), skip(index->parts_of(given.second)) {}

  [[nodiscard]] Filter filter() const { return {layers, skip}; }

  SharedIndex::Held index;
  std::uint32_t layers;
  Numbers skip;
};

/// Runs query(index, feature, filter). A query looks at a small part of a large index.
template <class Query>
auto ask_feature(const Seen& seen, const Geometry& shape, Query query, double repeats = 1) {
  const double cost = repeats * vertices(shape) * std::min(seen.index->vertices(), 1e4);
  return run(cost, [=] { return query(seen.index->parts(), shape.feature, seen.filter()); });
}

/// The same for a geometry that must have one part.
template <class Query>
auto ask(const Seen& seen, const Geometry& shape, Query query, double repeats = 1) {
  only_part(shape, "shape");
  const auto of_part = [=](const Index& index, const Feature& feature, Filter filter) {
    return query(index, feature.parts[0], filter);
  };
  return ask_feature(seen, shape, of_part, repeats);
}

nb::list touches_of(const Seen& seen, const std::vector<Touch>& touches) {
  nb::list list;
  for (const Touch& touch : touches) {
    list.append(nb::make_tuple(seen.index->owner(touch.shape), to_python(touch.normal),
                               to_python(touch.center)));
  }
  return list;
}

/// The first `most` of the features that wait for their index. They are all on layer 1.
Numbers scan(const std::shared_ptr<const ShapeSet>& set, const Geometry& shape, double r,
             const GivenFilter& filter, std::size_t most) {
  return run(vertices(shape) * std::min(set->vertices, 1e4), [=] {
    Numbers found;
    for (std::uint32_t i = 0; (filter.first & 1U) != 0 && i < size_of(*set) && found.size() < most;
         ++i) {
      if (features_within(set->features[i], shape.feature, r) &&
          std::ranges::count(filter.second, i) == 0)
        found.push_back(i);
    }
    return found;
  });
}

Numbers index_within(const SharedIndex& self, nb::handle given, double r,
                     const GivenFilter& chosen) {
  const Geometry shape = geometry_from(given, "shape");
  if (const auto set = self.to_scan()) return scan(set, shape, r, chosen, SIZE_MAX);
  const Seen seen(self, chosen);
  Numbers found =
      ask_feature(seen, shape, [r](const Index& index, const Feature& feature, Filter filter) {
        Numbers parts;
        for (const ShapeRef& part : feature.parts)
          index.within(part, r, filter, [&](std::uint32_t number) { parts.push_back(number); });
        std::ranges::sort(parts);
        return parts;
      });
  for (std::uint32_t& number : found) number = seen.index->owner(number);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

bool index_any_within(const SharedIndex& self, nb::handle given, double r,
                      const GivenFilter& chosen) {
  const Geometry shape = geometry_from(given, "shape");
  if (const auto set = self.to_scan()) return !scan(set, shape, r, chosen, 1).empty();
  return ask_feature(
      Seen(self, chosen), shape, [r](const Index& index, const Feature& feature, Filter filter) {
        return std::ranges::any_of(
            feature.parts, [&](const ShapeRef& part) { return index.any_within(part, r, filter); });
      });
}

bool index_any_within_index(const Seen& seen, const SharedIndex& shared, double r) {
  const SharedIndex::Held other = shared.held();
  return run(std::min(seen.index->vertices(), other->vertices()) * 100,
             [=] { return seen.index->parts().any_within(other->parts(), r, seen.filter()); });
}

using Pairs = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

/// The parts of features may meet again and again, which the bulk search is made for.
Pairs pairs_of_features(const Seen& seen, double r, std::size_t most) {
  const Index& index = seen.index->parts();
  std::vector<ShapeRef> parts;
  Numbers ends;
  for (const std::uint32_t part : index.numbers()) {
    if ((index.layers(part) & seen.layers) == 0 || std::ranges::count(seen.skip, part) > 0)
      continue;
    ends.resize(seen.index->owner(part) + 1, parts.size());
    parts.push_back(index[part]);
    ends.back() = parts.size();
  }
  Pairs pairs;
  for (const auto [i, j] : bulk::pairs_within({parts, ends}, r, 1, most)) pairs.emplace_back(i, j);
  return pairs;
}

Pairs pairs_of_shapes(const Seen& seen, double r, std::size_t most) {
  Pairs pairs;
  const detail::StopFlag stop = detail::stop_flag();
  seen.index->parts().pairs_within(r, seen.filter(), [&](std::uint32_t i, std::uint32_t j) {
    detail::throw_if_stopped(stop);
    pairs.emplace_back(i, j);
    if (pairs.size() > most)
      throw std::length_error("more than " + std::to_string(most) + " pairs");
  });
  std::ranges::sort(pairs);
  return pairs;
}

Pairs index_pairs(const Seen& seen, double r, std::size_t most) {
  const auto find = seen.index->are_parts_features() ? pairs_of_shapes : pairs_of_features;
  try {
    return run(100 * seen.index->vertices(), [=] { return find(seen, r, most); });
  } catch (const std::length_error& error) {
    throw std::length_error(std::string(error.what()) + ". Raise max_pairs, or lower r");
  }
}

using Neighbours = std::vector<std::pair<std::uint32_t, double>>;

Neighbours index_k_nearest(const Seen& seen, const Geometry& shape, std::size_t k) {
  return ask_feature(
      seen, shape,
      [k, all = seen.index](const Index& index, const Feature& feature, Filter filter) {
        Neighbours found;
        detail::nearest_features(
            detail::IndexAccess::world(index), feature.parts, {k, filter},
            [&](std::uint32_t part) { return all->owner(part); },
            [&](const detail::NearFeature& near) {
              found.emplace_back(near.feature, near.distance);
            });
        return found;
      });
}

/// None or one.
Neighbours index_nearest(const Seen& seen, const Geometry& shape) {
  if (shape.feature.parts.size() != 1) return index_k_nearest(seen, shape, 1);
  const auto found = ask(seen, shape, [](const Index& index, const ShapeRef& s, Filter filter) {
    return index.nearest(s, filter);
  });
  if (!found) return {};
  return {{seen.index->owner(found->shape), found->distance}};
}

nb::tuple index_ray_cast_each(const Seen& seen, const ShapeSet& rays, const Distances& limits,
                              std::size_t size, unsigned threads) {
  require_length(size_of(rays), size);
  require_length(span_of(limits).size(), size);
  constexpr double kCostOfRay = 100;
  return arrays_of_hits(
      on_sets(rays, rays, kCostOfRay * size, [=](const ShapeSet& all, const ShapeSet& /*same*/) {
        return for_each_row<RayHit>(size, kCostOfRay, threads, [&](std::size_t i) {
          const ShapeRef ray = row_at(all, size_of(all) == 1 ? 0 : i);
          RayHit hit = seen.index->parts().ray_cast(ray, distance_at(limits, i), seen.filter());
          if (hit.shape != kNoShape) hit.shape = seen.index->owner(hit.shape);
          return hit;
        });
      }));
}

nb::object index_ray_cast(const Seen& seen, const ShapeOf<Kind::ray>& ray, double max_t) {
  const RayHit hit = seen.index->parts().ray_cast(ray.view, max_t, seen.filter());
  if (!is_hit(hit.status)) return nb::none();
  return nb::make_tuple(seen.index->owner(hit.shape), hit.t, to_python(hit.normal));
}

nb::object index_shape_cast(const Seen& seen, const Geometry& shape,
                            const ShapeOf<Kind::point>& way) {
  require_kind(is_bounded, only_part(shape, "shape"), "shape_cast", "bounded shapes");
  const ShapeHit hit = ask(
      seen, shape, [move = point_of(way)](const Index& index, const ShapeRef& s, Filter filter) {
        return index.shape_cast(s, move, filter);
      });
  const nb::object number =
      is_hit(hit.status) ? nb::cast(seen.index->owner(hit.shape)) : nb::none();
  return nb::make_tuple(number, hit.t, to_python(hit.normal), to_python(hit.stop));
}

nb::object index_bump_back(const Seen& seen, const Geometry& circle) {
  const auto bump = ask(seen, circle, [](const Index& index, const ShapeRef& s, Filter filter) {
    return index.bump_back(s, filter);
  });
  if (!bump) return nb::none();
  return nb::make_tuple(to_python(bump->circle), touches_of(seen, bump->touches));
}

/// Returns move(index, shape, rules).
template <class Move>
auto ask_step(const Seen& seen, const Geometry& shape, const GivenRules& given, Move move) {
  const auto& [slide, max_bounces, one_way, way_up] = given;
  const Point up = point_of(way_up);
  if (up.x == 0 && up.y == 0) throw std::invalid_argument("up: expected a direction, not (0, 0)");
  const StepRules rules{slide ? Response::slide : Response::bounce, max_bounces, {}, one_way, up};
  const auto query = [=](const Index& index, const ShapeRef& s, Filter filter) {
    StepRules filtered = rules;
    filtered.filter = filter;
    return move(index, s, filtered);
  };
  // Only a cap that is far over the default lets a step take long.
  return ask(seen, shape, query, max_bounces > 10'000 ? kBrief * 1e3 : 1);
}

nb::object index_step(const Seen& seen, const Geometry& circle,
                      const ShapeOf<Kind::point>& velocity, const GivenRules& given) {
  const auto move = [v = point_of(velocity)](const Index& index, const ShapeRef& s,
                                             const StepRules& rules) {
    const std::size_t most_legs = std::size_t{rules.max_bounces} + 1;
    auto legs = std::make_unique_for_overwrite<Segment[]>(most_legs);
    IndexStep done = index.step(Mover{shape_as<Circle>(s), v}, rules, {legs.get(), most_legs});
    return std::pair(std::move(done), std::move(legs));
  };
  const auto [done, legs] = ask_step(seen, circle, given, move);
  nb::list path;
  for (const Segment& leg : std::span(legs.get(), done.legs)) path.append(to_python(leg));
  return nb::make_tuple(name_of(done.status), to_python(done.mover.circle),
                        to_python(done.mover.velocity), done.hits, path,
                        touches_of(seen, done.touches));
}

nb::object index_step_body(const Seen& seen, const Geometry& shape,
                           const ShapeOf<Kind::point>& position,
                           const ShapeOf<Kind::point>& velocity, const GivenRules& given) {
  const Body start{only_part(shape, "shape"), point_of(position), point_of(velocity)};
  const auto move = [=](const Index& index, const ShapeRef& /*shape*/, const StepRules& rules) {
    Body body = start;
    std::vector<Touch> touches;
    const StepStatus status =
        index.step(body, rules, [&](const Touch& touch) { touches.push_back(touch); });
    return std::tuple(status, body, std::move(touches));
  };
  const auto [status, body, touches] = ask_step(seen, shape, given, move);
  if (const char* why = status == StepStatus::invalid ? why_invalid(start) : nullptr)
    throw std::invalid_argument(std::string("the body ") + why);
  return nb::make_tuple(name_of(status), to_python(body.position), to_python(body.velocity),
                        touches_of(seen, touches));
}

/// How Python passes an argument of that type, and how it is read.
template <class T>
struct Passed {
  using As = T;
  static T read(T given) { return given; }
};
template <>
struct Passed<const Geometry&> {
  using As = nb::handle;
  static Geometry read(nb::handle given) { return geometry_from(given, "shape"); }
};

/// A method whose last argument is the filter.
template <class Answer, class... Arguments>
auto filtered(Answer (*query)(const Seen&, Arguments...)) {
  return [query](const SharedIndex& self, typename Passed<Arguments>::As... arguments,
                 const GivenFilter& filter) {
    return query(Seen(self, filter), Passed<Arguments>::read(arguments)...);
  };
}

}  // namespace

void bind_index_queries(nb::class_<SharedIndex>& type) {
  type.def("within", index_within)
      .def("any_within", index_any_within)
      .def("any_within_index", filtered(index_any_within_index))
      .def("pairs_within", filtered(index_pairs))
      .def("nearest", filtered(index_nearest))
      .def("k_nearest", filtered(index_k_nearest))
      .def("ray_cast_each", filtered(index_ray_cast_each))
      .def("ray_cast", filtered(index_ray_cast))
      .def("shape_cast", filtered(index_shape_cast))
      .def("bump_back", filtered(index_bump_back))
      .def("step", filtered(index_step))
      .def("step_body", filtered(index_step_body));
}

}  // namespace nearhit::python
