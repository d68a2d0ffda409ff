// The even-odd rule, an edge at a time. It needs the default floating-point mode.
#pragma once

#include <algorithm>
#include <limits>

#include "../exact/predicates.hpp"
#include "../shapes/edges.hpp"

namespace nearhit::detail {

/// Counts the edges that pass to the right of p. An end that is level with p counts as below it.
struct CrossingCount {
  Point p;
  bool odd = false;
  bool on_edge = false;
  bool finite = true;

  /// Whether no edge in the box can count.
  [[nodiscard]] bool ignores(const Bounds& box) const {
    return apart(box, bounds_of({p, {std::numeric_limits<double>::max(), p.y}}));
  }

  void add(const Segment& s) {
    using namespace simd;
    finite &= all(is_finite(both_axes(s.a)) & is_finite(both_axes(s.b)) & is_finite(both_axes(p)));
    if (ignores(bounds_of(s)) || !finite) return;
    const int side = orientation(s, p);
    const bool straddles = (s.a.y > p.y) != (s.b.y > p.y);
    odd ^= straddles & ((side > 0) == (s.b.y > s.a.y));
    on_edge |= side == 0 && std::min(s.a.x, s.b.x) <= p.x;
  }

  /// -1 inside, 0 on an edge, and 1 outside, or if a number was not finite.
  [[nodiscard]] int location() const {
    if (!finite) return 1;
    return on_edge ? 0 : 1 - 2 * static_cast<int>(odd);
  }
};

}  // namespace nearhit::detail
