#include "store/result_file.hpp"

#include "check/baseline.hpp"
#include "explain/explanation.hpp"
#include "store/evidence_json.hpp"
#include "store/fields.hpp"

namespace nearhit::kit {
namespace {

constexpr std::uint64_t kResultFormat = 1;
constexpr std::array<std::string_view, 6> kLanguageNames{"cpp", "c",     "python",
                                                         "js",  "other", "callable"};

Json to_json(const Result& result, const FunctionResult& owner, const Finding& finding) {
  const Counterexample& example = counterexample_of(owner, finding);
  const Explanation explanation = explanation_of(result, owner, finding);
  const Subject& subject = owner.function.subject;
  Json json{{"verdict", name(finding.lead.verdict)},
            {"query", name(subject.query)},
            {"count", finding.all.count},
            {"case", to_json(example.c, example.pair)},
            {"function", owner.function.name},
            {"precision", name(subject.precision)},
            {"fails", fails_run(owner, finding)},
            {"status", finding.known ? "known" : "new"},
            {"symptom", finding.symptom},
            {"unstable", is_unstable(finding)},
            {"said", name(broadly(example.failure.mistake))},
            {"headline", explanation.headline},
            {"needs", explanation.needs},
            {"notes", explanation.notes},
            {"margin", margin(example.c, example.pair)},
            {"worst_error", finding.all.worst_error},
            {"families", finding.all.by_family},
            {"replay", explanation.replay}};
  if (is_answer(example.answer.outcome)) {
    json.update({{"answer", to_json(*example.c.op, example.answer)},
                 {"mistake", name(example.failure.mistake)},
                 {"error", example.failure.error}});
  }
  if (const Diagnosis* worst = worst_beside(owner, finding)) {
    json["worst"] = {{"case", to_json(worst->c, worst->pair)},
                     {"answer", to_json(*worst->c.op, worst->answer)},
                     {"error", worst->failure.error}};
  }
  if (!explanation.hint.empty()) json["hint"] = explanation.hint;
  return json;
}

Json to_json(const Result& result, const Campaign& campaign) {
  return {{"executions", total_cases(result)},
          {"seconds", campaign.seconds},
          {"executions_per_second", executions_per_second(result)},
          {"coverage", {{"edges_covered", campaign.edges_covered}, {"edges", campaign.edges}}},
          {"corpus", campaign.corpus}};
}

/// Results with no `judge` have their hints only in words.
void keep_hints(Result& result, const Json& findings) {
  for (FunctionResult& owner : result.functions) {
    const Subject& subject = owner.function.subject;
    for (const Json& f : findings) {
      if (!f.contains("hint") || f.at("function") != owner.function.name ||
          f.at("query") != name(subject.query) || f.at("precision") != name(subject.precision))
        continue;
      owner.stored_hints[text_from(f, "said") + ' ' + text_from(f, "symptom")] =
          text_from(f, "hint");
    }
  }
}

Result result_from_json(const Json& json) {
  const Json& candidate = json.at("candidate");
  Result result{
      {text_from(candidate, "name"), text_from(candidate, "arguments"),
       text_from(candidate, "build"), enum_from<Language>(candidate.at("language"), kLanguageNames),
       text_from(candidate, "command")},
      count_from(json, "seed"),
      static_cast<int>(count_from(json, "generator")),
      {count_from(json.at("shard"), "index"), count_from(json.at("shard"), "count")},
      json.at("gated")};
  // An earlier result may be of any part of its candidate.
  const Json chosen = candidate.value("chosen", Json{true, true, true});
  result.candidate.choice = {chosen.at(0), chosen.at(1), chosen.at(2)};
  if (result.shard.index == 0 || result.shard.index > result.shard.count)
    throw InputError("there is no such shard");
  for (const Json& note : json.at("notes"))
    result.notes.push_back(printable(note.get<std::string>()));
  for (const Json& function : json.at("functions"))
    result.functions.push_back(function_result_from_json(function));
  if (result.functions.empty()) throw InputError("it lists no function");
  for (FunctionResult& owner : result.functions)
    owner.function.subject.generator = result.generator;
  if (!json.contains("judge")) keep_hints(result, json.at("findings"));
  if (json.contains("campaign")) {
    const Json& campaign = json.at("campaign");
    result.campaign = {campaign.at("seconds"), count_from(campaign.at("coverage"), "edges_covered"),
                       count_from(campaign.at("coverage"), "edges"),
                       count_from(campaign, "corpus")};
  }
  regroup(result);
  return result;
}

}  // namespace

Json to_json(const Result& result) {
  Json findings = Json::array();
  Json fixed = Json::array();
  Json functions = Json::array();
  for (const FunctionResult& owner : result.functions) {
    for (const Finding& finding : owner.findings)
      findings.push_back(to_json(result, owner, finding));
    for (const StoredFinding& earlier : owner.earlier) {
      if (!is_fixed(owner, earlier)) continue;
      fixed.push_back(to_json(earlier));
      fixed.back()["function"] = owner.function.name;
    }
    functions.push_back(to_json(owner));
  }
  const Identity& candidate = result.candidate;
  Json json{{"format", kResultFormat},
            {"cases", total_cases(result)},
            {"passed", passed(result)},
            {"candidate",
             {{"name", candidate.name},
              {"arguments", candidate.arguments},
              {"build", candidate.build},
              {"language", enum_name(candidate.language, kLanguageNames)},
              {"command", candidate.command},
              {"chosen",
               {candidate.choice.function, candidate.choice.query, candidate.choice.precision}}}},
            {"seed", result.seed},
            {"generator", result.generator},
            {"judge", kJudgeVersion},
            {"shard", {{"index", result.shard.index}, {"count", result.shard.count}}},
            {"gated", result.gated},
            {"notes", result.notes},
            {"shortfalls", shortfalls(result)},
            {"not_asked", not_asked(result)},
            {"findings", findings},
            {"fixed", fixed},
            {"families", cases_by_family(result)}};
  if (result.campaign) json["campaign"] = to_json(result, *result.campaign);
  json["functions"] = functions;
  return json;
}

Json counterexample_json(const FunctionResult& owner, const Finding& finding) {
  const Counterexample& example = counterexample_of(owner, finding);
  Json json = to_json(example.c, example.pair);
  json.update({{"function", owner.function.name}, {"verdict", name(finding.lead.verdict)}});
  if (is_answer(example.answer.outcome)) {
    json["answer"] = to_json(*example.c.op, example.answer);
  } else {
    json["message"] = example.answer.message;
  }
  if (const std::string contract = flags(owner.function.subject.contract); !contract.empty())
    json["contract"] = contract;
  return json;
}

std::string counterexamples_text(const Result& result) {
  std::string text;
  for (const FunctionResult& owner : result.functions) {
    for (const Finding& finding : owner.findings)
      text += one_line(counterexample_json(owner, finding)) + '\n';
  }
  return text;
}

Result read_result(const Path& path) {
  return read_stored(path, "result", kResultFormat, result_from_json);
}

}  // namespace nearhit::kit
