#include <fmt/format.h>
#include <fmt/ranges.h>

#include "console.hpp"
#include "options.hpp"
#include "queries/answer_text.hpp"
#include "system/json.hpp"

namespace nearhit::cli {
namespace {

using namespace kit;

/// What a wrapper in another language needs to know. The Python package reads it.
Json tables() {
  Json json{{"operations", Json::object()}, {"flags", Json::object()}};
  for (const Operation& op : operations()) {
    std::vector<std::string_view> words;
    for (const Word& known : op.form.vocabulary) words.push_back(known.line);
    json["operations"][std::string(op.suffix)] = {
        {"operand", kOperandNames[static_cast<int>(op.operand)]},
        {"words", words},
        {"numbers", has_numbers(op)}};
  }
  for (const Query& query : scene_queries()) json["scenes"].push_back(name(query));
  for (const ContractFlag& flag : contract_flags()) json["flags"][flag.name] = flag.value;
  return json;
}

std::string listing() {
  std::string text = "Shapes, with their numbers:\n";
  for (const ShapeInfo& kind : kShapeInfos) {
    std::string names = fmt::format("{}", fmt::join(number_names(kind.kind), " "));
    if (kind.kind == Kind::polyline) names = "the count of points, then x y for each";
    if (kind.kind == Kind::polygon) names = "the count of rings, then each as a polyline";
    text += fmt::format("  {:10}{}\n", kind.name, names);
  }
  text += "\nQueries. The shapes may come in either order, and -within takes r as well:\n";
  for (const Query& query : all_queries()) {
    if (query.a > query.b || !is_collision(*query.op)) continue;
    text += query.op == collision(true) ? name(query) + '\n' : fmt::format("  {:20}", name(query));
  }
  text += "\nQueries with other answers, for shapes A and B:\n";
  for (const Operation& op : operations()) {
    if (is_collision(op)) continue;
    text += fmt::format("  A-B{:15}{}\n{:20}answers: {}\n", op.suffix, op.summary, "",
                        describe_form(op));
  }
  text += "\nQueries of many shapes:\n";
  for (const Query& query : scene_queries()) {
    text += fmt::format("  {:18}{}\n{:20}answers: {}\n", name(query), query.op->summary, "",
                        describe_form(*query.op));
  }
  text +=
      "\nBuilt-in candidates:\n"
      "  fast       the library: every query, exactly\n"
      "  textbook   plain floating-point formulas for every query\n"
      "  published  recipes with their faults kept:\n";
  for (const Function& f : open({"published"}).functions)
    text += fmt::format("               {:24}{}\n", name(f.subject.query), f.name);
  text += "\nFamilies of cases:\n";
  for (const Family& family : families())
    text += fmt::format("  {:22}{}\n", family.name, family.summary);
  return text;
}

}  // namespace

Command list_command() {
  const auto json = std::make_shared<bool>();
  return {
      "list",
      "Show the shapes, queries, built-in candidates and families of cases",
      "nearhit list",
      {{"--json", "", "Only each kind of answer and each flag of a contract, as JSON", json.get()}},
      [json] {
        print(*json ? pretty(tables()) : listing());
        return kPassed;
      }};
}

}  // namespace nearhit::cli
