// A whole run in words.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "explain/explanation.hpp"
#include "explain/scene_words.hpp"
#include "system/spelling.hpp"
#include "system/text.hpp"

namespace nearhit::kit {
namespace {

using Phrases = std::vector<std::string>;

std::string limit_text(double value) {
  if (value == kWideRange) return "4e9";
  const bool power = value == std::ldexp(1, std::ilogb(value)) && std::abs(std::ilogb(value)) >= 20;
  return power ? fmt::format("2^{}", std::ilogb(value)) : fmt::format("{:g}", value);
}

void add_polygon_limits(Phrases& left, const Query& query, const Contract& contract) {
  if (has_shape(query, has_any_size))
    left.push_back(fmt::format("more than {} vertices", most_vertices(contract)));
  if (has_shape(query, has_rings) && contract.winding != Winding::any)
    left.emplace_back(contract.winding == Winding::ccw ? "clockwise winding"
                                                       : "counterclockwise winding");
  if (!has_shape(query, is_polygon)) return;
  constexpr std::array kBeyond{"polygons that are no rectangles", "concave polygons", "holes",
                               "self-crossing"};
  const auto most = static_cast<std::size_t>(query.op->polygons(query.a, query.b));
  for (auto i = static_cast<std::size_t>(contract.polygons); i < most; ++i)
    left.emplace_back(kBeyond[i]);
}

Phrases left_out(const FunctionResult& owner) {
  const Subject& subject = owner.function.subject;
  const Contract contract = subject.generator < kFirstWideVersion
                                ? without_wide_cases(subject.contract)
                                : subject.contract;
  const Range range = range_of(contract, subject.precision);
  const bool scene = is_scene(*subject.query.op);
  Phrases left = scene ? scenes_left_out(subject) : Phrases();
  if (subject.precision == Precision::i32) left.emplace_back("fractions");
  if (contract.range != kFullRange && (!scene || contract.states_range)) {
    left.push_back("numbers beyond " + limit_text(range.most));
    if (subject.precision != Precision::i32)
      left.push_back("nonzero numbers under " + limit_text(range.least));
  }
  if (contract.range != kFullRange &&
      std::ranges::count(owner.findings, "range", &Finding::symptom) > 0)
    left.emplace_back("numbers whose products overflow or underflow");
  if (contract.min_size > 0) left.push_back(fmt::format("sizes under {}", contract.min_size));
  add_polygon_limits(left, subject.query, contract);
  if (is_motion(*subject.query.op) || has_shape(subject.query, has_vector))
    left.emplace_back("negative zero");
  if (contract.unit_directions) left.emplace_back("directions whose length is not 1");
  for (std::size_t i = 0; i < kBreachCount; ++i) {
    if (contract.skipped[i]) left.push_back(fmt::format("{} cases", preconditions()[i].value));
  }
  return left;
}

std::string deadly_words(const FunctionResult& owner) {
  Phrases kinds;
  for (const Traits traits : owner.deadly.value_or(Deadly{}))
    kinds.push_back(
        fmt::format("{}", fmt::join(phrases(traits, owner.function.subject.query), " and ")));
  return kinds.empty() ? "" : fmt::format(", among them all with {}", fmt::join(kinds, ", or "));
}

}  // namespace

std::vector<std::string> not_asked(const Result& result) {
  Phrases all;
  for (const FunctionResult& owner : result.functions) {
    for (std::string& phrase : left_out(owner)) {
      if (std::ranges::find(all, phrase) == all.end()) all.push_back(std::move(phrase));
    }
  }
  return all;
}

std::string shortfall(const FunctionResult& owner) {
  const Evidence& evidence = owner.evidence;
  if (evidence.fell_short)
    return describe(owner.function) +
           " stopped before it had been asked all that the baseline was.";
  if (!checks_less(owner)) return "";
  return fmt::format("{} now skips {} that it used to answer. If that is intended, {} accepts it.",
                     describe(owner.function), counted(evidence.drift.skips.worse, "case"),
                     spelt("--update-baseline"));
}

std::vector<std::string> shortfalls(const Result& result) {
  Phrases all;
  for (const FunctionResult& owner : result.functions) {
    if (checks_less(owner)) all.push_back(shortfall(owner));
  }
  return all;
}

std::string conclusion(const Result& result) {
  std::uint64_t failing = 0;
  std::uint64_t known = 0;
  std::uint64_t tolerated = 0;
  std::uint64_t fixed = 0;
  for (const FunctionResult& owner : result.functions) {
    for (const Finding& finding : owner.findings) {
      const bool grave = is_grave(owner, finding);
      ++(!grave ? tolerated : (finding.known ? known : failing));
    }
    for (const StoredFinding& earlier : owner.earlier) fixed += is_fixed(owner, earlier) ? 1 : 0;
  }
  std::string text = fmt::format("{}: {} in {}", passed(result) ? "PASSED" : "FAILED",
                                 counted(failing, result.gated ? "new finding" : "failing finding"),
                                 counted(total_cases(result), "case"));
  if (result.gated) text += fmt::format(", {} known, {} fixed", known, fixed);
  if (tolerated > 0) text += fmt::format(", and {} that the contract allows", tolerated);
  if (!shortfalls(result).empty()) return text + ". Less was checked than in the baseline.";
  const Phrases left = not_asked(result);
  if (failing > 0 || left.empty()) return text + '.';
  const auto is_alike = [&](const FunctionResult& owner) { return left_out(owner) == left; };
  return fmt::format("{}. Not asked{}: {}.", text,
                     std::ranges::all_of(result.functions, is_alike) ? "" : " of every function",
                     fmt::join(left, ", "));
}

std::vector<std::string> remarks(const Result& result) {
  std::vector<std::string> lines = shortfalls(result);
  lines.insert(lines.end(), result.notes.begin(), result.notes.end());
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
    if (const std::size_t count = owner.evidence.ledger.left_out.size(); count > 0) {
      lines.push_back(fmt::format("{} has an accepted hang or crash, so {} went unasked{}.", who,
                                  counted(count, "case"), deadly_words(owner)));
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
