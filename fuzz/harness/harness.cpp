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
#include <utility>

#include "campaign/channel.hpp"
#include "candidates/native.hpp"
#include "cases/complexity.hpp"
#include "cases/text.hpp"
#include "generate/generator.hpp"
#include "judge/review.hpp"
#include "system/files.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);
// Other engines lack it.
#pragma weak LLVMFuzzerMutate

namespace nearhit::kit {
namespace {

/// Failures that look alike. Only a thinning sample of them is logged.
struct Stream {
  std::uint64_t seen = 0, unlogged = 0;
  Complexity simplest;
};

struct Harness {
  std::fenv_t mode{};
  Plan plan;
  std::optional<Progress> progress;  // in a campaign
  std::ofstream log;
  std::map<std::tuple<std::size_t, Verdict, bool, Mistake, unsigned long>, Stream> streams;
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
  for (const Function& f : read_functions(nearhit_function_at)) h.plan.targets.push_back({f});
  if (h.plan.targets.empty()) throw std::runtime_error("the candidate registers no function");
}

void log_failure(Harness& h, Found found, const Diagnosis& d) {
  const Case& c = d.c;
  const Failure& failure = d.failure;
  // What copies may yet show to be a bug must not be lost among the roundings.
  const bool doubtful =
      may_be_bias(d) || may_be_edge(d, h.plan.targets[found.target].subject.contract);
  const Traits traits = is_logic(failure.verdict) || doubtful ? traits_of(c, d.pair) : Traits();
  Stream& stream =
      h.streams[{found.target, failure.verdict, doubtful, failure.mistake, traits.to_ulong()}];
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
    Progress::Call& call = h.progress->call();
    *std::ranges::copy(entry, call.entry.begin()).out = 0;
    call.target = position;
    call.active = 1;
  }
  const Answer answer = ask_one(ask_directly(function, &h.mode), target, sample.c);
  if (h.progress) h.progress->call().active = 0;
  if (h.progress && answer.outcome == Outcome::skip) ++h.progress->skips(position);
  const oracle::Pair pair = exact(sample.c);
  if (h.progress)
    count(h.progress->coverage(position), sample.c, pair, answer, target.subject.contract);
  const auto failure = judge(sample.c, pair, answer, target.subject.contract).failure;
  if (!failure) return;
  Diagnosis found{sample.c, pair, answer, *failure};
  if (h.progress) {
    log_failure(h, {position, 1, answer, sample}, found);
    return;
  }
  review(ask_directly(function, &h.mode), target, std::span(&found, 1));
  if (const Verdict verdict = found.failure.verdict; fails_run(verdict, target.subject.contract)) {
    fmt::print(stderr, "nearhit: {}: {} fails on {} {}\n", name(verdict), function.name,
               describe(sample.c), answer.message);
    std::abort();
  }
}

Sample generated(const Harness& h, std::string_view bytes, std::uint64_t seed) {
  std::vector<std::uint64_t> tape(bytes.size() / sizeof(std::uint64_t));
  std::copy_n(bytes.data(), tape.size() * sizeof(std::uint64_t),
              reinterpret_cast<char*>(tape.data()));
  Choices choices(seed, tape);
  return generate(choices, h.plan.targets[choices.below(h.plan.targets.size())].subject);
}

/// Bytes that are no entry are choices for the generator. libFuzzer starts from such an input, and
/// an engine that ignores the custom mutator makes little else.
void run_input(Harness& h, std::string_view input) {
  const auto parsed = try_parse_entry(input);
  // A campaign that has been started again must not begin with the case that killed it.
  const Sample sample = parsed ? *parsed : generated(h, input, h.plan.seed);
  const std::string entry = parsed ? std::string(input) : entry_text(sample);
  for (std::size_t position = 0; position < h.plan.targets.size(); ++position) {
    const Target& target = h.plan.targets[position];
    if (covers(target.subject, sample.c) && !(parsed && is_deadly(target.deadly, sample.c)))
      test(h, position, sample, entry);
  }
}

Sample mutated(const Harness& h, Choices& choices, const Sample& parent) {
  const auto target = std::ranges::find_if(
      h.plan.targets, [&](const Target& t) { return covers(t.subject, parent.c); });
  if (target == h.plan.targets.end()) return parent;
  return {mutate(choices, parent.c, target->subject.contract, h.plan.constants), parent.family};
}

Sample next_sample(const Harness& h, std::string_view entry, unsigned seed) {
  Choices choices(mix(seed) + std::hash<std::string_view>{}(entry));
  if (const auto parent = choices.one_in(3) ? std::nullopt : try_parse_entry(entry)) {
    return mutated(h, choices, *parent);
  }
  // A fresh case, whose choices pass through libFuzzer's own mutator.
  std::array<std::uint64_t, 16> tape{};
  for (std::uint64_t& word : tape) word = choices.word();
  if (LLVMFuzzerMutate != nullptr)
    LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(tape.data()), sizeof tape, sizeof tape);
  const Sample fresh =
      generated(h, {reinterpret_cast<const char*>(tape.data()), sizeof tape}, choices.word());
  return choices.one_in(4) ? mutated(h, choices, fresh) : fresh;
}

}  // namespace
}  // namespace nearhit::kit

#pragma GCC visibility push(default)
extern "C" {

int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  nearhit::kit::start(nearhit::kit::harness());
  return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace nearhit::kit;
  run_input(harness(), {reinterpret_cast<const char*>(data), size});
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
