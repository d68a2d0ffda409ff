// The calls of the Python package that repeat a finding about a callable.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "cases/scene.hpp"
#include "explain/explanation.hpp"
#include "system/spelling.hpp"

namespace nearhit::kit {
namespace {

/// Digits alone would be an integer to Python, which has no negative zero and does not round.
std::string python_number(double value) {
  const std::string text = fmt::format("{}", value);
  const bool digits = text.find_first_of(".e") == std::string::npos;
  return digits && (text == "-0" || std::abs(value) > 0x1p53) ? text + ".0" : text;
}

std::string python_pair(Point p) {
  return fmt::format("({}, {})", python_number(p.x), python_number(p.y));
}

std::string python_shape(const Shape& shape) {
  if (shape.kind == Kind::point) return "nh.Point" + python_pair(first(shape));
  std::vector<std::string> points;
  for (const Point p : shape.vertices) points.push_back(python_pair(p));
  std::string members = fmt::format("{}", fmt::join(points, ", "));
  if (has_any_size(shape.kind)) members = '[' + members + ']';
  if (shape.ring_ends.size() > 1)
    members += fmt::format(", [{}]", fmt::join(shape.ring_ends, ", "));
  if (is_round(shape.kind)) members += ", " + python_number(shape.radius);
  return fmt::format("nh.{}({})", shape_info(shape.kind).type, members);
}

/// The arguments of the function, but a list where a scene has many: of operations, or of moves.
std::string python_scene(const Case& c) {
  std::string shapes;
  std::vector<std::string> moves;
  for (const Action& action : c.script) {
    if (is_walk(action.verb)) {
      moves.push_back(python_pair(first(action.shape)));
      continue;
    }
    std::vector<std::string> parts;
    if (is_index(c)) parts.push_back(fmt::format(R"("{}")", name(action.verb)));
    if (has_id(action.verb)) parts.push_back(std::to_string(action.id));
    const bool round = is_round(action.shape.kind);
    if (takes_shape(action.verb))
      parts.push_back(
          python_shape(round ? Shape{Kind::point, action.shape.vertices} : action.shape));
    if (round) parts.push_back(python_number(action.shape.radius));
    if (action.verb == Verb::nearest) parts.push_back(std::to_string(action.id));
    shapes += is_index(c) ? fmt::format("\n        ({}{}),", fmt::join(parts, ", "),
                                        parts.size() == 1 ? "," : "")
                          : fmt::format("\n        {},", parts[0]);
  }
  shapes = '[' + shapes + (shapes.empty() ? "]" : "\n    ]");
  if (is_index(c)) return python_shape(c.b) + ", " + shapes;
  if (is_mover(c))
    return fmt::format("{}, [{}], {}", python_shape(c.a), fmt::join(moves, ", "), shapes);
  return shapes + ", " + python_number(c.r);
}

std::string python_keywords(const Subject& subject) {
  std::string all = flags(subject.contract);
  if (subject.precision != Precision::f64)
    all += fmt::format(" --precision {}", name(subject.precision));
  return all.empty() ? "" : ", " + as_keywords(all);
}

}  // namespace

std::string python_check(const Identity& callable, const Subject& subject, std::uint64_t seed) {
  return fmt::format(R"(nh.check({}, "{}"{}, seed={}))", callable.arguments, name(subject.query),
                     python_keywords(subject), seed);
}

std::string python_check_case(const Identity& callable, const Subject& subject, const Case& c) {
  if (is_scene(c)) {
    return fmt::format(R"(nh.check_case({}, "{}", {}{}))", callable.arguments, name(subject.query),
                       python_scene(c), python_keywords(subject));
  }
  std::string operand;
  if (takes(c, Operand::r)) operand = ", " + python_number(c.r);
  if (takes(c, Operand::move)) operand = ", " + python_pair(c.move);
  return fmt::format(R"(nh.check_case({}, "{}", {}, {}{}{}))", callable.arguments,
                     name(subject.query), python_shape(c.a), python_shape(c.b), operand,
                     python_keywords(subject));
}

}  // namespace nearhit::kit
