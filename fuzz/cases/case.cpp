#include "cases/case.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <cstring>
#include <limits>

#include "system/errors.hpp"

namespace nearhit::kit {

std::vector<std::string> number_names(Kind kind) {
  if (is_box(kind)) return {"xmin", "ymin", "xmax", "ymax"};
  std::vector<std::string> names;
  for (std::size_t i = 0; i < count(kind) / 2; ++i) {
    for (const char* axis : {"x", "y"})
      names.push_back(axis + (count(kind) < 4 ? "" : std::to_string(i)));
  }
  if (info(kind).round) names.emplace_back("radius");
  return names;
}

Few<Point> points(Shape shape) {
  Few<Point> own;
  for (const Point* place : places(shape)) own.push_back(*place);
  own.resize(count(shape.kind) / 2);
  return own;
}

Few<Point*> places(Case& c) {
  Few<Point*> all = places(c.a);
  for (Point* place : places(c.b)) all.push_back(place);
  return all;
}

Box bounds(const Shape& shape) {
  Box box{shape.p, shape.p};
  for (const Point p : points(shape))
    box = {Box::from_corners(box.min, p).min, Box::from_corners(p, box.max).max};
  return box;
}

std::string_view name(Precision precision) { return precision == Precision::f64 ? "f64" : "f32"; }

std::optional<Precision> find_precision(std::string_view name) {
  if (name == "f64") return Precision::f64;
  if (name == "f32") return Precision::f32;
  return std::nullopt;
}

Format format_of(Precision precision) {
  const auto of = []<class T>(T /*type*/) {
    using Limits = std::numeric_limits<T>;
    return Format{Limits::digits, Limits::epsilon(), Limits::denorm_min(), Limits::max()};
  };
  return precision == Precision::f64 ? of(0.0) : of(0.0F);
}

std::string name(const Query& query) {
  return std::string(info(query.a).name) + '-' + std::string(info(query.b).name) +
         (query.within ? "-within" : "");
}

std::vector<Query> all_queries() {
  std::vector<Query> queries;
  for (const KindInfo& a : kKinds) {
    for (const KindInfo& b : kKinds) {
      for (const bool within : {false, true}) queries.push_back({a.kind, b.kind, within});
    }
  }
  return queries;
}

Query parse_query(std::string_view text) {
  static const std::vector<Query> queries = all_queries();
  static const std::vector<std::string> names = [] {
    std::vector<std::string> all(queries.size());
    std::ranges::transform(queries, all.begin(), [](const Query& q) { return name(q); });
    return all;
  }();
  const auto found = std::ranges::find(names, text);
  if (found != names.end()) return queries[found - names.begin()];
  std::string meant(text);
  for (const auto& [theirs, ours] :
       {std::pair{"rectangle", "box"}, {"rect", "box"}, {"aabb", "box"}, {"-line", "-segment"}}) {
    boost::ireplace_all(meant, theirs, ours);
  }
  if (meant.starts_with("line-")) meant.replace(0, 4, "segment");
  throw InputError("unknown query '" + std::string(text) + "'." + did_you_mean(meant, names) +
                   " 'nearhit list' shows them all.");
}

Numbers numbers(const Shape& shape) {
  Numbers values;
  for (const Point p : points(shape)) values.insert(values.end(), {p.x, p.y});
  if (info(shape.kind).round) values.push_back(shape.radius);
  return values;
}

Numbers numbers(const Case& c) {
  Numbers values = numbers(c.a);
  for (const double value : numbers(c.b)) values.push_back(value);
  if (c.within) values.push_back(c.r);
  return values;
}

Shape make_shape(Kind kind, std::span<const double> values) {
  Shape shape{kind};
  std::size_t at = 0;
  for (Point* place : places(shape)) {
    *place = {values[at], values[at + 1]};
    if (at + 4 <= count(kind)) at += 2;
  }
  if (info(kind).round) shape.radius = values[at + 2];
  return shape;
}

Case with_numbers(Case c, const Numbers& values) {
  const std::span all(values.data(), values.size());
  c.a = make_shape(c.a.kind, all);
  c.b = make_shape(c.b.kind, all.subspan(count(c.a.kind)));
  c.r = c.within ? all.back() : 0;
  return c;
}

double magnitude(const Case& c) {
  double largest = 0;
  for (const double value : numbers(c)) largest = std::max(largest, std::abs(value));
  return largest;
}

std::optional<std::string> flaw(const Shape& shape) {
  if (!std::ranges::all_of(numbers(shape), [](double value) { return std::isfinite(value); })) {
    return "has a number that is not finite";
  }
  if (shape.radius < 0) return "has a negative radius";
  if (layout(shape) == Layout::corners && (shape.p.x > shape.q.x || shape.p.y > shape.q.y)) {
    return "is inverted: the order is xmin, ymin, xmax, ymax";
  }
  return std::nullopt;
}

bool is_valid(const Case& c) { return !flaw(c.a) && !flaw(c.b) && std::isfinite(c.r) && c.r >= 0; }

oracle::Shape typed(const Shape& shape) {
  const Numbers values = numbers(shape);
  const auto fill = [&](auto result) -> oracle::Shape {
    std::memcpy(&result, values.data(), sizeof result);
    return result;
  };
#define NEARHIT_FILL(Type, name, ...) \
  if (shape.kind == Kind::name) return fill(Type{});
  NEARHIT_SHAPES(NEARHIT_FILL, )
#undef NEARHIT_FILL
  throw std::logic_error("a shape of no known kind");
}

}  // namespace nearhit::kit
