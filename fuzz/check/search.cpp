#include "check/search.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/shrink.hpp"
#include "system/parallel.hpp"

namespace nearhit::kit {
namespace {

constexpr std::uint64_t kBlock = 500;
constexpr std::uint64_t kDefaultCases = 100'000;  // for each function,
constexpr std::uint64_t kBuiltInCases = 400'000;  // or in all for one with every query
constexpr std::uint64_t kMostDeaths = 100;        // after which a function's run stops

struct Block {
  std::size_t function;
  std::uint64_t begin, end;
};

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
  for (std::size_t i = 0; i < cases.size() && answers[i].reply != Reply::unasked; ++i) {
    ++evidence.cases;
    ++evidence.family_cases[std::string(families()[origins[i]].name)];
    if (answers[i].died) evidence.deaths += answers[i].reply == Reply::hang ? kMostDeaths : 1;
    if (const auto failure = judge(cases[i], answers[i], function.subject.contract)) {
      failures.push_back({cases[i], answers[i], *failure});
      evidence.failed.push_back(block.begin + i);
    }
  }
  evidence.stopped_early = evidence.cases < cases.size();
  diagnose(ask, function, failures);
  for (std::size_t i = 0; i < failures.size(); ++i) {
    const std::uint64_t index = evidence.failed[i];
    record(evidence, failures[i], origins[index - block.begin],
           status_of(gate, index, failures[i].failure.verdict));
  }
  return evidence;
}

std::vector<Block> plan_blocks(const Result& result) {
  std::vector<Block> blocks;
  std::uint64_t number = 0;
  for (std::size_t function = 0; function < result.functions.size(); ++function) {
    const std::uint64_t planned = result.functions[function].planned;
    for (std::uint64_t begin = 0; begin < planned; begin += kBlock) {
      if (number++ % result.shard.count + 1 != result.shard.index) continue;
      blocks.push_back({function, begin, std::min(begin + kBlock, planned)});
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

Exhibit shrunk(const Ask& ask, const Function& function, const BucketKey& key, Exhibit witness,
               bool with_map) {
  // A hang has been tried twice already, and each try is slow.
  const auto again = key.said == Reply::hang ? Diagnosis{witness.c,
                                                         {key.said, {}, witness.message, true},
                                                         {key.verdict},
                                                         witness.traits}
                                             : examine(ask, function, witness.c);
  if (again && again->answer.reply == key.said)
    return make_exhibit(ask, function, shrink(ask, function, *again), with_map);
  witness.recurs = false;
  return witness;
}

}  // namespace

void conclude(Result& result, std::span<const Ask> connections) {
  regroup(result);
  std::vector<std::function<void(const Ask&)>> jobs;
  for (FunctionResult& owner : result.functions) {
    bool touching = false;
    for (auto& entry : owner.evidence.buckets) {
      const BucketKey& key = entry.first;
      touching =
          touching || (key.verdict == Verdict::edge && entry.second.tally.by_trait[kTouching] > 0);
      // A merge has no candidate to ask, and may lead with any bucket.
      const bool needed =
          result.shard.count > 1 || std::ranges::count(owner.findings, key, &Finding::lead) > 0;
      if (!needed || entry.second.exhibit) continue;
      const bool with_map =
          result.functions.size() <= 16 || fails_run(key.verdict, owner.function.subject.contract);
      jobs.emplace_back([&owner, &entry, with_map](const Ask& ask) {
        entry.second.exhibit =
            shrunk(ask, owner.function, entry.first, entry.second.witness, with_map);
      });
    }
    if (touching && !owner.touching_convention) {
      jobs.emplace_back([&owner](const Ask& ask) {
        owner.touching_convention = touching_convention(ask, owner.function);
      });
    }
  }
  in_parallel(connections.size(), jobs.size(),
              [&](std::size_t thread, std::size_t i) { jobs[i](connections[thread]); });
}

Result check(const Candidate& candidate, const SearchOptions& options) {
  const Baseline* baseline = options.baseline;
  Result result{candidate.identity,
                options.seed.value_or(baseline != nullptr ? baseline->seed : kDefaultSeed),
                kGeneratorVersion, options.shard, baseline != nullptr};
  std::vector<Gate> gates(candidate.functions.size());
  if (baseline != nullptr)
    gates = open_gates(*baseline, candidate.functions, result.seed, result.notes);
  std::vector<Ask> connections(options.threads);
  std::ranges::generate(connections, candidate.connect);
  for (std::size_t i = 0; i < gates.size(); ++i) {
    result.functions.push_back(
        {candidate.functions[i], planned_cases(candidate, i, options, gates[i])});
    replay(gates[i], connections.front(), result.functions.back());
  }
  search(result, connections, gates, options);
  conclude(result, connections);
  return result;
}

}  // namespace nearhit::kit
