// A seeded run is split into blocks. What is found in one depends on no other.
#pragma once

#include "check/gate.hpp"
#include "judge/diagnose.hpp"

namespace nearhit::kit {

inline constexpr std::uint64_t kBlock = 500;

struct Block {
  std::uint64_t seed;
  std::uint64_t begin, end, planned;
  std::span<const Case> corpus{};  // to be asked in place of generated cases
};

/// With `deadly`, it leaves out those cases and the ones on which the baseline died.
Evidence run_block(const Ask& ask, const Function& function, const Block& block,
                   const Gate& gate = {}, const std::optional<Deadly>& deadly = {});

/// Varies the worst failures so far, for up to `cases` cases, and returns the first one that errs
/// beyond the band, or else one with a bias. It soon gives up on a function that is right at a
/// sixteenth of the band.
std::optional<Diagnosis> climb(const Ask& ask, const Function& function, std::uint64_t seed,
                               std::uint64_t cases);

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
