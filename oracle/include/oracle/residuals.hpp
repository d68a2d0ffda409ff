// The truth of queries that answer with numbers, and how far an answer is from being right.
//
// Right answers differ, and may be ill-conditioned. So an answer is never compared with the truth,
// but put back into the question: its error is the distance by which it fails there. An error is
// never overstated, and never rounded to zero or to infinity. It may be asked of a pair that
// misses. Answers must be finite, and r plays no part.
//
// A truth is rounded to the nearest doubles, and is infinite where it is past the largest. Its
// error is then at most a few ulps of the largest input, a ray's direction aside. Between two rays
// or lines, the point that is answered counts as an input.
#pragma once

#include <optional>
#include <utility>

#include "oracle/oracle.hpp"

namespace nearhit::oracle {

/// 0 only if the shapes collide.
double distance(const Pair& pair);
double distance_error(const Pair& pair, double d);

std::pair<Point, Point> closest_points(const Pair& pair);
/// Each point's distance to its shape, and how much further apart they are than the shapes.
double closest_error(const Pair& pair, Point on_a, Point on_b);

/// A vertex, if one lies in the other shape's core.
std::optional<Point> intersection(const Pair& pair);
/// The distance to each shape.
double intersection_error(const Pair& pair, Point p);

/// Both throw std::invalid_argument unless the shapes are bounded and convex.
std::optional<Point> push(const Pair& pair);
/// The gap or the depth after the move, and how much longer it is than the depth before.
double push_error(const Pair& pair, Point move);

struct Hit {
  double t;
  Point normal;  // a unit vector, but zero at t = 0
};

/// a is a ray. If its direction is so long that t is subnormal, no double may be a right t. The
/// error of the truth then shows it.
std::optional<Hit> cast(const Pair& pair);
/// The largest of the gap left at t, the depth passed through on the way (at most the distance
/// travelled), and for a negative t, the distance gone backward.
double cast_error(const Pair& pair, double t);

/// The pair has a move.
std::optional<Hit> sweep(const Pair& pair);
/// As for a cast, and how far t goes past the end of the move.
double sweep_error(const Pair& pair, double t);

/// The error of a cast or a sweep that stops at t, but for the gap that is left.
double overrun(const Pair& pair, double t);
/// Whether a cast or a sweep touches on its way from 0 to t, and gets no deeper.
bool passes_touch(const Pair& pair, double t);

/// How uncertain the place of a contact is.
struct Blur {
  double band = 0;      // by the rounding of a formula
  double floor = band;  // by the rounding of positions alone
  double slack = 0;     // by a stated tolerance or skin, beside either
};

/// The error of the normal of a cast or a sweep that stops at t. A right normal parts the shapes,
/// so the error is how far b reaches past a along it. Shapes with no width are parted both ways, so
/// there it must also face the start. Where a shape is not convex, only the edge or vertex shared
/// by all its edges within two bands of the other shape is used.
///
/// After a start within a band of b, or with a vertex or centre of a within four bands of one of b,
/// rounding decides which side is hit. Then a normal that faces the move is right too, and one that
/// does not errs by no more than the travel along it.
///
/// A zero normal errs by four times the largest input. Nothing is judged where those edges have
/// nothing in common, at a corner of shapes under four bands wide, or after travel of under a band
/// from a start within the floor of b.
double normal_error(const Pair& pair, double t, Point normal, Blur blur);

/// The error of the point of contact of a cast or a sweep that stops at t: its distance to b, and
/// to a at that time. At a graze, it may belong to another time that is as right. At a t of 0 any
/// point will do.
double contact_error(const Pair& pair, double t, Point contact);

/// Of a cast or a sweep: the gap at t, or minus the depth, which is as in `Pair::margin`. Unless t
/// is 0, b must be bounded.
double clearance_at(const Pair& pair, double t);
inline double start_clearance(const Pair& pair) { return clearance_at(pair, 0); }

/// Of the point a in b: 1 inside, 0 on the boundary, and -1 outside.
int locate(const Pair& pair);
/// From the point a to the boundary of b. It is the error of a wrong `locate`.
double boundary_distance(const Pair& pair);

/// Of the point b from the line a: 1 left, 0 on, and -1 right. A wrong one errs by `distance`.
int side(const Pair& pair);

}  // namespace nearhit::oracle
