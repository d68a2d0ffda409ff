// The one convex method. A shape A at a position p meets B exactly when p is in the Minkowski sum
// B + (-A), which is a convex polygon grown by both radii. So a cast is a ray against that sum, and
// a push is a point against it.
//
// The order of its faces is exact. Their numbers are rounded, and are all lengths, so that none
// overflows. With u = 2^-53, a corner is off by at most 2u `size` in the 1-norm, and each
// coordinate of a unit vector by a relative 5u. So a unit vector times a corner is off by 9u
// `size`. The reach times two unit vectors is off by 14u times the reach, and a sum of the two by
// 15u `size`. `error` is twice that, which tests/proofs/convex_sum.gappa checks, and a floor for
// underflow.
#pragma once

#include <cstdint>

#include "../filter/error_bounds.hpp"
#include "hull.hpp"

namespace nearhit::detail {

inline double taxicab(Point v) { return std::abs(v.x) + std::abs(v.y); }

/// Out of a ring that runs anticlockwise. It has no negative zero.
inline Point outward_of(Point along) { return {along.y + 0.0, 0.0 - along.x}; }

/// The sum as it is seen from a position.
struct Sum {
  /// Corner k is where face k starts.
  struct Face {
    Point corner;  // from the position
    Point along;
    std::uint32_t of_moving, of_still;  // the vertices whose sum the corner is
  };

  /// `reflected` is the hull of -A. The ends of a ray or a line are put `range` past the position.
  Sum(const Hull& reflected, const Hull& other, Point from = {0, 0}, double range = 0)
      : moving(reflected), still(other) {
    position = from;
    merge(1, range);
    if (!(size < 0x1p1018)) [[unlikely]] {
      merge_shrunk(range);
    }
  }

  [[nodiscard]] std::size_t count() const { return faces.size() - 1; }
  /// The position's height over the face's line, before the reach.
  [[nodiscard]] double height(std::size_t k) const {
    return cross(faces[k].along, faces[k].corner);
  }

  /// The same, from the nearer end of the face, which has the smaller error.
  [[nodiscard]] double nearer_height(std::size_t k) const {
    const bool at_end = taxicab(faces[k + 1].corner) < taxicab(faces[k].corner);
    return cross(faces[k].along, faces[k + (at_end ? 1 : 0)].corner);
  }

  /// How far the position is before the face's start, and past either of its ends. Beside it, these
  /// are negative.
  [[nodiscard]] double before_start(std::size_t k) const {
    return dot(faces[k].corner, faces[k].along);
  }
  [[nodiscard]] double past_ends(std::size_t k) const {
    return greater(before_start(k), -dot(faces[k + 1].corner, faces[k].along));
  }

  /// Whether the face is along an edge of the still shape, and not only of the moving one.
  [[nodiscard]] bool is_edge_of_still(std::size_t k) const {
    return faces[k + 1].of_still > faces[k].of_still;
  }

  // The same numbers with no rounding, as arguments of an exact polynomial.
  [[nodiscard]] Segment edge(std::size_t k) const {
    return is_edge_of_still(k) ? still.edge(faces[k].of_still) : moving.edge(faces[k].of_moving);
  }
  [[nodiscard]] Point moving_part(std::size_t k) const {
    return moving.vertices[faces[k].of_moving].at;
  }
  [[nodiscard]] Point still_part(std::size_t k) const {
    return still.vertices[faces[k].of_still].at;
  }

  const Hull &moving, &still;
  SmallVector<Face, 2 * Hull::kMostInline + 1> faces;  // the first corner comes again at the end
  Point position;
  double scale;  // a power of two that all lengths here have been multiplied by
  double reach;  // both radii
  double size;   // bounds the reach plus the 1-norm of any corner, and of what was added to make it
  double error;

