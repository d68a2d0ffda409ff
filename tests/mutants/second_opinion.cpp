// Compares mutants with their original, judges where they differ, and prints a line of JSON for
// each. tests/tools/mutate.py runs it.
#include <dlfcn.h>
#include <fmt/format.h>
#include <nearhit/abi.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <csignal>
#include <cstring>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "candidates/native.hpp"
#include "cases/text.hpp"
#include "judge/judge.hpp"
#include "queries/answer_text.hpp"
#include "trials.hpp"

namespace nearhit::mutants {
namespace {

struct Tally {
  long cases = 0;
  long differences = 0;   // from the original
  long beyond = 0;        // wrong answers beyond the band
  long out_of_range = 0;  // the same, but on extreme input that overflowed or underflowed
  long lost_touches = 0;  // in small integers, where the original has them
  double worst = 0;       // in bands
  std::string worst_case{}, lost_touch{};
};

nlohmann::json as_json(const Tally& t) {
  return {{"cases", t.cases},           {"differences", t.differences},
          {"beyond", t.beyond},         {"lost_touches", t.lost_touches},
          {"worst", t.worst},           {"worst_case", t.worst_case},
          {"lost_touch", t.lost_touch}, {"out_of_range", t.out_of_range}};
}

struct Mutant {
  const nearhit_function* function;
  Tally tally{};
};

const nearhit_function* find(const std::string& path, const std::string& name) {
  void* library = dlopen(path.c_str(), RTLD_NOW);
  void* symbol = library != nullptr ? dlsym(library, "nearhit_function_at") : nullptr;
  if (symbol == nullptr) throw std::runtime_error(dlerror());
  const auto function_at = reinterpret_cast<decltype(&nearhit_function_at)>(symbol);
  for (std::uint32_t i = 0; function_at(i) != nullptr; ++i) {
    if (function_at(i)->name == name) return function_at(i);
  }
  throw std::runtime_error(path + " has no function " + name);
}

std::atomic<const char*> running = nullptr;  // the mutant's name
std::atomic<bool> progressed = false;

/// A mutant that crashes, or takes a whole tick of the timer, is named, and the status is 3.
void on_signal(int number) {
  const char* name = running;
  if (number == SIGPROF && (progressed.exchange(false) || name == nullptr)) return;
  _exit(name != nullptr && write(STDOUT_FILENO, name, std::strlen(name)) > 0 ? 3 : 2);
}

void watch_mutants() {
  for (const int number : {SIGPROF, SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP})
    std::signal(number, on_signal);
  const itimerval tick{{1, 0}, {1, 0}};
  setitimer(ITIMER_PROF, &tick, nullptr);
}

kit::Answer ask(const nearhit_function& mutant, const kit::Case& c) {
  progressed = true;
  running = mutant.name;
  kit::Answer answer = kit::answer_of(mutant, c);
  if (answer.outcome == kit::Outcome::crash) std::abort();
  running = nullptr;
  return answer;
}

/// The oracle is costly, and need not see an answer that is the original's to a sliver of the band.
bool nearly_same(const kit::Case& c, const kit::Answer& one, const kit::Answer& other) {
  const double share = std::sqrt(kit::format_of(c.precision).epsilon) / 16;
  return one.outcome == other.outcome &&
         std::ranges::equal(one.numbers, other.numbers, [&](double u, double v) {
           return std::abs(u - v) <= share * std::min(std::abs(u), std::abs(v));
         });
}

bool is_small_integer(double value) { return value == std::round(value) && std::abs(value) <= 20; }

void count(const kit::Failure& failure, const kit::Case& c, const kit::Answer& said, Tally& tally) {
  const double bands = std::min(failure.excess / kit::rounding_band(c), 1e300);
  if (failure.verdict == kit::Verdict::range && bands > 1) ++tally.out_of_range;
  if (failure.verdict == kit::Verdict::wrong) ++tally.beyond;
  if (failure.verdict == kit::Verdict::wrong && bands > tally.worst) {
    tally.worst = bands;
    tally.worst_case =
        fmt::format("said {} on {}", kit::answer_line(*c.op, said), kit::describe(c));
  }
  if (failure.error == 0 && std::ranges::all_of(kit::numbers(c), is_small_integer) &&
      ++tally.lost_touches == 1)
    tally.lost_touch = kit::describe(c);
}

void try_case(const kit::Case& c, const kit::Contract& contract, const nearhit_function& original,
              std::vector<Mutant>& mutants) {
  if (!kit::covers(contract, c)) return;
  const kit::Answer before = kit::answer_of(original, c);
  std::optional<oracle::Pair> pair;  // which the mutants share
  for (auto& [function, tally] : mutants) {
    const kit::Answer said = ask(*function, c);
    ++tally.cases;
    if (kit::same_answer(said, before)) continue;
    ++tally.differences;
    if (nearly_same(c, said, before)) continue;
    if (!pair) pair = kit::exact(c);
    if (const auto failure = kit::judge(c, *pair, said, contract).failure)
      count(*failure, c, said, tally);
  }
}

/// Hit or miss, the word, or whether a distance or a time is zero.
int region(const kit::Case& c, const kit::Answer& answer) {
  if (answer.numbers.empty()) return static_cast<int>(answer.outcome);
  if (is_three_way(*c.op)) return answer.numbers[0] > 0 ? 2 : 3;
  return answer.numbers[0] == 0 ? 2 : 3;
}

void run(const std::vector<std::string>& words) {
  if (words.size() < 4)
    throw std::runtime_error("usage: second_opinion LIBRARY CASES ORIGINAL MUTANT...");
  const long effort = std::stol(words[1]);
  const nearhit_function& original = *find(words[0], words[2]);
  std::vector<Mutant> mutants;
  for (const std::string& name : std::span(words).subspan(3))
    mutants.push_back({find(words[0], name)});

  const kit::Subject subject = kit::read_function(original, 0).subject;
  watch_mutants();
  visit_cases(
      subject, effort, [&](const kit::Case& c) { return region(c, kit::answer_of(original, c)); },
      [&](const kit::Case& c) { try_case(c, subject.contract, original, mutants); });
  for (const Mutant& mutant : mutants) fmt::print("{}\n", as_json(mutant.tally).dump());
}

}  // namespace
}  // namespace nearhit::mutants

int main(int argc, char** argv) {
  try {
    nearhit::mutants::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
  }
}
