// A body lands flush on a face that is parallel to an axis. Such a face of a sum lies on its
// bounds, which a Piece has exactly, or rounded outward.
#pragma once

#include "landing.hpp"

namespace nearhit::detail {

/// The coordinate that a normal along an axis changes.
inline double Point::*axis_of(Point normal) { return normal.x != 0 ? &Point::x : &Point::y; }

/// The coordinate at which the figure lies flush on a side of the piece's bounds. Nothing unless it
/// may touch, and the normal is along an axis.
inline std::optional<double> flush_level(const Figure& figure, const Piece& piece, Point normal) {
  if (!figure.may_touch || (normal.x != 0 && normal.y != 0)) return std::nullopt;
  const double sense = normal.x + normal.y;
  const Point side = as_point(sense > 0 ? piece.positions.high : piece.positions.low);
  const double level = figure.precision.outward(normal.x != 0 ? side.x : side.y, sense) + 0.0;
  return is_finite(level) ? std::optional(level) : std::nullopt;
}

/// Where a path comes to that level, which it does at about `fraction`. The way there may not be
/// clear.
inline Stop flush_stop(const Figure& figure, const Segment& path, Point normal, double level,
                       double fraction) {
  const Point move = path.b - path.a;
  const double start = normal.x != 0 ? path.a.x : path.a.y;
  const double height = (normal.x + normal.y) * (start - level);
  const double own = height > 0 ? height / std::abs(dot(move, normal)) : 0;
  // A path that grazes may reach a rounded level long before the face.
  const bool agrees = std::abs(own - fraction) * taxicab(move) <= 32 * figure.ulp_at(path.a);
  // But where the piece is enormous, `fraction` may be one at which the path is far from the level.
  const auto is_astray = [&] {
    const double past = (fraction - own) * std::abs(dot(move, normal));
    return own > 0 && own <= 1 &&
           (past < 0 || past > 32 * greater(figure.ulp_at(path.a), figure.ulp_at(path.b)));
  };
  const double t = lesser(agrees || is_astray() ? own : fraction, 1 - 0x1p-53);
  if (t == 0) return {path.a, 0, 0};
  const Point end = figure.precision.rounded(lerp(path.a, path.b, t));
  const double across = height > 0 ? level : start;
  return {normal.x != 0 ? Point{across, end.y} : Point{end.x, across}, t, 0};
}

struct FlatHit {
  double fraction;
  Point normal;
  double level;
};

/// Where a path that is not beyond a piece enters its bounds, if that is well within a face which
/// the piece has there. Only a box and a segment along an axis are tried.
inline std::optional<FlatHit> flat_hit(const Figure& figure, const Piece& piece,
                                       const Segment& path) {
  using namespace simd;
  if (piece.kind != Kind::box &&
      (piece.kind != Kind::capsule || (piece.a.x != piece.b.x && piece.a.y != piece.b.y)))
    return std::nullopt;
  const Double2 from = both_axes(path.a);
  const Double2 move = both_axes(path.b) - from;
  const Mask falls = Double2(0.0) > move;
  const Double2 gaps = select(falls, from - piece.positions.high, piece.positions.low - from);
  const Double2 times = gaps / abs(move);
  const bool upright = times.lanes[0] > times.lanes[1];
  const auto across = [&](Double2 v) { return upright ? v.lanes[0] : v.lanes[1]; };
  const auto along = [&](Double2 v) { return upright ? v.lanes[1] : v.lanes[0]; };
  if (!(across(gaps) >= 0) || !all(is_finite(move + move))) return std::nullopt;

  // The face is as long as the piece's side and the figure's own side that meets it.
  const double sense = across(move) < 0 ? 1 : -1;
  double furthest = -kInfinity;
  double low = 0;
  double high = 0;
  for (const Hull::Vertex& vertex : figure.reflected.vertices) {
    const Double2 at = both_axes(vertex.at);
    if (sense * across(at) < furthest) continue;
    const bool ties = sense * across(at) == furthest;
    low = ties ? lesser(low, along(at)) : along(at);
    high = ties ? greater(high, along(at)) : along(at);
    furthest = sense * across(at);
  }
  const Bounds core = bounds_of(Segment{piece.a, piece.b});
  const double place = along(from) + across(times) * along(move);
  const double room = lesser(place - (along(core.low) + low), (along(core.high) + high) - place);
  if (!(room > 16 * greater(figure.ulp_at(path.a), figure.ulp_at(path.b)) &&
        along(core.low) < along(core.high)))
    return std::nullopt;
  const Point normal = upright ? Point{sense, 0} : Point{0, sense};
  const std::optional<double> level = flush_level(figure, piece, normal);
  if (!level) return std::nullopt;
  return {{across(times), normal, *level}};
}

}  // namespace nearhit::detail
