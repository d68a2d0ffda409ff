#pragma once

#include "cases/case.hpp"

namespace nearhit::kit {

/// For shapes in small integers that touch: ties in other proportions and at other angles, in
/// integers too. In each, the same parts touch from the same side, so a function takes the same
/// branches.
std::vector<Case> tie_variants(const Case& tie, int proportions = 16);

/// Whether all that touches lies along the axes.
bool is_upright(const Case& tie);

/// For a tie that cannot turn far and keep its branches, as one along an axis: the turns that do
/// not keep them. Both are empty where the variants are enough to show a rounded angle.
struct TieTurns {
  std::array<std::vector<Case>, 2> sides{};  // by less than 45 degrees, each way
  std::vector<Case> quarters{};              // if it is upright
};
TieTurns tie_turns(const Case& tie);

/// Whether that part of a shape, such as an edge or an end, takes part in the tie.
bool touches(const Case& tie, Shape Case::*member, const Shape& part);

/// How shapes touch, apart from their proportions: which vertices and edges do, which way those
/// edges run, and what kind of polygon each is. Equal patterns send a function down like branches.
std::vector<int> touch_pattern(const Case& tie);

}  // namespace nearhit::kit
