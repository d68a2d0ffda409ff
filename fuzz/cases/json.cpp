#include "cases/json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <cmath>

#include "cases/scene.hpp"
#include "cases/text.hpp"
#include "queries/answer_text.hpp"
#include "system/errors.hpp"

namespace nearhit::kit {
namespace {

double number_from_json(const Json& value, const std::string& label) {
  if (!value.is_number()) {
    throw InputError(fmt::format("{} must be a number, not {}", label, value.type_name()));
  }
  return value.get<double>();
}

const Json* member(const Json& object, const char* key) {
  const auto found = object.find(key);
  return found == object.end() || found->is_null() ? nullptr : &*found;
}

Kind kind_from_json(const Json& value, const std::string& label) {
  std::vector<Kind> kinds;
  std::vector<std::string> names;
  for (const ShapeInfo& kind : kShapeInfos) {
    names.emplace_back(kind.name);
    if (value.contains(kind.name)) kinds.push_back(kind.kind);
  }
  if (kinds.size() > 1) throw InputError(label + " names more than one shape");
  if (kinds.empty()) {
    const std::string key =
        value.is_object() && !value.empty() ? printable(value.begin().key(), 40) : "";
    throw InputError(
        fmt::format(R"({} must be a shape, such as {{"point": [1, 2]}}: one of {}.{})", label,
                    fmt::join(names, ", "),
                    key.empty() ? "" : " It has '" + key + "'." + did_you_mean_shape(key)));
  }
  return kinds[0];
}

Numbers named_numbers(const Json& list, const std::vector<std::string>& names,
                      const std::string& place) {
  if (!list.is_array() || list.size() != names.size()) {
    throw InputError(fmt::format("{} takes a list of {} numbers ({}){}", place, names.size(),
                                 fmt::join(names, ", "),
                                 list.is_array() ? fmt::format(", not {}", list.size()) : ""));
  }
  Numbers values;
  for (const std::string& number : names)
    values.push_back(number_from_json(list[values.size()], fmt::format("{}'s {}", place, number)));
  return values;
}

Vertices points_from_json(const Json& list, const std::string& place) {
  if (!list.is_array() || (!list.empty() && list.front().is_array()))
    throw InputError(place + " takes one flat list of numbers, such as [0, 0, 4, 0, 0, 4]");
  if (list.empty()) throw InputError(place + " is empty");
  if (list.size() % 2 != 0) {
    throw InputError(fmt::format(
        "{} has an odd count of numbers, {}, but each point has an x and a y", place, list.size()));
  }
  check_vertex_count(list.size() / 2);
  const auto number = [&](std::size_t i) {
    return number_from_json(list[i],
                            list[i].is_number() ? "" : fmt::format("{}'s number {}", place, i + 1));
  };
  Vertices points;
  for (std::size_t i = 0; i < list.size(); i += 2) points.push_back({number(i), number(i + 1)});
  return points;
}

Rings rings_from_json(const Json& list, const std::string& place) {
  constexpr std::string_view kForm =
      "a list of rings, each a flat list of numbers, such as [[0, 0, 4, 0, 0, 4]]";
  if (list.is_array() && list.empty()) throw InputError(place + " has no ring");
  if (!list.is_array() || !list.front().is_array())
    throw InputError(fmt::format("{} takes {}", place, kForm));
  // Three rings of one point each would be valid, but nobody means that.
  if (list.size() >= 3 &&
      std::ranges::all_of(list, [](const Json& ring) { return ring.size() == 2; }))
    throw InputError(fmt::format("{} looks like a list of points, but it takes {}", place, kForm));
  Rings all;
  for (const Json& ring : list)
    all.push_back(points_from_json(ring, fmt::format("{}'s ring {}", place, all.size() + 1)));
  return all;
}

Shape shape_of_kind(Kind kind, const Json& list, const std::string& place) {
  if (kind == Kind::polygon) return from_rings(kind, rings_from_json(list, place));
  if (has_any_size(kind)) return {kind, points_from_json(list, place)};
  Shape shape = blank(kind);
  const Numbers values = named_numbers(list, number_names(kind), place);
  read_numbers(shape, {values.data(), values.size()});
  return shape;
}

/// Released files may have any text as their "query", so only a known suffix counts, or a near
/// miss of these shapes' own query.
const Operation* operation_from_json(const Json& value, const Case& c) {
  const std::string text = boost::to_lower_copy(boost::trim_copy(text_member(value, "query")));
  const auto named = std::ranges::find_if(operations(), [&](const Operation& op) {
    return !is_collision(op) && text.ends_with(op.suffix);
  });
  const auto is_misspelt = [&](const Operation& op) {
    return !is_collision(op) && op.applies(c.a.kind, c.b.kind) &&
           edit_distance(text, name(Query{c.a.kind, c.b.kind, &op})) <=
               (op.suffix.size() > 6 ? 2 : 1);
  };
  if (named == operations().end() &&
      (text.size() > 60 || std::ranges::none_of(operations(), is_misspelt)))
    return collision(c.r != 0 || text.ends_with("-within"));
  const Query query = parse_query(printable(text, 60));
  if (query.a != c.a.kind || query.b != c.b.kind) {
    throw InputError(fmt::format(R"("query" is {}, but "a" is a {} and "b" a {})", text,
                                 shape_info(c.a.kind).name, shape_info(c.b.kind).name));
  }
  if (c.r != 0) throw InputError(text + R"( takes no "r")");
  return query.op;
}

/// A scene is the line that a program reads.
StoredCase with_scene(StoredCase stored, const Json& value) {
  if (!value.value("scene", Json()).is_string() || text_member(value, "query").empty())
    throw InputError(R"("scene" must be a line of text, beside a "query" such as "box-index")");
  const Query query = parse_query(
      printable(boost::to_lower_copy(boost::trim_copy(text_member(value, "query"))), 60));
  if (!is_scene(*query.op))
    throw InputError(name(query) + R"( takes the shapes "a" and "b", and no "scene")");
  stored.c = at_place(R"("scene")", [&] {
    return parse_number_line(query, stored.c.precision, value["scene"].get<std::string>());
  });
  if (const Json* expected = member(value, "expected")) {
    stored.expected = answer_from_json(*query.op, *expected, R"("expected")");
    if (!fits(stored.c, *stored.expected))
      throw InputError(R"("expected" must have )" + describe_form(stored.c));
  }
  return stored;
}

}  // namespace

Json to_json(const Shape& shape) {
  Json values = Json::array();
  if (shape.kind == Kind::polygon) {
    for (const Vertices& ring : rings(shape))
      values.push_back(to_json(Shape{Kind::polyline, ring}).front());
  } else {
    for (const double value : numbers(shape)) values.push_back(json_number(value));
  }
  return {{shape_info(shape.kind).name, values}};
}

Json to_json(const Case& c, const oracle::Pair& pair) {
  if (is_scene(c))
    return {
        {"scene", number_line(c)}, {"precision", name(c.precision)}, {"query", name(query_of(c))}};
  Json json{{"a", to_json(c.a)}, {"b", to_json(c.b)}};
  if (is_collision(*c.op)) json["r"] = json_number(c.r);
  if (takes(c, Operand::move)) json["move"] = {json_number(c.move.x), json_number(c.move.y)};
  json["precision"] = name(c.precision);
  const Answer truth = true_answer(*c.op, pair);
  if (all_finite(truth.numbers)) json["expected"] = to_json(*c.op, truth);
  json["query"] = name(query_of(c));
  return json;
}

Json to_json(const Operation& op, const Answer& answer) {
  if (is_yes_or_no(op)) return answer.outcome == Outcome::hit;
  if (answer.outcome != Outcome::hit || !has_numbers(op) || is_scene(op))
    return answer_line(op, answer);
  Json list = Json::array();
  for (const double value : answer.numbers)
    list.push_back(std::isfinite(value) ? json_number(value + 0.0)
                                        : Json(fmt::format("{}", value)));
  return list.size() == 1 ? list.front() : list;
}

Answer answer_from_json(const Operation& op, const Json& value, const std::string& label) {
  if (is_yes_or_no(op)) {
    if (value.is_boolean()) return {value.get<bool>() ? Outcome::hit : Outcome::miss};
    throw InputError(label +
                     R"( must be true or false, unless "query" names another kind of query)");
  }
  std::string line;
  for (const Json& item : value.is_array() ? value : Json::array({value}))
    line += (item.is_string() ? item.get<std::string>() : one_line(item)) + ' ';
  const auto answer = parse_answer(op, line);
  if (!answer || !is_answer(answer->outcome)) {
    throw InputError(fmt::format("{} is {}, but the query's answers are: {}", label,
                                 printable(one_line(value), 60), describe_form(op)));
  }
  return *answer;
}

Shape shape_from_json(const Json& value, const std::string& label, Precision precision) {
  const ShapeInfo& kind = shape_info(kind_from_json(value, label));
  const std::string place = fmt::format("{}: the {}", label, kind.name);
  Shape shape = shape_of_kind(kind.kind, value[kind.name], place);
  if (const auto why = why_invalid(shape)) throw InputError(place + ' ' + *why);
  Numbers values = numbers(shape);
  for (double& number : values)
    number = at_place(place, [&] { return read_in(precision, number); });
  read_numbers(shape, {values.data(), values.size()});
  if (why_invalid(shape)) throw InputError(place + " has a number too large for f32");
  return shape;
}

StoredCase case_from_json(const Json& value) {
  if (!value.is_object())
    throw InputError(fmt::format("a case must be an object, not {}", value.type_name()));
  StoredCase stored{{}, {}, text_member(value, "function")};
  Case& c = stored.c;
  if (member(value, "precision") != nullptr) {
    const auto precision = find_precision(text_member(value, "precision"));
    if (!precision) throw InputError(R"("precision" must be "f64", "f32" or "i32")");
    c.precision = *precision;
  }
  const auto is_named = [&](const Query& query) {
    return name(query) == text_member(value, "query");
  };
  if (member(value, "scene") != nullptr ||
      (!value.contains("a") && std::ranges::any_of(scene_queries(), is_named)))
    return with_scene(stored, value);
  for (const auto& [key, shape] : {std::pair{"a", &c.a}, std::pair{"b", &c.b}}) {
    if (member(value, key) == nullptr)
      throw InputError(fmt::format(R"(the shape "{}" is missing)", key));
    *shape = shape_from_json(value[key], fmt::format(R"("{}")", key), c.precision);
  }
  // A null may be a NaN that a writer could not spell, so it is no default.
  if (value.contains("r")) c.r = number_from_json(value["r"], R"("r")");
  if (c.r < 0) throw InputError(R"("r" is negative)");
  check_vertex_count(c.a.vertices.size() + c.b.vertices.size());
  c.op = operation_from_json(value, c);
  c.r = at_place(R"("r")", [&] { return read_in(c.precision, c.r); });
  if (!std::isfinite(c.r)) throw InputError(R"("r" is too large for f32)");
  if (takes(c, Operand::move)) {
    const Numbers move = named_numbers(value.value("move", Json()), {"dx", "dy"}, R"("move")");
    c.move = {read_in(c.precision, move[0]), read_in(c.precision, move[1])};
  } else if (value.value("move", Json()).is_array() && text_member(value, "query").empty()) {
    throw InputError(fmt::format(
        R"(there is a "move" but no "query". Add "query": "{}-{}-sweep", or remove the move)",
        shape_info(c.a.kind).name, shape_info(c.b.kind).name));
  }
  if (const auto why = why_invalid(c)) throw InputError(*why);
  if (const Json* expected = member(value, "expected"))
    stored.expected = answer_from_json(*c.op, *expected, R"("expected")");
  return stored;
}

}  // namespace nearhit::kit
