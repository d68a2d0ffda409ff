// The sum picks the feature. Floats mostly take its numbers too, and doubles work them out again.
//
// U is the ulp of the largest number that is rounded, in the shapes' precision.
#include "filter.hpp"

#include "../distance/quick_cast.hpp"
#include "../filter/one_query.hpp"
#include "sum.hpp"

namespace nearhit::detail {
namespace {

using simd::both_axes;
using simd::Double2;
using simd::Twofold;

/// Products of four such lengths neither overflow nor underflow, and a float holds each.
bool is_ordinary(double length) { return length > 0x1p-100 && length < 0x1p100; }

double first_lane(const Twofold& number) { return number.high.lanes[0]; }

/// A Twofold is good to 2^-98 of the terms that it is the difference of, and so this one to 2^-58
/// of itself.
bool is_accurate(const Twofold& value, double terms) {
  return std::abs(first_lane(value)) > terms * 0x1p-40 + 0x1p-400;
}

/// NaN if it might underflow, which fails every later test of a range.
Twofold to_twofold(Wide value) {
  const double high = value.to_double();
  if (sign(value) != 0 && std::abs(high) < 0x1p-600) return {Double2(std::nan(""))};
  return {Double2(high), Double2((value - Wide(high)).to_double())};
}

/// The gap between the origin and a feature, as excess / divisor in the first lanes. The sign is
/// exact, and the quotient is good to 2^-57.
struct FineGap {
  Twofold excess, divisor;
  Twofold vector;  // along the face, or to the corner
};

Twofold reach_of(const Sum& sum) {
  return simd::exact_difference(Double2(sum.moving.radius), Double2(-sum.still.radius));
}
Segment to_corner(const Sum& sum, std::size_t k) {
  return {-1 * sum.moving_part(k), sum.still_part(k)};
}
Twofold vector_of(const Segment& s) {
  return simd::exact_difference(both_axes(s.b), both_axes(s.a));
}

/// Times the length of `vector`. Nothing if the radii are lost beside the face's length.
std::optional<FineGap> fine_gap_to_face(const Sum& sum, std::size_t k) {
  const Segment edge = sum.edge(k);
  const Segment corner = to_corner(sum, k);
  const Twofold e = vector_of(edge);
  const Twofold turns = e * swapped(vector_of(corner));
  const Twofold height = turns - swapped(turns);
  const Twofold one{Double2(1.0)};
  double terms = std::abs(turns.high.lanes[0]) + std::abs(turns.high.lanes[1]);
  if (!is_ordinary(taxicab(edge.b - edge.a))) return std::nullopt;
  if (sum.reach == 0) {
    return {
        {is_accurate(height, terms) ? height : to_twofold(value_of(kCross, edge, corner)), one, e}};
  }
  const Twofold reach = reach_of(sum) * sqrt(dot(e, e));
  terms += first_lane(reach);
  if (is_accurate(height - reach, terms)) return {{height - reach, one, e}};
  if (!(first_lane(reach) > terms * 0x1p-30 + 0x1p-300)) return std::nullopt;
  const Reach radii{sum.moving.radius, sum.still.radius, 0};
  return {{to_twofold(value_of(kLineExcess, edge, corner, radii)), height + reach, e}};
}

/// Its divisor is left to the caller. It is the distance to the corner plus the reach.
FineGap fine_gap_to_corner(const Sum& sum, std::size_t k) {
  const Segment corner = to_corner(sum, k);
  const Twofold w = vector_of(corner);
  const Twofold reach = reach_of(sum);
  const Twofold excess = dot(w, w) - reach * reach;
  if (is_accurate(excess, dot(w.high, w.high).lanes[0] + sum.reach * sum.reach))
    return {excess, {}, w};
  const Reach radii{sum.moving.radius, sum.still.radius, 0};
  return {to_twofold(value_of(kPointExcess, corner, radii)), {}, w};
}

/// Nothing unless t is positive, which shows that they start apart.
NEARHIT_NOINLINE std::optional<RayCast> fine_hit(const Sum& sum, const Entry& entry, Point move) {
  if (entry.at.is_corner) {
    if (!(entry.closing * sum.reach > sum.size * 0x1p-16)) return std::nullopt;
    const FineGap gap = fine_gap_to_corner(sum, entry.at.index);
    return simd::hit_on_disc(gap.vector, both_axes(move), gap.excess);
  }
  const auto gap = fine_gap_to_face(sum, entry.at.index);
  if (!gap || !(entry.closing > 0x1p-36)) return std::nullopt;
  const Twofold turns = gap->vector * swapped(Twofold{both_axes(move)});
  const double t = rounded_quotient(gap->excess, gap->divisor * (turns - swapped(turns))).lanes[0];
  if (!is_ordinary(t)) return std::nullopt;
  return {{HitStatus::hit, t, entry.normal}};
}

double largest_number(const Hull& hull) {
  Double2 most(hull.radius);
  for (const Hull::Vertex& vertex : hull.vertices) most = max(most, abs(both_axes(vertex.at)));
  return greater_lane(most).lanes[0];
}

/// Rounding a stop and then the sums moves a point by under 2.2U along any normal. In doubles, t
/// and the step back from it are off by 2.9U more. So a margin of 3U or 6U is clear, and within
/// kUlps.
template <class T>
double margin_for(const Hull& moving, Point move) {
  const double size = std::max(largest_number(moving), largest(move));
  return is_ordinary(size) ? (sizeof(T) == 8 ? 6 : 3) * ulp<T>(size) : kInfinity;
}

/// The stop is where the tangent at the hit is a margin away. The sum is behind that line, so the
/// stop is clear. It is near too if it is still beside that face, or if the arc falls away from its
/// tangent by under a quarter of the margin.
template <class T>
std::optional<QuickCast> with_stop(const Sum& sum, const Entry& entry, const RayCast& hit,
                                   Point move, double length) {
  const double margin = margin_for<T>(sum.moving, hit.t * move);
  const double room =
      entry.at.is_corner ? entry.closing * entry.closing * sum.reach / 2 : entry.room;
  if (!(margin < room)) return std::nullopt;
  return {{true, hit.t, hit.normal, std::max(hit.t - margin / (entry.closing * length), 0.0)}};
}

/// In doubles the depth is good to half an ulp, and the normal's length to 3u. With the product, a
/// move of at most three times the largest input is off by under 15U.
std::optional<double> fine_depth(const Sum& sum, SumPart at) {
  if (at.is_corner) {
    const FineGap gap = fine_gap_to_corner(sum, at.index);
    return -rounded_quotient(gap.excess, sqrt(dot(gap.vector, gap.vector)) + reach_of(sum))
                .lanes[0];
  }
  const auto gap = fine_gap_to_face(sum, at.index);
  if (!gap || std::isnan(first_lane(gap->excess))) return std::nullopt;
  return -rounded_quotient(gap->excess, gap->divisor * sqrt(dot(gap->vector, gap->vector)))
              .lanes[0];
}

/// Inside the polygon, any face that is nearly as high as the highest may truly be the nearest.
NEARHIT_NOINLINE std::optional<QuickPush> fine_push(const Sum& sum, const Gap& gap) {
  const double height = gap.length + sum.reach;
  if (!gap.is_inner || (gap.at.is_corner && !is_ordinary(height))) return std::nullopt;
  if (sum.reach > 0 && sum.reach < 4 * sum.error) return std::nullopt;
  std::optional<double> depth = fine_depth(sum, gap.at);
  Point normal = gap.normal;
  for (std::size_t k = 0; depth && !gap.at.is_corner && height < sum.error && k < sum.count();
       ++k) {
    if (k == gap.at.index || sum.height(k) < height - 2 * sum.error) continue;
    const std::optional<double> other = fine_depth(sum, {k, false});
    if (other && *other < *depth) normal = outward_of(sum.faces[k].along);
    depth = other ? std::min(depth, other) : other;
  }
  // A depth that a float rounds to zero would pass for a touch.
  if (!depth || (*depth != 0 && !(std::abs(*depth) > 0x1p-100))) return std::nullopt;
  return {{normal, *depth + 0.0}};
}

}  // namespace

template <class T>
NEARHIT_FLATTEN std::optional<QuickCast> filtered_cast(const BasicShapeRef<T>& a, Point move,
                                                       bool ends,
                                                       const BasicShapeRef<T>& b) noexcept {
  Hull moving;
  Hull still;
  if (!set_small_hull(moving, a, -1) || !set_small_hull(still, b)) return std::nullopt;
  const Sum sum(moving, still);
  const auto [way, length] = polar(move);
  if (!is_ordinary(sum.size) || sum.scale != 1 || !is_ordinary(length)) return std::nullopt;
  const auto miss = [&](double clearance) {
    return QuickCast{false, 1, {}, clearance > margin_for<T>(moving, move) ? 1.0 : 0.0};
  };

  const Entry entry = entry_into(sum, way, sum.reach);
  if (entry.clearance > 0) return miss(entry.clearance);
  const double end = ends ? length : kInfinity;
  const double short_by = entry.distance - entry.doubt - end * (1 + kSumError);
  if (short_by > 0) return miss(short_by * entry.closing / 2);
  if (entry.distance + entry.doubt < 0) {
    const Entry exit = entry_into(sum, -1 * way, sum.reach);
    if (exit.distance + exit.doubt < 0) return {{true, 0, {}, 0}};
    if (exit.distance > exit.doubt) return miss(length * exit.closing / 2);
    return std::nullopt;
  }
  if (!(entry.distance + entry.doubt < end * (1 - kSumError))) return std::nullopt;

  // A float is next to the true t if what it is rounded from is good to 2^-25. The doubt is four
  // times the error.
  const RayCast rough{HitStatus::hit, entry.distance / length, entry.normal};
  const bool will_do =
      sizeof(T) == 4 && is_ordinary(rough.t) &&
      entry.doubt <
          0x3p-25 * (entry.at.is_corner ? std::min(entry.distance, sum.reach) : entry.distance);
  const std::optional<RayCast> hit = will_do ? rough : fine_hit(sum, entry, move);
  if (!hit) return std::nullopt;
  if (!ends) return {{true, hit->t, hit->normal, 0}};
  return with_stop<T>(sum, entry, *hit, move, length);
}

template <class T>
NEARHIT_FLATTEN std::optional<QuickPush> filtered_push(const BasicShapeRef<T>& a,
                                                       const BasicShapeRef<T>& b) noexcept {
  Hull moving;
  Hull still;
  if (!set_small_hull(moving, a, -1) || !set_small_hull(still, b)) return std::nullopt;
  const Sum sum(moving, still);
  if (!is_ordinary(sum.size) || sum.scale != 1) return std::nullopt;
  const Gap gap = gap_from(sum);
  if (!gap.is_sure) return std::nullopt;
  // The gap is off by 15u times the size, and the move by 5u more. That is far below a float's U,
  // and under 16U for shapes that are small beside their coordinates.
  const bool is_fine_enough =
      sizeof(T) == 4 || 1.25 * sum.size < largest(moving.vertices[0].at, still.vertices[0].at);
  const bool will_do =
      gap.length > sum.error || (is_fine_enough && gap.length < -0x1p8 * sum.error);
  return will_do ? QuickPush{gap.normal, -gap.length} : fine_push(sum, gap);
}

NEARHIT_INSTANTIATE(filtered_cast);
NEARHIT_INSTANTIATE(filtered_push);

}  // namespace nearhit::detail
