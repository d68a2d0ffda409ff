// From the shapes' coordinates to the pixels of a square picture, with y upward.
#pragma once

#include "cases/plane.hpp"

namespace nearhit::kit {

inline constexpr double kPictureSide = 420;
inline constexpr Point kMiddle{kPictureSide / 2, kPictureSide / 2};
inline constexpr Box kPicture{{0, 0}, {kPictureSide, kPictureSide}};
/// Far enough outside any picture that a ray or a line may end there.
inline constexpr double kFarPixels = 2000;

using plane::dot;

/// The shapes are first scaled by 2^shift, which brings them near 1, so that nothing overflows.
struct Camera {
  int shift;
  Point centre;
  double zoom;
};

/// The shift for shapes of that size.
int shift_for(double size);
Point rescaled_point(Point p, int shift);
/// The bounds of the shape, grown by its radius and by `reach`, and then scaled.
Box rescaled_bounds(const Shape& shape, int shift, double reach = 0);

/// Shows a box that has been scaled.
Camera frame(const Box& box, int shift);
/// Shows all the shapes, of which there is at least one.
Camera frame(std::span<const Shape> shapes);

double pixels(const Camera& camera, double length);
Point pixels(const Camera& camera, Point p);
/// A ray or a line gets a direction of one pixel, and slides along itself towards the picture.
Shape pixels(const Camera& camera, Shape s);
Point pixel_move(const Camera& camera, Point move);
/// A direction, with y downward as pixels have it.
inline Point flipped_y(Point v) { return {v.x, -v.y}; }

/// False for NaN too.
bool in_picture(Point pixel, const Box& picture = kPicture);

}  // namespace nearhit::kit
