#include "check/gate.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/review.hpp"
#include "system/errors.hpp"
#include "system/text.hpp"

namespace nearhit::kit {
namespace {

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
  const Subject& subject = entry.function.subject;
  if (failure.verdict != Verdict::rounding || !errs_in_a_number(*subject.query.op, failure))
    return false;
  // The first judge did not list an error at the start of a cast.
  if (entry.judge < kJudgeVersion && is_motion(*subject.query.op)) return false;
  const int before =
      level_of(entry.ledger, failed.id).value_or(error_level(kAllowedUlps, subject.precision));
  return failed.level >
         before + (failed.level > far_level(entry) ? kSameLevels : kGrownOctaves * kLevelsInOctave);
}

bool is_no_worse(const BaselineEntry& entry, ErrorLevel before, Failed now, const Diagnosis& d) {
  // A corpus entry's finding is gone after an update without the corpus, but its level stays.
  if (now.id >= kFirstCorpusId && d.failure.verdict != Verdict::hang)
    return is_answer(d.failure.mistake) ? before == kUnanswered || now.level <= before + kSameLevels
                                        : before == kUnanswered;
  if (!is_answer(d.failure.mistake)) {
    return entry.signatures.contains(std::string(name(d.failure.verdict))) &&
           (before == kUnanswered || !entry.complete);
  }
  // Lost touches and rounding do not cover a gross error, unless an earlier judge called it one.
  if (d.failure.verdict == Verdict::wrong && entry.judge >= kJudgeVersion &&
      before != kUnanswered && !has_as_grave(entry, Verdict::bias))
    return false;
  // Such an entry has the level of a false hit, even where its numbers were not finite.
  if (!entry.complete && d.failure.mistake == Mistake::false_hit) return true;
  // The first judge excused errors at a start.
  return before == kUnanswered || now.level <= before + kSameLevels ||
         (entry.judge < kJudgeVersion && may_miss(*d.c.op));
}

/// Whether the case has no degeneracy, and the baseline no bug that needs exact values without one.
bool has_only_values_to_blame(const BaselineEntry& entry, const Diagnosis& d) {
  const auto needs_values = [](const StoredFinding& f) {
    const std::optional<Trait> trait = find_trait(f.symptom);
    return f.symptom == "exact-values" || (trait && !kDegeneracies[*trait]);
  };
  return (d.traits & kDegeneracies).none() && std::ranges::none_of(entry.findings, needs_values) &&
         covers(with_flags(entry.function.subject.contract, "--skip sliver"), d.c);
}

}  // namespace

std::vector<Gate> open_gates(const Baseline& baseline, std::span<const Function> functions,
                             std::vector<std::string>& notes) {
  const bool same_cases = baseline.generator == generator_for(baseline);
  notes.insert(notes.end(), baseline.notes.begin(), baseline.notes.end());
  std::vector<Gate> gates;
  for (const Function& function : functions) {
    const BaselineEntry* entry = find_entry(baseline, function);
    if (entry == nullptr) {
      notes.push_back(fmt::format("{} has no entry for {}, so all its failures are new.",
                                  baseline.source, describe(function)));
    } else if (const auto change = contract_change(entry, function, baseline.generator)) {
      throw InputError(fmt::format(
          "{}: {}\nhint: {}", baseline.source, *change,
          baseline.stored
              ? spelt("--update-baseline") + " renews that function's entry, and keeps the others"
              : "give both one contract. A flag on the command line holds for both"));
    }
    if (entry != nullptr && entry->run == 0)
      notes.push_back(fmt::format("{} lists no case of {}, so only its symptoms were compared.",
                                  baseline.source, describe(function)));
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
        "pass. {} renews it.",
        baseline.source, baseline.generator, spelt("--update-baseline")));
  } else if (baseline.generator < kGeneratorVersion) {
    notes.push_back(fmt::format(
        "{} was made with generator version {}, so this run repeats those cases. Version {} finds "
        "more, and {} moves to it.",
        baseline.source, baseline.generator, kGeneratorVersion, spelt("--update-baseline")));
  }
  return gates;
}

void require_as_many(const Baseline& baseline, std::span<const Gate> gates, std::uint64_t cases) {
  std::uint64_t before = 0;
  for (const Gate& gate : gates) before += gate.entry != nullptr ? gate.entry->run : 0;
  if (cases >= before) return;
  throw InputError(
      fmt::format("{} has {}, and this run only {}, so a pass would mean less\nhint: leave out {}, "
                  "or renew the baseline with {}",
                  baseline.source, counted(before, "case"), grouped(cases), spelt_name("--cases"),
                  spelt("--update-baseline")));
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
  // A scene has room for many faults, so a known one does not cover another kind.
  const Mistake mistake = failure.failure.mistake;
  if (is_in_a_scene(mistake) && failure.cause != Cause::history &&
      !entry.signatures.contains(any_like(mistake)) &&
      !entry.signatures.contains(fmt::format("{} {}", name(broadly(mistake)), name(mistake))))
    return Status::fresh;
  const auto before = answered ? level_of(entry.ledger, failed.id) : std::nullopt;
  if (before && is_no_worse(entry, *before, failed, failure)) return Status::known;
  if (!before && entry.judge < kJudgeVersion && could_not_be_listed(entry, failed.id, failure))
    return Status::known;
  if (gate.sanitized && verdict == Verdict::crash && accepts_any_crash(entry)) return Status::known;
  if (!answered) return has_as_grave(entry, verdict) ? Status::unsure : Status::fresh;
  return has_its_like(entry, failure.failure) ? Status::borderline : Status::fresh;
}

