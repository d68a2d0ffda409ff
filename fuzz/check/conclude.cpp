// From evidence to findings, asking the candidate whatever more they need.
#include <algorithm>
#include <utility>

#include "check/search.hpp"
#include "judge/review.hpp"
#include "shrink/shrink.hpp"
#include "system/parallel.hpp"

namespace nearhit::kit {
namespace {

constexpr CallOptions kAlone{.alone = true};

/// Whether the answer to the case changes with the call before it.
bool varies(const Ask& ask, const Function& function, const Diagnosis& d) {
  std::vector<Case> cases;
  for (std::uint64_t index = 0; index < 12; ++index)
    cases.insert(cases.end(), {generate(0, index, function.subject).c, d.c});
  const std::vector<Answer> answers = ask(function, cases, {});
  for (std::size_t i = 1; i < answers.size(); i += 2) {
    if (!same_answer(answers[i], d.answer) &&
        overturns(d.failure, d.c, answers[i], function.subject.contract))
      return true;
  }
  return false;
}

/// The key that a bucket deserves once a new process has been asked about its simplest failure.
BucketKey key_when_alone(const Ask& ask, const Function& function, BucketKey key,
                         const Bucket& bucket) {
  const Contract& contract = function.subject.contract;
  // A hang has been tried alone already.
  if (bucket.shrunk || key.verdict == Verdict::hang || key.cause == Cause::history ||
      !fails_run(key.verdict, contract)) {
    return key;
  }
  Diagnosis alone = bucket.simplest;
  alone.answer = ask_one(ask, function, alone.c, kAlone);
  if ((!same_answer(alone.answer, bucket.simplest.answer) &&
       !repeats(alone.failure, alone.c, alone.answer, contract)) ||
      (is_answer(key.mistake) && varies(ask, function, alone)))
    return {key.status, key.verdict, key.mistake, Cause::history, 0};
  if (key.verdict != Verdict::edge || alone.c.precision != Precision::i32) return key;
  // A sound cache repeats a rounded answer, and raises no flag as it does so.
  alone.failure =
      judge(alone.c, alone.pair, alone.answer, contract).failure.value_or(alone.failure);
  review(ask, function, std::span(&alone, 1));
  if (alone.failure.verdict == Verdict::rounding)
    return {key.status, Verdict::rounding, key.mistake, Cause::general, 0};
  return key;
}

/// Starting a process is slow, so every bucket is tried alone only if there is a sign of state.
void separate_history(const Ask& ask, FunctionResult& owner) {
  const auto changes = [&](const Finding& f) {
    return key_when_alone(ask, owner.function, f.lead, owner.evidence.buckets.at(f.lead)) != f.lead;
  };
  if (!depends_on_history(owner) && std::ranges::none_of(owner.findings, changes)) return;
  Evidence sorted;
  for (const auto& [key, bucket] : owner.evidence.buckets)
    add(sorted, key_when_alone(ask, owner.function, key, bucket), bucket);
  owner.evidence.buckets = std::move(sorted.buckets);
}

Counterexample shrunk(const Ask& ask, const Function& function, const BucketKey& key,
                      const Counterexample& found, bool with_map) {
  const Contract& contract = function.subject.contract;
  Diagnosis start{found.c, found.pair, found.answer, found.failure, found.traits};
  // A hang has been tried twice already, and each try is slow.
  const bool hang = key.verdict == Verdict::hang;
  if (!hang) {
    start.answer = ask_one(ask, function, start.c);
    const auto failure = judge(start.c, start.pair, start.answer, contract).failure;
    if (!failure || failure->mistake != key.mistake) return found;
    start.failure = *failure;
    diagnose(ask, function, std::span(&start, 1));
    if (start.failure.verdict != key.verdict) return found;
  }
  const double least =
      key.status == Status::grown ? start.failure.error / case_size(start.c) / 2 : 0;
  const Diagnosis end = shrink(ask, function, start, least);
  if (!hang && !same_answer(ask_one(ask, function, end.c, kAlone), end.answer)) return found;
  return make_counterexample(ask, function, end, with_map);
}

using Inquiry = std::function<void(const Ask&)>;

void plan_shrinking(const Result& result, FunctionResult& owner, std::vector<Inquiry>& inquiries) {
  for (auto& entry : owner.evidence.buckets) {
    const BucketKey& key = entry.first;
    // A merge has no candidate to ask, and may lead with any bucket.
    const bool needed =
        result.shard.count > 1 || std::ranges::count(owner.findings, key, &Finding::lead) > 0;
    if (!needed || entry.second.shrunk) continue;
    const bool with_map =
        result.functions.size() <= 16 || fails_run(key.verdict, owner.function.subject.contract);
    inquiries.emplace_back([&owner, &entry, with_map](const Ask& ask) {
      entry.second.shrunk =
          shrunk(ask, owner.function, entry.first, entry.second.simplest, with_map);
    });
  }
}

/// The little that keeps such a case from being degenerate is lost alike in every scaled copy.
bool is_nearly_degenerate(const Diagnosis& d) {
  const Breaches flat = only(Breach::sliver) | only(Breach::zero_area) |
                        only(Breach::repeated_vertex) | only(Breach::collinear_vertex);
  return breaches(d.c, flat) == only(Breach::sliver) ||
         (d.traits[kShort] && !d.traits[kZeroLength]) ||
         (d.traits[kNearlyParallel] && !d.traits[kParallel]);
}

/// Each bucket's examples are enough to find one gross error that is steady.
void probe_stability(const Ask& ask, const Function& function, Bucket& bucket) {
  Tally& tally = bucket.tally;
  if (tally.steady > 0) return;
  const auto holds = [&](const Diagnosis& d) {
    return is_steady(ask, function, d, is_nearly_degenerate(d));
  };
  const bool steady = (bucket.shrunk && holds(*bucket.shrunk)) || holds(bucket.simplest) ||
                      (tally.worst && holds(*tally.worst));
  ++(steady ? tally.steady : tally.unstable);
}

}  // namespace

void conclude(Result& result, std::span<const Ask> connections) {
  regroup(result);
  in_parallel(connections.size(), result.functions.size(), [&](std::size_t thread, std::size_t i) {
    separate_history(connections[thread], result.functions[i]);
  });
  regroup(result);
  std::vector<Inquiry> inquiries;
  for (FunctionResult& owner : result.functions) {
    if (depends_on_history(owner)) continue;  // so no probe of it means anything
    plan_shrinking(result, owner, inquiries);
  }
  in_parallel(connections.size(), inquiries.size(),
              [&](std::size_t thread, std::size_t i) { inquiries[i](connections[thread]); });
  in_parallel(connections.size(), result.functions.size(), [&](std::size_t thread, std::size_t i) {
    FunctionResult& owner = result.functions[i];
    if (depends_on_history(owner)) return;
    for (auto& [key, bucket] : owner.evidence.buckets) {
      if (key.verdict == Verdict::wrong && !is_scene(bucket.simplest.c))
        probe_stability(connections[thread], owner.function, bucket);
    }
  });
  regroup(result);
}

}  // namespace nearhit::kit
