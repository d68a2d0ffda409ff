// When one finding only repeats another.
//
// One bug fails in many special ways as well as its main one: on the border of the region that it
// spoils, and wherever a degenerate case falls inside it. These rules fold such a fringe into the
// main finding. They are guesses, so a rare bug can hide behind a common one until that is fixed.
// But a milder finding never takes in a graver one.
#include "check/symptoms.hpp"

namespace nearhit::kit {
namespace {

/// Now and then a probe gives a failure the wrong cause, as when a jitter leaves a thin failing
/// region. A group 200 times smaller than the host is taken for such strays. A second bug would be
/// more common, since every degeneracy is generated in more than one case of 200.
bool is_stray(const Finding& host, const Finding& other) {
  return 200 * other.all.count < host.all.count;
}

/// False hits across a hair's breadth, with nothing rounded, can only come from a tolerance. It
/// is the same one whichever way the shapes nearly touch.
bool is_same_tolerance(const Finding& host, const Finding& other) {
  const auto tolerant = [](const Finding& f) {
    return f.lead.verdict == Verdict::edge && f.lead.mistake == Mistake::false_hit &&
           f.core.worst_error > 0;
  };
  return tolerant(host) && tolerant(other);
}

/// An absolute epsilon also spoils cases that are too large to enlarge within the range, so no
/// probe shows their cause. Their errors stay under the epsilon, while another bug's would grow
/// with the case. The host's worst error may fall short of the epsilon, so twice that is allowed.
bool is_under_the_epsilon(const Finding& host, const Finding& other) {
  return other.all.worst_error <= 2 * host.core.worst_error && other.all.count <= host.all.count;
}

/// A general bug fails in a whole region. A jitter cures the cases on that region's border, so they
/// look special. They are the lesser part of the failures with their trait: if the trait had a bug
/// of its own, a jitter would cure most of them.
bool is_on_the_border(const Finding& host, const Finding& other, std::optional<Trait> trait) {
  return other.lead.cause == Cause::special &&
         (!trait || other.core.count <= host.all.by_trait[*trait] || is_stray(host, other));
}

/// A jitter can turn a very short segment or direction right round, and so cure a general bug too.
/// A bug of short shapes would not be 8 times rarer than the general one.
bool is_turned_by_jitter(const Finding& host, const Finding& other, std::optional<Trait> trait) {
  return trait == kShort && 8 * other.all.count < host.all.count;
}

/// A bug that needs a degeneracy also fails where rounding makes one, as when a very short segment
/// becomes a point. Such failures have the near trait (short, nearly parallel), or are over 8 times
/// fewer, which is more than the families of two degeneracies differ in weight.
bool is_near_form(const Finding& host, const Finding& other, std::optional<Trait> trait) {
  const Traits exact = shared_traits(host.core);
  return 8 * other.all.count < host.all.count || (trait == kShort && exact[kZeroLength]) ||
         (trait == kNearlyParallel && (exact[kParallel] || exact[kCollinear]));
}

}  // namespace

bool is_fringe(const Finding& host, const Finding& other, std::optional<Trait> trait) {
  if (gravity(other.lead.verdict) < gravity(host.lead.verdict) ||
      !host.mistakes.contains(broadly(other.lead.mistake)))
    return false;
  if (other.lead.verdict == Verdict::range)
    return host.lead.verdict == Verdict::wrong && is_stray(host, other);
  if (is_same_tolerance(host, other)) return true;
  switch (host.lead.cause) {
    case Cause::scale: return is_under_the_epsilon(host, other);
    case Cause::general:
      if (other.lead.cause == Cause::scale) return is_stray(host, other);
      return is_on_the_border(host, other, trait) || is_turned_by_jitter(host, other, trait);
    case Cause::special: return is_near_form(host, other, trait);
    case Cause::history: break;
  }
  return false;
}

}  // namespace nearhit::kit
