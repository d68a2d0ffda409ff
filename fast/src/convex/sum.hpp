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
    merge();
    place(from, range);
  }

  /// The same sum from another position.
  void place(Point from, double range = 0) {
    position = from;
    place_scaled(1, range);
    if (!(size < 0x1p1018)) [[unlikely]] {
      place_scaled(0x1p-8, range);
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
  SmallVector<Face, 2 * Hull::kMostInline + 1> faces;  // the first comes again at the end
  Point position;
  double scale;  // a power of two that all lengths here have been multiplied by
  double reach;  // both radii
  double size;   // bounds the reach plus the 1-norm of any corner, and of what was added to make it
  double error;

 private:
  /// Both hulls' edges, in the order of their angles. Edges that are exactly parallel make one
  /// face.
  void merge() {
    const auto n = static_cast<std::uint32_t>(moving.edges());
    const auto m = static_cast<std::uint32_t>(still.edges());
    faces.resize(n + m + 1);
    const Hull::Vertex* own = moving.vertices.begin();
    const Hull::Vertex* other = still.vertices.begin();
    Face* face = faces.begin();
    std::uint32_t i = 0;
    std::uint32_t j = 0;
    for (; i < n && j < m; ++face) {
      double turn = cross(own[i].along, other[j].along);
      if (std::abs(turn) <= kSumError) turn = cross_sign_exactly(moving.edge(i), still.edge(j));
      const std::array both{&own[i], &other[j]};
      *face = {{}, both[turn <= 0 ? 1 : 0]->along, i, j};
      i += turn >= 0 ? 1 : 0;
      j += turn <= 0 ? 1 : 0;
    }
    for (; i < n; ++i) *face++ = {{}, own[i].along, i, j};
    for (; j < m; ++j) *face++ = {{}, other[j].along, i, j};
    *face = {{}, n + m > 0 ? faces[0].along : Point{0, 0}, n, m};
    faces.resize(face + 1 - faces.begin());
  }

  [[gnu::always_inline]] void place_scaled(double factor, double range) {
    using namespace simd;
    const Double2 k(factor);
    const Double2 from = k * both_axes(position);
    Double2 most(0.0);
    Double2 most_added(0.0);
    for (Face& face : faces) {
      const Double2 own = k * both_axes(moving.vertices[face.of_moving].at);
      Double2 other = k * both_axes(still.vertices[face.of_still].at) - from;
      if (still.far != 0) [[unlikely]] {
        most = max(abs(other), most);
        if (still.is_far(face.of_still)) other = far_end(face.of_still, other, factor * range);
      }
      const Double2 corner = other + own;
      face.corner = {corner.lanes[0], corner.lanes[1]};
      most = max(abs(corner), most);
      most_added = max(most_added, abs(own));
    }
    // From the origin, each corner is rounded only once.
    if (!same_point(position, {0, 0}) || still.far != 0) most = most + most_added;
    scale = factor;
    reach = factor * moving.radius + factor * still.radius;
    size = most.lanes[0] + most.lanes[1] + reach;
    error = size * kSumError + 0x1p-1020;
  }

  [[nodiscard]] simd::Double2 far_end(std::size_t i, simd::Double2 origin, double range) const {
    const simd::Double2 outward = -simd::both_axes(still.vertices[i].along);
    const double foot = -dot(origin, outward).lanes[0];
    const bool is_line = still.far == 0b11;
    return origin + simd::Double2((is_line ? foot : std::max(foot, 0.0)) + range) * outward;
  }
};

/// A face of a sum, or the arc around one of its corners.
struct Feature {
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
  Feature at;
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
  double start = cross(way, faces[0].corner);
  double low = start;
  double high = start;
  double least = kInfinity;
  std::size_t best = 0;
  for (std::size_t k = 0; k < sum.count(); ++k) {
    const double end = cross(way, faces[k + 1].corner);
    const double shift = reach * dot(way, faces[k].along);
    const double outside =
        if_not_negative(cross(faces[k].along, way), greater(shift - start, end - shift), kInfinity);
    best ^= (best ^ k) & -static_cast<std::size_t>(outside < least);
    least = lesser(least, outside);
    low = lesser(low, end);
    high = greater(high, end);
    start = end;
  }
  const double clearance = greater(low, -high) - reach - sum.error;
  const Point along = faces[best].along;
  const double closing = cross(along, way);
  if (least <= 0 && closing > 0) {
    const double distance = (sum.height(best) - reach) / closing;
    const double doubt = least < -sum.error ? 4 * sum.error / closing : kInfinity;
    return {{best, false}, outward_of(along),  distance, doubt,
            closing,       -least - sum.error, clearance};
  }

  const std::size_t next = best + 1 < sum.count() ? best + 1 : 0;
  const double middle = cross(way, faces[best].corner) + cross(way, faces[next].corner);
  const std::size_t k = middle > 2 * reach * dot(way, along) ? next : best;
  const double aside = cross(way, faces[k].corner);
  const double ahead = dot(way, faces[k].corner);
  if (!(std::abs(aside) < reach)) return {{k, true}, -1 * way, ahead, kInfinity, 0, 0, clearance};
  const auto roots = simd::sqrt(simd::both_axes({reach - aside, reach + aside})).lanes;
  const double root = roots[0] * roots[1];
  const double cosine = root / reach;
  const Point normal = Point{0, 0} - (cosine * way + (aside / reach) * left_of(way));
  const double doubt = 4 * sum.error / cosine;
  const bool sure = doubt < root / 2 && is_in_corner(sum, k, reach * normal, doubt);
  return {{k, true}, normal, ahead - root, sure ? doubt : kInfinity, cosine, 0, clearance};
}

/// The part of the sum that is nearest to the position, from inside or outside.
struct Gap {
  Feature at;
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
  const auto before = [&](std::size_t k) { return dot(faces[k].corner, faces[k].along); };
  const auto after = [&](std::size_t k) { return -dot(faces[k + 1].corner, faces[k].along); };
  const auto outside = [&](std::size_t k) { return greater(before(k), after(k)); };
  const auto from_face = [&](bool is_inner) {
    return Gap{{best, false},
               outward_of(faces[best].along),
               sum.nearer_height(best) - sum.reach,
               true,
               is_inner};
  };
  const auto from_corner = [&] {
    const std::size_t k =
        best + 1 < sum.count() || before(best) > 0 ? best + (before(best) > 0 ? 0 : 1) : 0;
    const Point away = Point{0, 0} - faces[k].corner;
    const Polar way = polar(away);
    const bool is_inner = is_in_corner(sum, k, away, sum.error);
    return Gap{{k, true}, way.unit, way.length - sum.reach, is_inner, is_inner};
  };
  if (sum.count() == 0) return from_corner();
  if (highest < -sum.error) return from_face(true);
  if (outside(best) <= 0) return from_face(outside(best) < -sum.error);
  if (const Gap gap = from_corner(); gap.is_sure) return gap;
  // Faces that are nearly on one line are equally high, so the highest may be far from the nearest.
  for (std::size_t k = 0; k < sum.count(); ++k) {
    if (sum.height(k) >= std::min(highest, 0.0) && outside(k) < outside(best)) best = k;
  }
  return outside(best) <= 0 ? from_face(false) : from_corner();
}

}  // namespace nearhit::detail
