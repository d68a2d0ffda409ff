#include "exposure.hpp"

namespace nearhit::detail {
namespace {

/// Those of the faces that the position is at, and of an arc.
std::optional<Cone> real_normals(const Sum& sum, const Gap& gap, Point way, double tolerance,
                                 std::uint32_t shape) {
  std::optional<Cone> cone;
  const auto include = [&](Point normal) {
    if (dot(normal, way) > kGrazing) return false;
    if (!cone) cone = cone_of(facing(normal, way, shape));
    cone->include(facing(normal, way, shape));
    return true;
  };
  // The direction from a sharp corner is all noise.
  if (!gap.at.is_corner || sum.reach > tolerance) include(gap.normal);
  // An arc stays within the tolerance of its face for this long.
  const double beside = tolerance + std::sqrt(2 * sum.reach) * std::sqrt(tolerance);
  double highest = -kInfinity;
  for (std::size_t k = 0; k < sum.count(); ++k) {
    const double height = sum.nearer_height(k) - sum.reach;
    const Point normal = outward_of(sum.faces[k].along);
    if (height < -tolerance || sum.past_ends(k) > beside || !include(normal)) continue;
    if (!sum.is_edge_of_still(k) || height <= highest || grazes(facing(normal, way, shape)))
      continue;
    cone->edge = facing(normal, way, shape);
    highest = height;
  }
  return cone;
}

}  // namespace

/// Each corner rules out the normals within some angle of its own direction. The cone runs from the
/// real normals to the first such limit on each side.
std::optional<Cone> cone_of(const Sum& sum, Point way, double tolerance, std::uint32_t shape) {
  tolerance *= sum.scale;
  const Gap gap = gap_from(sum);
  if (!(std::abs(gap.length) <= tolerance)) return std::nullopt;
  std::optional<Cone> cone = real_normals(sum, gap, way, tolerance, shape);
  if (!cone) return cone;

  constexpr double kNoise = 0x1p-20;
  double low = -kInfinity;
  double high = kInfinity;
  for (const Sum::Face& face : sum.faces) {
    const auto [unit, length] = polar(face.corner);
    if (length + sum.reach <= tolerance) continue;
    const double cosine = std::max((tolerance - sum.reach) / length, -1.0);
    const Point across = std::sqrt((1 - cosine) * (1 + cosine)) * left_of(unit);
    const Facing before = facing(cosine * unit - across, way, shape);
    const Facing after = facing(cosine * unit + across, way, shape);
    if (dot(before.normal, way) <= kGrazing && before.angle > cone->last.angle - kNoise)
      high = std::min(high, before.angle);
    if (dot(after.normal, way) <= kGrazing && after.angle < cone->first.angle + kNoise)
      low = std::max(low, after.angle);
  }
  cone->low = std::min(cone->low, low);
  cone->high = std::max(cone->high, high);
  return cone;
}

Cover cover_of(const Sum& sum, Point normal, Point arm, double tolerance) {
  tolerance *= sum.scale;
  const Gap gap = gap_from(sum);
  if (!(std::abs(gap.length) <= tolerance)) return Cover::none;
  const auto behind = [&](Point outward) {
    if (dot(arm, outward) < -kGrazing) return Cover::inside;
    return dot(arm, outward) <= kGrazing && dot(normal, outward) < 0 ? Cover::against : Cover::none;
  };
  Cover cover = sum.reach > tolerance ? behind(gap.normal) : Cover::inside;
  for (std::size_t k = 0; k < sum.count(); ++k) {
    if (sum.nearer_height(k) - sum.reach >= -tolerance)
      cover = std::min(cover, behind(outward_of(sum.faces[k].along)));
  }
  return cover;
}

}  // namespace nearhit::detail
