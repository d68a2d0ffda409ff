// Compares a whole run with a baseline by their ledgers, with no function to ask.
#include <fmt/format.h>

#include <utility>

#include "check/gate.hpp"
#include "judge/review.hpp"
#include "system/errors.hpp"

namespace nearhit::kit {
namespace {

bool was_gated_by(const BaselineEntry& entry, const FunctionResult& owner) {
  const auto facts = [](const StoredFinding& f) { return std::tie(f.symptom, f.count); };
  return owner.accepted == entry.signatures && owner.earlier_accuracy == entry.accuracy &&
         std::ranges::equal(owner.earlier, entry.findings, {}, facts, facts);
}

/// The status of a bucket's least welcome failure.
Status status_of(const Gate& gate, const Ledger& ledger, const BucketKey& key,
                 const Bucket& bucket) {
  Diagnosis failure = bucket.simplest;
  failure.failure.excess = failure.failure.error;  // which a result does not store
  failure.cause = key.cause;
  std::set<Status> all;
  if (bucket.ids.size() < bucket.tally.count) all.insert(status_of(gate, {kNoId, 0}, failure));
  for (const CaseId id : bucket.ids)
    all.insert(status_of(gate, {id, level_of(ledger, id).value_or(0)}, failure));
  for (const Status status : {Status::fresh, Status::grown, Status::borderline, Status::unsure}) {
    if (all.contains(status)) return status;
  }
  return Status::known;
}

}  // namespace

void measure_drift(const Gate& gate, FunctionResult& result,
                   const std::function<bool(CaseId)>& in_run) {
  if (gate.entry == nullptr) return;
  const Subject& subject = result.function.subject;
  const Ledger& before = gate.entry->ledger;
  const Ledger& now = result.evidence.ledger;
  Drift& drift = result.evidence.drift;
  const auto is_compared = [&](CaseId id) {
    return was_asked(gate, id) && (in_run(id) || has(now.corpus, id)) && !has(now.left_out, id);
  };
  // A corpus entry's id does not give back its case.
  const auto case_of = [&](CaseId id) {
    return id < kFirstCorpusId ? std::optional(generate(gate.seed, id, subject).c) : std::nullopt;
  };
  const auto count_skip = [&](CaseId id, std::uint64_t Trade::*way) {
    ++(drift.skips.*way);
    if (const auto c = case_of(id); c && has_short_numbers(*c)) ++(drift.short_skips.*way);
  };
  for (const CaseId id : now.skipped) {
    if (is_new_skip(gate, id)) count_skip(id, &Trade::worse);
  }
  for (const CaseId id : before.skipped) {
    if (is_compared(id) && !has(now.skipped, id)) count_skip(id, &Trade::better);
  }

  std::vector<std::pair<CaseId, std::uint64_t Trade::*>> ways;
  for (const Failed old : before.failed) {
    if (!is_compared(old.id) || has(now.skipped, old.id)) continue;
    const auto level = level_of(now, old.id);
    if (!level || *level + kSameLevels < old.level) ways.emplace_back(old.id, &Trade::better);
    if (0 < old.level && old.level <= band_level(subject.precision))
      count_error(drift, old.level, &Trade::same);
  }
  drift.improved += ways.size() + drift.skips.better;
  bool changed = !ways.empty();
  for (const auto& [key, bucket] : result.evidence.buckets) {
    Diagnosis failure = bucket.simplest;
    failure.cause = key.cause;
    for (const CaseId id : bucket.ids) {
      const Failed failed{id, level_of(now, id).value_or(0)};
      const Status status = status_of(gate, failed, failure);
      if (status == Status::grown) count_error(drift, failed.level, &Trade::worse);
      if (status == Status::grown && failed.level > far_level(*gate.entry)) ++drift.far_errors;
      if (status == Status::borderline) ways.emplace_back(id, &Trade::worse);
      if (status == Status::known && fails_run(key.verdict, subject.contract))
        ways.emplace_back(id, &Trade::same);
      changed = changed || status == Status::borderline;
    }
  }
  if (!changed) return;
  for (const auto& [id, way] : ways) {
    if (const auto c = case_of(id)) {
      count_failure(drift, *c, way);
    } else {
      ++(drift.failures["corpus"].*way);
    }
  }
}

void apply_baseline(const Baseline& baseline, Result& result) {
  std::vector<std::string> notes;
  std::vector<Gate> gates = open_gates(baseline, functions_of(result), notes);
  bool changed = false;
  for (std::size_t i = 0; i < gates.size(); ++i) {
    FunctionResult& owner = result.functions[i];
    Evidence& evidence = owner.evidence;
    Gate& gate = gates[i];
    if (gate.entry != nullptr && result.gated && was_gated_by(*gate.entry, owner)) continue;
    changed = true;
    if (result.campaign) {
      gate.same_cases = false;
    } else if (result.seed != baseline.seed || result.generator != baseline.generator ||
               (evidence.reached == 0 && evidence.cases > 0)) {
      throw InputError(fmt::format(
          "the run does not list the cases of {}, which has seed {} and generator version {}\n"
          "hint: give --baseline to 'nearhit check' itself",
          baseline.source, baseline.seed, baseline.generator));
    } else if (gate.entry != nullptr && gate.entry->deadly &&
               (evidence.stopped_early || !gate.entry->deadly->empty())) {
      throw InputError(
          fmt::format("{} accepts a hang or crash of {}, and this run did not go on past it\nhint: "
                      "give --baseline to 'nearhit check' itself",
                      baseline.source, describe(owner.function)));
    } else {
      require_as_many(baseline, std::span(&gate, 1), owner.planned);
      evidence.fell_short = gate.entry != nullptr && evidence.reached < gate.entry->run;
    }
    take_knowledge(gate.entry != nullptr ? *gate.entry : BaselineEntry{owner.function}, owner);
    for (const auto& [key, bucket] : std::exchange(evidence.buckets, {})) {
      BucketKey judged = key;
      judged.status = status_of(gate, evidence.ledger, key, bucket);
      add(evidence, judged, bucket);
    }
    evidence.drift = {};
    measure_drift(gate, owner, [&](CaseId id) { return id < evidence.reached; });
  }
  if (!changed) return;
  result.gated = true;
  result.notes.insert(result.notes.end(), notes.begin(), notes.end());
  regroup(result);
  if (result.campaign) {
    result.notes.emplace_back(
        "A finished campaign is compared by its symptoms only. 'fuzz --baseline' "
        "also sees a new bug that has a known symptom.");
  } else if (!passed(result)) {
    result.notes.emplace_back(
        "A new finding's count and example may include known cases. "
        "'check --baseline' tells them apart.");
  }
}

}  // namespace nearhit::kit
