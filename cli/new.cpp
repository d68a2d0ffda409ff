#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>

#include <boost/algorithm/string.hpp>
#include <regex>
#include "assets.hpp"
#include "cases/scene.hpp"
#include "console.hpp"
#include "options.hpp"
#include "report/templates.hpp"
#include "system/errors.hpp"

namespace nearhit::cli {
namespace {

using namespace kit;

struct NewOptions {
  Request request;
  std::string language = "cpp";
  std::string output;
};

/// Each has a template, starter.LANGUAGE.
constexpr std::array<std::string_view, 9> kLanguages{"cpp",  "c",      "python", "js", "rust",
                                                     "java", "csharp", "go",     "lua"};

std::string language_names() {
  return fmt::format("{} or {}", fmt::join(kLanguages.begin(), kLanguages.end() - 1, ", "),
                     kLanguages.back());
}

/// How a starter speaks of a shape in C++.
std::string cpp_members(Kind kind) {
  switch (kind) {
    case Kind::point: return "x and y";
    case Kind::segment: return "the points a and b";
    case Kind::circle: return "center and radius";
    case Kind::box: return "the corners min and max";
    case Kind::capsule: return "the points a and b, and radius";
    case Kind::outline: return "box, with the corners min and max";
    case Kind::triangle: return "the points a, b and c";
    case Kind::polyline: return "points, a std::span";
    case Kind::polygon:
      return "points, and ring_ends with the index past each ring. Closing edges are implied";
    case Kind::ray: return "origin and direction";
    case Kind::line: return "two of its points, a and b";
  }
  throw std::logic_error("a shape of no known kind");
}

Context starter_shape(Kind kind, const std::string& role, bool floats) {
  const std::vector<std::string> names = number_names(kind);
  return {{"role", role},
          {"kind", std::string(shape_info(kind).name)},
          {"type", std::string(shape_info(kind).type) + (floats ? "f" : "")},
          {"fixed", !has_any_size(kind)},
          {"chain", kind == Kind::polyline},
          {"rings", kind == Kind::polygon},
          {"names", fmt::format("{}", fmt::join(names, ", "))},
          {"count", std::to_string(names.size())},
          {"members", cpp_members(kind)}};
}

/// What the function returns, and a placeholder that is soon found wrong: zeros, or the first word.
void add_form(Context& context, const Operation& op, bool floats) {
  const Form& form = op.form;
  const std::string point = floats ? "nearhit::Pointf" : "nearhit::Point";
  const std::map<std::size_t, std::string> types{
      {0, "bool"},
      {1, floats ? "float" : "double"},
      {2, point},
      {4, fmt::format("std::pair<{0}, {0}>", point)},
      {5, fmt::format("std::tuple<{0}, {0}, {1}>", point, floats ? "float" : "double")}};
  const std::string& type = types.at(is_three_way(op) ? 1 : form.numbers);
  const bool none = may_miss(op) && !is_yes_or_no(op);
  context["yes_or_no"] = is_yes_or_no(op);
  context["none"] = none;
  context["point"] = point;
  context["value_type"] = type;
  context["result_type"] = none ? "std::optional<" + type + '>' : type;
  if (is_three_way(op)) {
    std::vector<std::string_view> words;
    for (const Word& known : form.vocabulary) words.push_back(known.line);
    context["result_type"] = "std::string_view";
    context["words"] = fmt::format(R"("{}")", fmt::join(words, R"(", ")"));
    context["word"] = std::string(words.front());
  } else if (!is_yes_or_no(op)) {
    context["numbers"] = std::string(form.names);
    context["optional"] = form.optional_numbers > 0;
    context["several"] = form.numbers + form.optional_numbers > 1;
    context["long"] = form.numbers + form.optional_numbers * form.most_groups > 4;
    if (!form.note.empty()) context["note"] = std::string(form.note);
    context["single"] = form.numbers == 1;
    context["zeros"] =
        fmt::format("{}", fmt::join(std::vector<std::string>(form.numbers, "0.0"), ", "));
  }
  context["number_count"] = std::to_string(is_three_way(op) ? 1 : form.numbers);
}

/// A method of an index.
Context starter_verb(Verb verb, Kind item) {
  constexpr std::array<std::pair<const char*, const char*>, 9> kWords{
      {{"item", "Adds an item."},
       {"item", "Gives an item another place."},
       {"", "Takes an item out."},
       {"", "Takes all of them out."},
       {"region", "Returns the ids of the items that meet the box. Touching counts."},
       {"disc", "Returns the ids of the items that come within the radius."},
       {"point", "Returns the ids of the k nearest items, or of all if there are fewer."},
       {"segment", "Returns the id of the item that is met first, in a list of one or none."},
       {"", "Returns two ids for each pair that meets, in one flat list."}}};
  const auto [shape, about] = kWords.at(static_cast<std::size_t>(verb));
  const std::vector<std::string> names = number_names(shape_kind(verb, item));
  const std::string word(name(verb));
  return {{"name", word},
          {"Name", boost::to_upper_copy(word.substr(0, 1)) + word.substr(1)},
          {"NAME", boost::to_upper_copy(word)},
          {"no_keyword", verb == Verb::move ? "move_to" : word},
          {"id", has_id(verb)},
          {"shape", std::string(shape)},
          {"count", std::to_string(names.size())},
          {"k", verb == Verb::nearest},
          {"asks", is_question(verb)},
          {"about", takes_shape(verb)
                        ? fmt::format("{} The {} is {}.", about, shape, fmt::join(names, ", "))
                        : about}};
}

void add_scene_words(Context& context, const Query& query, bool floats) {
  const SceneKind kind = query.op->scene;
  const bool labels = kind == SceneKind::groups;
  const std::string anchor = is_round(query.a) ? "circle's centre" : "box's low corner";
  std::vector<Context> verbs;
  for (int verb = 0; verb <= static_cast<int>(Verb::pairs); ++verb)
    verbs.push_back(starter_verb(static_cast<Verb>(verb), query.a));
  std::string about = labels ? "Returns a label for each segment (x0, y0, x1, y1). Two share one "
                               "if a chain of pairs within r joins them."
                             : "Returns two ids, from 0, for each pair of segments (x0, y0, x1, "
                               "y1) within r, in one flat list.";
  std::string idle = labels ? "puts all in one group" : "finds nothing";
  if (kind == SceneKind::mover) {
    about = fmt::format("Returns x and y of the {} after the move (dx, dy). The mover is {}.",
                        anchor, fmt::join(number_names(query.a), ", "));
    idle = "passes through everything";
  }
  context.insert(
      {{"scene", true},
       {"index", kind == SceneKind::index},
       {"grouper", query.op->operand == Operand::r},
       {"mover", kind == SceneKind::mover},
       {"labels", labels},
       {"round", is_round(query.a)},
       {"long", true},
       {"f", std::string(floats ? "f" : "")},

       {"anchor", anchor},
       {"verbs", verbs},
       {"about", about},
       {"idle", idle},
       {"about_index", std::string("Items and questions lie in the world (xmin, ymin, xmax, ymax), "
                                   "and ids count from 0.")},
       {"about_ops", std::string("Only insert and query are asked, unless --ops names others, as "
                                 "in --ops move,remove,query.")},
       {"about_build", std::string("Comes before a question if anything has changed. To check bulk "
                                   "loading, load the items here.")},
       {"about_obstacles", std::string("A box is xmin, ymin, xmax, ymax, and a segment x0, y0, x1, "
                                       "y1. --obstacles leaves out a kind.")}});
}

Context starter_context(const Query& query, Precision precision) {
  const bool floats = precision == Precision::f32;
  const Operation& op = *query.op;
  // A function's signature tells `collides` from `within`, so neither is named.
  const std::string suffix(is_collision(op) ? "" : op.suffix.substr(1));
  const std::vector<Context> shapes{starter_shape(query.a, "a", floats),
                                    starter_shape(query.b, "b", floats)};
  std::string capitalized = suffix.empty() ? "collide" : suffix;
  capitalized[0] = static_cast<char>(std::toupper(capitalized[0]));
  Context context{
      {"query", name(query)},
      {"suffix", suffix},
      {"function", suffix.empty() ? "collide" : "my_" + suffix},
      {"capitalized", capitalized},
      {"summary", std::string(op.summary)},
      {"touching",
       std::string(is_collision(op) ? ". Touching counts, and so does containment" : "")},
      {"within", op.operand == Operand::r},
      {"moves", op.operand == Operand::move},
      {"doubles", precision == Precision::f64},
      {"floats", floats},
      {"integers", precision == Precision::i32},
      {"precision", std::string(name(precision))},
      {"number", floats ? "float" : "double"},
      {"shapes", shapes},
      {"counted", has_any_size(query.a) || has_any_size(query.b)}};
  for (const Context& shape : shapes) {
    for (const auto& [key, value] : shape)
      context[key + '_' + std::get<std::string>(shape.at("role"))] = value;
  }
  if (is_scene(op)) {
    add_scene_words(context, query, floats);
  } else {
    add_form(context, op, floats);
  }
  return context;
}

/// A section that is left out leaves an empty line. Only Python has two in a row, at its top level.
std::string without_spare_lines(const std::string& text, bool python) {
  const std::string tidy =
      std::regex_replace(text, std::regex(python ? "\n{3,}(?= )" : "\n{3,}"), "\n\n");
  return boost::trim_right_copy(std::regex_replace(tidy, std::regex("\n{4,}"), "\n\n\n")) + '\n';
}

int run_new(const NewOptions& o) {
  if (std::ranges::find(kLanguages, o.language) == kLanguages.end())
    throw InputError(fmt::format("--lang takes {}, not '{}'", language_names(), o.language));
  if (std::error_code error; std::filesystem::exists(o.output, error)) {
    throw InputError(o.output + ": exists already, and is left alone");
  }
  const Subject subject = make_subject(parse_query(o.request.query), precision_of(o.request), "");
  const std::string text =
      render("starter." + o.language, starter_context(subject.query, subject.precision),
             Escape::none, cli::asset);
  deliver(o.output, without_spare_lines(text, o.language == "python"));
  return kPassed;
}

}  // namespace

Command new_command() {
  const auto o = std::make_shared<NewOptions>();
  return {"new",
          "Write a starter for checking your own function",
          "nearhit new circle-box --lang python > mine.py",
          {{"QUERY", "", "Such as circle-box or ray-polygon-cast", &o->request.query, true},
           {"--lang", "LANGUAGE", language_names() + " (default: cpp)", &o->language},
           {"--precision", "f64|f32|i32", "Default: f64", &o->request.precision},
           {"--output,--out", "FILE", "A new file (default: standard output)", &o->output}},
          [o] { return run_new(*o); }};
}

}  // namespace nearhit::cli
