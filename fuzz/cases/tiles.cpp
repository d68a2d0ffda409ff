#include "cases/tiles.hpp"

#include "cases/plane.hpp"
#include "cases/scene.hpp"

namespace nearhit::kit {
namespace {

bool are_flush(const Action& one, const Action& other) {
  if (one.verb != other.verb || is_walk(one.verb)) return false;
  const Box a = bounds(one.shape);
  const Box b = bounds(other.shape);
  if (least_gap(a, b) > 0 || (one.verb == Verb::segment && shorter_side(enclosing(a, b)) > 0))
    return false;
  return (a.min.x == b.min.x && a.max.x == b.max.x) || (a.min.y == b.min.y && a.max.y == b.max.y);
}

}  // namespace

std::optional<Case> with_merged_tiles(const Case& c) {
  Case merged = c;
  Script& all = merged.script;
  for (std::size_t before = 0; std::exchange(before, all.size()) != all.size();) {
    for (std::size_t i = 0; i < all.size(); ++i) {
      for (std::size_t j = i + 1; j < all.size(); ++j) {
        if (!are_flush(all[i], all[j])) continue;
        Shape& wall = all[i].shape;
        const Box both = enclosing(bounds(wall), bounds(all[j].shape));
        // A segment keeps its direction.
        const bool backward = direction(wall).x + direction(wall).y < 0;
        wall.vertices = {backward ? both.max : both.min, backward ? both.min : both.max};
        all.erase(all.begin() + static_cast<long>(j--));
      }
    }
  }
  return all.size() < c.script.size() ? std::optional(merged) : std::nullopt;
}

}  // namespace nearhit::kit
