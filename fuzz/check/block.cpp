#include "check/block.hpp"

#include <algorithm>

#include "judge/review.hpp"

namespace nearhit::kit {
namespace {

constexpr std::size_t kStaleProbes = 16;  // in each block
constexpr std::uint64_t kLongestClimb = 250'000;

/// Adds the failures that no single generated case would show.
void probe(const Ask& ask, const Function& function, const Block& block,
           std::span<const Case> cases, const Gate& gate, Evidence& evidence) {
  std::vector<Diagnosis> failures =
      find_stale_answers(ask, function, cases.first(std::min(cases.size(), kStaleProbes)),
                         mix(block.seed + block.begin));
  // Once for each function, and in a block, so that exactly one shard does it.
  // Numbers show their error without it.
  const auto is_wrong = [](const auto& entry) { return entry.first.verdict == Verdict::wrong; };
  if (block.begin == 0 && is_yes_or_no(*function.subject.query.op) &&
      !function.subject.contract.strict && std::ranges::none_of(evidence.buckets, is_wrong)) {
    if (auto found = climb(ask, function, block.seed, std::min(block.planned, kLongestClimb))) {
      diagnose(ask, function, std::span(&*found, 1));
      failures.push_back(*found);
    }
  }
  for (const Diagnosis& d : failures) {
    record(evidence, d, function.subject.contract, kProbeFamily, status_of(gate, {kNoId, 0}, d));
  }
}

struct Questions {
  std::vector<Case> cases{};
  CaseIds ids{};
  std::vector<std::string_view> families{};
  bool spared = false;  // a case on which the baseline died
};

Questions draw_questions(const Function& function, const Block& block, const Gate& gate,
                         const std::optional<Deadly>& deadly, Evidence& evidence) {
  Questions questions;
  const bool stored = !block.corpus.empty();
  const bool named = gate.entry == nullptr || gate.seed == block.seed;
  for (std::uint64_t index = block.begin; index < block.end; ++index) {
    const Sample sample =
        stored ? Sample{block.corpus[index], 0} : generate(block.seed, index, function.subject);
    const CaseId id = stored ? corpus_id(sample.c) : (named ? index : kNoId);
    const bool fatal = was_asked(gate, id) && has(gate.entry->ledger.died, id);
    if (deadly && (fatal || is_deadly(*deadly, sample.c))) {
      evidence.ledger.left_out.push_back(id);
      questions.spared = questions.spared || fatal;
      continue;
    }
    questions.cases.push_back(applied(gate.symmetry, sample.c));
    questions.ids.push_back(id);
    questions.families.push_back(stored ? kCorpusFamily : families()[sample.family].name);
  }
  std::erase(evidence.ledger.left_out, kNoId);
  return questions;
}

/// Asks whether each case is borderline, until one is not. The run then fails whatever the rest
/// are.
class BorderlineTest {
 public:
  BorderlineTest(const Ask& ask, const Function& function) : ask_(ask), function_(function) {}

  bool operator()(const Case& c, const Answer& answer) {
    firm_ = firm_ || !is_borderline(ask_, function_, c, answer);
    return !firm_;
  }

 private:
  const Ask& ask_;
  const Function& function_;
  bool firm_ = false;
};

}  // namespace

Evidence run_block(const Ask& ask, const Function& function, const Block& block, const Gate& gate,
                   const std::optional<Deadly>& deadly) {
  const Contract& contract = function.subject.contract;
  Evidence evidence;
  Ledger& ledger = evidence.ledger;
  const auto [cases, ids, origins, spared] =
      draw_questions(function, block, gate, deadly, evidence);
  std::vector<Answer> answers = ask(function, cases, {});
  std::vector<Diagnosis> failures;
  std::vector<std::size_t> places;
  BorderlineTest is_borderline_skip(ask, function);
  std::size_t i = 0;
  for (; i < cases.size() && answers[i].outcome != Outcome::unasked &&
         evidence.death_toll < kMostDeaths;
       ++i) {
    const Case& c = cases[i];
    Answer& answer = answers[i];
    const bool accepted = deadly && !was_asked(gate, ids[i]);
    // A brief wait must accuse nobody.
    if (deadly && !accepted && answer.outcome == Outcome::hang)
      answer = ask_one(ask, function, c, {.alone = true});
    ++evidence.cases;
    ++evidence.family_cases[std::string(origins[i])];
    evidence.death_toll +=
        death_toll(answer, accepted || (deadly && answer.outcome == Outcome::crash));
    if (answer.died && !answer.needs_history && ids[i] != kNoId) ledger.died.push_back(ids[i]);
    if (!block.corpus.empty()) ledger.corpus.push_back(ids[i]);
    if (answer.outcome == Outcome::skip) {
      ++evidence.skipped;
      if (ids[i] != kNoId) ledger.skipped.push_back(ids[i]);
      if (is_new_skip(gate, ids[i]) &&
          (gate.entry->ledger.skipped.empty() || !is_borderline_skip(c, answer)))
        ++evidence.drift.firm_skips;
    }
    const oracle::Pair pair = exact(c);
    count(evidence.coverage, c, pair, answer, contract);
    const auto [failure, residual] = judge(c, pair, answer, contract);
    if (!answer.numbers.empty() && has_numbers(*c.op) && !is_scene(c) &&
        (!failure || failure->verdict == Verdict::rounding))
      add(evidence, WorstAnswer{in_epsilons(residual, c), residual, c, answer});
    if (!failure) continue;
    failures.push_back({c, pair, answer, *failure});
    places.push_back(i);
  }
  evidence.stopped_early = i < cases.size();
  if (block.corpus.empty() && (gate.entry == nullptr || gate.seed == block.seed))
    evidence.reached = (evidence.stopped_early ? ids[i] : block.end) - block.begin;
  diagnose(ask, function, failures);
  BorderlineTest is_borderline_failure(ask, function);
  BorderlineTest is_borderline_error(ask, function);
  for (std::size_t k = 0; k < failures.size(); ++k) {
    const Diagnosis& d = failures[k];
    Status status = status_of(gate, {ids[places[k]], error_level(d)}, d);
    if (status == Status::borderline && !is_borderline_failure(d.c, d.answer))
      status = Status::fresh;
    if (status == Status::unsure) status = status_by_neighbours(gate, ask, function, d);
    if (status == Status::grown && error_level(d) > far_level(*gate.entry) &&
        !is_borderline_error(d.c, d.answer))
      ++evidence.drift.firm_errors;
    record(evidence, d, contract, origins[places[k]], status, 1, ids[places[k]]);
  }
  // A baseline of version 1 has not seen the probes.
  if (function.subject.generator > 1 && !is_scene(*function.subject.query.op) &&
      evidence.death_toll == 0 && !spared && block.corpus.empty())
    probe(ask, function, block, cases, gate, evidence);
  return evidence;
}

}  // namespace nearhit::kit
