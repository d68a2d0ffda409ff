// A mover's response is not known, so only the mover itself can say what a seam has changed.
#pragma once

#include "candidates/candidate.hpp"

namespace nearhit::kit {

/// Asks a mover about each scene with its tiles merged too, and puts those positions after its
/// others. One that promises to slide is judged without them.
Ask also_merged(Ask ask);

}  // namespace nearhit::kit
