#include "first_stop.hpp"

#include "../convex/exposure.hpp"
#include "../convex/overlap.hpp"
#include "../filter/one_query.hpp"
#include "flush.hpp"

namespace nearhit::detail {
namespace {

/// A stop is a margin short of its piece, and is rounded. What is within this of it counts as
/// touched.
double tolerance_at(const Figure& figure, const Leg& leg, const Stop& stop) {
  return stop.margin + 4 * greater(figure.ulp_at(leg.from), figure.ulp_at(stop.position));
}

/// A side that is square to `up` but for rounding does not.
bool points_up(Point normal, Point up) { return dot(normal, up) > 0x1p-20; }

std::optional<Point> upward_end(const std::optional<Cone>& cone, Point up) {
  if (cone && points_up(cone->first.normal, up)) return cone->first.normal;
  if (cone && points_up(cone->last.normal, up)) return cone->last.normal;
  return std::nullopt;
}

/// Whether the figure comes to an edge of a polygon from inside that polygon.
bool is_from_inside(const Neighbourhood& near, const Piece& edge, Point normal) {
  const Point across = left_of(direction_of(edge.a, edge.b));
  const double lift =
      largest(0x1p-24 * edge.b - 0x1p-24 * edge.a) + 4 * ulp<double>(largest(edge.a, edge.b));
  const Point beside =
      lerp(edge.a, edge.b, 0.5) + std::copysign(lift, dot(across, normal)) * across;
  return is_finite(beside) && near.surroundings.any_holder(Probe(beside), [&](Owner holder) {
    return holder.number == edge.owner.number;
  });
}

/// Whether the figure meets only a corner of the piece, and is already passing through another
/// one-way piece that goes on from there.
bool is_at_seam(const Neighbourhood& near, const Piece& piece, const Sum& sum, double tolerance,
                Point up) {
  for (std::size_t k = 0; k < sum.count(); ++k) {
    if (sum.is_edge_of_still(k) && points_up(outward_of(sum.faces[k].along), up) &&
        sum.nearer_height(k) - sum.reach >= -tolerance * sum.scale) {
      return false;
    }
  }
  const Circle corner{sum.still_part(gap_from(sum).at.index), piece.radius};
  bool covered = false;
  near.for_each([&](const Piece& other) {
    covered |= other.owner.one_way && other.rank() != piece.rank() &&
               collides(corner, other.shape()) && overlaps(near.figure, other, sum.position);
  });
  return covered;
}

std::optional<Collision> collision_from_above(const Neighbourhood& near, const Piece& piece,
                                              const Leg& leg, Point up) {
  const Figure& figure = near.figure;
  if (same_point(up, {0, 0}) || overlaps(figure, piece, leg.from)) return std::nullopt;
  std::optional<Collision> hit = collision_with(figure, piece, leg);
  if (!hit) return hit;
  const bool is_plain = hit->room > tolerance_at(figure, leg, {leg.to, 1, 0}) && hit->is_on_edge;
  if (!is_plain) {
    const Stop stop = stop_before(figure, piece, leg, 1);
    const double tolerance = tolerance_at(figure, leg, stop);
    const PieceSum pair(figure, piece, stop.position);
    if (!hit->is_sure) hit->normal = normal_at(figure, piece, leg, stop.position);
    if (!points_up(hit->normal, up))
      hit->normal = upward_end(cone_of(pair.sum, leg.way, tolerance, 0), up).value_or(hit->normal);
    hit->is_sure = true;
    if (points_up(hit->normal, up) && is_at_seam(near, piece, pair.sum, tolerance, up))
      return std::nullopt;
  }
  if (!points_up(hit->normal, up) ||
      (piece.owner.is_filled && is_from_inside(near, piece, hit->normal)))
    return std::nullopt;
  return hit;
}

struct First {
  Piece piece;
  Collision hit;
  double rival;  // the first fraction at which a piece with another normal is hit
};

/// Of the pieces that block a path, but for one that is known to be clear of it.
std::optional<First> first_hit(const Neighbourhood& near, const Segment& path, Point up,
                               const Piece* cleared = nullptr) {
  std::optional<First> first;
  if (same_point(path.a, path.b)) return first;
  const Bounds bounds = bounds_of(path);
  std::optional<Leg> leg;
  near.for_each([&](const Piece& piece) {
    if (is_beyond(near.figure, piece, bounds) ||
        (cleared != nullptr && piece.rank() == cleared->rank()))
      return;
    if (!leg) leg.emplace(path);
    const std::optional<Collision> hit = piece.owner.one_way
                                             ? collision_from_above(near, piece, *leg, up)
                                             : collision_with(near.figure, piece, *leg);
    if (!hit) return;
    if (!first) {
      first = {piece, *hit, kInfinity};
      return;
    }
    if (!same_point(hit->normal, first->hit.normal))
      first->rival = std::min(first->rival, std::max(hit->fraction, first->hit.fraction));
    if (std::pair(hit->fraction, piece.rank()) <
        std::pair(first->hit.fraction, first->piece.rank()))
      first = {piece, *hit, first->rival};
  });
  return first;
}

/// Calls visit(piece) for those that may be within the tolerance of the figure.
template <class Visit>
void for_each_at(const Neighbourhood& near, Point position, double tolerance, const Visit& visit) {
  const Bounds around = grown(bounds_of(position), tolerance);
  near.for_each([&](const Piece& piece) {
    if (!apart(piece.positions, around)) visit(piece);
  });
}

/// The furthest that the position is out from a face that it moves away from: 1 past it, 0 on it,
/// or -1.
int side_of_receding_faces(const Sum& sum, Point way) {
  int side = -1;
  for (std::size_t k = 0; k < sum.count(); ++k) {
    if (cross(sum.faces[k].along, way) < -kGrazing && sum.height(k) - sum.reach > -sum.error)
      side = std::max(side, side_of_face(sum, k, sum.position));
  }
  return side;
}

/// What cut the path short may be hidden by a neighbour, as a corner or a side is at the seam of
/// two tiles.
///
/// A piece that the figure has left behind covers nothing, though the far side of a thin wall is
/// within any tolerance. One that it is just leaving may end the same floor, or be across an exact
/// fit.
Facing exposed_normal(const Neighbourhood& near, const Leg& leg, const Stop& stop,
                      const Piece& blocker, Point normal, Point up) {
  const double tolerance = tolerance_at(near.figure, leg, stop);
  const Facing own = facing(normal, leg.way, blocker.owner.number);
  const auto for_each_cone = [&](const auto& visit) {
    for_each_at(near, stop.position, tolerance, [&](const Piece& piece) {
      const PieceSum pair(near.figure, piece, stop.position);
      std::optional<Cone> cone = cone_of(pair.sum, leg.way, tolerance, piece.owner.number);
      if (piece.rank() == blocker.rank()) {
        cone = cone.value_or(cone_of(own));
        cone->include(own);
        visit(*cone, false);
      } else if (cone && (!piece.owner.one_way || upward_end(cone, up))) {
        if (const int side = side_of_receding_faces(pair.sum, leg.way); side <= 0)
          visit(*cone, side == 0);
      }
    });
  };
  Exposure all;
  Exposure ahead;
  bool has_edge = false;
  for_each_cone([&](const Cone& cone, bool is_leaving) {
    all.add(cone);
    if (!is_leaving) ahead.add(cone);
    has_edge |= cone.edge.has_value();
  });
  const Exposure& exposure = all.is_convex() ? all : ahead;
  const Facing nearest = exposure.exposed(own);

  if (!has_edge || !exposure.is_convex()) return nearest;

  // The tolerance leaves a range of normals, and a flat floor's is among them.
  std::optional<Facing> edge;
  const auto order = [&](const Facing& one) {
    return std::tuple(std::abs(one.angle - nearest.angle), one.shape != own.shape, one.shape,
                      one.angle);
  };
  for_each_cone([&](const Cone& cone, bool /*is_leaving*/) {
    if (cone.edge && exposure.admits(*cone.edge) && (!edge || order(*cone.edge) < order(*edge)))
      edge = cone.edge;
  });
  return edge.value_or(nearest);
}

/// A stop near a corner was found with a margin, though its normal may be that of a flat floor.
/// This is flush on the highest part of that floor, if the way there is clear.
std::optional<Stop> made_flush(const Neighbourhood& near, const Leg& leg, const Stop& stop,
                               Point normal, Point up) {
  const double tolerance = tolerance_at(near.figure, leg, stop);
  const auto axis = axis_of(normal);
  std::optional<double> level;
  for_each_at(near, stop.position, tolerance, [&](const Piece& piece) {
    const std::optional<double> own = flush_level(near.figure, piece, normal);
    if (own && std::abs(*own - stop.position.*axis) <= tolerance &&
        (!level || normal.*axis * (*own - *level) > 0))
      level = own;
  });
  if (!level || *level == stop.position.*axis) return std::nullopt;
  Stop flush = stop;
  flush.position.*axis = *level;
  return first_hit(near, {leg.from, flush.position}, up) ? std::nullopt : std::optional(flush);
}

/// A stop is rounded, so the shorter path may meet a piece that the longer one missed. Each round
/// stops short of one of those, and a second is rare. The last resort is the start, which is clear.
[[gnu::noinline]] std::optional<Blocked> stop_anywhere(const Neighbourhood& near,
                                                       const Path& path) {
  constexpr int kFlushRounds = 3;
  constexpr int kMostRounds = 64;
  const Figure& figure = near.figure;
  std::optional<First> next = first_hit(near, path.ends, path.up);
  if (!next) return std::nullopt;

  const Leg leg(path.ends);
  First first = *next;
  Stop stop{leg.to, 1, 0};
  for (int round = 0; next; ++round) {
    first = *next;
    const bool may_be_flush = first.hit.is_face && round < kFlushRounds;
    const auto level =
        may_be_flush ? flush_level(figure, first.piece, first.hit.normal) : std::nullopt;
    if (level) {
      stop = flush_stop(figure, path.ends, first.hit.normal, *level,
                        first.hit.fraction * stop.fraction);
    } else {
      stop = round < kMostRounds ? stop_before(figure, first.piece, leg, stop.fraction)
                                 : Stop{leg.from, 0, 0};
    }
    const Point lifted = on_free_side(figure.precision, leg.from, stop.position, path.surface);
    const bool is_confirmed = !level && same_point(lifted, stop.position);
    stop.position = lifted;
    next =
        first_hit(near, {leg.from, stop.position}, path.up, is_confirmed ? &first.piece : nullptr);
  }

  const Point normal =
      first.hit.is_sure ? first.hit.normal : normal_at(figure, first.piece, leg, stop.position);
  const double tolerance = tolerance_at(figure, leg, stop);
  if (first.hit.room > tolerance &&
      (first.rival - first.hit.fraction) * leg.length > tolerance * leg.scale)
    return {{stop, normal, first.piece.owner.number}};
  const Facing exposed = exposed_normal(near, leg, stop, first.piece, normal, path.up);
  // Tiles whose tops differ by rounding make a ledge of an ulp or two, which a body steps onto.
  if (const auto flush = made_flush(near, leg, stop, exposed.normal, path.up))
    return {{*flush, exposed.normal, exposed.shape}};
  return grazes(exposed) ? Blocked{stop, normal, first.piece.owner.number}
                         : Blocked{stop, exposed.normal, exposed.shape};
}

bool is_beyond_all(const Neighbourhood& near, const Segment& path) {
  const Bounds bounds = bounds_of(path);
  bool beyond = true;
  near.for_each([&](const Piece& piece) { beyond &= is_beyond(near.figure, piece, bounds); });
  return beyond;
}

/// Most hits in a game are on a level floor or an upright wall. If the way there is outside the
/// bounds of every piece, nothing comes first and nothing covers it, and no sum is needed.
std::optional<Blocked> stop_on_flat_side(const Neighbourhood& near, const Path& path) {
  if (!near.figure.may_touch) return std::nullopt;
  FlatHit first{kInfinity, {}, 0};
  std::uint32_t shape = 0;
  near.for_each([&](const Piece& piece) {
    if (is_beyond(near.figure, piece, bounds_of(path.ends))) return;
    const std::optional<FlatHit> hit = flat_hit(near.figure, piece, path.ends);
    if (!hit ||
        (piece.owner.one_way && (piece.owner.is_filled || !points_up(hit->normal, path.up))))
      return;
    if (std::tuple(hit->fraction, piece.owner.number, hit->normal.x) >=
        std::tuple(first.fraction, shape, first.normal.x))
      return;
    first = *hit;
    shape = piece.owner.number;
  });
  if (first.fraction == kInfinity) return std::nullopt;
  const Stop stop = flush_stop(near.figure, path.ends, first.normal, first.level, first.fraction);
  if (!is_beyond_all(near, {path.ends.a, stop.position})) return std::nullopt;
  return {{stop, first.normal, shape}};
}

}  // namespace

NEARHIT_FLATTEN std::optional<Blocked> first_stop(Neighbourhood& near, const Path& path) {
  near.look_along(path.ends);
  if (is_beyond_all(near, path.ends)) return std::nullopt;
  if (const auto hit = stop_on_flat_side(near, path)) return hit;
  return stop_anywhere(near, path);
}

}  // namespace nearhit::detail
