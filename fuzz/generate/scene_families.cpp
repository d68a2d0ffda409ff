#include "generate/families.hpp"
#include "generate/scene_figures.hpp"

namespace nearhit::kit {
namespace {

bool a_mover(const Query& q) { return q.op->scene == SceneKind::mover; }
bool an_index(const Query& q) { return q.op->scene == SceneKind::index; }
bool a_grouper(const Query& q) { return !a_mover(q) && !an_index(q); }
bool many_items(const Query& q) { return !a_mover(q); }
bool long_items(const Query& q) { return many_items(q) && q.a != Kind::point; }

using scenes::Churn;
using scenes::Setting;
using scenes::Spots;

bool any_world(const Draw& d) { return !d.contract.world_at_origin; }
bool moves_items(const Draw& d) { return has(d.contract.ops, Verb::move); }
bool takes_items_out(const Draw& d) {
  return has(d.contract.ops, Verb::remove) || has(d.contract.ops, Verb::clear);
}
bool slanted_walls(const Draw& d) { return has(d.contract.obstacles, Verb::segment); }
template <Breach Which>
bool keeps(const Draw& d) {
  return !skips(d.contract, Which);
}

constexpr auto kSceneFamilies = std::to_array<Family>({
    {"scattered", "items anywhere in the world", 6, many_items, scenes::items<scenes::Recipe{}>,
     Stage::scene},
    {"midlines", "items on the lines that halve the world and its parts", 8, many_items,
     scenes::items<scenes::Recipe{.spots = Spots::midlines, .flat_one_in = 6}>, Stage::scene},
    {"cell-borders", "items on the lines of a grid", 5, many_items,
     scenes::items<scenes::Recipe{.spots = Spots::cells}>, Stage::scene},
    {"world-edge", "items on the edge of the world", 4, an_index,
     scenes::items<scenes::Recipe{.spots = Spots::border, .flat_one_in = 8}>, Stage::scene,
     keeps<Breach::border>},
    {"flat-items", "items with no width, no height or neither", 4, long_items,
     scenes::items<scenes::Recipe{.flat_one_in = 2}>, Stage::scene, keeps<Breach::flat_box>},
    {"coincident", "many equal items", 3, many_items,
     scenes::items<scenes::Recipe{.copy_one_in = 1}>, Stage::scene, keeps<Breach::coincident>},
    {"some-coincident", "a few equal items among others", 3, many_items,
     scenes::items<scenes::Recipe{.copy_one_in = 3}>, Stage::scene, keeps<Breach::coincident>},
    {"clusters", "items so close that nodes split deeply", 4, an_index,
     scenes::items<scenes::Recipe{.spots = Spots::cluster}>, Stage::scene},
    {"crowds", "counts past 16, 64 and 256", 3, many_items,
     scenes::items<scenes::Recipe{.crowded = true}>, Stage::scene},
    {"many-questions", "more than 256 questions to one index", 1, an_index,
     scenes::items<scenes::Recipe{.churn = Churn::questions}>, Stage::scene},
    {"moving-items", "items that move across cells", 6, an_index,
     scenes::items<scenes::Recipe{.spots = Spots::cells, .churn = Churn::moves}>, Stage::scene,
     moves_items},
    {"refills", "an index that is emptied and filled again", 5, an_index,
     scenes::items<scenes::Recipe{.churn = Churn::refills, .copy_one_in = 8}>, Stage::scene,
     takes_items_out},
    {"negative-world", "a world that reaches below zero", 5, many_items,
     scenes::items<scenes::Recipe{.spots = Spots::cells, .world = Setting::negative}>, Stage::scene,
     any_world},
    {"decimal-world", "a world whose halves round", 5, many_items,
     scenes::items<scenes::Recipe{
         .spots = Spots::midlines, .world = Setting::decimal, .flat_one_in = 6}>,
     Stage::scene, any_world},
    {"far-world", "a world far from the origin", 2, many_items,
     scenes::items<scenes::Recipe{.world = Setting::far}>, Stage::scene, any_world},
    {"chains", "segments that are each about r from another", 14, a_grouper,
     scenes::items<scenes::Recipe{.spots = Spots::chain}>, Stage::scene},

    {"among-obstacles", "obstacles and moves anywhere", 6, a_mover, scenes::among_obstacles,
     Stage::scene},
    {"seams", "moves along a floor of flush tiles", 5, a_mover, scenes::seams, Stage::scene},
    {"long-walks", "many short moves on one floor, with gravity", 2, a_mover, scenes::long_walk,
     Stage::scene},
    {"corners", "moves into an inner corner, or at an outer one", 5, a_mover, scenes::corners,
     Stage::scene},
    {"corridors", "two walls that the mover fits between exactly, barely or not", 4, a_mover,
     scenes::corridor, Stage::scene},
    {"wedges", "moves into two walls that meet at a sharp angle", 4, a_mover, scenes::wedge,
     Stage::scene, slanted_walls},
    {"thin-walls", "long moves at thin walls, straight or after a slide", 5, a_mover,
     scenes::thin_walls, Stage::scene},
    {"closed-rooms", "any moves between four thin walls", 3, a_mover, scenes::closed_room,
     Stage::scene},
    {"tile-maps", "any moves among the tiles of a grid", 4, a_mover, scenes::tile_map,
     Stage::scene},
    {"resting-starts", "a start in exact contact with a floor or a slope", 4, a_mover,
     scenes::resting_start, Stage::scene, keeps<Breach::start_touching>},
});

}  // namespace

std::span<const Family> scene_families() { return kSceneFamilies; }

}  // namespace nearhit::kit
