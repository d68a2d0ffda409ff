#include "brute_force.hpp"

#include <sstream>

#include "checks.hpp"

namespace nearhit::general {
namespace {

template <class T>
void run(std::string_view check, Random& random, std::ostream& log) {
  int kinds = random.below(4) == 0 ? static_cast<int>(kShapeInfos.size()) : kBoundedKinds;
  if (check == "step" && random.below(2) == 0) kinds = detail::kSimpleKinds;
  Scene<T> scene(random, kinds, log);
  if (check == "joins") return check_joins(scene);
  if (check == "locate") return check_locate(scene);
  if (check == "features") return check_features(scene);
  if (check == "changes") return check_changes(scene);
  for (int query = 0; query < 4; ++query) {
    if (check == "within") check_within(scene);
    if (check == "nearest") check_nearest(scene);
    if (check == "k_nearest") check_k_nearest(scene);
    if (check == "ray_cast") check_ray_cast(scene);
    if (check == "shape_cast") check_shape_cast(scene);
    if (check == "step") check_step(scene);
  }
}

}  // namespace

std::string index_difference(std::string_view check, Random& random) {
  std::ostringstream log;
  log.precision(17);
  try {
    random.floats() ? run<float>(check, random, log) : run<double>(check, random, log);
    return "";
  } catch (const Difference& difference) {
    return log.str() + std::string(check) + " failed: " + difference.what;
  }
}

}  // namespace nearhit::general
