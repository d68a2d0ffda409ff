// Where a figure on a straight leg must stop for one piece. It must start clear of that piece.
#pragma once

#include "piece.hpp"

namespace nearhit::detail {

/// A straight move of some length.
struct Leg {
  explicit Leg(const Segment& ends) : from(ends.a), to(ends.b) {
    Polar move = polar(to - from);
    if (!(move.length < 0x1p1018)) [[unlikely]] {
      scale = 0x1p-8;
      move = polar(scale * to - scale * from);
    }
    way = move.unit;
    length = move.length;
  }

  Point from, to;
  Point way;         // of length 1
  double length;     // times the scale
  double scale = 1;  // as in a Sum
};

/// How a leg runs into a piece, as far as rounded numbers tell.
struct Collision {
  double fraction;
  Point normal;
  bool is_sure;  // of the normal
  bool is_face;
  bool is_on_edge;  // of the piece, and not at one of its corners
  double room;      // if it is a face, how far its ends surely are
};

/// Whether the leg runs into the piece is exact.
std::optional<Collision> collision_with(const Figure& figure, const Piece& piece, const Leg& leg);

/// A position, to which the straight path is clear.
struct Stop {
  Point position;
  double fraction;
  double margin;  // about how far it is from touching
};

/// A few ulps before a piece that blocks the leg short of the fraction `limit`. It may also give
/// the normal there, if that is sure.
Stop stop_before(const Figure& figure, const Piece& piece, const Leg& leg, double limit,
                 std::optional<Point>* normal = nullptr);

/// The normal of a line that has that stop on one side and the piece on the other.
Point normal_at(const Figure& figure, const Piece& piece, const Leg& leg, Point stop);

}  // namespace nearhit::detail
