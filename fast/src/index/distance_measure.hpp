// The Measure of the searches for what is nearest. See descent.hpp.
#pragma once

#include "../distance/witness.hpp"
#include "../numeric/vectors.hpp"
#include "descent.hpp"
#include "surd.hpp"

namespace nearhit::detail {

class Distance {
 public:
  void aim(const Prepared& piece) {
    piece_ = &piece;
    if (is_bounded(piece.kind)) box_ = volume_of(piece).box;
  }

  bool measure_from(Double2 origin) {
    floats_ =
        float_box({piece_->bounds.low - origin, piece_->bounds.high - origin}, piece_->radius);
    return is_bounded(piece_->kind) && !is_tilted(box_) && in_wide_range(floats_);
  }

  /// Good to four roundings, unless a square underflows.
  [[nodiscard]] Float4 lower(const FourBoxes& boxes) const {
    Float4 square{};
    for (const int axis : {0, 1}) {
      const Float4 gap =
          max(max(boxes[axis] - floats_[2 + axis], floats_[axis] - boxes[2 + axis]), Float4{});
      square += gap * gap;
    }
    for (int k = 0; k < 4; ++k) square[k] = std::sqrt(square[k]);
    return max(square * (1 - 0x1p-20F) - 0x1p-60F, Float4{});
  }

  [[nodiscard]] double lower(const Bounds& bounds, double radius) const {
    const double reach = shrunk_reach(radius) + shrunk_reach(piece_->radius);
    if (!is_bounded(piece_->kind)) {
      const Box box = as_box(bounds);
      if (within(view_of(*piece_), BasicShapeRef(box), 0)) return 0;
      return estimate(Edges(view_of(*piece_)), Edges(ShapeRef(box))).low - reach;
    }
    const Double2 k(kShrink);
    const Double2 gap = gap_of({bounds.low * k, bounds.high * k},
                               {piece_->bounds.low * k, piece_->bounds.high * k});
    const double by_bounds = at_most_length(as_point(gap)) - reach;
    if (!is_tilted(box_)) return by_bounds;
    return std::max(by_bounds, at_most_length(gaps_in_frame(box_, box_around(bounds, radius))));
  }

  [[nodiscard]] double lower(const OrientedBox& box) const {
    return is_bounded(piece_->kind) ? at_most_length(gaps_in_frame(box, box_)) : 0;
  }

  static bool passes(const Segment& /*s*/) { return false; }
  static std::optional<Enclosure> quick(const auto& /*piece*/) { return std::nullopt; }

  static Enclosure estimate(const Edges& a, const Edges& b) {
    const double gap = gap_between(a, b);
    const double error =
        shrunk_reach(kUlps * ulp<double>(std::max(largest_number(a), largest_number(b))));
    return {std::min(gap, kNoLimit) * (kShrink * (1 - kSlack)) - error, shrunk_reach(gap) + error};
  }

  static std::optional<Surd> exact(const Edges& vertex, const Edges& edge, bool /*forward*/) {
    return exact_distance(vertex, edge);
  }

 protected:
  const Prepared* piece_ = nullptr;

 private:
  /// No more than the length of a pair of gaps, of which a negative one counts as none.
  static double at_most_length(Point gaps) {
    const Point v{std::max(gaps.x, 0.0), std::max(gaps.y, 0.0)};
    const double square = dot(v, v);
    const bool in_range = square > 0x1p-1000 && square < 0x1p1000;
    return (in_range ? std::sqrt(square) : polar(v).length) * (1 - kSlack) - kTiny;
  }

  OrientedBox box_{};
  FloatBox floats_{};
};

}  // namespace nearhit::detail
