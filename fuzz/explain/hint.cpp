#include "explain/hint.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "check/climb.hpp"

namespace nearhit::kit {
namespace {

/// A tolerance that makes the run pass, if the errors look like a deliberate epsilon. A cast to
/// integers has bounded errors too, but they reach a whole unit or go both ways. And a gross bug
/// can be mild at small scales, so every failing finding must fit under the bound.
std::optional<double> plausible_tolerance(const FunctionResult& owner) {
  const Contract& contract = owner.function.subject.contract;
  double least = 0;
  std::set<Mistake> mistakes;
  for (const Finding& f : owner.findings) {
    if (!fails_run(f.lead.verdict, contract)) continue;
    if (!is_answer(f.lead.mistake) || f.lead.cause == Cause::history) return std::nullopt;
    least = std::max(least, f.all.least_tolerance);
    mistakes.insert(f.mistakes.begin(), f.mistakes.end());
  }
  const double most = std::min(mistakes.size() == 1 ? kLargestEpsilon : 0.01, contract.range / 64);
  if (least < 1e-300 || least > most) return std::nullopt;
  return round_up(least);
}

std::string if_intended(std::string_view fact, std::string_view flag) {
  return fmt::format("{}; if that is intended, pass {}", fact, flag);
}

std::string skip_hint(Trait trait, const Query& query) {
  return if_intended(
      fmt::format("every failure has {}", phrases(Traits().set(trait), query).front()),
      fmt::format("--skip {}", kTraitNames[trait].id));
}

std::string touching_hint(Touching convention) {
  const std::string_view word = kTouchingNames[static_cast<int>(convention)];
  return if_intended(
      convention == Touching::either
          ? "every failure is on touching shapes, which it calls now a hit and now a miss"
          : fmt::format("it calls touching shapes a {}", word),
      fmt::format("--touching {}", word));
}

}  // namespace

Preconditions cure_of(const FunctionResult& owner, const Finding& finding) {
  const auto tried = owner.cures.find(finding.signature);
  // A shard has tried it on its own failures only.
  const bool holds = tried != owner.cures.end() && !finding.all.broken.empty() &&
                     explains(tried->second, finding.all.broken);
  return holds ? tried->second : 0;
}

std::string hint_for(const Result& result, const FunctionResult& owner, const Finding& finding) {
  const BucketKey& lead = finding.lead;
  if (lead.cause == Cause::history || lead.verdict == Verdict::range) return "";
  if (owner.computes_in_floats.value_or(false) && is_answer(lead.mistake) &&
      lead.verdict != Verdict::edge)
    return "its errors are those of floats; if it computes in floats, pass --precision f32";
  if (lead.verdict == Verdict::rounding) return "";
  // An epsilon also loses touches, so its flag comes first. A campaign keeps only a sample of its
  // failures, so it knows no bound.
  const bool epsilon =
      !result.campaign && std::ranges::any_of(owner.findings, [&](const Finding& f) {
        return f.lead.cause == Cause::scale && f.all.count >= kEnough &&
               f.mistakes.contains(broadly(lead.mistake));
      });
  if (const auto tolerance = epsilon ? plausible_tolerance(owner) : std::nullopt) {
    return if_intended(fmt::format("no error exceeds {} by more than rounding", *tolerance),
                       fmt::format("--tolerance {}", *tolerance));
  }
  if (finding.all.count < kEnough) return "";
  const Query& query = owner.function.subject.query;
  const Traits all = shared_traits(finding.all);
  for (const Trait trait : {kZeroLength, kFlatBox, kZeroArea, kRepeatedVertex, kCollinearVertex}) {
    if (all[trait]) return skip_hint(trait, query);
  }
  if (all[kTouching] && owner.touching_convention && is_answer(lead.mistake))
    return touching_hint(*owner.touching_convention);
  if (all[kZeroRadius]) return skip_hint(kZeroRadius, query);
  const Preconditions cure = cure_of(owner, finding);
  return cure == 0 ? "" : if_intended("every failure has " + breaches_of(cure), flags_of(cure));
}

}  // namespace nearhit::kit
