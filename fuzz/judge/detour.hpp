// Whether a mover could have gone round its obstacles, by a visibility graph.
#pragma once

#include "cases/scene.hpp"

namespace nearhit::kit {

/// Whether the box or the circle can make that move by a clear path of at most that length. It errs
/// only towards yes: a circle is taken for a polygon inside it.
bool has_clear_path(const Shape& mover, Point move, const Items& obstacles, double length);

}  // namespace nearhit::kit
