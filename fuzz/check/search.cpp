#include "check/search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <utility>

#include "check/block.hpp"

namespace nearhit::kit {
namespace {

constexpr std::uint64_t kDefaultCases = 100'000;  // for each function,
constexpr std::uint64_t kBuiltInCases = 400'000;  // or in all for one with every query
constexpr std::uint64_t kDefaultScenes = 20'000;  // each of which holds many shapes

/// Searches again, and keeps the deaths that the first search saw on cases now left out.
void search_past_deaths(const Task& task, const Ask& direct, std::span<const Ask> connections,
                        const SearchOptions& options) {
  FunctionResult& owner = *task.owner;
  owner.deadly = find_deadly(direct, owner.function, task.blocks.front().seed, owner.planned);
  auto first = std::move(owner.evidence.buckets);
  run_tasks(std::span(&task, 1), connections, options.progress);
  for (auto& [key, bucket] : first) {
    if (!bucket.simplest.answer.died || !is_deadly(*owner.deadly, bucket.simplest.c)) continue;
    bucket.ids.clear();
    add(owner.evidence, key, bucket);
  }
}

bool is_red(FunctionResult owner) {
  owner.findings = group_by_symptom(owner.evidence, owner.accepted);
  return checks_less(owner) ||
         std::ranges::any_of(owner.findings, [&](const Finding& f) { return fails_run(owner, f); });
}

/// Swapping a segment's ends moves a bug that favours one end to other cases, and cures about as
/// many. If the function passes with each case swapped back, then nothing has got worse.
bool passes_by_symmetry(Task& task, std::span<const Ask> connections) {
  constexpr std::size_t kFirstBlocks = 4;
  const Drift& drift = task.owner->evidence.drift;
  const auto worse = [](const Evidence& evidence) {
    std::uint64_t count = 0;
    for (const auto& [key, bucket] : evidence.buckets)
      count +=
          key.status == Status::fresh || key.status == Status::borderline ? bucket.tally.count : 0;
    return count;
  };
  if (drift.improved == 0 || 4 * drift.improved < worse(task.owner->evidence) ||
      !is_red(*task.owner))
    return false;
  for (const Symmetry symmetry : symmetries(task.owner->function.subject.query)) {
    FunctionResult mirrored = *task.owner;
    Task trial = task;
    trial.owner = &mirrored;
    trial.gate.symmetry = symmetry;
    trial.blocks.resize(std::min(trial.blocks.size(), kFirstBlocks));
    run_tasks(std::span(&trial, 1), connections, {});
    const auto is_fresh = [](const auto& entry) { return entry.first.status == Status::fresh; };
    if (std::ranges::any_of(mirrored.evidence.buckets, is_fresh)) continue;
    trial.blocks = task.blocks;
    run_tasks(std::span(&trial, 1), connections, {});
    if (is_red(mirrored)) continue;
    *task.owner = mirrored;
    task.gate = trial.gate;
    return true;
  }
  return false;
}

std::uint64_t planned_cases(const Candidate& candidate, std::size_t i, const SearchOptions& options,
                            const Gate& gate) {
  const std::uint64_t functions = candidate.functions.size();
  // An entry that ran out of patience with deaths would only do so again.
  if (!options.cases && gate.entry != nullptr)
    return gate.entry->deadly && gate.entry->run > 0 ? gate.entry->run : gate.entry->planned;
  if (!options.cases && i < options.own_cases.size() && options.own_cases[i] > 0)
    return options.own_cases[i];
  const bool many_built_in =
      candidate.identity.build == kBuiltInBuild && functions * kDefaultCases > kBuiltInCases;
  if (!options.cases && !many_built_in && is_scene(*candidate.functions[i].subject.query.op))
    return kDefaultScenes;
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
  if (baseline != nullptr) gates = open_gates(*baseline, candidate.functions, result.notes);
  if (baseline != nullptr && options.cases && baseline->seed == result.seed)
    require_as_many(*baseline, gates, *options.cases);
  StrayHangs hangs;
  std::vector<Ask> connections(options.threads);
  const Ask direct = candidate.connect();
  std::ranges::generate(connections, [&, first = true]() mutable {
    return going_on(watched(std::exchange(first, false) ? direct : candidate.connect(), hangs),
                    result);
  });
  result.functions.reserve(gates.size());
  std::vector<Task> tasks;
  for (std::size_t i = 0; i < gates.size(); ++i) {
    FunctionResult& owner = result.functions.emplace_back(
        FunctionResult{candidate.functions[i], planned_cases(candidate, i, options, gates[i])});
    owner.function.subject.generator = result.generator;
    if (const BaselineEntry* entry = gates[i].entry) {
      // A function that was added must take no cases from the others.
      if (gates[i].seed == result.seed) owner.planned = std::max(owner.planned, entry->run);
      owner.accepted = entry->signatures;
      owner.deadly = entry->deadly;
      gates[i].sanitized = options.sanitized;
      if ((options.sanitized && accepts_any_crash(*entry)) ||
          (!entry->complete && 0 < entry->run && entry->run < entry->planned))
        owner.deadly = find_deadly(direct, owner.function, gates[i].seed, entry->planned);
    }
    tasks.push_back({&owner, gates[i], corpus_for(owner.function.subject, options.corpus)});
  }
  plan_blocks(tasks, result);
  run_tasks(tasks, connections, options.progress);
  const auto stopped = [](const FunctionResult& owner) { return owner.evidence.stopped_early; };
  // A death can be shrunk only until its like are left out.
  if (options.accepting && std::ranges::any_of(result.functions, stopped))
    conclude(result, connections);
  for (Task& task : tasks) {
    FunctionResult& owner = *task.owner;
    if (options.accepting && stopped(owner)) search_past_deaths(task, direct, connections, options);
    if (passes_by_symmetry(task, connections)) {
      result.notes.push_back(fmt::format(
          "{} now takes {} the other way round, and was compared that way. Its known bugs have "
          "moved to the mirrored cases.",
          describe(owner.function), task.gate.symmetry.swap ? "its arguments" : "a shape's ends"));
    }
    replay(task.gate, direct, owner);
  }
  refuse_if_vacuous(result);
  record_stray_hangs(result, hangs);
  conclude(result, connections);
  if (options.advise) advise(result, connections, candidate.connect);
  record_stray_hangs(result, hangs);
  if (baseline != nullptr) note_weaker_entries(*baseline, gates, result);
  return result;
}

}  // namespace nearhit::kit
