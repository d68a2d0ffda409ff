// The library's statuses and words, as Python gets them.
#pragma once

#include <nearhit/hit_status.hpp>
#include <nearhit/motion.hpp>
#include <nearhit/shapes/answers.hpp>
#include <stdexcept>

namespace nearhit::python {

[[noreturn]] inline void refuse_concave() {
  throw std::invalid_argument("this call takes convex shapes, and a polygon here is not convex");
}

/// Any status but these two becomes an exception.
inline bool is_hit(HitStatus status) {
  switch (status) {
    case HitStatus::miss: return false;
    case HitStatus::hit: return true;
    case HitStatus::out_of_range:
      throw std::overflow_error("the shapes meet, but a double cannot hold the answer");
    case HitStatus::not_convex: refuse_concave();
    case HitStatus::invalid: break;
  }
  throw std::invalid_argument("the input is invalid");
}

inline const char* name_of(SweepStatus status) {
  switch (status) {
    case SweepStatus::miss: return "miss";
    case SweepStatus::hit: return "hit";
    case SweepStatus::overlapping_start: return "overlapping_start";
    case SweepStatus::invalid: break;
  }
  throw std::invalid_argument("the input is invalid");
}

inline const char* name_of(StepStatus status) {
  switch (status) {
    case StepStatus::moved: return "moved";
    case StepStatus::capped: return "capped";
    case StepStatus::out_of_range: return "out_of_range";
    case StepStatus::no_room: return "no_room";
    case StepStatus::invalid: break;
  }
  throw std::invalid_argument("the input is invalid");
}

/// 1 for inside or left, 0 for the boundary or the line, and -1 for outside or right.
template <class Word>
std::int8_t sign_of(Word word) {
  static_assert(Location::outside == Location{2} && Side::right == Side{2});
  return static_cast<std::int8_t>(1 - static_cast<int>(word));
}

}  // namespace nearhit::python
