// The one table of operations. A row says what is asked, what comes back and how it is judged, so
// no later stage needs to know which row it serves.
#pragma once

#include <boost/container/static_vector.hpp>
#include <span>

#include "oracle/residuals.hpp"
#include "queries/answer.hpp"
#include "queries/kinds.hpp"

namespace nearhit::kit {

/// What follows the two shapes.
enum class Operand : std::uint8_t { none, r, move };

/// What comes back.
struct Form {
  bool may_miss;
  std::size_t numbers = 0;                    // that a hit carries,
  std::size_t optional_numbers = 0;           // and those that may follow them
  std::string_view names{};                   // of the numbers, such as "dx dy"
  std::span<const std::string_view> words{};  // for 1, 0 and -1, if the one number is a word
};

/// A case, as a row sees it.
struct Question {
  ShapeRef a, b;
  Point move;
  const oracle::Pair& pair;
  double band = 0;           // the error that rounding and the tolerance excuse
  bool parallel = false;     // rays or lines that may count as parallel or as crossing
  bool name_mistake = true;  // which costs more than the error, and a probe does without
  oracle::Blur blur{};       // for a normal
  bool exacting = false;  // which is then judged to within the error of the time, and not the band
};

/// How far the numbers of an answer are from satisfying the row, as a distance.
struct Residual {
  double error;
  Mistake mistake = Mistake::value;
};

/// Where an answer lies in the plane.
struct Marks {
  boost::container::static_vector<Point, 2> points{};
  std::optional<Point> shift{};  // of the first shape
  std::optional<Point> normal{};
};

struct Operation {
  std::string_view suffix;
  std::string_view summary;
  bool (*applies)(Kind a, Kind b);
  std::string_view shapes = "any two shapes";  // the same in words
  bool convex = false;                         // whether it takes only convex polygons
  Operand operand = Operand::none;
  Form form;
  bool symmetric = false;  // the order of the shapes does not change the answer

  /// One right answer. A number that no double can hold is infinite.
  Answer (*truth)(const oracle::Pair&);
  /// Null if there are no numbers. They are finite. For a word, it is the error if that is wrong.
  Residual (*residual)(const Question&, const AnswerNumbers&) = nullptr;
  /// The part of that error which no skin explains, since a skin only makes the shapes larger.
  double (*beyond_skin)(const Question&, const AnswerNumbers&) = nullptr;
  /// If the answer jumps as the start crosses a boundary: the signed distance to that boundary.
  double (*start_clearance)(const oracle::Pair&) = nullptr;
  Marks (*marks)(const Question&, const AnswerNumbers&) = nullptr;

  /// Formats for the numbers in a sentence, "said ..., but ...", and for the optional ones.
  std::string_view said{}, true_value{}, optional_value{};
};

std::span<const Operation> operations();

/// The rows that answer yes or no: whether the shapes collide, or are within r.
inline const Operation* yes_or_no(bool within = false) { return &operations()[within ? 1 : 0]; }
/// A cast or a sweep.
inline bool is_motion(const Operation& op) { return op.start_clearance != nullptr; }
inline bool is_yes_or_no(const Operation& op) { return op.form.numbers == 0; }

}  // namespace nearhit::kit
