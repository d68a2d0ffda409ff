// The main symptoms are formed first, and a special one stands alone only if it is not their
// fringe.
#include "check/symptoms.hpp"

#include <algorithm>

namespace nearhit::kit {
namespace {

using Entry = const std::pair<const BucketKey, Bucket>*;
using Entries = std::vector<Entry>;

std::string signature(const BucketKey& key, std::string_view symptom) {
  if (!is_answer(key.mistake)) return std::string(symptom);
  return std::string(name(broadly(key.mistake))) + ' ' + std::string(symptom);
}

std::vector<std::string_view> own_symptoms(const BucketKey& key) {
  if (!is_logic(key.verdict) && key.cause != Cause::history) return {name(key.verdict)};
  if (is_in_a_scene(key.mistake) && key.cause != Cause::history) return {name(key.mistake)};
  if (key.cause != Cause::special) return {kCauseNames[static_cast<int>(key.cause)]};
  std::vector<std::string_view> names{"exact-values"};
  for (std::size_t trait = 0; trait < kTraitCount; ++trait) {
    if (Traits(key.traits)[trait]) names.push_back(trait_id(trait));
  }
  return names;
}

template <class Test>
Entries take(Entries& from, Test test) {
  const auto taken =
      std::stable_partition(from.begin(), from.end(), [&](Entry e) { return !test(e->first); });
  Entries result(taken, from.end());
  from.erase(taken, from.end());
  return result;
}

Tally total(const Entries& entries) {
  Tally tally;
  for (const Entry entry : entries) add(tally, entry->second.tally);
  return tally;
}

Finding make_finding(std::string_view symptom, const Entries& entries) {
  std::map<Mistake, std::uint64_t> counts;
  for (const Entry entry : entries) counts[entry->first.mistake] += entry->second.tally.count;
  // The example is of the gravest verdict, then of the usual mistake. A `range` failure that
  // scaling cures is surely about range.
  const auto rank = [&](Entry e) {
    return std::tuple(gravity(e->first.verdict), ~counts[e->first.mistake],
                      e->first.cause != Cause::scale);
  };
  const auto better = [&](Entry a, Entry b) {
    return rank(a) != rank(b) ? rank(a) < rank(b)
                              : is_plainer(a->second.simplest, b->second.simplest);
  };
  Finding finding{std::string(symptom), (*std::ranges::min_element(entries, better))->first,
                  total(entries), total(entries)};
  finding.signature = signature(finding.lead, symptom);
  for (const Entry entry : entries) {
    finding.mistakes.insert(broadly(entry->first.mistake));
    for (const std::string_view own : own_symptoms(entry->first))
      finding.signatures.insert(signature(entry->first, own));
  }
  return finding;
}

void absorb(Finding& host, const Finding& fringe) {
  add(host.all, fringe.all);
  host.mistakes.insert(fringe.mistakes.begin(), fringe.mistakes.end());
  host.signatures.insert(fringe.signatures.begin(), fringe.signatures.end());
}

/// The trait that the most failures have. Traits come in clusters, such as collinear and parallel,
/// so among those within a tenth of the best, the most telling is taken. An incidental one is
/// common by chance, and counts only if nineteen failures in twenty have it.
std::optional<Trait> leading_trait(const Tally& tally) {
  std::array<std::uint64_t, kTraitCount> score = tally.by_trait;
  for (std::size_t trait = 0; trait < kTraitCount; ++trait) {
    if (kRobust[trait]) score[trait] = 0;
    if (kIncidental[trait] && 20 * score[trait] < 19 * tally.count) score[trait] = 0;
  }
  const std::uint64_t best = std::ranges::max(score);
  if (best == 0) return std::nullopt;
  return static_cast<Trait>(
      std::ranges::find_if(score, [&](std::uint64_t n) { return 10 * n >= 9 * best; }) -
      score.begin());
}

/// If some false hits are `wrong` and every false miss is only `edge`, they are two bugs. The false
/// misses are taken out, or the graver false hits would hide them.
Entries take_lost_touches(Entries& entries) {
  const auto gross = [&](Mistake mistake) {
    return std::ranges::any_of(entries, [&](Entry e) {
      return e->first.mistake == mistake && e->first.verdict == Verdict::wrong;
    });
  };
  const bool apart = gross(Mistake::false_hit) && !gross(Mistake::false_miss);
  return take(entries,
              [&](const BucketKey& k) { return apart && k.mistake == Mistake::false_miss; });
}

/// A limit on size spoils ordinary, touching and degenerate cases alike. So the findings that never
/// show on modest numbers are one.
void merge_large(std::vector<Finding>& findings) {
  const auto is_large = [](const Finding& f) { return f.all.least_magnitude > kModest; };
  std::vector<Finding> large;
  std::ranges::copy_if(findings, std::back_inserter(large), is_large);
  if (large.empty()) return;
  std::ranges::stable_sort(large, {}, [](const Finding& f) {
    return std::tuple(gravity(f.lead.verdict), f.lead.cause);
  });
  Finding host = large.front();
  for (const Finding& other : std::span(large).subspan(1)) absorb(host, other);
  if (host.all.count < kEnough) return;
  host.core = host.all;
  host.symptom = "large";
  std::erase_if(findings, is_large);
  findings.push_back(host);
}

/// The traits of an unstable error are those of the cases where it happens to round badly, and the
/// smallest errors of a gross bug can look like a bias. Now and then a jitter rounds back into the
/// degeneracy that a bug needs, which then looks general. None is a finding of its own.
void merge_traces(std::vector<Finding>& findings) {
  const auto is_trace = [](const Finding& f, const Finding& host) {
    if (broadly(f.lead.mistake) != broadly(host.lead.mistake) ||
        host.lead.verdict != Verdict::wrong)
      return false;
    if (f.lead.verdict == Verdict::bias) return 8 * f.all.count < host.all.count;
    const Traits needed = shared_traits(host.core);
    if (f.lead.cause == Cause::general && host.lead.cause == Cause::special && needed.any() &&
        (needed & ~shared_traits(f.all)).none() && 200 * f.all.count < host.all.count)
      return true;
    return is_unstable(f) && is_unstable(host) && f.all.count <= host.all.count;
  };
  for (auto f = findings.end(); f != findings.begin();) {
    --f;
    const auto host = std::ranges::find_if(
        findings, [&](const Finding& h) { return &h != &*f && is_trace(*f, h); });
    if (host == findings.end()) continue;
    absorb(*host, *f);
    f = findings.erase(f);
  }
}

/// A bug that is known both by its cases and by its symptom is one finding.
void merge_known(std::vector<Finding>& findings) {
  for (auto f = findings.end(); f != findings.begin();) {
    --f;
    const auto host = std::find_if(findings.begin(), f, [&](const Finding& h) {
      return h.known && f->known && f->lead.status == Status::unsure &&
             h.signature == f->signature && h.lead.verdict == f->lead.verdict;
    });
    if (host == f) continue;
    absorb(*host, *f);
    f = findings.erase(f);
  }
}

std::vector<Finding> group_logic(Entries entries) {
  std::vector<Finding> findings;
  const auto place = [&](std::string_view symptom, const Entries& members,
                         std::optional<Trait> trait) {
    if (members.empty()) return;
    const Finding finding = make_finding(symptom, members);
    // A function that is wrong both ways on ordinary input tells nothing about special input.
    const bool broken = std::ranges::count(findings, "general", &Finding::symptom) >= 2;
    const auto host = std::ranges::find_if(findings, [&](const Finding& f) {
      return is_fringe(f, finding, trait) ||
             (broken && f.symptom == "general" &&
              gravity(f.lead.verdict) <= gravity(finding.lead.verdict) &&
              broadly(f.lead.mistake) == broadly(finding.lead.mistake));
    });
    if (host == findings.end()) {
      findings.push_back(finding);
    } else {
      absorb(*host, finding);
    }
  };
  place("scale", take(entries, [](const BucketKey& k) { return k.cause == Cause::scale; }), {});
  for (const Mistake mistake : {Mistake::false_miss, Mistake::false_hit, Mistake::value}) {
    place("general",
          take(entries,
               [&](const BucketKey& k) {
                 return k.cause == Cause::general && broadly(k.mistake) == mistake;
               }),
          {});
  }
  // `scale` had to come first, but may itself be a few strays of a general bug.
  if (findings.size() > 1 && findings[0].symptom == "scale") {
    const auto host = std::find_if(findings.begin() + 1, findings.end(),
                                   [&](const Finding& f) { return is_fringe(f, findings[0], {}); });
    if (host != findings.end()) {
      absorb(*host, findings[0]);
      findings.erase(findings.begin());
    }
  }
  const Entries touches = take_lost_touches(entries);
  for (Entries rest : {entries, touches}) {
    while (const auto trait = leading_trait(total(rest))) {
      const Entries members =
          take(rest, [&](const BucketKey& k) { return Traits(k.traits).test(*trait); });
      if (members.empty()) break;  // only if a result file was tampered with
      place(trait_id(*trait), members, trait);
    }
    place("exact-values", rest, {});
  }
  merge_large(findings);
  merge_traces(findings);
  return findings;
}

/// In a scene, each mistake is a symptom.
std::vector<Finding> group_scenes(Entries entries) {
  std::vector<Finding> findings;
  while (!entries.empty()) {
    const Mistake mistake = entries.front()->first.mistake;
    findings.push_back(make_finding(
        name(mistake), take(entries, [&](const BucketKey& k) { return k.mistake == mistake; })));
  }
  return findings;
}

}  // namespace

std::vector<Finding> group_by_symptom(const Evidence& evidence,
                                      const std::set<std::string>& accepted) {
  Entries all;
  for (const auto& entry : evidence.buckets) all.push_back(&entry);
  std::vector<Finding> findings;
  const bool more_failures = fails_more(evidence.drift, evidence.reached);
  const bool larger_errors = errs_more(evidence.drift, evidence.reached);
  const auto settled = [&](Status status) {
    if (status == Status::borderline) return more_failures ? Status::fresh : Status::known;
    return status == Status::grown && !larger_errors ? Status::known : status;
  };
  for (const Status status : {Status::fresh, Status::grown, Status::known, Status::unsure}) {
    Entries entries = take(all, [&](const BucketKey& k) { return settled(k.status) == status; });
    Entries stateful = take(entries, [](const BucketKey& k) { return k.cause == Cause::history; });
    for (const bool answered : {false, true}) {
      const Entries members =
          take(stateful, [&](const BucketKey& k) { return is_answer(k.mistake) == answered; });
      if (!members.empty()) findings.push_back(make_finding("earlier-calls", members));
    }
    Entries logic = take(entries, [](const BucketKey& k) { return is_logic(k.verdict); });
    std::vector<Finding> own =
        group_scenes(take(logic, [](const BucketKey& k) { return is_in_a_scene(k.mistake); }));
    std::ranges::move(group_logic(logic), std::back_inserter(own));
    for (const Verdict verdict :
         {Verdict::crash, Verdict::hang, Verdict::range, Verdict::rounding}) {
      const Entries members =
          take(entries, [&](const BucketKey& k) { return k.verdict == verdict; });
      if (members.empty()) continue;
      const Finding finding = make_finding(name(verdict), members);
      const auto host = std::ranges::find_if(own, [&](const Finding& f) {
        return verdict == Verdict::range && is_fringe(f, finding, {});
      });
      if (host == own.end()) {
        own.push_back(finding);
      } else {
        absorb(*host, finding);
      }
    }
    findings.insert(findings.end(), own.begin(), own.end());
  }
  for (Finding& f : findings) {
    // Which cases fail by their history depends on the threads, so their indices say little.
    const Status status = settled(f.lead.status);
    const bool by_signature = status == Status::unsure || f.lead.cause == Cause::history;
    f.known = status == Status::known ||
              (by_signature &&
               (accepted.contains(f.signature) || accepted.contains(any_like(f.lead.mistake))));
    f.grown = status == Status::grown;
  }
  merge_known(findings);
  std::ranges::stable_sort(findings, {}, [](const Finding& f) {
    return std::tuple(f.known, gravity(f.lead.verdict), f.lead.cause);
  });
  return findings;
}

}  // namespace nearhit::kit
