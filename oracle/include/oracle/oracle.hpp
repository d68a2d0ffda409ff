// The truth: CGAL over rationals, behind interval filters. Invalid input throws
// std::invalid_argument.
#pragma once

#include <cstdint>
#include <memory>

#include <nearhit/shapes/shape_ref.hpp>

namespace nearhit::oracle {

/// GMP aborts when memory runs out. After this call, it throws std::bad_alloc in the whole process.
void throw_when_out_of_memory();

enum class Overlap : std::uint8_t {
  apart,
  touching,     // a tiny translation parts them
  undecided,    // they meet, and neither is proved: a key in its slot, or chains that cross at a
                // vertex
  overlapping,  // the depth is positive
};

/// The closest points on the boundaries of two cores (the shapes without their radii), rounded.
/// If the boundaries cross, it is the closest pair that includes a vertex.
struct Closest {
  Point on_a, on_b;
  Point direction;  // a unit vector from on_a to on_b, or zero if they are one point
  double length;    // from on_a to on_b
  bool cores_meet;
};

/// How two shapes lie to each other. A vertex is a corner, an end, a centre or a ray's origin. A
/// line has none. Only `behind_origin` depends on r.
struct Relation {
  bool containment;  // one lies wholly in the other, an outline's inside included
  bool crossing;     // an edge of one passes through an edge of the other
  bool contact;      // a vertex of one lies on an edge of the other's core
  /// A single point or an edge lies on the line of an edge. The sides of a box do not count
  /// against a point or another box.
  bool collinear;
  bool parallel;           // two segments, rays or lines, neither of zero length
  bool nearly_parallel;    // the same, to within a sine of 2^-8
  bool collinear_overlap;  // edges that are `collinear` share more than a point
  bool level_with_vertex;  // a single point has the y of a vertex of a triangle or polygon
  bool on_edge_extension;  // a single point is on the line of an edge, but off that edge
  bool shared_vertex;
  bool identical;       // the same vertices and radius, or the same ray or line
  bool through_vertex;  // a segment, ray or line has an end or corner of the other between its ends
  bool origin_inside;   // a ray's origin is in or on the other shape
  bool behind_origin;   // a ray misses, though its line hits
  bool in_hole;         // one lies within a ring of the other, not the first, and is not contained
  bool head_on;         // a vertex of a moves on a line through a vertex of b
  bool along_edge;      // the move is parallel to an edge
  bool no_vertex_inside;  // they collide, though no vertex of either is in or on the other
};

/// Two shapes and a distance r, each number converted to a rational at most once. It keeps its own
/// copy of the shapes. Copies share all that has been worked out, so one thread at a time may use
/// them.
class Pair {
 public:
  Pair(const ShapeRef& a, const ShapeRef& b, double r = 0);
  /// A sweep of bounded shapes. `within`, `overlap` and the margin then concern all that a covers
  /// as it moves, and the rest its start. As the move is one more input, read 7 for the margin's 6.
  Pair(const ShapeRef& a, const ShapeRef& b, Point move);

  /// Whether the distance between the shapes is at most r.
  [[nodiscard]] bool within() const;
  [[nodiscard]] Overlap overlap() const;

  /// How firmly the answer holds: s, the signed distance between the shapes, less r. It is rounded,
  /// but never to zero or to infinity.
  ///
  /// s is positive for a miss, zero when the shapes touch, and minus the depth when they overlap.
  /// Moving every input by less than |s| / 6 cannot change the answer. Such a move may shrink a
  /// shape, so the depth in an outline can be less than the shortest translation that parts them.
  ///
  /// The depth is exact if each shape is convex or an outline. Otherwise it is a proved lower
  /// bound, which may be 0.
  ///
  /// A ray or a line may shift by that sixth, and also turn about its first point by |s| / (32 M)
  /// radians, where M is the largest input but for a ray's direction. A move of a direction, or of
  /// one of a line's points, is covered only as far as it is such a turn. Between two of them at an
  /// angle, |s| is at most M |sin angle|, unless they are opposed rays that miss, or a given point
  /// of one is within r of the other. So parallel lines miss by the least positive double.
  [[nodiscard]] double margin() const;
  /// Whether |s| > limit + extra, exactly.
  [[nodiscard]] bool margin_exceeds(double limit, double extra = 0) const;

  [[nodiscard]] Closest closest() const;
  [[nodiscard]] Relation relation() const;

  /// For the oracle's own functions.
  struct State;
  [[nodiscard]] State& state() const { return *state_; }

 private:
  std::shared_ptr<State> state_;
};

}  // namespace nearhit::oracle
