// An ordinary libFuzzer target that holds a candidate's functions to the oracle.
//
// By itself it aborts on the first failure, as OSS-Fuzz and ClusterFuzz expect. Under
// `nearhit fuzz` it logs the failure and goes on.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <map>

#include "campaign/link.hpp"
#include "candidates/native.hpp"
#include "cases/text.hpp"
#include "generate/mutate.hpp"
#include "judge/shrink.hpp"
#include "system/files.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size,
                                        std::size_t most);  // NOLINT(readability-identifier-naming)
// Other engines lack it.
#pragma weak LLVMFuzzerMutate

namespace nearhit::kit {
namespace {

/// Failures that look alike. Only a thinning sample of them is logged.
struct Stream {
  std::uint64_t seen = 0, unlogged = 0;
  std::pair<int, double> simplest;
};

struct Harness {
  std::fenv_t mode{};
  Plan plan;
  std::optional<Progress> progress;  // in a campaign
  std::ofstream log;
  std::map<std::tuple<std::size_t, Verdict, Reply, unsigned long>, Stream> streams;
};

Harness& harness() {
  static Harness state;
  return state;
}

void start(Harness& h) {
  std::fegetenv(&h.mode);
  std::fesetenv(FE_DFL_ENV);
  if (const char* folder = std::getenv(kCampaignVariable)) {
    h.plan = parse_plan(read_file(Path(folder) / kPlanFile));
    h.progress.emplace(Path(folder) / kProgressFile, h.plan.targets.size());
    h.log.open(Path(folder) / kFoundFile, std::ios::app);
    return;
  }
  for (const Function& f : read_functions(nearhit_function_at))
    h.plan.targets.push_back({f.index, f.subject});
  if (h.plan.targets.empty()) throw std::runtime_error("the candidate registers no function");
}

bool accepts(const Target& target, const Case& c) {
  const Subject& subject = target.subject;
  if (subject.query != query_of(c) || subject.precision != c.precision ||
      !covers(subject.contract, c))
    return false;
  if (target.deadly.empty()) return true;
  const Traits traits = traits_of(c, margin(c).sign() == 0);
  return std::ranges::none_of(target.deadly,
                              [&](Traits deadly) { return (deadly & ~traits).none(); });
}

void log_failure(Harness& h, Found found, const Failure& failure) {
  const Case& c = found.sample.c;
  const bool telling = failure.verdict == Verdict::wrong || failure.verdict == Verdict::edge;
  const Traits traits = telling ? traits_of(c, failure.error == 0) : Traits();
  Stream& stream =
      h.streams[{found.target, failure.verdict, found.answer.reply, traits.to_ulong()}];
  ++stream.unlogged;
  const auto cost = complexity(c);
  if (++stream.seen == 1 || cost < stream.simplest) {
    stream.simplest = cost;
  } else if (stream.unlogged < stream.seen / 16) {
    return;
  }
  found.weight = std::exchange(stream.unlogged, 0);
  h.log << found_line(found) << std::flush;
}

void test(Harness& h, std::size_t position, const Sample& sample, std::string_view entry) {
  const Target& target = h.plan.targets[position];
  const nearhit_function& function = *nearhit_function_at(target.index);
  if (h.progress) {
    ++h.progress->executions(position, sample.family);
    h.progress->call() = {1, position, {}};
    std::ranges::copy(entry, h.progress->call().entry.begin());
  }
  const Answer answer = answer_of(function, sample.c, &h.mode);
  if (h.progress) h.progress->call().active = 0;
  const auto failure = judge(sample.c, answer, target.subject.contract);
  if (!failure) return;
  if (h.progress) {
    log_failure(h, {position, 1, answer, sample}, *failure);
  } else if (fails_run(failure->verdict, target.subject.contract)) {
    fmt::print(stderr, "nearhit: {}: {} fails on {} {}\n", name(failure->verdict), function.name,
               describe(sample.c), answer.message);
    std::abort();
  }
}

Sample next_sample(const Harness& h, std::string_view entry, unsigned seed) {
  Choices choices(mix(seed) + std::hash<std::string_view>{}(entry));
  if (const auto parent = choices.one_in(3) ? std::nullopt : try_parse_entry(entry)) {
    const auto target = std::ranges::find_if(h.plan.targets, [&](const Target& t) {
      return t.subject.query == query_of(parent->c) && t.subject.precision == parent->c.precision;
    });
    if (target != h.plan.targets.end()) {
      return {mutate(choices, parent->c, target->subject.contract, h.plan.constants),
              parent->family};
    }
  }
  // A fresh case, whose choices pass through libFuzzer's own mutator.
  const Subject& subject = h.plan.targets[choices.below(h.plan.targets.size())].subject;
  std::array<std::uint64_t, 16> tape{};
  for (std::uint64_t& word : tape) word = choices.word();
  if (LLVMFuzzerMutate != nullptr)
    LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(tape.data()), sizeof tape, sizeof tape);
  Choices driven(choices.word(), tape);
  Sample sample = generate(driven, subject);
  if (choices.one_in(4)) sample.c = mutate(choices, sample.c, subject.contract, h.plan.constants);
  return sample;
}

}  // namespace
}  // namespace nearhit::kit

// NOLINTBEGIN(readability-identifier-naming)
#pragma GCC visibility push(default)
extern "C" {

int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  nearhit::kit::start(nearhit::kit::harness());
  return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace nearhit::kit;
  const std::string_view entry(reinterpret_cast<const char*>(data), size);
  const auto sample = try_parse_entry(entry);
  Harness& h = harness();
  for (std::size_t position = 0; sample && position < h.plan.targets.size(); ++position) {
    if (accepts(h.plan.targets[position], sample->c)) test(h, position, *sample, entry);
  }
  return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                    unsigned seed) {
  using namespace nearhit::kit;
  const std::string entry =
      entry_text(next_sample(harness(), {reinterpret_cast<const char*>(data), size}, seed));
  if (entry.size() > most) return size;
  std::ranges::copy(entry, data);
  return entry.size();
}

}  // extern "C"
#pragma GCC visibility pop
// NOLINTEND(readability-identifier-naming)