 private:
  /// Both hulls' edges, in the order of their angles. Edges that are exactly parallel make one
  /// face.
  NEARHIT_HOT void merge(double factor, double range) {
    using namespace simd;
    const Hull::Vertex* const own = moving.vertices.data();
    const Hull::Vertex* const other = still.vertices.data();
    const bool has_far_ends = still.far != 0;
    const Double2 k(factor);
    const Double2 from = k * both_axes(position);
    Double2 most(0.0);
    Double2 most_added(0.0);
    faces.resize(moving.edges() + still.edges() + 1);
    Face* face = faces.begin();
    for (std::size_t i = 0, j = 0;; ++face) {
      const Double2 added = k * both_axes(own[i].at);
      Double2 to_still = k * both_axes(other[j].at) - from;
      if (has_far_ends) [[unlikely]] {
        most = max(abs(to_still), most);
        if (still.is_far(j)) to_still = far_end(j, to_still, factor * range);
      }
      most = max(abs(to_still + added), most);
      most_added = max(abs(added), most_added);
      std::int64_t turn = other[j].angle - own[i].angle;
      const std::array both{&own[i], &other[j]};
      *face = {as_point(to_still + added), both[turn < 0]->along, static_cast<std::uint32_t>(i),
               static_cast<std::uint32_t>(j)};
      if (static_cast<std::uint64_t>(turn + Hull::kAngleDoubt) <= 2 * Hull::kAngleDoubt)
          [[unlikely]] {
        if (i == moving.edges()) break;
        turn = cross_sign(moving.edge(i), still.edge(j));
        face->along = both[turn <= 0]->along;
      }
      i += turn >= 0;
      j += turn <= 0;
    }
    faces.resize(face + 1 - faces.begin());
    // From the origin, each corner is rounded only once.
    if (!same_point(position, {0, 0}) || has_far_ends) most = most + most_added;
    scale = factor;
    reach = factor * moving.radius + factor * still.radius;
    size = most.lanes[0] + most.lanes[1] + reach;
    error = size * kSumError + 0x1p-1020;
  }

  NEARHIT_NOINLINE void merge_shrunk(double range) { merge(0x1p-8, range); }

