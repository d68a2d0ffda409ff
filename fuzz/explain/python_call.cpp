// The calls of the Python package that repeat a finding about a callable.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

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
  std::string operand;
  if (takes(c, Operand::r)) operand = ", " + python_number(c.r);
  if (takes(c, Operand::move)) operand = ", " + python_pair(c.move);
  return fmt::format(R"(nh.check_case({}, "{}", {}, {}{}{}))", callable.arguments,
                     name(subject.query), python_shape(c.a), python_shape(c.b), operand,
                     python_keywords(subject));
}

}  // namespace nearhit::kit
