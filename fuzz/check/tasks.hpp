// Splits a run into blocks, and adds up what the threads find in them.
#pragma once

#include "check/block.hpp"

namespace nearhit::kit {

/// One function's part of the run.
struct Task {
  FunctionResult* owner;
  Gate gate;
  std::vector<Case> corpus{};
  std::vector<Block> blocks{};  // of this shard
};

using ShowProgress = std::function<void(std::uint64_t done, std::uint64_t total)>;

/// The cases that the subject takes, each once.
std::vector<Case> corpus_for(const Subject& subject, std::span<const Case> corpus);

/// A seed of the run's own adds cases to those of the baseline.
void plan_blocks(std::span<Task> tasks, const Result& result);

/// Replaces the evidence of each task's function.
void run_tasks(std::span<const Task> tasks, std::span<const Ask> connections,
               const ShowProgress& progress);

}  // namespace nearhit::kit
