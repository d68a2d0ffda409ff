// A query is two kinds of shape and an operation, such as circle-box-distance.
#pragma once

#include <vector>

#include "queries/operations.hpp"

namespace nearhit::kit {

struct Query {
  Kind a = Kind::point, b = Kind::point;
  const Operation* op = collision();
  bool operator==(const Query&) const = default;
};

std::string name(const Query& query);

/// Throws InputError. It mends a slip of the pen, but never offers another shape.
Query parse_query(std::string_view text);

/// " Did you mean 'box'?" for a misspelt shape or a synonym, or else "".
std::string did_you_mean_shape(std::string_view typed);

/// Every query of two shapes, with the shapes in each order that it takes.
const std::vector<Query>& all_queries();
/// Those of many. The first shape is the kind of the items, or of the mover.
const std::vector<Query>& scene_queries();

/// Whether either shape passes the test.
inline bool has_shape(const Query& query, bool (*test)(Kind)) {
  return test(query.a) || test(query.b);
}

/// Whether every hit is a mere touch, as when a point meets a shape with no area.
inline bool has_no_depth(const Query& q) {
  if (!may_miss(*q.op) || q.op->operand == Operand::r) return false;
  if (q.op->operand == Operand::move) return q.a == Kind::point && q.b == Kind::point;
  return (q.a == Kind::point && !has_inside(q.b)) || (q.b == Kind::point && !has_inside(q.a));
}

inline Query swapped(const Query& query) { return {query.b, query.a, query.op}; }

}  // namespace nearhit::kit
