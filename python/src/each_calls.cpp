// Tests, distances, locations and ray casts, row by row.
#include <algorithm>
#include <nearhit/distance.hpp>

#include "answers.hpp"
#include "each.hpp"

namespace nearhit::python {
namespace {

/// About as many as repay an index of the one shape that they all meet.
constexpr std::size_t kRowsPerIndex = 16;

/// Whether it is rows, or one shape of a fixed size.
bool suits_a_batch(const ShapeSet& set) {
  if (set.kind) return true;
  return size_of(set) == 1 && set.features[0].parts.size() == 1 &&
         set.features[0].parts[0].borrowed.empty();
}

/// Calls `function` with such a set as one shape, or as a span of its own type.
template <class Function>
void with_batch(const ShapeSet& set, const Function& function) {
  if (size_of(set) == 1) return function(set.kind ? row_at(set, 0) : set.features[0].parts[0]);
  ShapeRef{*set.kind, {}}.visit([&]<class S>(const S& /*sample*/) {
    if constexpr (FixedShape<S>) function(span_of<S>(set.rows));
  });
}

std::vector<std::uint8_t> test_batch(const ShapeSet& a, const ShapeSet& b,
                                     const Distances& distances, std::size_t size,
                                     unsigned threads) {
  return on_sets(a, b, kCostOfRow * size, [=](const ShapeSet& first, const ShapeSet& second) {
    const auto r = span_of(distances);
    std::vector<std::uint8_t> hits(size);
    with_batch(first, [&](const auto& left) {
      with_batch(second, [&](const auto& right) {
        r.size() == 1 ? bulk::within(left, right, r[0], hits, threads)
                      : bulk::within(left, right, r, hits, threads);
      });
    });
    return hits;
  });
}

/// Each point's Location, made into an answer.
template <class Answer>
auto locate_rows(const ShapeSet& points, const ShapeSet& shape, unsigned threads, Answer answer) {
  if (points.kind != Kind::point || size_of(shape) != 1)
    throw std::logic_error("not points and a shape");
  const double cost = points.vertices * std::max(shape.vertices, kCostOfRow);
  return on_sets(points, shape, cost, [=](const ShapeSet& rows, const ShapeSet& one) {
    std::vector<Location> places(size_of(rows));
    locate_in_feature(span_of<Point>(rows.rows), *FeatureAt(one, 0), places, threads);
    std::vector<decltype(answer(Location{}))> answers(places.size());
    std::ranges::transform(places, answers.begin(), answer);
    return answers;
  });
}

std::vector<std::uint8_t> find_hits(const ShapeSet& a, const ShapeSet& b,
                                    const Distances& distances, std::size_t size,
                                    unsigned threads) {
  require_length(span_of(distances).size(), size);
  if (suits_a_batch(a) && suits_a_batch(b)) return test_batch(a, b, distances, size, threads);
  const auto is_in = [](Location place) -> std::uint8_t {
    return place != Location::outside ? 1 : 0;
  };
  for (const auto& [points, shape] : {std::pair(&a, &b), std::pair(&b, &a)}) {
    if (points->kind == Kind::point && size_of(*points) == size && size_of(*shape) == 1 &&
        span_of(distances).size() == 1 && distance_at(distances, 0) == 0)
      return locate_rows(*points, *shape, threads, is_in);
  }
  return each_pair<std::uint8_t>(a, b, size, threads,
                                 [=](const Feature& p, const Feature& q, std::size_t i) {
                                   return features_within(p, q, distance_at(distances, i));
                                 });
}

Kind kind_of_batch(const ShapeSet& set) {
  return set.kind ? *set.kind : set.features[0].parts[0].kind;
}

/// Calls `function` with the first of a set of simple shapes, and the step to the next.
template <class Function>
void with_simple_rows(const ShapeSet& set, const Function& function) {
  const bool is_one = size_of(set) == 1;
  ShapeRef first{kind_of_batch(set), {}};
  if (is_one) first = set.kind ? row_at(set, 0) : set.features[0].parts[0];
  first.visit([&]<class S>(const S& one) {
    if constexpr (detail::SimpleShape<S>)
      function(is_one ? &one : span_of<S>(set.rows).data(), is_one ? 0 : 1);
  });
}

std::vector<double> measure_batch(const ShapeSet& a, const ShapeSet& b, std::size_t size,
                                  unsigned threads) {
  return on_sets(a, b, kCostOfRow * size, [=](const ShapeSet& first, const ShapeSet& second) {
    std::vector<double> gaps;
    with_simple_rows(first, [&](const auto* left, std::size_t left_step) {
      with_simple_rows(second, [&](const auto* right, std::size_t right_step) {
        gaps = for_each_row<double>(size, kCostOfRow, threads, [=](std::size_t i) {
          return detail::tuned_distance(left[i * left_step], right[i * right_step]);
        });
      });
    });
    if (std::ranges::any_of(gaps, [](double gap) { return std::isnan(gap); }))
      throw std::invalid_argument("a row is invalid");
    return gaps;
  });
}

nb::object distance_each(const ShapeSet& a, const ShapeSet& b, std::size_t size, unsigned threads) {
  if (suits_a_batch(a) && suits_a_batch(b) && detail::is_simple(kind_of_batch(a)) &&
      detail::is_simple(kind_of_batch(b))) {
    require_length(size_of(a), size);
    require_length(size_of(b), size);
    return array_of<double>(measure_batch(a, b, size, threads), {size});
  }
  const bool are_many = size > kRowsPerIndex;
  const bool a_is_one = are_many && size_of(a) == 1 && a.vertices > detail::kFewVertices;
  const bool b_is_one = are_many && size_of(b) == 1;
  const auto measure = [=](const Feature& p, const Feature& q, std::size_t /*i*/) {
    const auto nearest = a_is_one ? nearest_parts(q, p, true) : nearest_parts(p, q, b_is_one);
    return nearest ? nearest->distance : std::numeric_limits<double>::quiet_NaN();
  };
  return array_of<double>(each_pair<double>(a, b, size, threads, measure), {size});
}

nb::tuple ray_cast_each(const ShapeSet& rays, const ShapeSet& shapes, const Distances& limits,
                        std::size_t size, unsigned threads) {
  require_length(span_of(limits).size(), size);
  const bool by_index =
      size > kRowsPerIndex && size_of(shapes) == 1 && shapes.vertices > detail::kFewVertices;
  return arrays_of_hits(each_pair<RayHit>(
      rays, shapes, size, threads, [=](const Feature& ray, const Feature& shape, std::size_t i) {
        return cast_ray_at(ray.parts[0], shape, distance_at(limits, i), by_index);
      }));
}

}  // namespace

RayHit cast_ray_at(const ShapeRef& ray, const Feature& feature, double max_t, bool by_index) {
  if (by_index || feature.parts.size() != 1) {
    RayHit hit = index_of(feature).ray_cast(ray, max_t);
    if (hit.shape != kNoShape) hit.shape = 0;
    return hit;
  }
  const auto [status, t, normal] = ray_cast(ray, feature.parts[0], max_t);
  return {status, status == HitStatus::miss ? kNoShape : 0, t, normal};
}

nb::tuple arrays_of_hits(const std::vector<RayHit>& hits) {
  std::vector<std::int64_t> numbers(hits.size(), -1);
  std::vector<double> times(hits.size(), std::numeric_limits<double>::infinity());
  std::vector<double> normals(2 * hits.size());
  for (std::size_t i = 0; i < hits.size(); ++i) {
    if (hits[i].status == HitStatus::out_of_range)
      throw std::overflow_error(Place("rays", i).text() +
                                " hits, but a double cannot hold the answer");
    if (!is_hit(hits[i].status)) continue;
    numbers[i] = hits[i].shape;
    times[i] = hits[i].t;
    normals[2 * i] = hits[i].normal.x;
    normals[2 * i + 1] = hits[i].normal.y;
  }
  return nb::make_tuple(array_of<std::int64_t>(std::move(numbers), {hits.size()}),
                        array_of<double>(std::move(times), {hits.size()}),
                        array_of<double>(std::move(normals), {hits.size(), 2}));
}

void bind_each_calls(nb::module_& module) {
  module
      .def("within_each",
           [](const ShapeSet& a, const ShapeSet& b, const Distances& r, std::size_t size,
              unsigned threads) {
             return array_of<bool>(find_hits(a, b, r, size, threads), {size});
           })
      .def("locate_each",
           [](const ShapeSet& points, const ShapeSet& shape, unsigned threads) {
             return array_of<std::int8_t>(locate_rows(points, shape, threads, sign_of<Location>),
                                          {size_of(points)});
           })
      .def("distance_each", distance_each)
      .def("ray_cast_each", ray_cast_each);
}

}  // namespace nearhit::python
