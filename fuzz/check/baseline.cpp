#include "check/baseline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "judge/review.hpp"
#include "system/errors.hpp"

namespace nearhit::kit {
namespace {

bool same_question(const Function& a, const Function& b) {
  return a.subject.query == b.subject.query && a.subject.precision == b.subject.precision;
}

std::string contract_name(const Function& f) {
  const std::string text = flags(f.subject.contract);
  return text.empty() ? "the default contract" : "the contract '" + text + "'";
}

/// A flag that only states a default is no change, unless it keeps out that generator's wide cases.
Contract in_effect(const Subject& subject, int generator) {
  Contract contract = subject.contract;
  const bool wide = generator >= kFirstWideVersion;
  contract.states_polygons = false;
  contract.states_range &= wide && subject.precision == Precision::f64;
  contract.states_max_vertices &=
      wide && (has_any_size(subject.query.a) || has_any_size(subject.query.b));
  return contract;
}

/// Whether the first judge had no way to list a failure that is only a trace of those it did list:
/// a tie among numbers beside a gross error, or what a climb finds within that judge's wider band.
bool could_not_be_listed(const BaselineEntry& entry, std::uint64_t index, const Diagnosis& d) {
  if (!is_answer(d.failure.mistake) || d.cause == Cause::history) return false;
  if (index == kNoIndex)
    return d.failure.excess <= band_share(d.c, case_size(d.c)) * case_size(d.c);
  return is_lost_tie(d.failure) && d.failure.mistake > Mistake::value &&
         std::ranges::count(entry.findings, Verdict::wrong, &StoredFinding::verdict) > 0;
}

}  // namespace

int generator_for(const Baseline& baseline) {
  const bool known = 1 <= baseline.generator && baseline.generator <= kGeneratorVersion;
  return known ? baseline.generator : kGeneratorVersion;
}

const BaselineEntry* find_entry(const Baseline& baseline, std::span<const Function> functions,
                                const Function& function) {
  const auto has_entry = [&](const Function& f) {
    return std::ranges::any_of(baseline.entries, [&](const BaselineEntry& e) {
      return same_question(e.function, f) && e.function.name == f.name;
    });
  };
  std::vector<const BaselineEntry*> orphans;
  for (const BaselineEntry& entry : baseline.entries) {
    if (!same_question(entry.function, function)) continue;
    if (entry.function.name == function.name) return &entry;
    const auto claims = [&](const Function& f) {
      return same_question(f, function) && f.name == entry.function.name;
    };
    if (std::ranges::none_of(functions, claims)) orphans.push_back(&entry);
  }
  const auto strangers = std::ranges::count_if(
      functions, [&](const Function& f) { return same_question(f, function) && !has_entry(f); });
  return orphans.size() == 1 && strangers == 1 ? orphans.front() : nullptr;
}

std::optional<std::string> contract_change(const BaselineEntry* entry, const Function& function,
                                           int generator) {
  if (entry == nullptr ||
      in_effect(entry->function.subject, generator) == in_effect(function.subject, generator))
    return std::nullopt;
  return fmt::format("{} now has {}, and had {}", describe(function), contract_name(function),
                     contract_name(entry->function));
}

Baseline make_baseline(const Result& result, const Baseline* earlier) {
  Baseline baseline{result.candidate.name, result.seed, result.generator};
  std::vector<Function> functions;
  for (const FunctionResult& owner : result.functions) {
    BaselineEntry entry{owner.function, owner.planned, owner.evidence.cases};
    entry.failed = owner.evidence.failed;
    entry.levels = owner.evidence.levels;
    for (const Finding& finding : owner.findings) {
      entry.signatures.insert(finding.signatures.begin(), finding.signatures.end());
      if (!fails_run(finding.lead.verdict, owner.function.subject.contract)) continue;
      entry.findings.push_back({finding.lead.verdict, finding.symptom, finding.all.count,
                                counterexample_of(owner, finding).c});
    }
    baseline.entries.push_back(std::move(entry));
    functions.push_back(owner.function);
  }
  if (earlier == nullptr) return baseline;
  for (const BaselineEntry& entry : earlier->entries) {
    const auto replaces = [&](const Function& f) {
      return find_entry(*earlier, functions, f) == &entry;
    };
    if (std::ranges::any_of(functions, replaces)) continue;
    BaselineEntry& kept = baseline.entries.emplace_back(entry);
    if (earlier->seed == baseline.seed && earlier->generator == baseline.generator) continue;
    // Its indices mean nothing now, but its cases and symptoms still do.
    kept.run = 0;
    kept.failed.clear();
    kept.levels.clear();
  }
  return baseline;
}

void accept_all(FunctionResult& result) {
  for (auto& [key, bucket] : std::exchange(result.evidence.buckets, {})) {
    BucketKey known = key;
    known.status = Status::known;
    result.evidence.buckets.emplace(known, std::move(bucket));
  }
  result.findings = group_by_symptom(result.evidence, result.accepted);
}

void refuse_as_foreign(const Baseline& baseline, const Function& function) {
  throw InputError(fmt::format("{}: made for another query or function: {}, not {}",
                               baseline.source, describe(baseline.entries.front().function),
                               describe(function)));
}

std::vector<Gate> open_gates(const Baseline& baseline, std::span<const Function> functions,
                             std::uint64_t seed, std::vector<std::string>& notes) {
  const bool same_cases = baseline.seed == seed && baseline.generator == generator_for(baseline);
  std::vector<Gate> gates;
  for (const Function& function : functions) {
    const BaselineEntry* entry = find_entry(baseline, functions, function);
    if (entry == nullptr) {
      notes.push_back(fmt::format("{} has no entry for {}, so all its failures are new.",
                                  baseline.source, describe(function)));
    } else if (const auto change = contract_change(entry, function, baseline.generator)) {
      throw InputError(fmt::format(
          "{}: {}\nhint: --update-baseline renews that function's entry, and keeps the others",
          baseline.source, *change));
    }
    gates.push_back({entry, same_cases});
  }
  if (std::ranges::all_of(gates, [](const Gate& gate) { return gate.entry == nullptr; })) {
    refuse_as_foreign(baseline, functions.front());
  }
  if (!same_cases) {
    notes.push_back(fmt::format(
        "{} was made with generator version {} and seed {}, and this run has version "
        "{} and seed {}. So it was compared by "
        "its stored cases and symptoms only, and a new bug with a known symptom can "
        "pass. --update-baseline renews it.",
        baseline.source, baseline.generator, baseline.seed, generator_for(baseline), seed));
  } else if (baseline.generator < kGeneratorVersion) {
    notes.push_back(fmt::format(
        "{} was made with generator version {}, so this run repeats those cases. Version {} finds "
        "more, and --update-baseline moves to it.",
        baseline.source, baseline.generator, kGeneratorVersion));
  }
  return gates;
}

Status status_of(const Gate& gate, std::uint64_t index, const Diagnosis& failure) {
  const Verdict verdict = failure.failure.verdict;
  if (gate.entry == nullptr) return Status::fresh;
  const BaselineEntry& entry = *gate.entry;
  const bool was_run = gate.same_cases && index < entry.run;
  const auto listed = was_run ? std::ranges::lower_bound(entry.failed, index) : entry.failed.end();
  const bool is_listed = listed != entry.failed.end() && *listed == index;
  // An earlier judge gave the same answer a milder verdict, and excused errors at a start.
  const bool rejudged = is_listed && entry.judge < kJudgeVersion;
  // Accepting a case's rounding, or a lost touch, does not accept a gross error there.
  const auto as_grave = [&](const StoredFinding& f) {
    return gravity(f.verdict) <= gravity(verdict);
  };
  if (entry.judge < kJudgeVersion && !is_listed && could_not_be_listed(entry, index, failure))
    return Status::known;
  if (is_logic(verdict) && !rejudged && std::ranges::none_of(entry.findings, as_grave))
    return Status::fresh;
  if (!was_run) return Status::unsure;
  // A crash is worse than the wrong answer that was accepted there.
  const bool unanswered = verdict == Verdict::crash || verdict == Verdict::hang;
  if (!is_listed || (unanswered && !entry.signatures.contains(std::string(name(verdict)))))
    return Status::fresh;
  if (entry.levels.empty() || (rejudged && failure.c.op->form.may_miss)) return Status::known;
  // One level up may be a last digit that falls on the other side of a step.
  const bool grew = error_level(failure) > entry.levels[listed - entry.failed.begin()] + 1;
  return grew ? Status::fresh : Status::known;
}

void note_stricter_judge(const Baseline& baseline, std::span<const Gate> gates, Result& result) {
  for (std::size_t i = 0; i < gates.size(); ++i) {
    const FunctionResult& owner = result.functions[i];
    const auto fails = [&](const Finding& f) { return fails_run(owner, f); };
    if (gates[i].entry == nullptr || gates[i].entry->judge >= kJudgeVersion ||
        std::ranges::none_of(owner.findings, fails))
      continue;
    result.notes.push_back(fmt::format(
        "The judge is stricter than when {} was written, so a new finding may be an old bug. "
        "--update-baseline accepts it.",
        baseline.source));
    return;
  }
}

void replay(const Gate& gate, const Ask& ask, FunctionResult& result) {
  if (gate.entry == nullptr) return;
  const Contract& contract = result.function.subject.contract;
  result.accepted = gate.entry->signatures;
  result.earlier = gate.entry->findings;
  for (StoredFinding& stored : result.earlier) {
    const auto failure = try_case(ask, result.function, stored.c);
    // A wrong yes or no that only the earlier judge failed is not fixed.
    stored.still_fails =
        failure &&
        (fails_run(failure->failure.verdict, contract) ||
         (gate.entry->judge < kJudgeVersion && failure->failure.mistake < Mistake::value));
  }
}

}  // namespace nearhit::kit
