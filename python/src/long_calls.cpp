#include "long_calls.hpp"

#include <future>
#include <list>
#include <nearhit/detail/stop.hpp>
#include <thread>

namespace nearhit::python {
namespace {

using namespace std::chrono_literals;

/// Under this cost, a call takes a second or two at the very worst, and most take less time than
/// it takes to start a thread.
constexpr double kLong = 2e8;

struct Job {
  Job(nb::tuple kept, std::function<void()> call)
      : inputs(std::move(kept)), work(std::move(call)) {}

  nb::tuple inputs;
  std::function<void()> work;
  std::atomic<bool> stop = false;
  std::future<void> done{};
};

bool ends_within(const Job& job, std::chrono::milliseconds time) {
  const nb::gil_scoped_release released;
  return job.done.wait_for(time) == std::future_status::ready;
}

/// Single calls cannot be stopped, so their threads run on. The list is guarded by the GIL, and
/// never destroyed, so that the interpreter can exit meanwhile.
std::list<Job>& abandoned() {
  static auto* const jobs = new std::list<Job>;
  return *jobs;
}

}  // namespace

void run_without_gil(double cost, nb::tuple inputs, std::function<void()> work) {
  if (cost <= kLong) {
    const nb::gil_scoped_release released;
    return work();
  }
  abandoned().remove_if(
      [](const Job& job) { return job.done.wait_for(0s) == std::future_status::ready; });
  std::list<Job> own;
  Job& job = own.emplace_back(std::move(inputs), std::move(work));
  std::packaged_task<void()> task([&job] {
    detail::stop_flag() = &job.stop;
    job.work();
  });
  job.done = task.get_future();
  std::thread(std::move(task)).detach();
  while (!ends_within(job, 20ms)) {
    if (PyErr_CheckSignals() == 0) continue;
    job.stop = true;
    if (!ends_within(job, 200ms)) abandoned().splice(abandoned().end(), own);
    throw nb::python_error();
  }
  job.done.get();
}

}  // namespace nearhit::python
