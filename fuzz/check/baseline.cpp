#include "check/baseline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "system/errors.hpp"

namespace nearhit::kit {
namespace {

std::string contract_name(const Function& f) {
  const std::string text = spelt(flags(f.subject.contract));
  return text.empty() ? "the default contract" : "the contract '" + text + "'";
}

/// A flag that only states a default is no change, unless it keeps out that generator's wide cases.
Contract in_effect(const Subject& subject, int generator) {
  Contract contract = subject.contract;
  const bool wide = generator >= kFirstWideVersion;
  contract.states_polygons = false;
  contract.states_range &= wide && subject.precision == Precision::f64;
  contract.states_max_vertices &= wide && has_shape(subject.query, has_any_size);
  return contract;
}

BaselineEntry make_entry(const FunctionResult& owner) {
  BaselineEntry entry{owner.function, owner.planned, owner.evidence.reached};
  entry.ledger = owner.evidence.ledger;
  entry.deadly = owner.deadly;
  if (!entry.ledger.died.empty() && !entry.deadly) entry.deadly.emplace();
  if (owner.evidence.worst) entry.accuracy = owner.evidence.worst->epsilons;
  for (const Finding& finding : owner.findings) {
    entry.signatures.insert(finding.signatures.begin(), finding.signatures.end());
    if (!fails_run(finding.lead.verdict, owner.function.subject.contract)) continue;
    entry.findings.push_back({finding.lead.verdict, finding.symptom, finding.all.count,
                              counterexample_of(owner, finding).c});
  }
  return entry;
}

}  // namespace

int generator_for(const Baseline& baseline) {
  const bool known = 1 <= baseline.generator && baseline.generator <= kGeneratorVersion;
  return known ? baseline.generator : kGeneratorVersion;
}

const BaselineEntry* find_entry(const Baseline& baseline, const Function& function) {
  const auto found = std::ranges::find_if(baseline.entries, [&](const BaselineEntry& e) {
    return same_question(e.function, function) && e.function.name == function.name;
  });
  return found != baseline.entries.end() ? &*found : nullptr;
}

void follow_renames(Baseline& baseline, const Identity& candidate,
                    std::span<const Function> functions) {
  // Its old name may still be there, unchosen.
  if (candidate.choice.function) return;
  for (const Function& function : functions) {
    const auto is_stranger = [&](const Function& f) {
      return same_question(f, function) && find_entry(baseline, f) == nullptr;
    };
    if (!is_stranger(function) || std::ranges::count_if(functions, is_stranger) != 1) continue;
    std::vector<const BaselineEntry*> orphans = entries_not_run(baseline, functions);
    std::erase_if(orphans,
                  [&](const BaselineEntry* e) { return !same_question(e->function, function); });
    if (orphans.size() != 1) continue;
    std::string& name = baseline.entries[orphans.front() - baseline.entries.data()].function.name;
    if (baseline.stored)
      baseline.notes.push_back(
          fmt::format("{} was taken for the new name of {}.", describe(function), name));
    name = function.name;
  }
}

std::vector<const BaselineEntry*> entries_not_run(const Baseline& baseline,
                                                  std::span<const Function> functions) {
  std::vector<const BaselineEntry*> entries;
  for (const BaselineEntry& entry : baseline.entries) entries.push_back(&entry);
  for (const Function& f : functions) std::erase(entries, find_entry(baseline, f));
  return entries;
}

std::vector<const BaselineEntry*> lost_entries(const Baseline& baseline, const Identity& candidate,
                                               std::span<const Function> functions) {
  // A program serves one function, whatever the others of its baseline are.
  if (candidate.choice.function || !candidate.command.empty() ||
      candidate.language == Language::callable)
    return {};
  std::vector<const BaselineEntry*> entries = entries_not_run(baseline, functions);
  std::erase_if(entries, [&](const BaselineEntry* entry) {
    const Function& old = entry->function;
    const auto was_chosen = [&](const Function& f) {
      return (!candidate.choice.query || f.subject.query == old.subject.query) &&
             (!candidate.choice.precision || f.subject.precision == old.subject.precision);
    };
    // A function of doubles may have been checked in any precision.
    const auto is_it = [&](const Function& f) {
      return f.name == old.name && f.subject.query == old.subject.query && !f.takes_floats &&
             !old.takes_floats;
    };
    return std::ranges::none_of(functions, was_chosen) || std::ranges::any_of(functions, is_it);
  });
  return entries;
}

void match_entries(Baseline& baseline, const Identity& candidate,
                   std::span<const Function> functions) {
  follow_renames(baseline, candidate, functions);
  const auto lost = lost_entries(baseline, candidate, functions);
  // If nothing is left, the baseline is for something else altogether.
  if (lost.empty() || lost.size() == baseline.entries.size()) return;
  throw InputError(
      fmt::format("{} has {}, which {} lacks, so a pass would mean less\nhint: if that is "
                  "intended, {}--function or --query checks a part",
                  baseline.source, names_of(lost), candidate.name,
                  baseline.stored ? "'check --update-baseline' drops what is gone, and " : ""));
}

std::string names_of(std::span<const BaselineEntry* const> entries) {
  constexpr std::size_t kMostNamed = 8;
  std::string text;
  for (const BaselineEntry* entry : entries.first(std::min(entries.size(), kMostNamed)))
    text += (text.empty() ? "" : ", ") + describe(entry->function);
  if (entries.size() > kMostNamed) text += fmt::format(" and {} more", entries.size() - kMostNamed);
  return text;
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
    baseline.entries.push_back(make_entry(owner));
    functions.push_back(owner.function);
  }
  if (earlier == nullptr) return baseline;
  for (const BaselineEntry* entry : entries_not_run(*earlier, functions)) {
    BaselineEntry& kept = baseline.entries.emplace_back(*entry);
    if (earlier->seed == baseline.seed && earlier->generator == baseline.generator) continue;
    // Its indices mean nothing now, but its cases and symptoms still do.
    kept.run = 0;
    kept.ledger = {};
  }
  return baseline;
}

void accept_all(FunctionResult& result) {
  for (const auto& [key, bucket] : std::exchange(result.evidence.buckets, {})) {
    BucketKey known = key;
    known.status = Status::known;
    add(result.evidence, known, bucket);
  }
  result.findings = group_by_symptom(result.evidence, result.accepted);
}

void refuse_as_foreign(const Baseline& baseline, const Function& function) {
  throw InputError(fmt::format("{}: made for another query or function: {}, not {}",
                               baseline.source, describe(baseline.entries.front().function),
                               describe(function)));
}

}  // namespace nearhit::kit
