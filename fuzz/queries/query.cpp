#include "queries/query.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string.hpp>
#include <map>

#include "system/errors.hpp"

namespace nearhit::kit {
namespace {

bool is_slip(std::string_view typed, std::string_view word) {
  return typed.empty() == word.empty() && edit_distance(typed, word) <= (word.size() > 6 ? 2 : 1);
}

/// The name of the one shape that a word in lower case can mean, or "".
std::string mended_shape(const std::string& typed) {
  static const std::map<std::string, std::string> synonyms{
      {"rectangle", "box"},       {"rect", "box"},    {"aabb", "box"},
      {"disc", "circle"},         {"disk", "circle"}, {"seg", "segment"},
      {"linestring", "polyline"}, {"tri", "triangle"}};
  if (synonyms.contains(typed)) return synonyms.at(typed);
  std::vector<std::string> near;
  for (const ShapeInfo& kind : kShapeInfos) {
    if (typed == kind.name) return typed;
    if (is_slip(typed, kind.name)) near.emplace_back(kind.name);
  }
  return near.size() == 1 ? near.front() : "";
}

std::optional<Query> find_query(std::string_view text) {
  static const auto by_name = [] {
    std::map<std::string, Query, std::less<>> all;
    for (const Query& query : all_queries()) all.emplace(name(query), query);
    for (const Query& query : scene_queries()) all.emplace(name(query), query);
    return all;
  }();
  const auto found = by_name.find(text);
  return found != by_name.end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace

std::string name(const Query& query) {
  if (is_scene(*query.op)) return shape_info(query.a).name + std::string(query.op->suffix);
  return std::string(shape_info(query.a).name) + '-' + shape_info(query.b).name +
         std::string(query.op->suffix);
}

const std::vector<Query>& all_queries() {
  static const std::vector<Query> queries = [] {
    std::vector<Query> all;
    for (const ShapeInfo& a : kShapeInfos) {
      for (const ShapeInfo& b : kShapeInfos) {
        for (const Operation& op : operations()) {
          if (op.applies(a.kind, b.kind)) all.push_back({a.kind, b.kind, &op});
        }
      }
    }
    return all;
  }();
  return queries;
}

const std::vector<Query>& scene_queries() {
  static const std::vector<Query> queries = [] {
    std::vector<Query> all;
    for (const Operation& op : scene_operations()) {
      for (const ShapeInfo& a : kShapeInfos) {
        if (op.applies(a.kind, Kind::box)) all.push_back({a.kind, Kind::box, &op});
      }
    }
    return all;
  }();
  return queries;
}

std::string did_you_mean_shape(std::string_view typed) {
  const std::string meant =
      mended_shape(boost::to_lower_copy(boost::trim_copy(std::string(typed))));
  return meant.empty() ? "" : " Did you mean '" + meant + "'?";
}

Query parse_query(std::string_view text) {
  if (const auto query = find_query(text)) return *query;
  std::vector<std::string> words;
  boost::split(words, boost::to_lower_copy(std::string(text)), boost::is_any_of("-_ "));
  words.resize(std::max<std::size_t>(words.size(), 2));
  const std::string shapes = mended_shape(words[0]) + '-' + mended_shape(words[1]);
  const std::string reversed = mended_shape(words[1]) + '-' + mended_shape(words[0]);
  const std::string suffix = words.size() > 2 ? '-' + words.back() : "";
  std::string advice;
  for (const Operation& op : operations()) {
    if (words.size() > 3 || !is_slip(suffix, op.suffix) || !find_query(shapes)) continue;
    advice = fmt::format(" The suffix {} takes {}.", op.suffix, op.shapes);
    for (const std::string& meant :
         {reversed + std::string(op.suffix), shapes + std::string(op.suffix)}) {
      if (find_query(meant)) advice = " Did you mean '" + meant + "'?";
    }
  }
  for (const Query& scene : scene_queries()) {
    if (mended_shape(words[0]) == shape_info(scene.a).name &&
        is_slip('-' + words[1], scene.op->suffix))
      advice = " Did you mean '" + name(scene) + "'?";
  }
  throw InputError(
      fmt::format("unknown query '{}'.{} 'nearhit list' shows them all.", text, advice));
}

}  // namespace nearhit::kit
