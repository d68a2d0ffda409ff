#include "exposure.hpp"

namespace nearhit::detail {

std::optional<Cone> cone_of(const Sum& sum, Point way, double tolerance, std::uint32_t shape) {
  tolerance *= sum.scale;
  const Gap gap = gap_from(sum);
  if (!(std::abs(gap.length) <= tolerance)) return std::nullopt;
  std::optional<Cone> cone;
  const auto include = [&](Point normal) {
    if (dot(normal, way) > kGrazing) return;
    const Facing one = facing(normal, way, shape);
    if (!cone) cone = {one, one};
    cone->widen_to(one);
  };
  // The direction from a sharp corner is all noise.
  if (!gap.at.is_corner || sum.reach > tolerance) include(gap.normal);
  // An arc stays within the tolerance of its face for this long.
  const double beside = tolerance + std::sqrt(2 * sum.reach) * std::sqrt(tolerance);
  double low = cross(way, sum.faces[0].corner);
  double high = low;
  for (std::size_t k = 0; k < sum.count(); ++k) {
    const Point end = sum.faces[k + 1].corner;
    if (sum.nearer_height(k) - sum.reach >= -tolerance && sum.past_ends(k) <= beside) include(outward_of(sum.faces[k].along));
    low = std::min(low, cross(way, end));
    high = std::max(high, cross(way, end));
  }
  // If the whole sum lies to one side of the way, the cone reaches round to the other side.
  if (cone && high + sum.reach <= tolerance) cone->start.angle = -kInfinity;
  if (cone && low - sum.reach >= -tolerance) cone->end.angle = kInfinity;
  return cone;
}

}  // namespace nearhit::detail
