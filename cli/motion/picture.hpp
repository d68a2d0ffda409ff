#pragma once

#include "motion/scene.hpp"

namespace nearhit::cli {

/// The obstacles, and each mover's path from its first corner to its last, as SVG.
std::string paths_svg(const Scene& scene, const std::vector<std::vector<Point>>& paths);

}  // namespace nearhit::cli
