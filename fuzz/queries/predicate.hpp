// What decides between a hit and a miss, and how firmly.
#pragma once

#include <string>

#include "oracle/residuals.hpp"

namespace nearhit::kit {

/// A case, as a row of the table sees it.
struct Question {
  ShapeRef a, b;
  double r;
  Point move;
  const oracle::Pair& pair;
  double band = 0;           // the error that rounding and the tolerance excuse
  bool parallel = false;     // rays or lines that may count as parallel or as crossing
  bool ties_count = false;   // an exact touch is a hit, with no tolerance
  bool name_mistake = true;  // which costs more than the error, and a probe does without
  oracle::Blur blur{};       // for a normal
  bool exacting = false;  // which is then judged to within the error of the time, and not the band
};

struct Predicate {
  bool (*holds)(const oracle::Pair&);
  /// Whether it fails, ties or holds with room to spare. That costs more than `holds`.
  oracle::Overlap (*standing)(const oracle::Pair&);
  /// A length: positive for a miss, zero for a tie, and negative for a hit. Moving every input by
  /// less than a sixth of it cannot change the answer.
  double (*margin)(const oracle::Pair&);
  /// Whether its size is over limit + extra, exactly.
  bool (*margin_exceeds)(const oracle::Pair&, double limit, double extra);

  /// "the segments are 4 apart and r is 5"
  std::string (*sentence)(const Question&);
  /// What follows the size of a positive margin in a drawing, and of a negative one.
  std::string_view missed_by, hit_by;
  bool lies_in_gap;  // the margin is found between the closest points, which a drawing then marks
};

/// That the shapes come within r of each other, on any move.
extern const Predicate kCollision;
/// That every point of the second shape is in the first.
extern const Predicate kCovering;

}  // namespace nearhit::kit
