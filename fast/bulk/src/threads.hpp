#pragma once

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>

namespace nearhit::detail {

/// Runs `work`, in which oneTBB uses at most that many threads, or every core for 0.
template <class Work>
auto with_threads(unsigned threads, Work work) {
  if (threads == 0) return work();
  const auto cores = static_cast<unsigned>(tbb::info::default_concurrency());
  return tbb::task_arena(static_cast<int>(std::min(threads, cores))).execute(work);
}

}  // namespace nearhit::detail
