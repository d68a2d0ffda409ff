#include "cases/case.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "cases/errors.hpp"

namespace nearhit::kit {

std::optional<Kind> find_kind(std::string_view name) {
  const auto* found = std::ranges::find(kKinds, name, &KindInfo::name);
  return found == kKinds.end() ? std::nullopt : std::optional(found->kind);
}

std::vector<std::string_view> number_names(Kind kind) {
  std::vector<std::string_view> names{"x", "y"};
  if (info(kind).layout == Layout::ends) names = {"x0", "y0", "x1", "y1"};
  if (info(kind).layout == Layout::corners) names = {"xmin", "ymin", "xmax", "ymax"};
  if (info(kind).round) names.emplace_back("radius");
  return names;
}

std::size_t count(Kind kind) { return numbers(Shape{kind}).size(); }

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
  throw InputError("unknown query '" + std::string(text) + "'." + did_you_mean(text, names) +
                   " 'nearhit list' shows them all.");
}

Numbers numbers(const Shape& shape) {
  Numbers values{shape.p.x, shape.p.y};
  if (layout(shape) != Layout::one_point) values.insert(values.end(), {shape.q.x, shape.q.y});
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
  const std::size_t last = info(kind).layout == Layout::one_point ? 0 : 2;
  return {kind,
          {values[0], values[1]},
          {values[last], values[last + 1]},
          info(kind).round ? values[last + 2] : 0};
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
