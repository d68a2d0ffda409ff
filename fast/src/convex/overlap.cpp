// A corner of a sum is no pair of doubles, so each polynomial takes the vector to it in two parts.
#include "overlap.hpp"

namespace nearhit::detail {
namespace {

constexpr auto kCrossToCorner = [](const auto& e, const auto& b, const auto& a) {
  return cross(e, b + a);
};
constexpr auto kDotToCorner = [](const auto& e, const auto& b, const auto& a) {
  return dot(e, b + a);
};
constexpr auto kCornerExcess = [](const auto& b, const auto& a, const auto& reach) {
  return kPointExcess(b + a, reach);
};
constexpr auto kFaceExcess = [](const auto& e, const auto& b, const auto& a, const auto& reach) {
  return kLineExcess(e, b + a, reach);
};

/// The vector from a position to a corner.
struct ToCorner {
  ToCorner(const Sum& sum, std::size_t k, Point from)
      : still{from, sum.still_part(k)}, moving(sum.moving_part(k)) {}

  [[nodiscard]] int cross_sign(const Segment& e) const {
    return sign_of(kCrossToCorner, e, still, moving);
  }
  [[nodiscard]] int dot_sign(const Segment& e) const {
    return sign_of(kDotToCorner, e, still, moving);
  }
  [[nodiscard]] bool is_under(const Reach& reach) const {
    return sign_of(kCornerExcess, still, moving, reach) < 0;
  }
  /// The sign of its distance from the line along e, less the reach.
  [[nodiscard]] int compare_across(const Segment& e, const Reach& reach) const {
    return sign_of(kFaceExcess, e, still, moving, reach);
  }

  Segment still;
  Point moving;
};

Reach reach_of(const Sum& sum, double margin) {
  return {sum.moving.radius, sum.still.radius, margin};
}

bool is_far(const Sum& sum, std::size_t k) { return sum.still.is_far(sum.faces[k].of_still); }

/// The faces at the far end of a ray or a line do not exist.
bool exists(const Sum& sum, std::size_t k) { return !is_far(sum, k) || sum.is_edge_of_still(k); }

/// Whether a line has the path on one side and the polygon on the other, if both may touch it.
bool is_separated(const Sum& sum, const Segment& path) {
  for (std::size_t k = 0; k < sum.count(); ++k) {
    const auto is_outside = [&](Point p) {
      return ToCorner(sum, k, p).cross_sign(sum.edge(k)) >= 0;
    };
    if (exists(sum, k) && is_outside(path.a) && is_outside(path.b)) return true;
  }
  if (same_point(path.a, path.b)) return sum.count() == 0;
  bool left = false;
  bool right = false;
  for (std::size_t k = 0; k < sum.count(); ++k) {
    const int side = is_far(sum, k) ? -cross_sign(path, sum.still.edge(sum.faces[k].of_still % 2))
                                    : ToCorner(sum, k, path.a).cross_sign(path);
    left |= side > 0;
    right |= side < 0;
  }
  // Beside a line and parallel to it, the path is between the two faces.
  return sum.still.far == 0b11 ? false : !left || !right;
}

bool is_near_corner(const Sum& sum, std::size_t k, const Segment& path, const Reach& reach) {
  const ToCorner from_start(sum, k, path.a);
  const ToCorner from_end(sum, k, path.b);
  if (same_point(path.a, path.b) || from_start.dot_sign(path) <= 0)
    return from_start.is_under(reach);
  if (from_end.dot_sign(path) >= 0) return from_end.is_under(reach);
  return from_start.compare_across(path, reach) < 0;
}

bool is_near_face(const Sum& sum, std::size_t k, Point p, const Reach& reach) {
  const Segment e = sum.edge(k);
  const ToCorner start(sum, k, p);
  return (is_far(sum, k) || start.dot_sign(e) <= 0) &&
         (is_far(sum, k + 1) || ToCorner(sum, k + 1, p).dot_sign(e) >= 0) &&
         start.compare_across(e, reach) < 0;
}

}  // namespace

int side_of_face(const Sum& sum, std::size_t k, Point p, double margin) {
  if (!exists(sum, k)) return -1;
  const Reach reach = reach_of(sum, margin);
  const ToCorner corner(sum, k, p);
  const int side = corner.cross_sign(sum.edge(k));
  if (is_zero(reach)) return side;
  return side > 0 ? corner.compare_across(sum.edge(k), reach) : -1;
}

/// A path and a polygon that are separated are closest at an end of one of them.
bool enters(const Sum& sum, const Segment& path, double margin) {
  const Reach reach = reach_of(sum, margin);
  if (is_zero(reach)) return !is_separated(sum, path);
  for (std::size_t k = 0; k < sum.count(); ++k) {
    if (side_of_face(sum, k, path.b, margin) >= 0 && side_of_face(sum, k, path.a, margin) >= 0)
      return false;
  }
  for (std::size_t k = 0; k < sum.count(); ++k) {
    if (!exists(sum, k)) continue;
    if (is_near_face(sum, k, path.b, reach) || is_near_face(sum, k, path.a, reach)) return true;
  }
  for (std::size_t k = 0; k < std::max<std::size_t>(sum.count(), 1); ++k) {
    if (!is_far(sum, k) && is_near_corner(sum, k, path, reach)) return true;
  }
  return !is_separated(sum, path);
}

}  // namespace nearhit::detail
