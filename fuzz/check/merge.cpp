#include "check/merge.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "system/errors.hpp"

namespace nearhit::kit {
namespace {

using Parts = std::vector<std::pair<std::string, Result>>;

/// What makes two results parts of different runs, or null.
const char* difference(const Result& a, const Result& b) {
  if (a.campaign.has_value() != b.campaign.has_value()) return "command";
  if (a.candidate.name != b.candidate.name || a.candidate.build != b.candidate.build)
    return "candidate";
  const auto differ = [&](auto part) {
    return !std::ranges::equal(a.functions, b.functions, {}, part, part);
  };
  if (differ([](const FunctionResult& f) {
        return std::tuple(f.function.name, f.function.subject.query, f.function.subject.precision);
      })) {
    return "query or function";
  }
  if (differ([](const FunctionResult& f) { return f.function.subject.contract; }))
    return "contract";
  if (a.campaign) return nullptr;
  if (a.seed != b.seed) return "seed";
  if (a.generator != b.generator) return "generator version";
  if (a.shard.count != b.shard.count) return "number of shards";
  if (differ(&FunctionResult::planned)) return "number of cases";
  if (a.gated != b.gated || differ(&FunctionResult::accepted)) return "baseline";
  return nullptr;
}

void check_shards(const Parts& parts) {
  const std::uint64_t count = parts.front().second.shard.count;
  std::map<std::uint64_t, std::vector<std::string>> holders;
  for (const auto& [place, part] : parts) holders[part.shard.index].push_back(place);
  std::vector<std::string> problems;
  for (std::uint64_t index = 1; index <= count && problems.size() < 100; ++index) {
    const std::vector<std::string>& places = holders[index];
    if (places.empty()) problems.push_back(fmt::format("shard {}/{} is missing", index, count));
    if (places.size() > 1) {
      problems.push_back(
          fmt::format("shard {}/{} is doubled, in {}", index, count, fmt::join(places, " and ")));
    }
  }
  if (!problems.empty()) throw InputError(fmt::format("{}", fmt::join(problems, "; ")));
}

void add(Result& into, const Result& part) {
  for (std::size_t i = 0; i < into.functions.size(); ++i) {
    FunctionResult& f = into.functions[i];
    add(f.evidence, part.functions[i].evidence);
    sort(f.evidence.ledger);
    f.stored_hints.insert(part.functions[i].stored_hints.begin(),
                          part.functions[i].stored_hints.end());
  }
  for (const std::string& note : part.notes) {
    if (std::ranges::find(into.notes, note) == into.notes.end()) into.notes.push_back(note);
  }
  if (into.campaign && part.campaign) {
    into.campaign->seconds += part.campaign->seconds;
    // Coverage and corpora overlap, so the largest is all that is certain.
    into.campaign->edges_covered =
        std::max(into.campaign->edges_covered, part.campaign->edges_covered);
    into.campaign->corpus = std::max(into.campaign->corpus, part.campaign->corpus);
  }
}

}  // namespace

Result merge(const Parts& parts) {
  Result merged = parts.front().second;
  for (const auto& [place, part] : parts) {
    if (const char* what = difference(merged, part)) {
      throw InputError(fmt::format("{} and {} are from different runs: the {} differs",
                                   parts.front().first, place, what));
    }
  }
  if (!merged.campaign) check_shards(parts);
  for (const auto& part : std::span(parts).subspan(1)) add(merged, part.second);
  // Each part has found its advice from its own failures.
  for (std::size_t i = 0; i < merged.functions.size(); ++i) {
    FunctionResult& f = merged.functions[i];
    const auto holds = std::ranges::find_if(parts, [&](const auto& part) {
      const std::string& advice = part.second.functions[i].advice;
      return !advice.empty() && (parts.size() == 1 || clears(advice, all_demands(f.evidence)));
    });
    f.advice = holds != parts.end() ? holds->second.functions[i].advice : "";
  }
  merged.shard = {};
  regroup(merged);
  return merged;
}

}  // namespace nearhit::kit
