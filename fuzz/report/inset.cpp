// The closest points of two shapes, and a magnified view of a gap that is too small to see.
#include <fmt/format.h>

#include <algorithm>

#include "report/marks.hpp"

namespace nearhit::kit {
namespace {

constexpr double kInsetGap = 36;  // pixels that stand for the gap

/// With one more vertex on each edge, where it is nearest to `contact`. Far vertices can then be
/// drawn nearer, each in its own direction, and no edge crosses the inset that should not.
Shape split_near(const Shape& shape, Point contact, double size) {
  const int shift = shift_for(size);
  const auto from_contact = [&](Point p) {
    return rescaled_point(p, shift) - rescaled_point(contact, shift);
  };
  Rings split;
  for (const Vertices& ring : rings(shape)) {
    Vertices& points = split.emplace_back();
    for (std::size_t i = 0; i < ring.size(); ++i) {
      points.push_back(ring[i]);
      if (i + 1 == ring.size() && !has_rings(shape.kind)) break;
      const Point p = from_contact(ring[i]);
      const Point q = from_contact(ring[(i + 1) % ring.size()]);
      const Point way = unit_vector(q - p);
      if (dot(p, way) >= 0 || dot(q, way) <= 0) continue;
      // The contact is rounded, so its own edge may seem to pass a few ulps away.
      const double aside = way.x * p.y - way.y * p.x;
      const Point foot = (std::abs(aside) < 0x1p-49 ? 0 : aside) * perpendicular(way);
      points.push_back(contact + rescaled_point(foot, -shift));
    }
  }
  return from_rings(has_rings(shape.kind) ? Kind::polygon : shape.kind, split);
}

/// The part of a shape near `contact`, magnified so that `unit` takes kInsetGap pixels.
Shape magnified(Shape shape, Point contact, Point place, double unit, double radius) {
  const auto near = [&](Point p) {
    const Point half = 0.5 * p - 0.5 * contact;
    const auto zoomed = [&](double v) {
      return std::clamp(v / unit * 2 * kInsetGap, -kFarPixels, kFarPixels);
    };
    const double longest = std::max(std::abs(half.x), std::abs(half.y));
    if (is_box(shape.kind) || longest == 0) return place + Point{zoomed(half.x), -zoomed(half.y)};
    return place + zoomed(longest) * Point{half.x / longest, -half.y / longest};
  };
  if (is_unbounded(shape.kind)) {
    const Point far = kFarPixels * flipped_y(unit_direction(shape));
    return {Kind::segment,
            {shape.kind == Kind::ray ? near(first(shape)) : place - far, place + far}};
  }
  if (is_polygonal(shape.kind))
    shape = split_near(shape, contact, case_size({shape, {Kind::point, {contact}}}));
  for (Point& p : shape.vertices) p = near(p);
  shape.radius = radius;
  return shape;
}

/// Whether the margin is found at the closest points. Between two rays or lines it is an angle's
/// worth, and the depth in a polygon may be measured anywhere.
bool margin_is_at(const oracle::Closest& closest, const Case& c, double s) {
  if (both_unbounded(c)) return false;
  if (!closest.cores_meet || !has_shape(query_of(c), is_polygonal)) return true;
  return total_reach(c) == 0 && std::abs(closest.length + s) <= -s / 1000;
}

}  // namespace

std::vector<Context> gap_context(Point from, Point to) {
  return {{{"x1", pixel_text(from.x)},
           {"y1", pixel_text(from.y)},
           {"x2", pixel_text(to.x)},
           {"y2", pixel_text(to.y)}}};
}

/// Doubles cannot hold a gap of one ulp beside the case, so each shape is placed from its own
/// closest point, and the gap comes from the oracle.
std::optional<Context> gap_inset(const Case& c, const oracle::Closest& closest, double s) {
  const double unit = std::abs(s);
  const auto zoomed = [&](double length) {
    return std::min(length / unit * kInsetGap, kFarPixels);
  };
  const double grown_a = zoomed(c.a.radius + c.r);
  const double grown_b = zoomed(c.b.radius);
  const double gap =
      closest.cores_meet ? zoomed(closest.length) - grown_a - grown_b : std::copysign(kInsetGap, s);
  if (closest.length == 0 || std::abs(gap) > 3 * kInsetGap || !margin_is_at(closest, c, s))
    return {};
  const Point direction = flipped_y(closest.direction);
  const Point edge_a = kMiddle - (gap / 2) * direction;
  const Point edge_b = kMiddle + (gap / 2) * direction;
  const double reach = zoomed(c.r);
  const Shape a = magnified(c.a, closest.on_a, edge_a - grown_a * direction, unit, grown_a - reach);
  const Shape b = magnified(c.b, closest.on_b, edge_b + grown_b * direction, unit, grown_b);
  // A vertex near the largest double may have overflowed.
  if (why_invalid(Shape{Kind::polyline, a.vertices}) ||
      why_invalid(Shape{Kind::polyline, b.vertices}))
    return {};
  return Context{{"label", fmt::format("zoomed: {} {:.3g}{}", s > 0 ? "gap" : "depth", unit,
                                       c.r > 0 ? ", counting r" : "")},
                 {"shapes", std::vector{shape_context(a, "a", reach), shape_context(b, "b", 0)}},
                 {"gap", gap_context(edge_a, edge_b)}};
}

}  // namespace nearhit::kit
