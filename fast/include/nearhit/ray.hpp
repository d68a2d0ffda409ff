// Ray and Line. Every call takes them like any shape.
#pragma once

#include <nearhit/collides.hpp>
#include <nearhit/shapes/ray.hpp>
