#include "check/update.hpp"

#include <fmt/format.h>

#include "judge/review.hpp"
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
    if (const auto change =
            contract_change(find_entry(earlier, candidate.functions, f), f, earlier.generator)) {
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

/// What only a campaign found stays accepted for as long as its counterexample fails.
void keep_corpus_findings(BaselineEntry& entry, const BaselineEntry& earlier, const Ask& ask) {
  for (const StoredFinding& finding : earlier.findings) {
    if (std::ranges::includes(entry.signatures, finding.signatures) ||
        !covers(entry.function.subject, finding.c))
      continue;
    const auto failure = try_case(ask, entry.function, finding.c);
    if (!failure || !fails_run(failure->failure.verdict, entry.function.subject.contract)) continue;
    entry.findings.push_back(finding);
    entry.signatures.insert(finding.signatures.begin(), finding.signatures.end());
  }
}

}  // namespace

Update update_baseline(Candidate candidate, SearchOptions options, std::optional<Baseline> earlier,
                       const Request& request) {
  std::vector<std::string> notes;
  std::vector<const BaselineEntry*> replaced;
  if (earlier) {
    const auto has_entry = [&](const Function& f) {
      return find_entry(*earlier, candidate.functions, f) != nullptr;
    };
    if (std::ranges::none_of(candidate.functions, has_entry))
      refuse_as_foreign(*earlier, candidate.functions.front());
    const auto lost = lost_entries(*earlier, candidate, request);
    if (!lost.empty())
      notes.push_back(fmt::format("Dropped, since they are gone: {}.", names_of(lost)));
    for (auto entry = lost.rbegin(); entry != lost.rend(); ++entry)
      earlier->entries.erase(earlier->entries.begin() + (*entry - earlier->entries.data()));
    std::ranges::copy(keep_changed_contracts(candidate, *earlier), std::back_inserter(notes));
    for (const Function& f : candidate.functions) {
      replaced.push_back(find_entry(*earlier, candidate.functions, f));
      options.own_cases.push_back(replaced.back() != nullptr ? replaced.back()->planned : 0);
    }
    options.seed = options.seed.value_or(earlier->seed);
    // The entries that are kept name their cases by index.
    if (const auto kept = entries_not_run(*earlier, candidate.functions); !kept.empty()) {
      if (options.seed != earlier->seed) {
        throw InputError(fmt::format(
            "{} has seed {} also for {}, so --seed can change only with every function at once",
            earlier->source, earlier->seed, names_of(kept)));
      }
      options.generator = generator_for(*earlier);
    }
  }
  options.accepting = true;
  Result result = check(candidate, options);
  Baseline baseline = make_baseline(result, earlier ? &*earlier : nullptr);
  for (std::size_t i = 0; i < replaced.size(); ++i) {
    if (replaced[i] != nullptr)
      keep_corpus_findings(baseline.entries[i], *replaced[i], candidate.connect());
  }
  result.gated = true;
  for (FunctionResult& owner : result.functions) accept_all(owner);
  result.notes = notes;
  return {baseline, result};
}

}  // namespace nearhit::kit
