// Where an answer lies in a drawing: its points, its move of the first shape, its normal or length.
#pragma once

#include "report/labels.hpp"

namespace nearhit::kit {

struct Marked {
  std::string role;  // "said" or "true"
  Marks marks{};
  Point contact{};  // where the normal starts
  std::optional<double> length{};
};

/// Nothing if the answer lies nowhere. A distance is laid off from the first shape's closest point.
std::optional<Marked> marked(const Case& c, const oracle::Pair& pair, const Answer& answer,
                             const std::string& role);

/// Whether the closest points are worth marking. Of shapes whose cores cross, they say nothing.
inline bool shows_gap(const oracle::Pair& pair, const oracle::Closest& closest) {
  return !closest.cores_meet || (pair.margin() == 0 && closest.length == 0);
}

/// For the template panel.svg.
Context marks_context(const Marked& answer, const Case& c, const oracle::Pair& pair,
                      const Camera& camera, Labels& labels);

}  // namespace nearhit::kit
