// What the copies of a Pair share. Every length in it is in `unit`.
#pragma once

#include <optional>

#include "depth.hpp"

namespace nearhit::oracle {

/// The length x - reach, where `separation` is x|x|.
struct Margin {
  Rational separation, reach;

  [[nodiscard]] Rational value() const { return root_minus(separation, reach); }
  [[nodiscard]] bool exceeds(const Rational& bound) const {
    return separation > signed_square(reach + bound) || separation < signed_square(reach - bound);
  }
};

/// Two cores, and what has been worked out about them. The shapes must outlive it.
class Cores {
 public:
  Cores(const ExactShape& first, const ExactShape& second) : a(first), b(second) {}

  bool meet();
  bool within(const Rational& distance);
  const NearestFeatures& nearest();
  /// 0 if they meet.
  Rational squared_gap();
  /// They must meet. With `enough`, the result may be any lower bound that is past it.
  const Rational& squared_depth(const std::optional<Rational>& enough = {});
  /// The gap, or minus the depth, as x|x|.
  Rational separation() { return meet() ? Rational(-squared_depth()) : squared_gap(); }

  const ExactShape &a, &b;

 private:
  std::optional<bool> meet_;
  std::optional<NearestFeatures> nearest_;
  std::optional<Rational> depth_;
  bool depth_is_final_ = false;
};

/// All that a covers as it moves, against b. Moving b backward instead gives the same distances,
/// and is done if only b is convex, as its path is then convex too.
class SweptPair {
 public:
  SweptPair(const ExactShape& a, const ExactShape& b, const Vector2& move);
  SweptPair(const SweptPair&) = delete;
  SweptPair& operator=(const SweptPair&) = delete;

  Cores& cores() { return cores_; }

 private:
  bool backward_;
  ExactShape path_;
  Cores cores_;
};

struct Pair::State {
  State(const ShapeRef& first, const ShapeRef& second, double r, double largest);
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  [[nodiscard]] Rational radii() const { return a.radius + b.radius; }
  /// No double can move by less.
  [[nodiscard]] Rational least() const {
    return unit.in(std::numeric_limits<double>::denorm_min()) / 2;
  }
  /// Over the whole of any move.
  Cores& path_cores();
  /// Rounded, but never to zero or to infinity.
  [[nodiscard]] double length(const Rational& x) const { return rounded(unit.out(x)); }

  Unit unit;
  ExactShape a, b;
  Rational reach;      // both radii, and r
  Rational magnitude;  // the largest number given, a ray's direction aside
  Cores cores{a, b};   // at the start of any move
  std::optional<Vector2> move;
  std::optional<SweptPair> path;
  std::optional<bool> within;
  std::optional<Overlap> overlap, covering;
  std::optional<Margin> covering_margin;
  std::optional<Rational> area;
};

/// Throws std::invalid_argument unless both shapes are bounded and convex.
Pair::State& convex_state(Pair::State& s);

/// Along it, a move of a adds most to the separation.
Vector2 unit_way_out(Pair::State& s);

/// From a point to one of the pair's shapes, or to a moved copy.
Rational distance_to(const Pair::State& s, const Vertex& p, const ExactShape& shape);

}  // namespace nearhit::oracle
