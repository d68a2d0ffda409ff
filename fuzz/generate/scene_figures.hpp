// The families of scenes. They build within the contract, since a long scene would seldom be inside
// it by chance.
#pragma once

#include "generate/parts.hpp"

namespace nearhit::kit::scenes {

/// Where the ends of the items mostly lie.
enum class Spots : std::uint8_t { anywhere, midlines, cells, border, cluster, chain };
enum class Setting : std::uint8_t { any, negative, decimal, far };
enum class Churn : std::uint8_t { some, moves, refills, questions };

struct Recipe {
  Spots spots = Spots::anywhere;
  Setting world = Setting::any;
  Churn churn = Churn::some;
  int flat_one_in = 24, copy_one_in = 60;
  bool crowded = false;
};

/// For an index or a grouper.
Case of_items(Draw& d, const Recipe& recipe);
template <Recipe kRecipe>
Case items(Draw& d) {
  return of_items(d, kRecipe);
}

// For a mover.
Case among_obstacles(Draw& d);
Case seams(Draw& d);
Case long_walk(Draw& d);
Case corners(Draw& d);
Case corridor(Draw& d);
Case wedge(Draw& d);
Case thin_walls(Draw& d);
Case closed_room(Draw& d);
Case tile_map(Draw& d);
Case resting_start(Draw& d);

/// In its precision, without numbers under the range. Under --range full, some are scaled far.
Case finished(Draw& d, Case c);

/// One change to a scene, which may leave it outside its contract.
Case mutated(Draw& d, Case c, std::span<const double> constants);

}  // namespace nearhit::kit::scenes
