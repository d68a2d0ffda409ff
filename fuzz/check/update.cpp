#include "check/update.hpp"

#include <fmt/format.h>

#include "system/errors.hpp"
#include "system/text.hpp"

namespace nearhit::kit {
namespace {

/// Narrows an update to the functions whose contract has changed, if there are any. Changing one
/// contract must not accept what has gone wrong in another function meanwhile.
std::vector<std::string> keep_changed_contracts(Candidate& candidate, const Baseline& earlier) {
  std::vector<Function> changed;
  std::vector<std::string> notes;
  for (const Function& f : candidate.functions) {
    if (const auto change = contract_change(find_entry(earlier, f), f, earlier.generator)) {
      changed.push_back(f);
      notes.push_back(*change + ", so its entry was renewed.");
    }
  }
  if (changed.empty()) return notes;
  if (const std::size_t others = candidate.functions.size() - changed.size(); others > 0)
    notes.push_back(
        fmt::format("Not run, and left as they were: {}.", counted(others, "other function")));
  candidate.functions = changed;
  return notes;
}

/// A sanitizer's report cannot be repeated here, so only a campaign can call that one fixed.
bool still_shows(const StoredFinding& finding, const Function& function, const Ask& ask) {
  if (finding.verdict == Verdict::crash) return true;
  const auto failure = examine(ask, function, finding.c);
  return failure && fails_run(failure->failure.verdict, function.subject.contract);
}

/// An update forgets nothing of campaigns and corpora just because it has not run them.
void keep_what_was_not_asked(BaselineEntry& entry, const BaselineEntry& earlier, const Ask& ask) {
  for (const StoredFinding& finding : earlier.findings) {
    if (finding.accepts.empty() || !covers(entry.function.subject, finding.c) ||
        !still_shows(finding, entry.function, ask))
      continue;
    entry.findings.push_back(finding);
    entry.signatures.insert(finding.accepts);
  }
  if (!entry.ledger.corpus.empty()) return;
  Ledger corpus = earlier.ledger;
  std::erase_if(corpus.failed, [](Failed f) { return f.id < kFirstCorpusId; });
  for (CaseIds* ids : {&corpus.skipped, &corpus.died, &corpus.left_out})
    std::erase_if(*ids, [](CaseId id) { return id < kFirstCorpusId; });
  add(entry.ledger, corpus);
  if (!corpus.died.empty() && !entry.deadly) entry.deadly.emplace();
}

void renew_campaign_findings(BaselineEntry& entry, const FunctionResult& owner) {
  std::erase_if(entry.findings, [&](const StoredFinding& stored) {
    return !stored.accepts.empty() &&
           std::ranges::any_of(owner.earlier, [&](const StoredFinding& replayed) {
             return numbers(replayed.c) == numbers(stored.c) && is_fixed(owner, replayed);
           });
  });
  for (const Finding& finding : owner.findings) {
    if (!fails_run(owner, finding)) continue;
    entry.findings.push_back({finding.lead.verdict, finding.symptom, finding.all.count,
                              counterexample_of(owner, finding).c, true,
                              any_like(finding.lead.mistake)});
  }
  std::erase_if(entry.signatures, [](const std::string& s) { return s.ends_with(" any"); });
  for (const StoredFinding& stored : entry.findings) {
    if (!stored.accepts.empty()) entry.signatures.insert(stored.accepts);
  }
}

}  // namespace

Update update_baseline(Candidate candidate, SearchOptions options,
                       std::optional<Baseline> earlier) {
  std::vector<std::string> notes;
  std::vector<const BaselineEntry*> replaced;
  if (earlier) {
    follow_renames(*earlier, candidate.identity, candidate.functions);
    notes = earlier->notes;
    const auto has_entry = [&](const Function& f) { return find_entry(*earlier, f) != nullptr; };
    if (!candidate.identity.choice.function && std::ranges::none_of(candidate.functions, has_entry))
      refuse_as_foreign(*earlier, candidate.functions.front());
    const auto lost = lost_entries(*earlier, candidate.identity, candidate.functions);
    if (!lost.empty())
      notes.push_back(fmt::format("Dropped, since they are gone: {}.", names_of(lost)));
    std::vector<BaselineEntry> left;
    std::ranges::copy_if(earlier->entries, std::back_inserter(left),
                         [&](const BaselineEntry& e) { return std::ranges::count(lost, &e) == 0; });
    earlier->entries = std::move(left);
    std::ranges::copy(keep_changed_contracts(candidate, *earlier), std::back_inserter(notes));
    for (const Function& f : candidate.functions) {
      replaced.push_back(find_entry(*earlier, f));
      options.own_cases.push_back(replaced.back() != nullptr ? replaced.back()->planned : 0);
    }
    options.seed = options.seed.value_or(earlier->seed);
    // The entries that are kept name their cases by index.
    if (const auto kept = entries_not_run(*earlier, candidate.functions); !kept.empty()) {
      if (options.seed != earlier->seed) {
        throw InputError(fmt::format(
            "{} has seed {} also for {}, so {} can change only with every function at once",
            earlier->source, earlier->seed, names_of(kept), spelt_name("--seed")));
      }
      options.generator = generator_for(*earlier);
    }
  }
  options.accepting = true;
  Result result = check(candidate, options);
  Baseline baseline = make_baseline(result, earlier ? &*earlier : nullptr);
  for (std::size_t i = 0; i < replaced.size(); ++i) {
    if (replaced[i] != nullptr)
      keep_what_was_not_asked(baseline.entries[i], *replaced[i], candidate.connect());
  }
  result.gated = true;
  for (FunctionResult& owner : result.functions) accept_all(owner);
  result.notes = notes;
  return {baseline, result};
}

void accept_campaign(Baseline& baseline, const Result& result) {
  if (!result.campaign)
    throw InputError(
        "only a campaign's findings can be added to a baseline\nhint: give --update-baseline to "
        "'nearhit check' itself");
  for (const FunctionResult& owner : result.functions) {
    const BaselineEntry* found = find_entry(baseline, owner.function);
    for (const Finding& finding : owner.findings) {
      // But for a sanitizer's report, the baseline's own cases show the same to a check.
      const bool own_case = !owner.evidence.buckets.at(finding.lead).ids.empty() &&
                            finding.lead.verdict != Verdict::crash;
      if (fails_run(owner, finding) && (found == nullptr || own_case)) {
        throw InputError(
            fmt::format("{} has a new finding that needs no campaign\nhint: accept it with "
                        "'nearhit check --update-baseline'",
                        describe(owner.function)));
      }
    }
    if (found != nullptr)
      renew_campaign_findings(baseline.entries[found - baseline.entries.data()], owner);
  }
}

}  // namespace nearhit::kit
