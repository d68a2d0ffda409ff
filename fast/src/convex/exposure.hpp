// The normal of several shapes that are hit at one point, as at the seam of two tiles.
//
// Each convex part has a cone of normals there. If the cones share a direction, the union is
// convex, and its cone is what they share. If not, it is a hollow, and its two faces are at the
// same two ends: the last of the cones' starts, and the first of their ends. Any normal beyond
// those is covered.
#pragma once

#include <optional>
#include <tuple>

#include "sum.hpp"

namespace nearhit::detail {

/// A face whose normal has less than this along the way runs beside it. It may cover another, as a
/// floor does the foot of a ramp, but it blocks nothing.
inline constexpr double kGrazing = 0x1p-20;

/// A normal that faces the move, and the shape that it is from.
struct Facing {
  double angle;  // the tangent of half its turn from straight back: from -1 to 1, anticlockwise
  Point normal;
  std::uint32_t shape;
};

inline Facing facing(Point normal, Point way, std::uint32_t shape) {
  return {cross(normal, way) / std::max(1 - dot(normal, way), 0.5), normal, shape};
}

inline bool grazes(const Facing& normal) { return std::abs(normal.angle) > 1 - 2 * kGrazing; }

/// An end with an infinite angle does not face the move.
struct Cone {
  Facing start, end;

  void widen_to(const Facing& normal) {
    if (normal.angle < start.angle) start = normal;
    if (normal.angle > end.angle) end = normal;
  }
};

/// The normals that face `way`, of the lines that touch the sum at its position, to within a
/// tolerance. Nothing if there are none.
std::optional<Cone> cone_of(const Sum& sum, Point way, double tolerance, std::uint32_t shape);

/// The cones of all the parts at one point.
class Exposure {
 public:
  void add(const Cone& cone) {
    const auto order = [](const Facing& f, double sense) {
      return std::pair(sense * f.angle, f.shape);
    };
    if (order(cone.start, -1) < order(start_, -1)) start_ = cone.start;
    if (order(cone.end, 1) < order(end_, 1)) end_ = cone.end;
  }

  /// The normal itself unless it is covered, and then the nearest one that is not. That grazes only
  /// if the shape stands out of its neighbours by less than the tolerance, or the way runs into a
  /// crack.
  [[nodiscard]] Facing exposed(const Facing& own) const {
    if (start_.angle <= own.angle && own.angle <= end_.angle) return own;
    const double to_start = std::abs(own.angle - start_.angle);
    const double to_end = std::abs(own.angle - end_.angle);
    
    if (start_.angle <= end_.angle) return to_start < to_end ? start_ : end_;
    return grazes(end_) || (to_start < to_end && !grazes(start_)) ? start_ : end_;
  }

 private:
  Facing start_{-kInfinity, {}, 0};
  Facing end_{kInfinity, {}, 0};
};

}  // namespace nearhit::detail
