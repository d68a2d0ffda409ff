#include "cases/text.hpp"

#include "cases/scene_text.hpp"

#include <fmt/format.h>

#include <cmath>

#include "system/errors.hpp"

namespace nearhit::kit {
namespace {

std::string point_text(Point p) { return fmt::format("({}, {})", p.x, p.y); }

void append_shape(fmt::memory_buffer& line, const Shape& shape) {
  const auto out = std::back_inserter(line);
  if (shape.kind == Kind::polygon) fmt::format_to(out, " {}", shape.ring_ends.size());
  for (const Vertices& ring : rings(shape)) {
    if (has_any_size(shape.kind)) fmt::format_to(out, " {}", ring.size());
    for (const Point p : ring) fmt::format_to(out, " {} {}", p.x, p.y);
  }
  if (is_round(shape.kind)) fmt::format_to(out, " {}", shape.radius);
}

std::vector<double> split_numbers(std::string_view line) {
  constexpr std::string_view kBetween = " \t\r\n,()[]{}";
  std::vector<double> values;
  for (std::size_t at = line.find_first_not_of(kBetween); at < line.size();) {
    const std::string_view word = line.substr(at, line.find_first_of(kBetween, at) - at);
    const std::optional<double> value = parse_number(word);
    if (!value) throw InputError(fmt::format("'{}' is not a finite number", printable(word, 40)));
    values.push_back(*value);
    at = line.find_first_not_of(kBetween, at + word.size());
  }
  return values;
}

/// Gives the shape its counts from the line, and moves its numbers to `values`.
void take_shape(Shape& shape, std::span<const double>& line, Numbers& values) {
  const auto take_numbers = [&](std::size_t count) {
    const auto taken = line.first(std::min(count, line.size()));
    values.insert(values.end(), taken.begin(), taken.end());
    line = line.subspan(taken.size());
  };
  if (!has_any_size(shape.kind)) return take_numbers(numbers(shape).size());
  const auto take_count = [&](std::string_view what) {
    if (line.empty())
      throw InputError(
          fmt::format("the {}'s count of {} is missing", shape_info(shape.kind).name, what));
    const double count = line.front();
    line = line.subspan(1);
    if (count < 1 || count != std::trunc(count) || 2 * count > static_cast<double>(line.size())) {
      throw InputError(
          fmt::format("{} cannot be the {}'s count of {}. A polyline is its count of points, then "
                      "the points. A "
                      "polygon is its count of rings, then each ring as a polyline",
                      count, shape_info(shape.kind).name, what));
    }
    return static_cast<std::size_t>(count);
  };
  Rings all(shape.kind == Kind::polygon ? take_count("rings") : 1);
  for (Vertices& ring : all) {
    ring.resize(take_count("points"));
    take_numbers(2 * ring.size());
  }
  shape = from_rings(shape.kind, all);
}

}  // namespace

std::string describe(const Shape& shape) {
  if (shape.kind == Kind::ray)
    return fmt::format("ray from {} along {}", point_text(first(shape)), point_text(last(shape)));
  if (shape.kind == Kind::line)
    return fmt::format("line through {} and {}", point_text(first(shape)), point_text(last(shape)));
  std::string text;
  for (const Vertices& ring : rings(shape)) {
    text += text.empty() ? shape_info(shape.kind).name : " with the ring";
    for (const Point p : ring) text += (text.ends_with(')') ? '-' : ' ') + point_text(p);
  }
  if (is_round(shape.kind)) text += fmt::format(" radius {}", shape.radius);
  return text;
}

std::string describe(const Case& c) {
  if (is_scene(c)) return describe_scene(c);
  std::string text = describe(c.a) + "   " + describe(c.b);
  if (takes(c, Operand::r)) text += fmt::format("   r {}", c.r);
  if (takes(c, Operand::move)) text += "   move " + point_text(c.move);
  return text;
}

std::string number_line(const Case& c) {
  if (is_scene(c)) return scene_line(c);
  fmt::memory_buffer line;
  append_shape(line, c.a);
  append_shape(line, c.b);
  for (const double value : operand_numbers(c))
    fmt::format_to(std::back_inserter(line), " {}", value);
  return {line.begin() + 1, line.end()};
}

double read_in(Precision precision, double value) {
  if (precision == Precision::i32 &&
      (value != std::trunc(value) || value < INT32_MIN || value > INT32_MAX))
    throw InputError(fmt::format("{} is not a 32-bit integer, as i32 needs", value));
  return round_to(precision, value);
}

Case parse_number_line(const Query& query, Precision precision, std::string_view line) {
  if (is_scene(*query.op)) return parse_scene_line(query, precision, line);
  const std::vector<double> all = split_numbers(line);
  std::span<const double> rest(all);
  Case c = blank(query, precision);
  Numbers values;
  take_shape(c.a, rest, values);
  take_shape(c.b, rest, values);
  values.insert(values.end(), rest.begin(), rest.end());
  check_vertex_count(c.a.vertices.size() + c.b.vertices.size());
  if (const std::size_t wanted = numbers(c).size(); values.size() != wanted) {
    throw InputError(fmt::format(
        "{} takes {} numbers{}, not {}", name(query), wanted + all.size() - values.size(),
        all.size() != values.size() ? " with those counts" : "", all.size()));
  }
  for (double& value : values) value = read_in(precision, value);
  c = with_numbers(c, values);
  for (const Shape& shape : {c.a, c.b}) {
    if (const auto why = why_invalid(shape)) throw InputError(describe(shape) + ' ' + *why);
  }
  if (const auto why = why_invalid(c)) throw InputError(*why);
  return c;
}

}  // namespace nearhit::kit
