#include "report/camera.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "cases/transform.hpp"

namespace nearhit::kit {

Point normalised(Point p, int shift) { return {std::ldexp(p.x, shift), std::ldexp(p.y, shift)}; }
double pixels(const Camera& camera, double length) {
  return std::ldexp(length, camera.shift) * camera.zoom;
}

Point pixels(const Camera& camera, Point p) {
  const Point d = camera.zoom * (normalised(p, camera.shift) - camera.centre);
  return {kPictureSide / 2 + d.x, kPictureSide / 2 - d.y};
}

Shape pixels(const Camera& camera, const Shape& s) {
  return {s.kind, pixels(camera, s.p), pixels(camera, s.q), pixels(camera, s.radius)};
}

Camera frame(std::span<const Shape> shapes, double reach) {
  constexpr double kBorder = 36;
  double most = reach;
  for (const Shape& shape : shapes) most = std::max(most, magnitude({shape, shape}));
  const int shift = most > 0 ? -std::ilogb(most) : 0;
  std::vector<double> xs;
  std::vector<double> ys;
  for (const Shape& shape : shapes) {
    const double grow =
        std::ldexp(shape.radius, shift) + std::ldexp(std::exchange(reach, 0), shift);
    for (const Point p : {normalised(shape.p, shift), normalised(shape.q, shift)}) {
      xs.insert(xs.end(), {p.x - grow, p.x + grow});
      ys.insert(ys.end(), {p.y - grow, p.y + grow});
    }
  }
  const auto [left, right] = std::ranges::minmax(xs);
  const auto [bottom, top] = std::ranges::minmax(ys);
  const double span = std::max(right - left, top - bottom);
  return {shift,
          {(left + right) / 2, (bottom + top) / 2},
          (kPictureSide - 2 * kBorder) / (span > 1e-300 ? span : 1)};
}

std::string pixel_text(double value) { return fmt::format("{:.2f}", value); }

/// A stroke with round ends grows its core by any radius.
View shape_view(const Shape& s, std::string_view role, double reach) {
  const std::string path =
      is_box(s.kind)
          ? fmt::format("M{0:.2f} {1:.2f}H{2:.2f}V{3:.2f}H{0:.2f}Z", s.p.x, s.p.y, s.q.x, s.q.y)
          : fmt::format("M{:.2f} {:.2f}L{:.2f} {:.2f}", s.p.x, s.p.y, s.q.x, s.q.y);
  const bool dot = std::hypot(s.q.x - s.p.x, s.q.y - s.p.y) < 2;
  return {{"role", std::string(role)},
          {"path", path},
          {"filled", s.kind == Kind::box},
          {"dot", dot},
          {"body", s.radius > 0 ? pixel_text(2 * s.radius) : ""},
          {"reach", reach > 0 ? pixel_text(2 * (s.radius + reach)) : ""}};
}

}  // namespace nearhit::kit
