// The normal of a hit at which a figure touches several pieces.
#pragma once

#include "../convex/exposure.hpp"
#include "../convex/overlap.hpp"
#include "first_stop.hpp"

namespace nearhit::detail {

inline std::optional<Point> upward_end(const std::optional<Cone>& cone, Point up) {
  if (cone && points_up(cone->first.normal, up)) return cone->first.normal;
  if (cone && points_up(cone->last.normal, up)) return cone->last.normal;
  return std::nullopt;
}

/// Calls visit(piece) for those that may be within the tolerance of the figure.
template <class Visit>
void for_each_at(const Neighbourhood& near, Point position, double tolerance, const Visit& visit) {
  const Bounds around = grown(bounds_of(position), tolerance);
  near.for_each([&](const Piece& piece) {
    if (!apart(piece.positions, around)) visit(piece);
  });
}

/// Where a leg truly meets a piece, before any margin or rounding.
struct Touching {
  const Neighbourhood& near;
  Point position, way;
  Point stop;
  Point up;
  double tolerance;
  const Piece& blocker;
  Facing own;
  bool only_entered = false;  // leaves out the pieces that the way does not run into

  /// Calls visit(sum, cone, is_blocker) for each piece that is there. A sum that does not face the
  /// way has no cone.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for_each_at(near, position, tolerance, [&](const Piece& piece) {
      const PieceSum pair(near.figure, piece, position);
      std::optional<Cone> cone = cone_of(pair.sum, way, tolerance, piece.owner.number);
      if (piece.rank() == blocker.rank()) {
        const bool is_speck = pair.sum.count() == 0 && pair.sum.reach <= tolerance * pair.sum.scale;
        cone = cone.value_or(is_speck ? Cone{-kInfinity, kInfinity, own, own, std::nullopt}
                                      : cone_of(own));
        cone->include(own);
      } else if ((piece.owner.one_way ? !upward_end(cone, up) : is_left_behind(pair.sum)) ||
                 (only_entered && !enters(pair.sum))) {
        return;
      }
      visit(pair.sum, cone, piece.rank() == blocker.rank());
    });
  }

  [[nodiscard]] bool enters(const Sum& sum) const {
    return cover_of(sum, left_of(way), way, tolerance) == Cover::inside;
  }

  /// The far side of a thin wall is within any tolerance, but is not ahead.
  [[nodiscard]] bool is_left_behind(const Sum& sum) const {
    if (sum.count() != 2 || sum.reach > tolerance * sum.scale) return false;
    const std::size_t back = cross(sum.faces[0].along, way) < 0 ? 0 : 1;
    return cross(sum.faces[back].along, way) < -kGrazing && side_of_face(sum, back, stop) > 0;
  }
};

/// That of a face which no neighbour covers. `surface` is the normal of what the leg starts from.
Facing exposed_normal(const Touching& touching, Point surface);

}  // namespace nearhit::detail
