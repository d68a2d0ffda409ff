#include "check/block.hpp"

#include <algorithm>

#include "check/climb.hpp"
#include "judge/history.hpp"

namespace nearhit::kit {
namespace {

constexpr std::size_t kStaleProbes = 16;  // in each block
constexpr std::uint64_t kLongestClimb = 250'000;

/// Adds the failures that no single generated case would show.
void probe(const Ask& ask, const Function& function, std::uint64_t seed, const Block& block,
           std::span<const Case> cases, const Gate& gate, Evidence& evidence) {
  std::vector<Diagnosis> failures = find_stale_answers(
      ask, function, cases.first(std::min(cases.size(), kStaleProbes)), mix(seed + block.begin));
  // Once for each function, and in a block, so that exactly one shard does it.
  // Numbers show their error without it.
  const auto is_wrong = [](const auto& entry) { return entry.first.verdict == Verdict::wrong; };
  if (block.begin == 0 && is_yes_or_no(*function.subject.query.op) &&
      !function.subject.contract.strict && std::ranges::none_of(evidence.buckets, is_wrong)) {
    if (auto found = climb(ask, function, seed, std::min(block.planned, kLongestClimb))) {
      diagnose(ask, function, std::span(&*found, 1));
      failures.push_back(*found);
    }
  }
  for (const Diagnosis& d : failures) {
    record(evidence, d, function.subject.contract, kProbeFamily, status_of(gate, kNoIndex, d));
  }
}

}  // namespace

Evidence run_block(const Ask& ask, const Function& function, std::uint64_t seed, const Block& block,
                   const Gate& gate) {
  std::vector<Case> cases;
  std::vector<FamilyId> origins;
  for (std::uint64_t index = block.begin; index < block.end; ++index) {
    const Sample sample = generate(seed, index, function.subject);
    cases.push_back(sample.c);
    origins.push_back(sample.family);
  }
  const std::vector<Answer> answers = ask(function, cases, {});
  Evidence evidence;
  std::vector<Diagnosis> failures;
  for (std::size_t i = 0; i < cases.size() && answers[i].outcome != Outcome::unasked; ++i) {
    ++evidence.cases;
    ++evidence.family_cases[std::string(families()[origins[i]].name)];
    if (answers[i].died) evidence.deaths += answers[i].outcome == Outcome::hang ? kMostDeaths : 1;
    if (answers[i].outcome == Outcome::skip) ++evidence.skipped;
    const oracle::Pair pair = exact(cases[i]);
    count(evidence.coverage, cases[i], pair, answers[i], function.subject.contract);
    const auto [failure, residual] = judge(cases[i], pair, answers[i], function.subject.contract);
    if (!answers[i].numbers.empty() && cases[i].op->form.words.empty() &&
        (!failure || failure->verdict == Verdict::rounding))
      add(evidence, WorstAnswer{in_epsilons(residual, cases[i]), residual, cases[i], answers[i]});
    if (!failure) continue;
    failures.push_back({cases[i], pair, answers[i], *failure});
    evidence.failed.push_back(block.begin + i);
  }
  evidence.stopped_early = evidence.cases < cases.size();
  diagnose(ask, function, failures);
  for (std::size_t i = 0; i < failures.size(); ++i) {
    const std::uint64_t index = evidence.failed[i];
    if (!is_yes_or_no(*function.subject.query.op))
      evidence.levels.push_back(error_level(failures[i]));
    record(evidence, failures[i], function.subject.contract,
           families()[origins[index - block.begin]].name, status_of(gate, index, failures[i]));
  }
  // A baseline of version 1 has not seen the probes.
  if (function.subject.generator > 1 && evidence.deaths == 0)
    probe(ask, function, seed, block, cases, gate, evidence);
  return evidence;
}

}  // namespace nearhit::kit
