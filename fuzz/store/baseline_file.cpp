#include "store/baseline_file.hpp"

#include "store/fields.hpp"
#include "store/ledger_json.hpp"

namespace nearhit::kit {
namespace {

constexpr std::uint64_t kBaselineFormat = 1;

/// For an entry that does not state it: the worst that it lists inside the band, or else the most
/// that is no failure.
double listed_accuracy(const BaselineEntry& entry) {
  const Precision precision = entry.function.subject.precision;
  double worst = kAllowedUlps;
  for (const Failed failed : entry.ledger.failed) {
    while (failed.level <= band_level(precision) && error_level(worst, precision) <= failed.level)
      worst *= 1.25;
  }
  return worst;
}

Json to_json(const BaselineEntry& entry) {
  Json json = to_json(entry.function);
  json["judge"] = entry.judge;
  json["cases"] = entry.planned;
  json["cases_run"] = entry.run;
  json["findings"] = Json::array();
  for (const StoredFinding& finding : entry.findings) json["findings"].push_back(to_json(finding));
  json["aspects"] = entry.signatures;
  if (entry.complete) {
    json.update({{"takes_floats", entry.function.takes_floats}, {"accuracy", entry.accuracy}});
  }
  // The rule for the cases that are left out says all that a later run needs.
  Ledger ledger = entry.ledger;
  ledger.left_out.clear();
  write_ledger(json, ledger, entry.deadly);
  return json;
}

BaselineEntry entry_from_json(const Json& json) {
  BaselineEntry entry{function_from_json(json), count_from(json, "cases"),
                      count_from(json, "cases_run")};
  for (const Json& finding : json.at("findings").get<std::vector<Json>>()) {
    entry.findings.push_back(stored_finding_from_json(entry.function, finding));
  }
  entry.judge = json.value("judge", 1);
  entry.signatures = json.at("aspects").get<std::set<std::string>>();
  entry.ledger = ledger_from_json(json);
  entry.deadly = deadly_from_json(json);
  entry.complete = json.contains("accuracy");
  entry.function.takes_floats = json.value("takes_floats", false);
  entry.accuracy = entry.complete ? json.at("accuracy").get<double>() : listed_accuracy(entry);
  const auto is_beyond = [&](Failed f) { return entry.run <= f.id && f.id < kFirstCorpusId; };
  if (entry.run > entry.planned || std::ranges::any_of(entry.ledger.failed, is_beyond))
    throw InputError("it lists more cases than were run");
  return entry;
}

/// Until generator 5, the shapes of the first queries had fewer traits. A symptom that is accepted
/// stays so under the more telling name that it may have now.
void add_finer_symptoms(BaselineEntry& entry) {
  constexpr auto kFiner = std::to_array<std::pair<Trait, Trait>>({{kCollinear, kEdgeExtension},
                                                                  {kContact, kSharedVertex},
                                                                  {kContact, kThroughVertex},
                                                                  {kContainment, kIdentical},
                                                                  {kAligned, kCollinear},
                                                                  {kAligned, kSharedVertex}});
  const Query& query = entry.function.subject.query;
  if (has_shape(query, is_polygonal) || has_shape(query, is_unbounded)) return;
  for (const std::string& signature : std::set(entry.signatures)) {
    const std::string said = signature.substr(0, signature.find(' ') + 1);
    for (const auto& [coarse, fine] : kFiner) {
      if (signature == said + std::string(trait_id(coarse)))
        entry.signatures.insert(said + std::string(trait_id(fine)));
    }
  }
}

}  // namespace

std::string baseline_text(const Baseline& baseline) {
  Json json{{"format", kBaselineFormat},
            {"kind", "nearhit baseline"},
            {"generator", baseline.generator},
            {"seed", baseline.seed}};
  for (const BaselineEntry& entry : baseline.entries) json["functions"].push_back(to_json(entry));
  return pretty(json);
}

Baseline read_baseline(const Path& path) {
  return read_stored(path, "baseline", kBaselineFormat, [&](const Json& json) {
    if (json.at("kind") != "nearhit baseline") throw InputError("its 'kind' differs");
    Baseline baseline{path.string(), count_from(json, "seed"),
                      static_cast<int>(count_from(json, "generator"))};
    for (const Json& entry : json.at("functions")) {
      baseline.entries.push_back(entry_from_json(entry));
      if (baseline.generator < 5) add_finer_symptoms(baseline.entries.back());
    }
    baseline.stored = true;
    if (baseline.entries.empty()) throw InputError("it lists no function");
    return baseline;
  });
}

}  // namespace nearhit::kit
