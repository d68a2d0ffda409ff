// A sweep is made from its moment of contact, by taking the first shape back along a move.
#pragma once

#include "generate/grow.hpp"

namespace nearhit::kit {

/// The case with a move, if its query takes one and it has none yet.
Case with_move(Draw& d, Contact contact);

namespace figures {
Case slides_along(Draw& d);
Case just_misses(Draw& d);
Case resting(Draw& d);
}  // namespace figures

}  // namespace nearhit::kit
