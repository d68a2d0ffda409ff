#include "check/result.hpp"

#include <algorithm>

#include "system/errors.hpp"

namespace nearhit::kit {

bool depends_on_history(const FunctionResult& owner) {
  return std::ranges::any_of(owner.evidence.buckets,
                             [](const auto& entry) { return entry.first.cause == Cause::history; });
}

bool is_fixed(const FunctionResult& owner, const StoredFinding& earlier) {
  if (earlier.still_fails || depends_on_history(owner)) return false;
  return std::ranges::none_of(owner.findings, [&](const Finding& f) {
    return f.known && f.symptom == earlier.symptom &&
           (f.lead.mistake >= Mistake::value ||
            (f.lead.mistake == Mistake::false_hit) != is_hit(earlier.c, exact(earlier.c)));
  });
}

Ask going_on(Ask ask, const Result& result) {
  return [ask = std::move(ask), &result](const Function& f, std::span<const Case> cases,
                                         CallOptions options) {
    for (const FunctionResult& owner : result.functions) {
      if (owner.deadly && owner.function.index == f.index)
        return ask_past_deaths(ask, f, *owner.deadly, cases, options);
    }
    return ask(f, cases, options);
  };
}

std::vector<Function> functions_of(const Result& result) {
  std::vector<Function> functions;
  functions.reserve(result.functions.size());
  for (const FunctionResult& owner : result.functions) functions.push_back(owner.function);
  return functions;
}

std::uint64_t total_cases(const Result& result) {
  std::uint64_t total = 0;
  for (const FunctionResult& f : result.functions) total += f.evidence.cases;
  return total;
}

FamilyCounts cases_by_family(const Result& result) {
  FamilyCounts counts;
  for (const FunctionResult& f : result.functions) {
    for (const auto& [family, count] : f.evidence.family_cases) counts[family] += count;
  }
  return counts;
}

std::uint64_t executions_per_second(const Result& result) {
  const double seconds = std::max(result.campaign.value_or(Campaign{}).seconds, 1e-3);
  return static_cast<std::uint64_t>(static_cast<double>(total_cases(result)) / seconds);
}

bool passed(const Result& result) {
  return std::ranges::all_of(result.functions, [](const FunctionResult& owner) {
    return !checks_less(owner) && std::ranges::none_of(owner.findings, [&](const Finding& f) {
      return fails_run(owner, f);
    });
  });
}

Demands all_demands(const Evidence& evidence) {
  Demands demands;
  for (const auto& [key, bucket] : evidence.buckets) add(demands, bucket.tally.demands);
  return demands;
}

void refuse_if_vacuous(const Result& result) {
  // A built-in candidate's functions share the cases, as machines do, so a part may be too few to
  // tell.
  const bool built_in = result.candidate.build == kBuiltInBuild;
  const std::uint64_t fewest = built_in || result.shard.count > 1 || result.campaign ? 500 : 0;
  for (const auto& owner : result.functions) {
    const Evidence& evidence = owner.evidence;
    if (checks_less(owner)) continue;  // which fails the run, and says why
    if (const auto why =
            why_mostly_skipped(owner.function, "cases", evidence.skipped, evidence.cases, 10))
      throw InputError(*why);
    if (evidence.cases < fewest || (built_in && result.campaign) ||
        has_failing(evidence, owner.function.subject.contract))
      continue;
    if (const auto why = why_vacuous(owner.function, evidence.coverage)) throw InputError(*why);
  }
}

void regroup(Result& result) {
  for (FunctionResult& f : result.functions) f.findings = group_by_symptom(f.evidence, f.accepted);
}

}  // namespace nearhit::kit
