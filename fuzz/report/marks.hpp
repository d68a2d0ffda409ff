// What a drawing shows besides the shapes: where an answer lies, a heading, and a magnified gap.
#pragma once

#include "cases/case.hpp"
#include "report/labels.hpp"
#include "report/svg_shapes.hpp"
#include "report/templates.hpp"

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

Context heading_line(const std::string& role, const std::string& words, int y);
/// For the template case.svg. Numbers are cut short, so a wrong one comes with its error.
std::vector<Context> heading_context(const Case& c, const oracle::Pair& pair, const Answer& said);

/// A dashed line between two pixels, for the template shapes.svg.
std::vector<Context> gap_context(Point from, Point to);

/// The band of a picture that a magnified view shows.
inline constexpr Box kInset{{0, kMiddle.y - 75}, {kPictureSide, kMiddle.y + 75}};

/// A panel of the template case.svg. Nothing where it could mislead. `s` is the pair's margin, and
/// is not 0.
std::optional<Context> gap_inset(const Case& c, const oracle::Closest& closest, double s);

}  // namespace nearhit::kit
