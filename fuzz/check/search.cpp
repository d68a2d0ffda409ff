#include "check/search.hpp"

#include <algorithm>

#include "check/advice.hpp"
#include "check/block.hpp"
#include "check/conclude.hpp"
#include "system/parallel.hpp"

namespace nearhit::kit {
namespace {

constexpr std::uint64_t kDefaultCases = 100'000;  // for each function,
constexpr std::uint64_t kBuiltInCases = 400'000;  // or in all for one with every query

std::vector<Block> plan_blocks(const Result& result) {
  std::vector<Block> blocks;
  std::uint64_t number = 0;
  for (std::size_t function = 0; function < result.functions.size(); ++function) {
    const std::uint64_t planned = result.functions[function].planned;
    for (std::uint64_t begin = 0; begin < planned; begin += kBlock) {
      if (number++ % result.shard.count + 1 != result.shard.index) continue;
      blocks.push_back({function, begin, std::min(begin + kBlock, planned), planned});
    }
  }
  return blocks;
}

void search(Result& result, std::span<const Ask> connections, std::span<const Gate> gates,
            const SearchOptions& options) {
  const std::vector<Block> blocks = plan_blocks(result);
  std::uint64_t total = 0;
  for (const Block& block : blocks) total += block.end - block.begin;

  // Blocks are added in order, so that where a run stops does not depend on the threads.
  std::mutex guard;
  std::map<std::size_t, Evidence> waiting;
  std::size_t added = 0;
  std::uint64_t done = 0;
  in_parallel(connections.size(), blocks.size(), [&](std::size_t thread, std::size_t i) {
    const Block& block = blocks[i];
    const FunctionResult& owner = result.functions[block.function];
    std::unique_lock lock(guard);
    Evidence evidence;
    if (!owner.evidence.stopped_early) {
      lock.unlock();
      evidence =
          run_block(connections[thread], owner.function, result.seed, block, gates[block.function]);
      lock.lock();
    }
    waiting.emplace(i, std::move(evidence));
    for (; waiting.contains(added); waiting.erase(added++)) {
      FunctionResult& next = result.functions[blocks[added].function];
      if (next.evidence.stopped_early) continue;
      add(next.evidence, waiting[added]);
      if (next.evidence.deaths >= kMostDeaths && blocks[added].end < next.planned)
        next.evidence.stopped_early = true;
    }
    if (options.progress) options.progress(done += block.end - block.begin, total);
  });
}

std::uint64_t planned_cases(const Candidate& candidate, std::size_t i, const SearchOptions& options,
                            const Gate& gate) {
  const std::uint64_t functions = candidate.functions.size();
  if (!options.cases && gate.entry != nullptr) return gate.entry->planned;
  if (!options.cases && i < options.own_cases.size() && options.own_cases[i] > 0)
    return options.own_cases[i];
  const bool many_built_in =
      candidate.identity.build == kBuiltInBuild && functions * kDefaultCases > kBuiltInCases;
  const std::uint64_t total =
      options.cases.value_or(many_built_in ? kBuiltInCases : functions * kDefaultCases);
  return total / functions + (i < total % functions ? 1 : 0);
}

/// A hang that needs earlier calls may fall on a probe as well as on a case of the search.
struct StrayHangs {
  std::mutex guard;
  std::map<std::size_t, Diagnosis> by_function;
};

Ask watched(Ask ask, StrayHangs& hangs) {
  return [ask = std::move(ask), &hangs](const Function& f, std::span<const Case> cases,
                                        CallOptions options) {
    std::vector<Answer> answers = ask(f, cases, options);
    for (std::size_t i = 0; i < answers.size(); ++i) {
      if (answers[i].outcome != Outcome::hang || !answers[i].needs_history) continue;
      const std::scoped_lock lock(hangs.guard);
      hangs.by_function.try_emplace(f.index, Diagnosis{cases[i],
                                                       exact(cases[i]),
                                                       answers[i],
                                                       {Verdict::hang, Mistake::hang},
                                                       {},
                                                       Cause::history});
    }
    return answers;
  };
}

void record_stray_hangs(Result& result, const StrayHangs& hangs) {
  for (FunctionResult& owner : result.functions) {
    const auto stray = hangs.by_function.find(owner.function.index);
    const auto is_hang = [](const auto& entry) { return entry.first.verdict == Verdict::hang; };
    if (stray == hangs.by_function.end() || std::ranges::any_of(owner.evidence.buckets, is_hang))
      continue;
    record(owner.evidence, stray->second, owner.function.subject.contract, kProbeFamily,
           Status::fresh);
  }
  regroup(result);
}

}  // namespace

Result check(const Candidate& candidate, const SearchOptions& options) {
  for (const Function& function : candidate.functions) refuse_if_vacuous(function);
  const Baseline* baseline = options.baseline;
  Result result{candidate.identity,
                options.seed.value_or(baseline != nullptr ? baseline->seed : kDefaultSeed),
                options.generator.value_or(baseline != nullptr ? generator_for(*baseline)
                                                               : kGeneratorVersion),
                options.shard, baseline != nullptr};
  std::vector<Gate> gates(candidate.functions.size());
  if (baseline != nullptr)
    gates = open_gates(*baseline, candidate.functions, result.seed, result.notes);
  StrayHangs hangs;
  std::vector<Ask> connections(options.threads);
  std::ranges::generate(connections, [&] { return watched(candidate.connect(), hangs); });
  for (std::size_t i = 0; i < gates.size(); ++i) {
    result.functions.push_back(
        {candidate.functions[i], planned_cases(candidate, i, options, gates[i])});
    result.functions.back().function.subject.generator = result.generator;
    replay(gates[i], connections.front(), result.functions.back());
  }
  search(result, connections, gates, options);
  refuse_if_vacuous(result);
  record_stray_hangs(result, hangs);
  conclude(result, connections);
  if (options.advise) advise(result, connections, candidate.connect);
  record_stray_hangs(result, hangs);
  if (baseline != nullptr) note_stricter_judge(*baseline, gates, result);
  return result;
}

}  // namespace nearhit::kit
