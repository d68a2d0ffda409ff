// Rings of many vertices, for the tests and the benchmark.
#pragma once

#include <cmath>
#include <nearhit/shapes.hpp>
#include <numbers>
#include <vector>

namespace nearhit {

/// A ring with bays within bays. Every ray from the origin meets it once, so a smaller copy lies
/// strictly inside it.
inline std::vector<Point> coast(std::size_t count, double scale) {
  std::vector<Point> ring(count);
  for (std::size_t i = 0; i < count; ++i) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(count);
    double radius = 1;
    for (int k = 1; k < 10; ++k) radius += std::ldexp(0.3, -k) * std::sin(angle * (3 << k) + k);
    ring[i] = {scale * radius * std::cos(angle), scale * radius * std::sin(angle)};
  }
  return ring;
}

/// Of 100,000 vertices.
inline std::vector<Point> disc(Point centre, double radius) {
  std::vector<Point> ring(100000);
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const double angle = 2e-5 * std::numbers::pi * static_cast<double>(i);
    ring[i] = {centre.x + radius * std::cos(angle), centre.y + radius * std::sin(angle)};
  }
  return ring;
}

}  // namespace nearhit