  [[nodiscard]] simd::Double2 far_end(std::size_t i, simd::Double2 origin, double range) const {
    const simd::Double2 outward = -simd::both_axes(still.vertices[i].along);
    const double foot = -dot(origin, outward).lanes[0];
    const bool is_line = still.far == 0b11;
    return origin + simd::Double2((is_line ? foot : std::max(foot, 0.0)) + range) * outward;
  }
};

/// A face of a sum, or the arc around one of its corners.
struct SumPart {
  std::size_t index;
  bool is_corner;
};

/// Whether a direction surely lies between the normals of the two faces at a corner.
inline bool is_in_corner(const Sum& sum, std::size_t k, Point outward, double doubt) {
  if (sum.count() == 0) return true;
  const Point before = sum.faces[k == 0 ? sum.count() - 1 : k - 1].along;
  return dot(outward, before) > doubt && dot(outward, sum.faces[k].along) < -doubt;
}

/// Where the line through the position enters the sum.
struct Entry {
  SumPart at;
  Point normal;
  double distance;  // negative behind the position
  /// Bounds the error of the distance. It is infinite unless the line surely enters at that
  /// feature, and the rest is then only a guess.
  double doubt;
  double closing;    // how fast the gap shrinks along the way
  double room;       // how far the line may move sideways and still enter that face
  double clearance;  // if it is positive, the line surely passes at least this far away
};

/// Seen along `way`, the faces that are in front follow each other from left to right, with the
/// arcs between them. A face that surely reaches both sides of the line is truly in front, and
/// closes at over twice its own error, since it is shorter than twice `size`.
///
/// At an arc, the square of `root` is off by at most `error` times twice the reach.
inline Entry entry_into(const Sum& sum, Point way, double reach) {
  const Sum::Face* faces = sum.faces.begin();
  const Point across = reach * way;
  double start = cross(way, faces[0].corner);
  double least = kInfinity;
  std::size_t best = 0;
  for (std::size_t k = 0; k < sum.count(); ++k) {
    const double end = cross(way, faces[k + 1].corner);
    const double shift = dot(across, faces[k].along);
    const double outside =
        if_not_negative(cross(faces[k].along, way), greater(shift - start, end - shift), kInfinity);
    best ^= (best ^ k) & -static_cast<std::size_t>(outside < least);
    least = lesser(least, outside);
    start = end;
  }
  const Point along = faces[best].along;
  const double closing = cross(along, way);
  if (least <= 0 && closing > 0) {
    // Without the floor of `error`, which is far wider than a sum of subnormal numbers.
    const double noise = sum.size * kSumError + 0x1p-1072;
    if (least < -noise) {
      const double distance = (sum.height(best) - reach) / closing;
      const double doubt = least < -sum.error ? 4 * sum.error / closing : kInfinity;
      return {{best, false}, outward_of(along), distance, doubt, closing, -least - sum.error, 0};
    }
    // The line passes an end of the face. That end is the better guess, most of all if the line
    // grazes.
    const auto is_passed = [&](Point corner) {
      return std::abs(cross(way, corner) - dot(across, along)) <= noise;
    };
    double ahead = kInfinity;
    for (const Point corner : {faces[best].corner, faces[best + 1].corner})
      ahead = is_passed(corner) ? lesser(ahead, dot(way, corner)) : ahead;
    return {{best, false}, outward_of(along), ahead - reach * closing, kInfinity, closing, 0, 0};
  }

  const std::size_t next = best + 1 < sum.count() ? best + 1 : 0;
  const double middle = cross(way, faces[best].corner) + cross(way, faces[next].corner);
  const std::size_t k = middle > 2 * reach * dot(way, along) ? next : best;
  const double aside = cross(way, faces[k].corner);
  const double ahead = dot(way, faces[k].corner);
  if (!(std::abs(aside) < reach)) {
    const Point outward = std::copysign(1.0, aside) * left_of(way);
    double nearest = std::abs(aside);
    for (std::size_t i = 0; i < sum.count(); ++i)
      nearest = lesser(nearest, dot(outward, faces[i].corner));
    return {{k, true}, -1 * way, ahead, kInfinity, 0, 0, nearest - reach - sum.error};
  }
  const auto roots = simd::sqrt(simd::both_axes({reach - aside, reach + aside})).lanes;
  const double root = roots[0] * roots[1];
  const double cosine = root / reach;
  const Point rough = Point{0, 0} - (cosine * way + (aside / reach) * left_of(way));
  // A step of Newton's method takes the roundings above out of its length.
  const Point normal = (1.5 - 0.5 * dot(rough, rough)) * rough;
  const double doubt = 4 * sum.error / cosine;
  const bool sure = doubt < root / 2 && is_in_corner(sum, k, reach * normal, doubt);
  return {{k, true}, normal, ahead - root, sure ? doubt : kInfinity, cosine, 0, 0};
}

/// The part of the sum that is nearest to the position, from inside or outside.
struct Gap {
  SumPart at;
  Point normal;
  double length;  // negative inside the sum
  bool is_sure;   // that the length is good to `error`
  bool is_inner;  // that this is the feature too, unless the position is inside the polygon
};

/// Outside the polygon, the faces that look at the position follow each other, with the corners
/// between them. Inside, the highest face is the nearest, as it is among all supporting lines.
inline Gap gap_from(const Sum& sum) {
  const Sum::Face* faces = sum.faces.begin();
  double highest = -kInfinity;
  std::size_t best = 0;
  for (std::size_t k = 0; k < sum.count(); ++k) {
    best ^= (best ^ k) & -static_cast<std::size_t>(sum.height(k) > highest);
    highest = greater(highest, sum.height(k));
  }
  const auto from_face = [&](bool is_inner) {
    return Gap{{best, false},
               outward_of(faces[best].along),
               sum.nearer_height(best) - sum.reach,
               true,
               is_inner};
  };
  const auto from_corner = [&] {
    const std::size_t ahead = best + (sum.before_start(best) <= 0);
    const std::size_t k = ahead < sum.count() ? ahead : 0;
    const Point away = Point{0, 0} - faces[k].corner;
    const Polar way = polar(away);
    const bool is_inner = is_in_corner(sum, k, away, sum.error);
    return Gap{{k, true}, way.unit, way.length - sum.reach, is_inner, is_inner};
  };
  if (sum.count() == 0) return from_corner();
  if (highest < -sum.error) return from_face(true);
  if (sum.past_ends(best) <= 0) return from_face(sum.past_ends(best) < -sum.error);
  if (const Gap gap = from_corner(); gap.is_sure) return gap;
  // Faces that are nearly on one line are equally high, so the highest may be far from the nearest.
  for (std::size_t k = 0; k < sum.count(); ++k) {
    if (sum.height(k) >= std::min(highest, 0.0) && sum.past_ends(k) < sum.past_ends(best)) best = k;
  }
  return sum.past_ends(best) <= 0 ? from_face(false) : from_corner();
}

}  // namespace nearhit::detail
