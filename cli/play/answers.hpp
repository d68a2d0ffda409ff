// Everything that the page shows about its shapes. Bad requests throw InputError.
#pragma once

#include "cases/json.hpp"

namespace nearhit::cli {

/// From a case: the answers of `fast` and of each published recipe that fits, and what to draw.
kit::Json answer_case(const kit::Json& request);

/// From a scene: its movers after one step, their paths, and what the textbook step gets wrong.
kit::Json answer_step(const kit::Json& request);

}  // namespace nearhit::cli
