#include "judge/detour.hpp"

#include <algorithm>
#include <numbers>

#include "cases/plane.hpp"
#include "cases/transform.hpp"

namespace nearhit::kit {
namespace {

// Here the mover is a point at the origin, and the longest path has length 1.

constexpr int kCircleSides = 16;
/// A path may cut so far into a region, so that it can run along a side.
constexpr double kGraze = 1e-9;

/// The moves that would put the mover into one obstacle: a convex ring, counterclockwise.
struct Region {
  Vertices ring;
  Box box;
};

Vertices hull_of(Vertices points) {
  std::ranges::sort(points, {}, [](Point p) { return std::pair(p.x, p.y); });
  Vertices hull;
  for (int half = 0; half < 2; ++half) {
    const std::size_t base = hull.size();
    for (const Point p : points) {
      while (hull.size() >= base + 2 &&
             plane::cross(hull.back() - hull[hull.size() - 2], p - hull.back()) <= 0)
        hull.pop_back();
      hull.push_back(p);
    }
    hull.pop_back();
    std::reverse(points.begin(), points.end());
  }
  return hull;
}

/// From its first point.
Vertices outline_of(const Shape& mover) {
  if (!is_round(mover.kind)) return plane::corners({Kind::box, {Point{}, direction(mover)}});
  Vertices ring;
  for (int i = 0; i < kCircleSides; ++i) {
    const double angle = 2 * std::numbers::pi * i / kCircleSides;
    ring.push_back(mover.radius * Point{std::cos(angle), std::sin(angle)});
  }
  return ring;
}

bool cuts(const Region& region, Point p, Point q) {
  if (least_gap(region.box, Box::from_corners(p, q)) >= 0) return false;
  double enter = 0;
  double leave = 1;
  for (std::size_t i = 0; i < region.ring.size(); ++i) {
    const Point side = region.ring[(i + 1) % region.ring.size()] - region.ring[i];
    const double graze = kGraze * plane::max_norm(side);
    const double at_p = plane::cross(side, p - region.ring[i]) - graze;
    const double at_q = plane::cross(side, q - region.ring[i]) - graze;
    if (at_p <= 0 && at_q <= 0) return false;
    if (at_p <= 0) enter = std::max(enter, at_p / (at_p - at_q));
    if (at_q <= 0) leave = std::min(leave, at_p / (at_p - at_q));
  }
  return enter < leave;
}

}  // namespace

bool has_clear_path(const Shape& mover, Point move, const Items& obstacles, double length) {
  const auto scaled_down = [&](Point p) { return Point{p.x / length, p.y / length}; };
  const Point goal = scaled_down(move);
  const Vertices outline = outline_of(mover);
  std::vector<Region> regions;
  for (const Shape* obstacle : obstacles) {
    if (least_gap(outer_bounds(mover), bounds(*obstacle)) > length) continue;
    Vertices sums;
    for (const Point corner : plane::corners(*obstacle)) {
      for (const Point own : outline) sums.push_back(scaled_down(corner - first(mover) - own));
    }
    const Vertices ring = hull_of(sums);
    regions.push_back({ring, bounds({Kind::polyline, ring})});
  }
  const auto sees = [&](Point p, Point q) {
    return std::ranges::none_of(regions, [&](const Region& region) { return cuts(region, p, q); });
  };

  // A*, over the corners that a short enough path could pass.
  struct Node {
    Point at;
    double left, gone = 2;
  };
  std::vector<Node> open{{{}, plane::length(goal), 0}};
  for (const Region& region : regions) {
    for (const Point p : region.ring) {
      const double left = plane::length(goal - p);
      if (plane::length(p) + left <= 1 && sees(p, p)) open.push_back({p, left});
    }
  }
  while (!open.empty()) {
    const auto best =
        std::ranges::min_element(open, {}, [](const Node& n) { return n.gone + n.left; });
    const Node node = std::exchange(*best, open.back());
    open.pop_back();
    if (node.gone + node.left > 1) return false;
    if (sees(node.at, goal)) return true;
    for (Node& next : open) {
      const double gone = node.gone + plane::length(next.at - node.at);
      if (gone < next.gone && gone + next.left <= 1 && sees(node.at, next.at)) next.gone = gone;
    }
  }
  return false;
}

}  // namespace nearhit::kit