ErrorLevel far_level(const BaselineEntry& entry) {
  return error_level(kGrowthFactor * std::max(entry.accuracy, 1.0),
                     entry.function.subject.precision);
}

Status status_by_neighbours(const Gate& gate, const Ask& ask, const Function& function,
                            const Diagnosis& failure) {
  if (failure.failure.verdict != Verdict::wrong || failure.cause != Cause::special)
    return Status::unsure;
  const auto accepts = [&](std::string_view symptom) {
    return gate.entry->signatures.contains(
        fmt::format("{} {}", name(broadly(failure.failure.mistake)), symptom));
  };
  bool familiar = accepts("exact-values");
  for (std::size_t trait = 0; trait < kTraitCount; ++trait)
    familiar = familiar && (!failure.traits[trait] || kRobust[trait] || accepts(trait_id(trait)));
  if (accepts("any")) return Status::unsure;
  const bool may_be_border = !familiar && (accepts("general") || accepts("scale"));
  const bool may_be_needle = has_only_values_to_blame(*gate.entry, failure);
  if (!may_be_border && !may_be_needle) return Status::unsure;
  if (!is_isolated(ask, function, failure.c)) return may_be_border ? Status::known : Status::unsure;
  // A thin region is as hard to hit, but it scales with the figure.
  return may_be_needle && !is_steady(ask, function, failure) ? Status::fresh : Status::unsure;
}

bool is_new_skip(const Gate& gate, CaseId id) {
  if (!was_asked(gate, id)) return false;
  const Ledger& before = gate.entry->ledger;
  return gate.entry->complete ? !has(before.skipped, id) : level_of(before, id).has_value();
}

void take_knowledge(const BaselineEntry& entry, FunctionResult& result) {
  result.accepted = entry.signatures;
  result.earlier = entry.findings;
  result.earlier_accuracy = entry.accuracy;
}

void replay(const Gate& gate, const Ask& ask, FunctionResult& result) {
  if (gate.entry == nullptr) return;
  const Function& function = result.function;
  take_knowledge(*gate.entry, result);
  for (StoredFinding& stored : result.earlier) {
    const Case c = applied(gate.symmetry, stored.c);
    const Answer answer = ask_one(ask, function, c, {.impatient = stored.verdict == Verdict::hang});
    auto failure = judge(c, answer, function.subject.contract);
    if (failure && answer.died && gravity(stored.verdict) <= gravity(Verdict::hang)) {
      // The search leaves such cases out, and this one has been shrunk.
      diagnose(ask, function, std::span(&*failure, 1));
      Evidence death;
      const bool worse = stored.verdict == Verdict::crash && answer.outcome == Outcome::hang;
      record(death, *failure, function.subject.contract, kProbeFamily,
             worse ? Status::fresh : Status::known);
      auto& [key, bucket] = *death.buckets.begin();
      bucket.shrunk = bucket.simplest;
      add(result.evidence, key, bucket);
    } else if (failure) {
      review(ask, function, std::span(&*failure, 1));
    }
    // A skip is no fix. Nor is a missing sanitizer, or a wrong answer that is now excused.
    stored.still_fails =
        answer.outcome == Outcome::skip ||
        (stored.accepts == any_like(Mistake::crash) && !gate.sanitized) ||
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
          "{} lists them.",
          baseline.source, spelt("--update-baseline")));
    }
    if (!baseline.stored ||
        std::ranges::none_of(owner.findings, [&](const Finding& f) { return fails_run(owner, f); }))
      continue;
    const auto doubt = [&](std::string_view reason) {
      notes.insert(
          fmt::format("{} when {} was written, so a new finding may be an old bug. "
                      "{} accepts it.",
                      reason, baseline.source, spelt("--update-baseline")));
    };
    if (entry->judge < kJudgeVersion) doubt("The judge is stricter than");
    if (entry->run < owner.evidence.reached || owner.evidence.cases > owner.evidence.reached)
      doubt("Some of these cases were not asked");
  }
  result.notes.insert(result.notes.end(), notes.begin(), notes.end());
}

}  // namespace nearhit::kit
