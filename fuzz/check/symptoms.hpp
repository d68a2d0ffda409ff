// Groups failures by what they need. A symptom is not proved to be a distinct bug.
#pragma once

#include <set>

#include "check/evidence.hpp"

namespace nearhit::kit {

/// Fewer failures than this may share a trait, or a bound, by chance.
inline constexpr std::uint64_t kEnough = 20;

struct Finding {
  /// "general", "scale", "large", "earlier-calls", a trait's id, "exact-values", the verdict, or
  /// the mistake in a scene.
  std::string symptom;
  BucketKey lead;                // the bucket whose simplest is shown; it gives the verdict
  Tally core{};                  // the failures that show the symptom
  Tally all{};                   // those, and the failures on its fringe
  std::set<Mistake> mistakes{};  // with every kind of wrong value as one
  /// Each "miss general" or the like that a failure here would be called on its own.
  std::set<std::string> signatures{};
  std::string signature{};  // and what the finding itself is called
  bool known = false;
  bool grown = false;  // since the baseline, so it fails though the contract allows it
};

/// Whether rounding caused the finding's gross error.
inline bool is_unstable(const Finding& finding) {
  return finding.lead.verdict == Verdict::wrong && finding.all.unstable > 0 &&
         finding.all.steady == 0;
}

/// The signature that accepts any failure with that mistake, on a case that the baseline lacks. A
/// rare bug has another symptom in each campaign.
inline std::string any_like(Mistake mistake) {
  return std::string(name(broadly(mistake))) + " any";
}

/// The gravest first. `accepted` holds the signatures in a baseline, which settle what is unsure.
std::vector<Finding> group_by_symptom(const Evidence& evidence,
                                      const std::set<std::string>& accepted);

/// Whether `other` is the fringe of `host`. `trait` is the one that `other` was formed by.
bool is_fringe(const Finding& host, const Finding& other, std::optional<Trait> trait);

}  // namespace nearhit::kit
