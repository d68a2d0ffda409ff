// Each draws a scene, steps a body through it, and throws Breach at the first broken promise.
#pragma once

#include "stage.hpp"

namespace nearhit::bodies {

// On ground of tiles and slopes.
void walk(Draw& draw, Counts& counts);
void aim_at_seams(Draw& draw, Counts& counts);
void sink(Draw& draw, Counts& counts);

// Among anything.
void rattle_in_a_room(Draw& draw, Counts& counts);
void start_buried(Draw& draw, Counts& counts);
void roam_the_range(Draw& draw, Counts& counts);

// Through openings.
void fit_a_gap(Draw& draw, Counts& counts);
void fill_a_cell(Draw& draw, Counts& counts);
void rest_on_one_way(Draw& draw, Counts& counts);
void pass_one_way(Draw& draw, Counts& counts);

}  // namespace nearhit::bodies
