// Rounds a minimum translation to the caller's precision.
#include <nearhit/push.hpp>

#include "../collide/general.hpp"
#include "../numeric/mode.hpp"
#include "translation.hpp"

namespace nearhit::detail {
namespace {

template <class T>
BasicPush<T> rounded_push(const Translation& way, double margin) {
  const BasicPoint<T> move = narrow<T>(to_point((way.depth + Wide(margin)) * way.normal));
  if (!is_valid(move)) return {HitStatus::out_of_range, {}, {}};
  return {HitStatus::hit, move, narrow<T>(to_point(way.normal))};
}

/// Doubles the margin until the exact test agrees. Rounding the move and then the sums shifts a
/// point by at most 1.5 ulps along each axis, so a margin of 4 ulps is the last.
template <class T>
BasicPush<T> clearing_push(const BasicShapeRef<T>& a, const Edges& b, const Translation& way) {
  const double size = std::max(largest_number(Edges(a)), largest(to_point(way.depth * way.normal)));
  if (!is_finite(size)) return {HitStatus::out_of_range, {}, {}};
  for (double margin = ulp<T>(size);; margin *= 2) {
    const BasicPush<T> result = rounded_push<T>(way, margin);
    if (result.status != HitStatus::hit) return result;
    const Edges moved(a, result.move);
    if (!is_finite(largest_number(moved))) return {HitStatus::out_of_range, {}, {}};
    if (!within(moved, b, 0)) return result;
  }
}

}  // namespace

template <class T>
BasicPush<T> find_push(const BasicShapeRef<T>& a, const BasicShapeRef<T>& b, bool clear) noexcept {
  if (!in_default_mode()) return again_in_default_mode(find_push<T>, a, b, clear);
  if (!is_valid(a) || !is_valid(b)) return {HitStatus::invalid, {}, {}};
  const Edges first(a);
  const Edges second(b);
  const auto moving = as_convex(first);
  const auto still = as_convex(second);
  if (!moving || !still) return {HitStatus::not_convex, {}, {}};
  if (!within(first, second, 0)) return {HitStatus::miss, {}, {}};
  const Translation way = minimum_translation(*moving, *still);
  return clear ? clearing_push(a, second, way) : rounded_push<T>(way, 0);
}

template Push find_push(const ShapeRef&, const ShapeRef&, bool) noexcept;
template Pushf find_push(const ShapeReff&, const ShapeReff&, bool) noexcept;

}  // namespace nearhit::detail
