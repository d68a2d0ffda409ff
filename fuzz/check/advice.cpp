// Tries a function under other contracts, so that a hint names only flags that work.
#include <fmt/format.h>

#include <algorithm>

#include "check/block.hpp"
#include "check/search.hpp"
#include "system/errors.hpp"
#include "system/parallel.hpp"

namespace nearhit::kit {
namespace {

constexpr std::uint64_t kLongestTrial = 100'000;
constexpr int kMostTrials = 10;
constexpr std::uint64_t kCasesBeyond = 1000;

Function under(Function function, const std::string& flags) {
  function.subject = with_flags(function.subject, function.subject.precision, flags);
  return function;
}

/// A run as `check` makes it, up to the first block that fails.
Evidence trial(std::span<const Ask> connections, const Function& function, std::uint64_t seed,
               std::uint64_t cases) {
  std::vector<Evidence> blocks((cases + kBlock - 1) / kBlock);
  std::atomic<bool> failed = false;
  in_parallel(connections.size(), blocks.size(), [&](std::size_t thread, std::size_t i) {
    // The blocks are handed out in order, so all before the first failure are run.
    if (failed) return;
    const Block block{seed, i * kBlock, std::min((i + 1) * kBlock, cases), cases};
    blocks[i] = run_block(connections[thread], function, block);
    if (has_failing(blocks[i], function.subject.contract)) failed = true;
  });
  Evidence all;
  for (const Evidence& block : blocks) {
    if (!has_failing(all, function.subject.contract)) add(all, block);
  }
  return all;
}

/// How often the function is wrong on gaps and depths between those shares of the largest number.
double error_rate(const Ask& ask, const Function& function, double least, double most) {
  const Contract& contract = function.subject.contract;
  const FamilyId family = find_family("dense-contact").value_or(0);
  Choices choices(1);
  std::vector<Case> cases;
  for (int i = 0; i < 2000; ++i) {
    const auto drawn = generate(choices, function.subject, family);
    if (!drawn) continue;
    const Case c = at_top_scale(*drawn, contract);
    const double share = std::abs(margin(c, exact(c))) / magnitude(c);
    if (least < share && share < most) cases.push_back(c);
  }
  const std::vector<Answer> answers = ask(function, cases, {});
  double wrong = 0;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const auto failure = judge_probe(cases[i], answers[i], contract);
    // A number is always a little off, so only an error the size of the gap shows that it is blind.
    wrong += failure && failure->error > least * magnitude(cases[i]) ? 1 : 0;
  }
  return wrong / std::max(1.0, static_cast<double>(cases.size()));
}

/// Floats get about half of the gaps wrong that they cannot hold, and an unstable formula in
/// doubles only a few. A relative epsilon also spoils the gaps that floats do hold.
bool is_blind_as_floats(const Ask& ask, const Function& function) {
  return error_rate(ask, function, 0x1p-36, 0x1p-28) >= 0.2 &&
         error_rate(ask, function, 0x1p-21, 0x1p-16) <= 0.03;
}

/// A cast to integers spoils many cases, by a good part of a unit. An epsilon or an unstable
/// formula spoils few, though integers may cure those too.
bool truncates(const Evidence& evidence) {
  std::uint64_t wrong = 0;
  double worst = 0;
  for (const auto& [key, bucket] : evidence.buckets) {
    if (key.verdict != Verdict::wrong || key.cause == Cause::special) continue;
    wrong += bucket.tally.count;
    worst = std::max(worst, bucket.tally.worst_error);
  }
  return worst > 0.1 && 100 * wrong >= 3 * evidence.cases;
}

/// Each failed trial shows more of what the flags must clear.
std::string find_advice(std::span<const Ask> connections, const FunctionResult& owner,
                        std::uint64_t seed) {
  const Function& function = owner.function;
  Demands demands = all_demands(owner.evidence);
  std::set<std::string> tried;
  std::optional<bool> floats;
  const auto is_plausible = [&](const std::string& flags) {
    const Subject subject = under(function, flags).subject;
    if (why_impossible(subject)) return false;
    if (subject.precision == function.subject.precision) return true;
    if (subject.precision == Precision::i32) return truncates(owner.evidence);
    if (is_scene(*subject.query.op)) return true;
    if (!floats) floats = is_blind_as_floats(connections.front(), function);
    return *floats;
  };
  const auto next_flags = [&]() -> std::optional<std::string> {
    for (const Remedies set : covering_sets(demands)) {
      auto flags = flags_for(set, demands);
      if (flags && tried.insert(*flags).second && is_plausible(*flags)) return flags;
    }
    return std::nullopt;
  };
  for (int trials = 0; trials < kMostTrials; ++trials) {
    const std::optional<std::string> flags = next_flags();
    if (!flags) break;
    const Function changed = under(function, *flags);
    const Evidence seen = trial(connections, changed, seed, std::min(owner.planned, kLongestTrial));
    if (!has_failing(seen, changed.subject.contract) && !why_vacuous(changed, seen.coverage))
      return *flags;
    add(demands, all_demands(seen));
  }
  return "";
}

/// Sound functions often fail on these, so they are no part of the default contract.
struct Beyond {
  const char *flags, *cases;
};

std::vector<Beyond> beyond_contract(const Subject& subject) {
  std::vector<Beyond> all;
  const Contract& contract = subject.contract;
  if (has_shape(subject.query, is_polygon) && !contract.states_polygons &&
      contract.max_vertices >= 6)
    all.push_back({"--polygons holes", "polygons with holes"});
  if (subject.precision == Precision::i32 && !contract.states_range)
    all.push_back({"--range 1e9", "large integers"});
  return all;
}

bool fails_beyond(const Ask& ask, const Function& function, std::uint64_t seed,
                  std::uint64_t count) {
  std::vector<Case> cases;
  for (std::uint64_t index = 0; index < count; ++index)
    cases.push_back(generate(seed, index, function.subject).c);
  try {
    const std::vector<Answer> answers = ask(function, cases, {.once = true});
    for (std::size_t i = 0; i < answers.size(); ++i) {
      const auto failure = judge_probe(cases[i], answers[i], function.subject.contract);
      if (failure && gravity(failure->verdict) <= gravity(Verdict::wrong)) return true;
    }
  } catch (const InputError&) {
    return true;  // it could not read the case, and printed something that is no answer
  }
  return false;
}

}  // namespace

void advise(Result& result, std::span<const Ask> connections, const std::function<Ask()>& connect) {
  for (FunctionResult& owner : result.functions) {
    const auto fails = [&](const Finding& f) { return fails_run(owner, f); };
    // No trial could pass without the cases that were left out.
    if (owner.deadly) continue;
    if (std::ranges::any_of(owner.findings, fails) &&
        has_failing(owner.evidence, owner.function.subject.contract) && !depends_on_history(owner))
      owner.advice = find_advice(connections, owner, result.seed);
    if (has_failing(owner.evidence, owner.function.subject.contract) || result.shard.index > 1)
      continue;
    for (const Beyond beyond : beyond_contract(owner.function.subject)) {
      if (!fails_beyond(connect(), under(owner.function, beyond.flags), result.seed,
                        std::min(owner.planned, kCasesBeyond)))
        continue;
      result.notes.push_back(fmt::format(
          "{} fails on {}, which its contract leaves out. If it should take them, pass {}",
          result.functions.size() == 1 ? "The function" : describe(owner.function), beyond.cases,
          spelt(beyond.flags)));
    }
  }
}

}  // namespace nearhit::kit
