#include "report/camera.hpp"

#include <algorithm>

namespace nearhit::kit {

int shift_for(double size) { return size > 0 ? -std::ilogb(size) : 0; }

Point rescaled_point(Point p, int shift) {
  return {std::ldexp(p.x, shift), std::ldexp(p.y, shift)};
}

Box rescaled_bounds(const Shape& shape, int shift, double reach) {
  const double grow = std::ldexp(shape.radius, shift) + std::ldexp(reach, shift);
  const Box box = bounds(shape);
  return {rescaled_point(box.min, shift) - Point{grow, grow},
          rescaled_point(box.max, shift) + Point{grow, grow}};
}

Camera frame(const Box& box, int shift) {
  constexpr double kBorder = 36;
  const double span = std::max(box.max.x - box.min.x, box.max.y - box.min.y);
  return {shift, 0.5 * (box.min + box.max),
          (kPictureSide - 2 * kBorder) / (span > 1e-300 ? span : 1)};
}

Camera frame(std::span<const Shape> shapes) {
  double size = 0;
  for (const Shape& shape : shapes) size = std::max(size, case_size({shape, shape}));
  const int shift = shift_for(size);
  Box box = rescaled_bounds(shapes.front(), shift);
  for (const Shape& shape : shapes) box = enclosing(box, rescaled_bounds(shape, shift));
  return frame(box, shift);
}

double pixels(const Camera& camera, double length) {
  return std::ldexp(length, camera.shift) * camera.zoom;
}

Point pixels(const Camera& camera, Point p) {
  const Point d = camera.zoom * (rescaled_point(p, camera.shift) - camera.centre);
  return {kPictureSide / 2 + d.x, kPictureSide / 2 - d.y};
}

Shape pixels(const Camera& camera, Shape s) {
  const Point way = is_unbounded(s.kind) ? flipped_y(unit_direction(s)) : Point{};
  for (Point& p : positions(s)) p = pixels(camera, p);
  s.radius = pixels(camera, s.radius);
  if (!is_unbounded(s.kind)) return s;
  const double ahead = dot(kMiddle - first(s), way);
  first(s) = first(s) + (s.kind == Kind::ray ? std::max(ahead - kFarPixels / 2, 0.0) : ahead) * way;
  set_direction(s, way);
  return s;
}

Point pixel_move(const Camera& camera, Point move) {
  return {pixels(camera, move.x), -pixels(camera, move.y)};
}

bool in_picture(Point pixel, const Box& picture) {
  return picture.min.x <= pixel.x && pixel.x <= picture.max.x && picture.min.y <= pixel.y &&
         pixel.y <= picture.max.y;
}

}  // namespace nearhit::kit
