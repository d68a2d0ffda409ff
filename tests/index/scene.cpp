#include "scene.hpp"

#include <algorithm>

namespace nearhit::general {

Sample shifted(Random& random, Sample s, Point by) {
  for (Point& p : std::span(s.points).first(s.kind == Kind::ray ? 1 : s.points.size()))
    p = {random.rounded(p.x + by.x), random.rounded(p.y + by.y)};
  return s;
}

std::vector<Sample> draw_samples(Random& random, int kinds) {
  std::vector<Sample> scene;
  const int only = random.below(3) == 0 ? random.below(kinds) : -1;
  const int style = random.below(8);
  const Point way = random.vector(random.point());
  for (int size = random.below(random.below(2) == 0 ? 8 : 70); std::ssize(scene) < size;) {
    const int how = scene.empty() ? 5 : (random.below(3) == 0 ? random.below(8) : style);
    Sample next = how >= 4 ? random.shape(static_cast<Kind>(only < 0 ? random.below(kinds) : only))
                           : scene[random.below(static_cast<int>(scene.size()))];
    const double k = random.below(9) - 4;
    if (how == 1) next = shifted(random, next, {k * way.x, k * way.y});
    if (how == 2) next.points.back().y = random.nudged(next.points.back().y);
    if (how == 3) std::ranges::reverse(next.points);
    if (how >= 6) next = shifted(random, next, {k * random.length(), 3 * random.length()});
    if (nearhit::is_valid(ShapeRef(next))) scene.push_back(next);
  }
  return scene;
}

}  // namespace nearhit::general
