// The builders of the families that start from nothing. families.cpp says what each makes.
#pragma once

#include "generate/grow.hpp"

namespace nearhit::kit::figures {

// figures.cpp: points, segments and boxes, which may stand in for other shapes
Case uniform(Draw& d);
Case square(Draw& d);
Case shared_end(Draw& d);
Case t_contact(Draw& d);
Case crossing(Draw& d);
Case collinear_overlap(Draw& d);
Case collinear_touch(Draw& d);
Case collinear_gap(Draw& d);
Case collinear_decimal(Draw& d);
Case collinear_dense(Draw& d);
Case nearly_collinear(Draw& d);
Case collinear_noise(Draw& d);
Case parallel(Draw& d);
Case nearly_parallel(Draw& d);
Case axis_parallel(Draw& d);
Case nearly_axis_parallel(Draw& d);
Case zero_length(Draw& d);
Case nearly_zero_length(Draw& d);
Case zero_radius(Draw& d);
Case flat_box(Draw& d);
Case containment(Draw& d);
Case inner_tangent(Draw& d);
Case corner(Draw& d);
Case tangent(Draw& d);
Case nearly_tangent(Draw& d);

// pair_figures.cpp: two whole shapes of any kind
Case identical(Draw& d);
Case plain_hit(Draw& d);

// polygon_figures.cpp: a shape where a triangle, polyline or polygon makes trouble
Case level_with_vertex(Draw& d);
Case on_vertex(Draw& d);
Case on_edge(Draw& d);
Case edge_extension(Draw& d);
Case on_diagonal(Draw& d);
Case shared_edge(Draw& d);
Case crossed_bars(Draw& d);
Case one_axis(Draw& d);
Case nested(Draw& d);
Case in_hole(Draw& d);
Case in_notch(Draw& d);
Case sliver(Draw& d);
Case spike(Draw& d);
Case comb(Draw& d);
Case zero_area(Draw& d);
Case repeated_vertex(Draw& d);
Case collinear_vertex(Draw& d);
Case self_crossing(Draw& d);
Case doubly_wound(Draw& d);
Case overlapping_rings(Draw& d);

// intricate_figures.cpp: polygons and polylines with many vertices or a pattern
Case regular(Draw& d);
Case zigzag(Draw& d);
Case large_hole(Draw& d);
Case many_vertices(Draw& d);

// inner_figures.cpp: one shape in another, or nearly so
Case inner_touch(Draw& d);
Case nearly_inner_touch(Draw& d);
Case mostly_inside(Draw& d);
Case inscribed(Draw& d);
Case around_hole(Draw& d);
Case nearly_identical(Draw& d);

// ray_figures.cpp: a ray or a line, aimed at a shape
Case along_edge(Draw& d);
Case beside_edge(Draw& d);
Case through_vertex(Draw& d);
Case grazing(Draw& d);
Case passing_by(Draw& d);
Case starts_on_boundary(Draw& d);
Case starts_within(Draw& d);
Case pointing_away(Draw& d);

// moves.cpp: sweeps and starts
Case slides_along(Draw& d);
Case just_misses(Draw& d);
Case resting(Draw& d);

}  // namespace nearhit::kit::figures
