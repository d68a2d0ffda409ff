// Pictures of a case, as SVG with y upward. They hold only numbers and fixed words.
#pragma once

#include "check/counterexample.hpp"
#include "report/templates.hpp"

namespace nearhit::kit {

struct Drawing {
  std::string svg{};
  std::vector<Context> key{};  // for a caption: each colour's "style" and "meaning"
  std::string notes{};         // what else a caption should say
};

/// The shapes, the reach or the move, and `said` beside a true answer, in words and where they lie.
/// Below it are magnified views of a gap or a shape that is too small to see.
Drawing draw_case(const Case& c, const oracle::Pair& pair, const Answer& said,
                  const Contract& contract = {});
/// What that gives for a scene, where the contract decides which operation is shown.
Drawing draw_scene(const Case& c, const Answer& said, const Contract& contract);
/// The frame of both: the heading, a panel, and any magnified ones below it.
std::string case_svg(const std::vector<Context>& heading, const Context& whole,
                     const std::vector<Context>& insets = {});

/// Empty if the example has no map.
Drawing draw_map(const Counterexample& example);

}  // namespace nearhit::kit
