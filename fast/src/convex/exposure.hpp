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

/// The normals of the lines that have a sum behind them, to within a tolerance.
struct Cone {
  double low, high;            // their angles. One that is infinite does not face the move.
  Facing first, last;          // the outermost normals that the sum really has there
  std::optional<Facing> edge;  // the nearest of those that an edge of the still shape has

  void include(const Facing& normal) {
    if (normal.angle < first.angle) first = normal;
    if (normal.angle > last.angle) last = normal;
    low = std::min(low, normal.angle);
    high = std::max(high, normal.angle);
  }
};

inline Cone cone_of(const Facing& only) {
  return {only.angle, only.angle, only, only, std::nullopt};
}

/// Nothing unless the sum is within the tolerance of its position, and faces `way` there.
std::optional<Cone> cone_of(const Sum& sum, Point way, double tolerance, std::uint32_t shape);

/// A face that only lies against another is either at a seam, or across an exact fit.
enum class Cover : std::uint8_t { none, against, inside };

/// How a sum that is within the tolerance of its position covers a face that goes on from there
/// along `arm`.
Cover cover_of(const Sum& sum, Point normal, Point arm, double tolerance);

/// The cones of all the parts at one point, which must have been reached through free space.
class Exposure {
 public:
  void add(const Cone& cone) {
    if (std::tuple(-cone.low, cone.first.shape, cone.first.angle) <
        std::tuple(-low_, first_.shape, first_.angle)) {
      low_ = cone.low;
      first_ = cone.first;
    }
    if (std::tuple(cone.high, cone.last.shape, cone.last.angle) <
        std::tuple(high_, last_.shape, last_.angle)) {
      high_ = cone.high;
      last_ = cone.last;
    }
  }

  [[nodiscard]] bool is_convex() const { return low_ <= high_; }
  /// Whether the way runs between two faces, which then hide nothing that is ahead.
  [[nodiscard]] bool is_corridor() const {
    return !is_convex() && grazes(first_) && grazes(last_) && dot(first_.normal, last_.normal) < 0;
  }
  /// The faces that the union may have. Each goes on from here to the side on which it bounds the
  /// cones.
  [[nodiscard]] std::optional<Facing> first() const {
    return low_ > -kInfinity ? std::optional(first_) : std::nullopt;
  }
  [[nodiscard]] std::optional<Facing> last() const {
    return high_ < kInfinity ? std::optional(last_) : std::nullopt;
  }

  /// Whether all the parts are behind a line with that normal.
  [[nodiscard]] bool admits(const Facing& normal) const {
    return low_ <= normal.angle && normal.angle <= high_;
  }

  /// The normal itself unless it is covered, and then the nearest one that is not. That grazes only
  /// if the shape stands out of its neighbours by less than the tolerance, or the way runs into a
  /// crack.
  [[nodiscard]] Facing exposed(const Facing& own) const {
    if (is_convex()) {
      if (admits(own)) return own;
      // A limit may be that of a face which starts just past the tolerance, and has no normal here.
      const auto [limit, end] =
          own.angle < low_ ? std::pair(low_, first_) : std::pair(high_, last_);
      return std::abs(own.angle - limit) < std::abs(end.angle - limit) ? own : end;
    }
    if (grazes(first_) || grazes(last_))
      return std::abs(first_.angle) < std::abs(last_.angle) ? first_ : last_;
    const bool is_nearer_first =
        std::abs(own.angle - first_.angle) < std::abs(own.angle - last_.angle);
    return is_nearer_first ? first_ : last_;
  }

 private:
  double low_ = -kInfinity;
  double high_ = kInfinity;
  Facing first_{}, last_{};
};

}  // namespace nearhit::detail
