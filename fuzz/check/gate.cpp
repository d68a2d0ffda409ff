#include "check/gate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cases/transform.hpp"
#include "judge/borderline.hpp"
#include "judge/review.hpp"
#include "system/errors.hpp"
#include "system/text.hpp"

namespace nearhit::kit {
namespace {

/// One level up may be a last digit that falls on the other side of a step.
constexpr int kSameLevels = 1;

/// Whether the first judge had no way to list a failure that is only a trace of those it did list:
/// a tie among numbers beside a gross error, or what a climb finds within that judge's wider band.
bool could_not_be_listed(const BaselineEntry& entry, CaseId id, const Diagnosis& d) {
  if (!is_answer(d.failure.mistake) || d.cause == Cause::history) return false;
  if (id == kNoId) return d.failure.excess <= band_share(d.c, case_size(d.c)) * case_size(d.c);
  return is_lost_tie(d.failure) && d.failure.mistake > Mistake::value &&
         std::ranges::count(entry.findings, Verdict::wrong, &StoredFinding::verdict) > 0;
}

/// Accepting rounding, or a lost touch, does not accept a gross error.
bool has_as_grave(const BaselineEntry& entry, Verdict verdict) {
  if (!is_logic(verdict)) return true;
  return std::ranges::any_of(entry.findings, [&](const StoredFinding& f) {
    return is_logic(f.verdict) && gravity(f.verdict) <= gravity(verdict);
  });
}

/// Whether the baseline has a bug that other rounding could have moved to this failure.
bool has_its_like(const BaselineEntry& entry, const Failure& failure) {
  const std::string said(name(broadly(failure.mistake)));
  const auto is_like = [&](const std::string& signature) {
    const bool excused = signature.ends_with(" rounding") || signature.ends_with(" range");
    return signature.starts_with(said) &&
           !(excused && gravity(failure.verdict) < gravity(Verdict::edge));
  };
  // Which side of the band an error falls on may be luck too.
  return has_as_grave(entry, failure.verdict == Verdict::wrong ? Verdict::bias : failure.verdict) &&
         std::ranges::any_of(entry.signatures, is_like);
}

bool has_grown(const BaselineEntry& entry, Failed failed, const Failure& failure) {
  if (failure.verdict != Verdict::rounding || failure.mistake < Mistake::value ||
      !entry.function.subject.query.op->form.words.empty())
    return false;
  const Subject& subject = entry.function.subject;
  // The first judge did not list an error at the start of a cast.
  if (entry.judge < kJudgeVersion && is_motion(*subject.query.op)) return false;
  const int before =
      level_of(entry.ledger, failed.id).value_or(error_level(kAllowedUlps, subject.precision));
  return failed.level >
         before + (failed.level > far_level(entry) ? kSameLevels : kGrownOctaves * kLevelsInOctave);
}

bool is_no_worse(const BaselineEntry& entry, ErrorLevel before, Failed now, const Diagnosis& d) {
  if (!is_answer(d.failure.mistake)) {
    return entry.signatures.contains(std::string(name(d.failure.verdict))) &&
           (before == kUnanswered || !entry.complete);
  }
  // Such an entry has the level of a false hit, even where its numbers were not finite.
  if (!entry.complete && d.failure.mistake == Mistake::false_hit) return true;
  // The first judge excused errors at a start.
  return before == kUnanswered || now.level <= before + kSameLevels ||
         (entry.judge < kJudgeVersion && d.c.op->form.may_miss);
}

void take_knowledge(const BaselineEntry& entry, FunctionResult& result) {
  result.accepted = entry.signatures;
  result.earlier = entry.findings;
  result.earlier_accuracy = entry.accuracy;
}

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

Case applied(Symmetry symmetry, Case c) {
  if (symmetry.reverse_a) c.a = reversed(c.a);
  if (symmetry.reverse_b) c.b = reversed(c.b);
  return symmetry.swap ? swapped(c) : c;
}

std::vector<Symmetry> symmetries(const Query& query) {
  const auto has_ends = [](Kind kind) {
    return kind == Kind::segment || kind == Kind::capsule || kind == Kind::line ||
           kind == Kind::polyline;
  };
  std::vector<Symmetry> all;
  for (unsigned bits = 1; bits < 8; ++bits) {
    const Symmetry s{(bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0};
    if ((!s.reverse_a || has_ends(query.a)) && (!s.reverse_b || has_ends(query.b)) &&
        (!s.swap || (query.a == query.b && query.op->symmetric)))
      all.push_back(s);
  }
  return all;
}

std::vector<Gate> open_gates(const Baseline& baseline, std::span<const Function> functions,
                             std::vector<std::string>& notes) {
  const bool same_cases = baseline.generator == generator_for(baseline);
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
    gates.push_back({entry, same_cases, baseline.seed});
  }
  if (std::ranges::all_of(gates, [](const Gate& gate) { return gate.entry == nullptr; })) {
    refuse_as_foreign(baseline, functions.front());
  }
  if (const auto others = entries_not_run(baseline, functions); !others.empty())
    notes.push_back(fmt::format("{} also has {}, which this run did not choose.", baseline.source,
                                names_of(others)));
  if (!same_cases) {
    notes.push_back(fmt::format(
        "{} was made with generator version {}, which this nearhit lacks. So it was compared by "
        "its stored cases and symptoms only, and a new bug with a known symptom can "
        "pass. --update-baseline renews it.",
        baseline.source, baseline.generator));
  } else if (baseline.generator < kGeneratorVersion) {
    notes.push_back(fmt::format(
        "{} was made with generator version {}, so this run repeats those cases. Version {} finds "
        "more, and --update-baseline moves to it.",
        baseline.source, baseline.generator, kGeneratorVersion));
  }
  return gates;
}

void require_as_many(const Baseline& baseline, const Gate& gate, std::uint64_t cases) {
  if (gate.entry == nullptr || cases >= gate.entry->run) return;
  throw InputError(fmt::format(
      "{} has {} of {}, and this run only {}, so a pass would mean less\nhint: leave out --cases, "
      "or renew the baseline with --update-baseline",
      baseline.source, counted(gate.entry->run, "case"), describe(gate.entry->function),
      grouped(cases)));
}

bool was_asked(const Gate& gate, CaseId id) {
  if (gate.entry == nullptr) return false;
  return (gate.same_cases && id < gate.entry->run) || has(gate.entry->ledger.corpus, id);
}

Status status_of(const Gate& gate, Failed failed, const Diagnosis& failure) {
  if (gate.entry == nullptr) return Status::fresh;
  const BaselineEntry& entry = *gate.entry;
  const Verdict verdict = failure.failure.verdict;
  const bool answered = was_asked(gate, failed.id) && !has(entry.ledger.skipped, failed.id);
  if (!fails_run(verdict, entry.function.subject.contract))
    return answered && has_grown(entry, failed, failure.failure) ? Status::grown : Status::known;
  const auto before = answered ? level_of(entry.ledger, failed.id) : std::nullopt;
  if (before && is_no_worse(entry, *before, failed, failure)) return Status::known;
  if (!before && entry.judge < kJudgeVersion && could_not_be_listed(entry, failed.id, failure))
    return Status::known;
  if (!was_asked(gate, failed.id))
    return has_as_grave(entry, verdict) ? Status::unsure : Status::fresh;
  return has_its_like(entry, failure.failure) ? Status::borderline : Status::fresh;
}

ErrorLevel far_level(const BaselineEntry& entry) {
  return error_level(kGrowthFactor * std::max(entry.accuracy, 1.0),
                     entry.function.subject.precision);
}

bool is_needle(const Gate& gate, const Ask& ask, const Function& function,
               const Diagnosis& failure) {
  const auto has_none = [](const StoredFinding& f) {
    const auto* trait = std::ranges::find(kTraitNames, f.symptom, &TraitName::id);
    if (trait != kTraitNames.end()) return kDegeneracies[trait - kTraitNames.begin()];
    return f.symptom != "exact-values";
  };
  return failure.failure.verdict == Verdict::wrong && failure.cause == Cause::special &&
         (failure.traits & kDegeneracies).none() &&
         std::ranges::all_of(gate.entry->findings, has_none) &&
         is_isolated(ask, function, failure.c);
}

bool is_new_skip(const Gate& gate, CaseId id) {
  if (!was_asked(gate, id)) return false;
  const Ledger& before = gate.entry->ledger;
  return gate.entry->complete ? !has(before.skipped, id) : level_of(before, id).has_value();
}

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

void replay(const Gate& gate, const Ask& ask, FunctionResult& result) {
  if (gate.entry == nullptr) return;
  const Function& function = result.function;
  take_knowledge(*gate.entry, result);
  for (StoredFinding& stored : result.earlier) {
    const Case c = applied(gate.symmetry, stored.c);
    const Answer answer = ask_one(ask, function, c, {.impatient = stored.verdict == Verdict::hang});
    auto failure = judge(c, answer, function.subject.contract);
    if (failure && answer.died && stored.verdict == failure->failure.verdict) {
      // The search leaves such cases out, and this one has been shrunk.
      diagnose(ask, function, std::span(&*failure, 1));
      Evidence death;
      record(death, *failure, function.subject.contract, kProbeFamily, Status::known);
      auto& [key, bucket] = *death.buckets.begin();
      bucket.shrunk = bucket.simplest;
      add(result.evidence, key, bucket);
    } else if (failure) {
      review(ask, function, std::span(&*failure, 1));
    }
    // Neither a skip nor a wrong yes or no that only the earlier judge failed is a fix.
    stored.still_fails =
        answer.outcome == Outcome::skip ||
        (failure &&
         (fails_run(failure->failure.verdict, function.subject.contract) ||
          (gate.entry->judge < kJudgeVersion && failure->failure.mistake < Mistake::value)));
  }
}

void note_weaker_entries(const Baseline& baseline, std::span<const Gate> gates, Result& result) {
  std::set<std::string> notes;
  for (std::size_t i = 0; i < gates.size(); ++i) {
    const FunctionResult& owner = result.functions[i];
    const BaselineEntry* entry = gates[i].entry;
    if (entry == nullptr) continue;
    if (!entry->complete && owner.evidence.skipped > 0) {
      notes.insert(fmt::format(
          "{} does not list skips, so only those of cases that failed can be seen to be new. "
          "--update-baseline lists them.",
          baseline.source));
    }
    if (std::ranges::none_of(owner.findings, [&](const Finding& f) { return fails_run(owner, f); }))
      continue;
    const auto doubt = [&](std::string_view reason) {
      notes.insert(
          fmt::format("{} when {} was written, so a new finding may be an old bug. "
                      "--update-baseline accepts it.",
                      reason, baseline.source));
    };
    if (entry->judge < kJudgeVersion) doubt("The judge is stricter than");
    if (entry->run < owner.evidence.reached || owner.evidence.cases > owner.evidence.reached)
      doubt("Some of these cases were not asked");
  }
  result.notes.insert(result.notes.end(), notes.begin(), notes.end());
}

void apply_baseline(const Baseline& baseline, Result& result) {
  std::vector<Function> functions;
  for (const FunctionResult& owner : result.functions) functions.push_back(owner.function);
  std::vector<std::string> notes;
  std::vector<Gate> gates = open_gates(baseline, functions, notes);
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
    } else {
      require_as_many(baseline, gate, owner.planned);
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
