// What is near, nearest and hit first. The oracle says which shape comes first.
#include <algorithm>

#include "checks.hpp"
#include "oracle/residuals.hpp"

namespace nearhit::general {
namespace {

double largest(const Sample& s) {
  double most = s.radius;
  for (const Point p : std::span(s.points).first(s.kind == Kind::ray ? 1 : s.points.size()))
    most = std::max({most, std::abs(p.x), std::abs(p.y)});
  return most;
}

/// Whether its numbers are whole and so small that unequal measures cannot round to one double.
bool is_coarse(const Sample& s) {
  const auto coarse = [](double x) { return std::abs(x) <= 9 && x == std::floor(x); };
  return coarse(s.radius) &&
         std::ranges::all_of(s.points, [&](Point p) { return coarse(p.x) && coarse(p.y); });
}

template <class T>
double allowed(const Sample& a, const Sample& b) {
  using Limits = std::numeric_limits<T>;
  const double size = std::max({largest(a), largest(b), double{Limits::min()}});
  return kUlps * std::ldexp(double{Limits::epsilon()}, std::ilogb(size));
}

template <class T>
bool is_well_after(T t, const auto& hit) {
  return hit.status == HitStatus::hit && t > hit.t * 1.001 + std::numeric_limits<T>::min();
}

template <class T>
bool is_well_before(const BasicShapeCast<T>& cast, T t) {
  return cast.t * 1.001 + std::numeric_limits<T>::min() < t;
}

/// No single call casts a shape at a ray or a line. Another test holds an index of one to
/// segments.
template <class T>
BasicShapeCast<T> cast_at(const Scene<T>& scene, const BasicShapeRef<T>& shape, BasicPoint<T> move,
                          std::uint32_t i) {
  if (is_bounded(scene.at(i).kind)) return nearhit::shape_cast(shape, move, scene.at(i));
  const auto hit = BasicIndex<T>{scene.refs[i]}.shape_cast(BasicShapeRef<T>(shape), move);
  return {hit.status, hit.t, hit.normal, hit.stop};
}

template <class T>
void require_same_time(T t, T single) {
  using Limits = std::numeric_limits<T>;
  REQUIRE(std::abs(t - single) <= single * (kUlps * Limits::epsilon()) + Limits::denorm_min());
}

void require_normal(const oracle::Pair& pair, const auto& hit, double band) {
  const Point normal{hit.normal.x, hit.normal.y};
  REQUIRE(std::abs(std::hypot(normal.x, normal.y) - 1) < 1e-6);
  REQUIRE(oracle::normal_error(pair, hit.t, normal, {band}) <= band);
}

/// The oracle's truth is rounded, which keeps the order but may make a tie.
void require_first(const auto& scene, std::uint32_t found, const Numbers& rivals, bool coarse,
                   const auto& truth) {
  const double least = truth(scene.samples[found]);
  for (const std::uint32_t i : rivals) {
    if (i == found) continue;
    const double other = truth(scene.samples[i]);
    scene.log << "rival " << i << " has " << other << " against " << least << '\n';
    REQUIRE(least <= other);
    if (i < found && coarse && is_coarse(scene.samples[i]) && is_coarse(scene.samples[found]))
      REQUIRE(least < other);
  }
}

}  // namespace

template <class T>
void check_within(Scene<T>& scene) {
  const Sample query = scene.ask(scene.random.shape());
  const auto shape = scene.own(query);
  const double r = scene.draw_distance(shape);
  Numbers near;
  for (const std::uint32_t i : scene.seen) {
    if (nearhit::within(shape, scene.at(i), r)) near.push_back(i);
  }
  REQUIRE(in_mode(scene.mode, [&] { return scene.index.within(shape, r, scene.filter); }) == near);
  REQUIRE(in_mode(scene.mode, [&] { return scene.index.any_within(shape, r, scene.filter); }) !=
          near.empty());
  const BasicIndex<T> other{BasicShapeRef<T>(shape)};
  REQUIRE(in_mode(scene.mode, [&] { return scene.index.any_within(other, r, scene.filter); }) !=
          near.empty());
  if (scene.seen.size() == scene.layers.size())
    REQUIRE(in_mode(scene.mode, [&] { return other.any_within(scene.index, r); }) != near.empty());
  Numbers called;
  scene.index.within(shape, r, scene.filter, [&](std::uint32_t i) { called.push_back(i); });
  std::ranges::sort(called);
  REQUIRE(called == near);
}

template <class T>
void check_nearest(Scene<T>& scene) {
  const Sample query = scene.ask(scene.away(scene.random.shape()));
  const auto shape = scene.own(query);
  const auto found = in_mode(scene.mode, [&] { return scene.index.nearest(shape, scene.filter); });
  REQUIRE(found.has_value() == !scene.seen.empty());
  if (!found) return;
  REQUIRE(std::ranges::binary_search(scene.seen, found->shape));
  scene.log << "found " << found->shape << " at " << found->distance << '\n';
  if (const std::uint32_t touched = scene.first_touched(shape); touched != kNoShape) {
    REQUIRE(found->shape == touched && found->distance == 0);
    return;
  }
  const oracle::Pair pair(query, scene.samples[found->shape]);
  REQUIRE(found->distance > 0);
  REQUIRE(std::isinf(found->distance) ? std::isinf(nearhit::distance(shape, scene.at(found->shape)))
                                      : oracle::distance_error(pair, found->distance) <=
                                            allowed<T>(query, scene.samples[found->shape]));
  Numbers rivals;
  for (const std::uint32_t i : scene.seen) {
    const double slack =
        allowed<T>(query, scene.samples[i]) + allowed<T>(query, scene.samples[found->shape]);
    if (!(nearhit::distance(shape, scene.at(i)) > found->distance + slack)) rivals.push_back(i);
  }
  require_first(scene, found->shape, rivals, is_coarse(query),
                [&](const Sample& other) { return oracle::distance(oracle::Pair(query, other)); });
}

/// `nearest`, which the oracle judges, gives each in turn once those before it are skipped.
template <class T>
void check_k_nearest(Scene<T>& scene) {
  const Sample asked = scene.ask(scene.away(scene.random.shape()));
  const auto shape = scene.own(asked);
  const std::size_t k = scene.random.below(4) == 0 ? scene.size() + 1 : scene.random.below(7);
  scene.log << "k = " << k << '\n';
  const auto found =
      in_mode(scene.mode, [&] { return scene.index.k_nearest(shape, k, scene.filter); });
  REQUIRE(found.size() == std::min(k, scene.seen.size()));
  Numbers skip(scene.filter.skip.begin(), scene.filter.skip.end());
  for (const auto [number, gap] : found) {
    const auto next = scene.index.nearest(shape, {scene.filter.layers, skip}).value();
    scene.log << "found " << number << " at " << gap << " for " << next.shape << " at "
              << next.distance << '\n';
    REQUIRE(number == next.shape && (gap == 0) == (next.distance == 0));
    REQUIRE(gap == next.distance ||
            std::abs(gap - next.distance) <= allowed<T>(asked, scene.samples[number]));
    skip.push_back(number);
  }
}

template <class T>
void check_ray_cast(Scene<T>& scene) {
  const Sample query = scene.ask(scene.aimed(scene.away(scene.random.shape(Kind::ray))));
  const auto shape = scene.own(query);
  const auto ray = shape_as<BasicRay<T>>(shape);
  const auto hit =
      in_mode(scene.mode, [&] { return scene.index.ray_cast(ray, INFINITY, scene.filter); });
  scene.log << "hit " << hit.shape << " at " << hit.t << '\n';
  Numbers rivals;
  bool any = false;
  for (const std::uint32_t i : scene.seen) {
    const auto single = nearhit::ray_cast(shape, scene.at(i));
    any |= single.status != HitStatus::miss;
    if (single.status != HitStatus::miss && !is_well_after(single.t, hit)) rivals.push_back(i);
  }
  REQUIRE((hit.status != HitStatus::miss) == any && (hit.shape != kNoShape) == any);
  if (!any) return;
  REQUIRE(std::ranges::binary_search(scene.seen, hit.shape));
  REQUIRE(hit.status == nearhit::ray_cast(shape, scene.at(hit.shape)).status);
  if (const std::uint32_t touched = scene.first_touched(BasicShapeRef(ray.origin));
      touched != kNoShape) {
    REQUIRE(hit.shape == touched && hit.t == 0);
    return;
  }
  const auto time = [&](const Sample& s) { return oracle::cast(oracle::Pair(query, s))->t; };
  require_first(scene, hit.shape, rivals, is_coarse(query), time);
  if (hit.status != HitStatus::hit) return;
  const Sample& target = scene.samples[hit.shape];
  require_same_time(hit.t, nearhit::ray_cast(shape, scene.at(hit.shape)).t);
  if (is_bounded(target.kind)) require_normal({query, target}, hit, allowed<T>(query, target));

  // With a limit, it hits just if the true time is no later.
  const T limit = static_cast<T>(scene.random.nudged(hit.t));
  if (limit < 0) return;
  const auto limited =
      in_mode(scene.mode, [&] { return scene.index.ray_cast(ray, limit, scene.filter); });
  const double truth = time(target);
  scene.log << "limit " << limit << ", truth " << truth << '\n';
  if (truth != limit) REQUIRE(limited.shape == (truth < limit ? hit.shape : kNoShape));
  REQUIRE(limited.t <= limit);
}

template <class T>
void check_shape_cast(Scene<T>& scene) {
  const Sample query = scene.ask(
      scene.away(scene.random.shape(static_cast<Kind>(scene.random.below(kBoundedKinds)))));
  const auto shape = scene.own(query);
  const Point way = scene.ask({Kind::point, {scene.towards(query.points[0])}}).points[0];
  const BasicPoint<T> move = scene.own({Kind::point, {way}}).fixed[0];
  const auto hit =
      in_mode(scene.mode, [&] { return scene.index.shape_cast(shape, move, scene.filter); });
  scene.log << "hit " << hit.shape << " at " << hit.t << '\n';
  if (const std::uint32_t touched = scene.first_touched(shape); touched != kNoShape) {
    REQUIRE(hit.shape == touched && hit.t == 0 && hit.stop.x == 0 && hit.stop.y == 0);
    return;
  }
  Numbers rivals;
  bool any = false;
  for (const std::uint32_t i : scene.seen) {
    const auto single = cast_at(scene, shape, move, i);
    any |= single.status != HitStatus::miss;
    if (single.status != HitStatus::miss && !is_well_after(single.t, hit)) rivals.push_back(i);
  }
  REQUIRE((hit.status != HitStatus::miss) == any && (hit.shape != kNoShape) == any);
  const auto stopped = scene.moved(query, hit.stop);
  REQUIRE(scene.first_touched(stopped) == kNoShape);
  if (!any && scene.first_touched(scene.moved(query, move)) == kNoShape) {
    REQUIRE(hit.stop.x == move.x && hit.stop.y == move.y);
  } else if (hit.status != HitStatus::out_of_range) {
    const double extra = allowed<T>({Kind::point, {way}}, query);
    bool touching = false;
    for (const std::uint32_t i : scene.seen)
      touching |= nearhit::within(stopped, scene.at(i),
                                  std::max(extra, allowed<T>(query, scene.samples[i])));
    REQUIRE(touching);
  }
  if (!any) return;
  REQUIRE(std::ranges::binary_search(scene.seen, hit.shape));
  require_same_time(hit.t, cast_at(scene, shape, move, hit.shape).t);
  const Sample& target = scene.samples[hit.shape];
  // The oracle is slow on large pairs, and sweeps only bounded shapes.
  const auto is_beyond_oracle = [&](std::uint32_t i) {
    return query.points.size() * scene.samples[i].points.size() > 200 ||
           !is_bounded(scene.samples[i].kind);
  };
  for (const std::uint32_t i : rivals)
    REQUIRE(!is_well_before(cast_at(scene, shape, move, i), hit.t));
  if (is_beyond_oracle(hit.shape)) return;
  std::erase_if(rivals, is_beyond_oracle);
  require_first(scene, hit.shape, rivals, is_coarse(query) && is_coarse({Kind::point, {way}}),
                [&](const Sample& s) { return oracle::sweep(oracle::Pair(query, s, way))->t; });
  require_normal({query, target, way}, hit,
                 std::max(allowed<T>(query, target), allowed<T>({Kind::point, {way}}, query)));
}

template void check_within(Scene<double>&);
template void check_within(Scene<float>&);
template void check_nearest(Scene<double>&);
template void check_nearest(Scene<float>&);
template void check_k_nearest(Scene<double>&);
template void check_k_nearest(Scene<float>&);
template void check_ray_cast(Scene<double>&);
template void check_ray_cast(Scene<float>&);
template void check_shape_cast(Scene<double>&);
template void check_shape_cast(Scene<float>&);

}  // namespace nearhit::general
