#include "explain/summary.hpp"

#include <fmt/format.h>

#include "system/text.hpp"

namespace nearhit::kit {

std::string conclusion(const Result& result) {
  std::uint64_t failing = 0;
  std::uint64_t known = 0;
  std::uint64_t tolerated = 0;
  std::uint64_t fixed = 0;
  for (const FunctionResult& owner : result.functions) {
    for (const Finding& finding : owner.findings) {
      const bool grave = fails_run(finding.lead.verdict, owner.function.subject.contract);
      ++(!grave ? tolerated : (finding.known ? known : failing));
    }
    for (const StoredFinding& earlier : owner.earlier) fixed += is_fixed(owner, earlier) ? 1 : 0;
  }
  std::string text = fmt::format("{}: {} in {}", failing == 0 ? "PASSED" : "FAILED",
                                 counted(failing, result.gated ? "new finding" : "failing finding"),
                                 counted(total_cases(result), "case"));
  if (result.gated) text += fmt::format(", {} known, {} fixed", known, fixed);
  if (tolerated > 0) text += fmt::format(", and {} that the contract allows", tolerated);
  return text + '.';
}

std::vector<std::string> remarks(const Result& result) {
  std::vector<std::string> lines = result.notes;
  if (result.shard.count > 1) {
    lines.push_back(fmt::format("This is shard {}/{}. 'nearhit report' merges the shards.",
                                result.shard.index, result.shard.count));
  }
  for (const FunctionResult& owner : result.functions) {
    // A program's name is its whole command.
    const std::string who = result.functions.size() == 1 ? "The function" : owner.function.name;
    if (const Evidence& evidence = owner.evidence; evidence.skipped > 0) {
      lines.push_back(fmt::format("{} skipped {} of {} ({}).", who, grouped(evidence.skipped),
                                  counted(evidence.cases, "case"),
                                  percent(evidence.skipped, evidence.cases)));
    }
    if (!owner.evidence.stopped_early) continue;
    lines.push_back(fmt::format(
        "{} kept crashing or hung, so its run stopped after {} of {}. Fix that to search the rest.",
        owner.function.name, grouped(owner.evidence.cases), counted(owner.planned, "case")));
  }
  if (const auto& campaign = result.campaign) {
    lines.push_back(fmt::format(
        "The campaign ran for {:.0f} s at {} executions a second. Coverage: {} of {} edges. "
        "Corpus: {}.",
        campaign->seconds, grouped(executions_per_second(result)), grouped(campaign->edges_covered),
        grouped(campaign->edges), counted(campaign->corpus, "case")));
  }
  return lines;
}

}  // namespace nearhit::kit
