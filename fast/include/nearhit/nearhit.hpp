// All of nearhit::fast. Each part also has a lighter header of its own.
//
// Every call takes its shapes in the same way:
// - A shape is a typed one such as a Circle, a ShapeRef, or a variant such as an Obstacle. The
//   answer has the same bits for all three.
// - A kind that a call cannot take, such as a ray in `push`, does not compile. In a ShapeRef or a
//   variant, it is invalid input.
// - If any argument holds doubles, the floats are widened exactly, and the answer holds doubles.
#pragma once

#include <nearhit/area.hpp>
#include <nearhit/cast.hpp>
#include <nearhit/clip.hpp>
#include <nearhit/collides.hpp>
#include <nearhit/covers.hpp>
#include <nearhit/distance.hpp>
#include <nearhit/index.hpp>
#include <nearhit/intersection.hpp>
#include <nearhit/locate.hpp>
#include <nearhit/manifold.hpp>
#include <nearhit/motion.hpp>
#include <nearhit/polygon.hpp>
#include <nearhit/push.hpp>
#include <nearhit/ray.hpp>
#include <nearhit/separation.hpp>
