// A query and its numbers: the value that flows through the whole kit.
#pragma once

#include "cases/precision.hpp"
#include "cases/script.hpp"
#include "queries/query.hpp"

namespace nearhit::kit {

/// An operand that the operation does not take is zero.
struct Case {
  Shape a, b;
  double r = 0;
  const Operation* op = collision();
  Precision precision = Precision::f64;
  Point move{};
  Script script{};  // of a scene, where `a` is the mover and `b` the world, or else they are blank
};

inline bool is_scene(const Case& c) { return is_scene(*c.op); }
inline bool is_index(const Case& c) { return c.op->scene == SceneKind::index; }
inline bool is_mover(const Case& c) { return c.op->scene == SceneKind::mover; }

/// Calls `visit` with each shape that lies somewhere, in the order of the numbers.
void each_place(std::convertible_to<Case> auto& c, auto visit) {
  if (!is_scene(c) || is_mover(c)) visit(c.a);
  if (!is_scene(c) || is_index(c)) visit(c.b);
  for (auto& action : c.script) {
    if (takes_shape(action.verb) && action.verb != Verb::walk) visit(action.shape);
  }
}

/// And then with a mover's moves, which come last.
void each_shape(std::convertible_to<Case> auto& c, auto visit) {
  each_place(c, visit);
  for (auto& action : c.script) {
    if (action.verb == Verb::walk) visit(action.shape);
  }
}

inline bool takes(const Case& c, Operand operand) { return c.op->operand == operand; }
inline Query query_of(const Case& c) { return {c.a.kind, c.b.kind, c.op}; }
inline Case blank(const Query& query, Precision precision) {
  return {blank(query.a), blank(query.b), 0, query.op, precision};
}

/// Both radii and r.
inline double total_reach(const Case& c) { return c.a.radius + c.b.radius + c.r; }

/// Whether each shape is a ray or a line.
inline bool both_unbounded(const Case& c) {
  return is_unbounded(c.a.kind) && is_unbounded(c.b.kind);
}

inline Case swapped(Case c) {
  std::swap(c.a, c.b);
  return c;
}

/// r, the move's two, or none.
Numbers operand_numbers(const Case& c);
/// Those of each shape, then the operand's.
Numbers numbers(const Case& c);
Case with_numbers(Case c, const Numbers& values);
/// A hash of the numbers, and of a scene's actions. Baselines store it.
std::uint64_t fingerprint(const Case& c);

/// Whether it has a vector of length 1, as nearly as the precision allows, or one of another.
bool has_unit_direction(const Shape& shape, Precision precision);
inline bool has_other_direction(const Shape& shape, Precision precision) {
  return has_vector(shape.kind) && !has_unit_direction(shape, precision);
}

/// The largest magnitude among the numbers. A unit direction is not a length, and does not count.
double magnitude(const Case& c);

/// The same without any direction: the size M that errors are measured against.
double case_size(const Case& c);

/// A case with more vertices is refused.
inline constexpr std::size_t kMostVertices = 10'000;
void check_vertex_count(std::size_t count);

/// Nothing if the case can be asked.
std::optional<std::string> why_invalid(const Case& c);
inline bool is_valid(const Case& c) { return !why_invalid(c); }

/// The case in rationals. That is costly, so pass it on rather than make it again.
oracle::Pair exact(const Case& c);

/// It borrows from both.
inline Question question(const Case& c, const oracle::Pair& pair) {
  return {view(c.a), view(c.b), c.r, c.move, pair};
}

// By the predicate of the case's row.
inline bool is_hit(const Case& c, const oracle::Pair& pair) { return c.op->predicate->holds(pair); }
inline double margin(const Case& c, const oracle::Pair& pair) {
  return c.op->predicate->margin(pair);
}
inline bool margin_exceeds(const Case& c, const oracle::Pair& pair, double limit,
                           double extra = 0) {
  return c.op->predicate->margin_exceeds(pair, limit, extra);
}
inline std::string the_truth(const Case& c, const oracle::Pair& pair) {
  return c.op->predicate->sentence(question(c, pair));
}

}  // namespace nearhit::kit
