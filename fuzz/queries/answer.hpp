// What a candidate answers to any query, and the ways in which that can be wrong.
#pragma once

#include <algorithm>
#include <array>
#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace nearhit::kit {

enum class Outcome : std::uint8_t {
  miss,
  hit,    // or any answer to a query that cannot miss
  crash,  // an exception or a dead process
  hang,
  skip,     // the case is outside the candidate's preconditions
  unasked,  // given up on, after too many dead processes
};

inline bool is_answer(Outcome outcome) { return outcome <= Outcome::hit; }

using AnswerNumbers = boost::container::small_vector<double, 4>;

/// Among the numbers of a scene's answer, it stands for the ";" after a list of integers.
inline constexpr double kEndOfList = -0.5;

/// The floating-point exceptions that a call raised.
struct FpStatus {
  bool inexact, out_of_range;
};

struct Answer {
  Outcome outcome = Outcome::unasked;
  AnswerNumbers numbers{};           // of a hit. A word is 1, 0 or -1.
  std::optional<FpStatus> status{};  // from native code only
  std::string message{};
  bool died = false;           // and had to be started again
  bool needs_history = false;  // it died here, but not when a new process was asked
};

bool all_finite(const AnswerNumbers& numbers);

/// Whether the outcome and the numbers agree. Any NaN agrees with another.
bool same_answer(const Answer& a, const Answer& b);

/// What is wrong with an answer. Those after `value` are familiar kinds of wrong value.
enum class Mistake : std::uint8_t {
  false_miss,
  false_hit,
  crash,
  hang,
  value,
  not_finite,
  negated,
  squared,
  swapped,
  zeros,
  crossing,
  too_long,
  negative_time,
  far_root,
  length_for_time,
  late,
  early,
  passed_touch,
  negated_normal,
  normal,
  contact_point,
  negated_axis,
  axis,
  cut_short,
  short_run,
  // In a scene
  lost_item,
  false_item,
  dead_item,
  repeated_item,
  wrong_count,
  not_nearest,
  not_first,
  split_group,
  merged_groups,
  ends_inside,
  too_far,
  through_wall,
  cut_move,
  snag,
  seam,
};

struct MistakeName {
  std::string_view id, sentence;
};
inline constexpr std::array<MistakeName, 40> kMistakeNames{{
    {"miss", ""},
    {"hit", ""},
    {"crash", ""},
    {"hang", ""},
    {"value", ""},
    {"not-finite", "Look for a division by zero, or the root of a negative number."},
    {"flipped", "The sign is flipped."},
    {"squared", "The answer is the square of the truth."},
    {"swapped", "The points are swapped."},
    {"zeros", "The answer is all zeros, as if it was never set."},
    {"crossing", "It takes exactly parallel shapes for crossing ones."},
    {"too-long", "A shorter move parts them: look for the far side, or an axis that is not tried."},
    {"negative-time", "The time is negative."},
    {"far-root", "The answer is a later contact, such as the far root, where it leaves."},
    {"length", "The answer is the length travelled, but t counts in directions or in moves."},
    {"late", "It stops late, having passed into the shape."},
    {"early", "It stops short of the shape."},
    {"passed-touch", "It passes an exact touch, and stops later."},
    {"flipped-normal", "The time is right, and the normal is flipped."},
    {"normal", "The time is right, and the normal is wrong."},
    {"point", "The normal is right, and a point of contact is not where the shapes meet."},
    {"flipped-axis", "The depth is right, and the normal is flipped."},
    {"axis", "The depth is right, and the normal is wrong."},
    {"cut-short", "The answer is in both shapes, but leaves out some of what they share."},
    {"short-run", "The answer leaves out some of a run along the boundary."},
    {"lost", ""},
    {"false-item", ""},
    {"dead-id", ""},
    {"repeated", ""},
    {"count", ""},
    {"not-nearest", "Look for a search that stops or prunes too soon."},
    {"not-first", "Look for a search that stops at the first hit that it finds."},
    {"split-group", "Look for a pair that is never tested, or two groups that are never merged."},
    {"merged-groups", ""},
    {"ends-inside", ""},
    {"too-far", ""},
    {"through-wall", "Look for a move, or a slide after a hit, that is tested only at its end."},
    {"cut-move", ""},
    {"snag", ""},
    {"seam", "Look for a hit on a face or a corner that the next tile covers."},
}};
inline std::string_view name(Mistake mistake) {
  return kMistakeNames[static_cast<int>(mistake)].id;
}

/// A wrong value with no error, which only copies of the case can tell from rounding.
inline bool is_tie(Mistake mistake) {
  return mistake == Mistake::crossing || mistake == Mistake::short_run;
}

inline bool is_in_a_scene(Mistake mistake) { return mistake >= Mistake::lost_item; }

/// Every kind of wrong value as `value`.
inline Mistake broadly(Mistake mistake) { return std::min(mistake, Mistake::value); }
inline Outcome outcome_of(Mistake mistake) {
  constexpr std::array kOutcomes{Outcome::miss, Outcome::hit, Outcome::crash, Outcome::hang,
                                 Outcome::hit};
  return kOutcomes[static_cast<int>(broadly(mistake))];
}
inline bool is_answer(Mistake mistake) {
  return mistake != Mistake::crash && mistake != Mistake::hang;
}

}  // namespace nearhit::kit
