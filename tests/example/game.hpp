#pragma once

#include <algorithm>
#include <nearhit/shapes.hpp>

inline bool ball_hits_wall(nearhit::Circle ball, nearhit::Box wall) {
  const double x = ball.center.x - std::clamp(ball.center.x, wall.min.x, wall.max.x);
  const double y = ball.center.y - std::clamp(ball.center.y, wall.min.y, wall.max.y);
  return x * x + y * y <= ball.radius * ball.radius;
}
