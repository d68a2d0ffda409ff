// The one table of operations. A row says what is asked, what comes back and how it is judged, so
// no later stage needs to know which row it serves.
#pragma once

#include <boost/container/static_vector.hpp>
#include <span>

#include "oracle/rings.hpp"
#include "queries/answer.hpp"
#include "queries/kinds.hpp"
#include "queries/predicate.hpp"

namespace nearhit::kit {

/// What follows the two shapes.
enum class Operand : std::uint8_t { none, r, move };
inline constexpr std::array<std::string_view, 3> kOperandNames{"", "r", "move"};

/// An answer that is a word, and so is exact.
struct Word {
  std::string_view line, said;  // as a program prints it, and in a sentence
  Outcome outcome;
  std::optional<double> sign{};  // the one number by which native code gives it
};
Answer answer_of(const Word& word);

/// What comes back: a word, or a hit with numbers, which may round.
struct Form {
  std::span<const Word> vocabulary{};  // from the surest hit to the surest miss
  std::size_t numbers = 0;
  std::size_t optional_numbers = 0;  // a group that may follow them,
  std::size_t most_groups = 1;       // and how often
  std::string_view names{};          // of the numbers, such as "dx dy"
  std::string_view note{};           // what a starter says of them
};

/// How far the numbers of an answer are from satisfying the row, as a distance.
struct Residual {
  double error;
  Mistake mistake = Mistake::value;
};

/// Where an answer lies in the plane.
struct Marks {
  boost::container::static_vector<Point, 4> points{};  // joined by lines, and four in a ring
  bool lettered = false;                               // the two are a and b
  std::optional<Point> shift{};                        // of the first shape
  std::optional<Point> normal{};
};

/// What a case of many shapes, a scene, asks about.
enum class SceneKind : std::uint8_t { none, index, pairs, groups, mover };

struct Operation {
  std::string_view suffix;
  std::string_view summary;
  bool (*applies)(Kind a, Kind b);
  std::string_view shapes = "any two shapes";  // the same in words
  /// The widest class of polygon that it takes. Beyond `holes`, a ring may still touch itself.
  oracle::PolygonClass (*polygons)(Kind a, Kind b) = [](Kind, Kind) {
    return oracle::PolygonClass::any;
  };
  Operand operand = Operand::none;
  Form form;
  bool symmetric = false;     // the order of the shapes does not change the answer
  bool looks_inside = false;  // it matters how one shape lies in the other

  const Predicate* predicate = &kCollision;
  /// One right answer, if the predicate is not all of it. A number that no double can hold is
  /// infinite.
  Answer (*truth)(const oracle::Pair&) = nullptr;
  /// Null if there are no numbers. They are finite. For a word, it is the error if that is wrong.
  Residual (*residual)(const Question&, const AnswerNumbers&) = nullptr;
  /// The part of that error which no skin explains, since a skin only makes the shapes larger.
  double (*beyond_skin)(const Question&, const AnswerNumbers&) = nullptr;
  /// Whether the numbers put a gap between the shapes. Then they alone are judged.
  bool (*says_apart)(const AnswerNumbers&) = nullptr;
  /// If the answer jumps as the start crosses a boundary: the signed distance to that boundary.
  double (*start_clearance)(const oracle::Pair&) = nullptr;
  Marks (*marks)(const Question&, const AnswerNumbers&) = nullptr;

  /// Formats for the numbers in a sentence, "said ..., but ...", and for each optional group.
  std::string_view said{}, true_value{};
  std::array<std::string_view, 2> optional_values{};

  SceneKind scene = SceneKind::none;
};

/// Of two shapes.
std::span<const Operation> operations();
/// Their truth and their errors are in judge/scenes.hpp, since they depend on the contract.
std::span<const Operation> scene_operations();

inline bool is_scene(const Operation& op) { return op.scene != SceneKind::none; }

/// The row for whether the shapes collide, or are within r. A case of one is a case of the other.
inline const Operation* collision(bool within = false) { return &operations()[within ? 1 : 0]; }
inline bool is_collision(const Operation& op) {
  return &op == collision() || &op == collision(true);
}

inline bool is_covering(const Operation& op) { return op.predicate == &kCovering; }
/// A cast or a sweep.
inline bool is_motion(const Operation& op) { return op.start_clearance != nullptr; }
inline bool may_miss(const Operation& op) {
  return !op.form.vocabulary.empty() && op.form.vocabulary.back().outcome == Outcome::miss;
}
/// Whether a hit has numbers. Any other answer is right or wrong, and never nearly right.
inline bool has_numbers(const Operation& op) {
  return op.form.numbers + op.form.optional_numbers > 0;
}
inline bool is_yes_or_no(const Operation& op) { return may_miss(op) && !has_numbers(op); }
/// One of three words, of which the middle one is a tie.
inline bool is_three_way(const Operation& op) { return !may_miss(op) && !has_numbers(op); }

Answer true_answer(const Operation& op, const oracle::Pair& pair);

}  // namespace nearhit::kit
