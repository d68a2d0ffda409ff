#include "store/evidence_json.hpp"

#include "judge/scenes.hpp"

#include "queries/answer_text.hpp"
#include "store/fields.hpp"
#include "store/ledger_json.hpp"

namespace nearhit::kit {
namespace {

constexpr std::array<std::string_view, 5> kStatusNames{"new", "known", "unsure", "borderline",
                                                       "grown"};

Mistake mistake_from_json(const Json& json) {
  std::array<std::string_view, kMistakeNames.size()> ids;
  std::ranges::transform(kMistakeNames, ids.begin(), &MistakeName::id);
  return enum_from<Mistake>(json, ids);
}

FamilyCounts counts_from_json(const Json& json) {
  FamilyCounts counts;
  for (const auto& item : json.items())
    counts[printable(item.key(), 40)] = count_from(json, item.key().c_str());
  return counts;
}

Json to_json(const Counterexample& e) {
  Json json{{"case", to_json(e.c, e.pair)},
            {"message", e.answer.message},
            {"traits", traits_json(e.traits)},
            {"recurs", e.recurs},
            {"swap_cures", e.swap_cures},
            {"reversal_cures", e.reversal_cures},
            {"reduction_cures", e.reduction_cures},
            {"jitter_cures", e.jitter_cures},
            {"reach_cures", e.reach_cures},
            {"cured_without", traits_json(e.cured_without)},
            {"fails_without", traits_json(e.fails_without)}};
  if (is_answer(e.answer.outcome))
    json.update({{"error", e.failure.error}, {"answer", to_json(*e.c.op, e.answer)}});
  if (!e.map.cells.empty()) {
    json["map"] = {
        {"origin", {e.map.origin.x, e.map.origin.y}}, {"step", e.map.step}, {"cells", e.map.cells}};
    if (e.map.moves_first) json["map"]["moves_first"] = true;
  }
  return json;
}

Counterexample counterexample_from_json(const Function& function, const BucketKey& key,
                                        const Json& json) {
  const Case c = case_for(function, json.at("case"));
  Answer answer = json.contains("answer") ? answer_from_json(*c.op, json.at("answer"), "an answer")
                                          : Answer{outcome_of(key.mistake)};
  answer.message = text_from(json, "message");
  if (!has_form(*c.op, answer) || !fits_stored(c, answer))
    throw InputError("a counterexample lacks its answer");
  Counterexample e{{c,
                    exact(c),
                    answer,
                    {key.verdict, key.mistake, json.value("error", 0.0)},
                    traits_from_json(json.at("traits")),
                    key.cause},
                   json.at("recurs"),
                   json.at("swap_cures"),
                   json.at("reversal_cures"),
                   json.at("reduction_cures"),
                   json.value("jitter_cures", false),
                   json.value("reach_cures", false)};
  // Earlier results named traits without a probe.
  e.cured_without = traits_from_json(json.value("cured_without", json.at("traits")));
  e.fails_without = traits_from_json(json.value("fails_without", Json("")));
  if (json.contains("map")) {
    const Json& map = json.at("map");
    e.map = {{map.at("origin").at(0), map.at("origin").at(1)},
             map.at("step"),
             map.at("cells"),
             map.value("moves_first", false)};
    if (static_cast<int>(e.map.cells.size()) != side_of(e.map) * side_of(e.map))
      throw InputError("a map is cut short");
  }
  return e;
}

Json to_json(const BucketKey& key, const Bucket& bucket) {
  const Tally& tally = bucket.tally;
  Json by_trait = Json::object();
  for (std::size_t trait = 0; trait < kTraitCount; ++trait) {
    if (tally.by_trait[trait] > 0) by_trait[std::string(trait_id(trait))] = tally.by_trait[trait];
  }
  Json json{{"status", enum_name(key.status, kStatusNames)},
            {"verdict", name(key.verdict)},
            {"said", name(key.mistake)},
            {"cause", enum_name(key.cause, kCauseNames)},
            {"traits", traits_json(Traits(key.traits))},
            {"count", tally.count},
            {"steady", tally.steady},
            {"unstable", tally.unstable},
            {"worst_error", tally.worst_error},
            {"worst_epsilons", tally.worst_epsilons},
            {"worst_magnitude", tally.worst_magnitude},
            {"least_magnitude", tally.least_magnitude},
            {"by_trait", by_trait},
            {"by_family", tally.by_family},
            {"witness", to_json(bucket.simplest)}};
  for (const auto& [set, d] : tally.demands) {
    json["remedies"][names_of(set)] = {d.count, d.cured_by_scale, d.error,     d.fine_error,
                                       d.share, d.size,           d.magnitude, d.vertices};
  }
  if (const auto& worst = tally.worst)
    json["worst"] = {{"case", to_json(worst->c, worst->pair)},
                     {"answer", to_json(*worst->c.op, worst->answer)},
                     {"error", worst->failure.error}};
  if (!bucket.ids.empty()) json["cases"] = ids_json(bucket.ids);
  if (bucket.shrunk) json["exhibit"] = to_json(*bucket.shrunk);
  return json;
}

std::pair<BucketKey, Bucket> bucket_from_json(const Function& function, const Json& json) {
  const BucketKey key{enum_from<Status>(json.at("status"), kStatusNames),
                      enum_from<Verdict>(json.at("verdict"), kVerdictNames),
                      mistake_from_json(json.at("said")),
                      enum_from<Cause>(json.at("cause"), kCauseNames),
                      traits_from_json(json.at("traits")).to_ulong()};
  Bucket bucket{{count_from(json, "count"),
                 {},
                 counts_from_json(json.at("by_family")),
                 json.at("worst_error"),
                 json.at("worst_epsilons"),
                 // The first results of this format lack these.
                 json.value("worst_magnitude", 0.0),
                 json.value("least_magnitude", 0.0)},
                counterexample_from_json(function, key, json.at("witness")),
                {}};
  FamilyCounts by_trait = counts_from_json(json.at("by_trait"));
  for (std::size_t trait = 0; trait < kTraitCount; ++trait) {
    bucket.tally.by_trait[trait] = by_trait[std::string(trait_id(trait))];
  }
  Tally& tally = bucket.tally;
  tally.steady = json.value("steady", std::uint64_t{0});
  // Earlier results count the answers that another rounding mode changed.
  if (json.contains("steady") || 2 * count_from(json, "unstable") > tally.count)
    tally.unstable = count_from(json, "unstable");
  const Json remedies = json.value("remedies", Json::object());
  for (const auto& [names, d] : remedies.items())
    tally.demands[remedies_named(names)] = {d.at(0), d.at(1), d.at(2), d.at(3),
                                            d.at(4), d.at(5), d.at(6), d.at(7)};
  if (json.contains("worst") && !is_scene(bucket.simplest.c)) {
    const Json& worst = json.at("worst");
    const Case c = case_for(function, worst.at("case"));
    tally.worst = std::make_shared<Diagnosis>(
        Diagnosis{c,
                  exact(c),
                  answer_from_json(*c.op, worst.at("answer"), "an answer"),
                  {key.verdict, key.mistake, worst.at("error")}});
  }
  if (json.contains("cases")) bucket.ids = ids_from_json(json.at("cases"));
  if (json.contains("exhibit"))
    bucket.shrunk = counterexample_from_json(function, key, json.at("exhibit"));
  return {key, bucket};
}

constexpr std::array<std::pair<const char*, std::map<std::string, Trade> Drift::*>, 3> kDriftKinds{
    {{"failures", &Drift::failures},
     {"short_failures", &Drift::short_failures},
     {"errors", &Drift::errors}}};
constexpr std::array<std::pair<const char*, Trade Drift::*>, 2> kDriftTrades{
    {{"skips", &Drift::skips}, {"short_skips", &Drift::short_skips}}};
constexpr std::array<std::pair<const char*, std::uint64_t Drift::*>, 4> kDriftCounts{
    {{"firm_skips", &Drift::firm_skips},
     {"firm_errors", &Drift::firm_errors},
     {"far_errors", &Drift::far_errors},
     {"improved", &Drift::improved}}};

Json to_json(const Drift& drift) {
  const auto counts = [](const Trade& t) { return Json{t.worse, t.better, t.same}; };
  Json json;
  for (const auto& [key, kinds] : kDriftKinds) {
    json[key] = Json::object();
    for (const auto& [kind, trade] : drift.*kinds) json[key][kind] = counts(trade);
  }
  for (const auto& [key, trade] : kDriftTrades) json[key] = counts(drift.*trade);
  for (const auto& [key, count] : kDriftCounts) json[key] = drift.*count;
  return json;
}

Drift drift_from_json(const Json& json) {
  const auto trade_from = [](const Json& t) { return Trade{t.at(0), t.at(1), t.at(2)}; };
  Drift drift;
  for (const auto& [key, kinds] : kDriftKinds) {
    for (const auto& [kind, trade] : json.at(key).items()) (drift.*kinds)[kind] = trade_from(trade);
  }
  for (const auto& [key, trade] : kDriftTrades) drift.*trade = trade_from(json.at(key));
  for (const auto& [key, count] : kDriftCounts) drift.*count = count_from(json, key);
  return drift;
}

}  // namespace

Json to_json(const FunctionResult& result) {
  Json json = to_json(result.function);
  json.update({{"index", result.function.index},
               {"takes_floats", result.function.takes_floats},
               {"planned", result.planned},
               {"cases", result.evidence.cases},
               {"stopped_early", result.evidence.stopped_early},
               {"families", result.evidence.family_cases},
               {"accepted", result.accepted},
               {"earlier", Json::array()},
               {"evidence", Json::array()}});
  json["reached"] = result.evidence.reached;
  write_ledger(json, result.evidence.ledger, result.deadly);
  if (Json drift = to_json(result.evidence.drift); drift != to_json(Drift{})) json["drift"] = drift;
  if (result.evidence.fell_short) json["fell_short"] = true;
  if (result.earlier_accuracy > 0) json["earlier_accuracy"] = result.earlier_accuracy;
  if (!result.advice.empty()) json["advice"] = result.advice;
  if (!result.stored_hints.empty()) json["hints"] = result.stored_hints;
  if (result.evidence.skipped > 0) json["skipped"] = result.evidence.skipped;
  if (const auto& worst = result.evidence.worst) {
    json["accuracy"] = {{"epsilons", worst->epsilons},
                        {"error", worst->error},
                        {"case", to_json(worst->c)},
                        {"answer", to_json(*worst->c.op, worst->answer)}};
  }
  for (const StoredFinding& earlier : result.earlier) {
    json["earlier"].push_back(to_json(earlier));
    json["earlier"].back()["still_fails"] = earlier.still_fails;
  }
  for (const auto& [key, bucket] : result.evidence.buckets)
    json["evidence"].push_back(to_json(key, bucket));
  return json;
}

FunctionResult function_result_from_json(const Json& json) {
  FunctionResult result{function_from_json(json), count_from(json, "planned")};
  result.function.index = count_from(json, "index");
  result.function.takes_floats = json.at("takes_floats");
  result.evidence.cases = count_from(json, "cases");
  result.evidence.stopped_early = json.at("stopped_early");
  result.evidence.family_cases = counts_from_json(json.at("families"));
  result.accepted = json.at("accepted").get<std::set<std::string>>();
  if (json.contains("reached")) {
    result.evidence.reached = count_from(json, "reached");
    result.evidence.ledger = ledger_from_json(json);
    result.deadly = deadly_from_json(json);
  }
  if (json.contains("drift")) result.evidence.drift = drift_from_json(json.at("drift"));
  result.evidence.fell_short = json.value("fell_short", false);
  result.earlier_accuracy = json.value("earlier_accuracy", 0.0);
  if (json.contains("advice")) result.advice = text_from(json, "advice");
  for (const auto& [signature, hint] : json.value("hints", std::map<std::string, std::string>()))
    result.stored_hints[signature] = printable(hint);
  if (json.contains("skipped")) result.evidence.skipped = count_from(json, "skipped");
  if (json.contains("accuracy")) {
    const Json& worst = json.at("accuracy");
    const Case c = case_for(result.function, worst.at("case"));
    result.evidence.worst = {worst.at("epsilons"), worst.at("error"), c,
                             answer_from_json(*c.op, worst.at("answer"), "an answer")};
  }
  for (const Json& earlier : json.at("earlier")) {
    result.earlier.push_back(stored_finding_from_json(result.function, earlier));
    result.earlier.back().still_fails = earlier.at("still_fails");
  }
  for (const Json& bucket : json.at("evidence"))
    result.evidence.buckets.insert(bucket_from_json(result.function, bucket));
  return result;
}

}  // namespace nearhit::kit
