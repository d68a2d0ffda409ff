// Splits a run into blocks, and adds up what the threads find in them.
#include "check/block.hpp"
#include "check/gate.hpp"
#include "system/parallel.hpp"

namespace nearhit::kit {
namespace {

void compare_with_baseline(const Task& task) {
  Evidence& evidence = task.owner->evidence;
  sort(evidence.ledger);
  std::set<std::uint64_t> numbers;
  std::uint64_t due = 0;
  for (const Block& block : task.blocks) {
    if (!block.corpus.empty() || block.seed != task.gate.seed || !was_asked(task.gate, block.begin))
      continue;
    // The blocks are added in order, so these were finished.
    due += std::min(block.end, task.gate.entry->run) - block.begin;
    if (due <= evidence.reached) numbers.insert(block.begin / kBlock);
  }
  evidence.fell_short = evidence.reached < due;
  measure_drift(task.gate, *task.owner, [&](CaseId id) { return numbers.contains(id / kBlock); });
}

}  // namespace

std::vector<Case> corpus_for(const Subject& subject, std::span<const Case> corpus) {
  std::map<CaseId, const Case*> taken;
  for (const Case& c : corpus) {
    if (covers(subject, c)) taken.emplace(corpus_id(c), &c);
  }
  std::vector<Case> cases;
  cases.reserve(taken.size());
  for (const auto& [id, c] : taken) cases.push_back(*c);
  return cases;
}

void plan_blocks(std::span<Task> tasks, const Result& result) {
  std::uint64_t number = 0;
  for (Task& task : tasks) {
    const auto plan = [&](std::uint64_t seed, std::uint64_t count, std::span<const Case> corpus) {
      for (std::uint64_t begin = 0; begin < count; begin += kBlock) {
        if (number++ % result.shard.count + 1 == result.shard.index)
          task.blocks.push_back({seed, begin, std::min(begin + kBlock, count), count, corpus});
      }
    };
    if (task.gate.entry != nullptr && task.gate.same_cases && task.gate.seed != result.seed)
      plan(task.gate.seed, task.gate.entry->run, {});
    plan(result.seed, task.owner->planned, {});
    plan(result.seed, task.corpus.size(), task.corpus);
  }
}

void run_tasks(std::span<const Task> tasks, std::span<const Ask> connections,
               const ShowProgress& progress) {
  std::vector<std::pair<const Task*, const Block*>> blocks;
  std::uint64_t total = 0;
  for (const Task& task : tasks) {
    task.owner->evidence = {};
    for (const Block& block : task.blocks) {
      blocks.emplace_back(&task, &block);
      total += block.end - block.begin;
    }
  }

  // Blocks are added in order, so that where a run stops does not depend on the threads.
  std::mutex guard;
  std::map<std::size_t, Evidence> waiting;
  std::size_t added = 0;
  std::uint64_t done = 0;
  in_parallel(connections.size(), blocks.size(), [&](std::size_t thread, std::size_t i) {
    const auto [task, block] = blocks[i];
    const FunctionResult& owner = *task->owner;
    std::unique_lock lock(guard);
    Evidence evidence;
    if (!owner.evidence.stopped_early) {
      lock.unlock();
      evidence = run_block(connections[thread], owner.function, *block, task->gate, owner.deadly);
      lock.lock();
    }
    waiting.emplace(i, std::move(evidence));
    for (; waiting.contains(added); waiting.erase(added++)) {
      const auto [its_task, next] = blocks[added];
      Evidence& sum = its_task->owner->evidence;
      if (sum.stopped_early) continue;
      add(sum, waiting[added]);
      if (sum.death_toll >= kMostDeaths && next != &its_task->blocks.back())
        sum.stopped_early = true;
    }
    if (progress) progress(done += block->end - block->begin, total);
  });
  for (const Task& task : tasks) compare_with_baseline(task);
}

}  // namespace nearhit::kit
