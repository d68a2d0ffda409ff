// Distances and times of impact as exact numbers, to order those that rounding cannot.
#pragma once

#include <optional>

#include "../exact/dyadic.hpp"
#include "../shapes/edges.hpp"

namespace nearhit::detail {

using Big = Dyadic<kAnyDegree>;

/// (p + sign * sqrt(q)) / d, with d > 0. A distance has sign 1, and a time -1.
struct Surd {
  Big p, q, d;
  int sign;
};

/// The sign of a - b. They must have the same `sign`.
int compare(const Surd& a, const Surd& b);

inline Surd exact_time(double t) { return {Big(t), {}, Big(1.0), -1}; }

// In both of these, `vertex` is a point or a circle, and `edge` is one of those, a segment, a
// capsule, a ray or a line. They must not collide.

Surd exact_distance(const Edges& vertex, const Edges& edge);

/// When the vertex, moved by t * direction, first touches the edge.
std::optional<Surd> exact_time(const Edges& vertex, Point direction, const Edges& edge);

}  // namespace nearhit::detail
