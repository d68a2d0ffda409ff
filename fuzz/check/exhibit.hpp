// Everything about one counterexample that takes the candidate to find out.
#pragma once

#include "judge/diagnose.hpp"

namespace nearhit::kit {

/// The candidate's answers with the first shape held still and the second moved over a grid.
struct FailureMap {
  static constexpr int kSide = 57;
  // What a cell can hold.
  static constexpr char kMiss = '.', kHit = 'o', kFalseHit = 'H', kFalseMiss = 'M';
  static constexpr char kNoAnswer = 'X', kNotAsked = ' ';

  Point origin{};  // the move that the first cell stands for
  double step = 0;
  std::string cells;  // row by row, y upward. Empty if there is no map.
};

struct Exhibit {
  Case c;
  Reply said = Reply::unasked;
  std::string message{};
  Traits traits{};
  bool recurs = true;  // when asked again on its own
  bool swap_cures = false, reversal_cures = false, reduction_cures = false;
  FailureMap map{};
};

Exhibit make_exhibit(const Ask& ask, const Function& function, const Diagnosis& failure,
                     bool with_map);

/// The narrowest --touching under which the function's answers on touching shapes would pass.
Touching touching_convention(const Ask& ask, Function function);

}  // namespace nearhit::kit
