// ShapeRef, a shape whose kind is known only at run time, with every shape and `collides`.
#pragma once

#include <nearhit/polygon.hpp>
#include <nearhit/ray.hpp>
