// Indexes, groupers and movers with one bug each.
#include "scene_parts.hpp"

using namespace zoo;

NEARHIT_INDEX(Quadtree<Bug::flat_on_midline>, "--touching either");
NEARHIT_INDEX(PointQuadtree<Bug::endless_split>);
NEARHIT_INDEX(PointQuadtree<Bug::dropped_when_deep>);
NEARHIT_INDEX(Quadtree<Bug::halving_rounds>);
NEARHIT_INDEX(SpatialHash<Bug::truncates>);
NEARHIT_INDEX(SpatialHash<Bug::only_corners>);
NEARHIT_INDEX(SpatialHash<Bug::returned_twice>);
NEARHIT_INDEX(Quadtree<Bug::removal_after_split>);
NEARHIT_INDEX(PointQuadtree<Bug::removal_of_equal_keys>);
NEARHIT_INDEX(BoxTree<Bug::stale_bounds>);
NEARHIT_INDEX(BoxTree<Bug::prunes_too_much>);
NEARHIT_INDEX(BoxTree<Bug::k_over_count>);
NEARHIT_INDEX(BoxTree<Bug::first_found>);
NEARHIT_INDEX(SweepAndPrune<Bug::wrong_key>);
NEARHIT_INDEX(SweepAndPrune<Bug::not_sorted_again>);
NEARHIT_INDEX(SweepAndPrune<Bug::count_in_a_byte>);
NEARHIT_PAIRS(pairs_by_tree<Bug::box_not_grown>);
NEARHIT_GROUPS(groups_by_relabelling<Bug::never_merges>);
NEARHIT_MOVER(axis_by_axis<Bug::only_the_goal>);
NEARHIT_MOVER(swept_box<Bug::slide_not_swept>);
NEARHIT_MOVER(axis_by_axis<Bug::snags_on_seams>);
NEARHIT_MOVER(swept_box<Bug::rounds_into_floor>);
NEARHIT_MOVER(step_and_push<Bug::summed_pushes>);
