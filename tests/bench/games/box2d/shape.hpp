// A figure in the forms that Box2D's calls take.
#pragma once

#include <box2d/collision.h>
#include <box2d/constants.h>

#include "../figure.hpp"

namespace nearhit::bench::box2d {

inline b2Vec2 vec(Pointf p) { return {p.x, p.y}; }
inline b2AABB aabb(const Boxf& box) { return {vec(box.min), vec(box.max)}; }
inline b2AABB moved(b2AABB box, b2Vec2 move) {
  return {box.lowerBound + move, box.upperBound + move};
}
inline b2AABB grown(b2AABB box, float margin) {
  return {box.lowerBound - b2Vec2{margin, margin}, box.upperBound + b2Vec2{margin, margin}};
}

inline b2ShapeProxy proxy_of(const Figure<float>& figure) {
  std::vector<b2Vec2> points;
  for (const Pointf p : figure.points) points.push_back(vec(p));
  if (figure.kind == ShapeKind::box)
    points = {points[0], {points[1].x, points[0].y}, points[1], {points[0].x, points[1].y}};
  return b2MakeProxy(points.data(), static_cast<int>(points.size()), figure.radius);
}

/// What the manifolds and the rays take.
struct Shape {
  enum Kind { circle, capsule, segment, polygon } kind;
  union {
    b2Circle as_circle;
    b2Capsule as_capsule;
    b2Segment as_segment;
    b2Polygon as_polygon;
  };

  explicit Shape(const b2Polygon& p) : kind(polygon), as_polygon(p) {}
  explicit Shape(const b2ShapeProxy& p) {
    kind = p.count == 1 ? circle : p.count > 2 ? polygon : p.radius > 0 ? capsule : segment;
    if (kind == circle) as_circle = {p.points[0], p.radius};
    if (kind == capsule) as_capsule = {p.points[0], p.points[1], p.radius};
    if (kind == segment) as_segment = {p.points[0], p.points[1]};
    if (kind == polygon) {
      const b2Hull hull = b2ComputeHull(p.points, p.count);
      as_polygon = b2MakePolygon(&hull, 0);
    }
  }
};

/// For the pairs that the benchmark has. `b` is moved by `offset`, and its kind is not the later.
inline b2LocalManifold manifold(const Shape& a, const Shape& b, b2Vec2 offset) {
  const b2Transform at{offset, b2Rot_identity};
  if (b.kind == Shape::circle) {
    if (a.kind == Shape::circle) return b2CollideCircles(&a.as_circle, &b.as_circle, at);
    if (a.kind == Shape::polygon) return b2CollidePolygonAndCircle(&a.as_polygon, &b.as_circle, at);
    return b2CollideCapsuleAndCircle(&a.as_capsule, &b.as_circle, at);
  }
  if (b.kind == Shape::polygon) return b2CollidePolygons(&a.as_polygon, &b.as_polygon, at);
  if (a.kind == Shape::segment) return b2CollideSegmentAndCapsule(&a.as_segment, &b.as_capsule, at);
  return b2CollidePolygonAndCapsule(&a.as_polygon, &b.as_capsule, at);
}

/// Negative for an overlap. A manifold also has points where the shapes are nearly touching.
inline float separation(const b2LocalManifold& m) {
  if (m.pointCount == 0) return 1;
  return std::min(m.points[0].separation, m.points[m.pointCount - 1].separation);
}

}  // namespace nearhit::bench::box2d
