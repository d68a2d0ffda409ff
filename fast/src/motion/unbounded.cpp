#include "unbounded.hpp"

#include "../exact/unbounded.hpp"
#include "../exact/values.hpp"

namespace nearhit::detail {

/// The gap is exact before it is rounded, however far away the shape's own points are.
Separation from_unbounded(Point p, const ShapeRef& shape) {
  const Edges edges(shape);
  const std::optional<Unbounded>& u = edges.unbounded();
  if (!u || (!u->is_line && dot_sign(u->way, {u->origin, p}) < 0))
    return from_surface(p, shape.fixed[0]);
  const Wide height = value_of(kCross, u->way, Segment{u->origin, p});
  const Vector<Wide> way = to_wide(u->way);
  return {(sign(height) < 0 ? -1 : 1) * to_point(left_of(normalized(way))),
          (abs(height) / length(way)).to_double(), false};
}

/// A world has few of these shapes, so no closed form comes before the bisection.
template <class T>
bool cut_at_unbounded(Stop& stop, const Capsule& path, const ShapeRef& shape) {
  const auto is_within = [&](const Capsule& part, double r) { return within(part, shape, r); };
  if (!is_within({path.a, stop.position, path.radius}, 0)) return false;
  stop.fraction = bisect_fraction<T>(path, stop.fraction, is_within);
  stop.position = up_to<T>(path, stop.fraction).b;
  stop.touch = from_unbounded(stop.position, shape);
  return true;
}

template bool cut_at_unbounded<double>(Stop&, const Capsule&, const ShapeRef&);
template bool cut_at_unbounded<float>(Stop&, const Capsule&, const ShapeRef&);

}  // namespace nearhit::detail
