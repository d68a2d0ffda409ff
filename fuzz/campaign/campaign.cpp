#include "campaign/campaign.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "campaign/job.hpp"
#include "check/search.hpp"
#include "system/errors.hpp"
#include "system/interrupt.hpp"
#include "system/text.hpp"

namespace nearhit::kit {
namespace {

struct Run {
  const Instrumented& program;
  const CampaignOptions& options;
  Corpus& corpus;
  Ask ask;
  Path working;  // libFuzzer's copy of the corpus
  Plan plan{};
  Result result{};
  Campaign figures{};
  std::vector<Job> jobs{};
  std::vector<Gate> gates{};
  std::set<std::string> spare{};  // entries that minimising may drop
  std::vector<Found> unjudged{};
  int stalls = 0;  // timeouts on cases that were answered when asked again
};

void start(Run& run, Job& job, std::vector<std::string> words, bool inside = false) {
  run.plan.seed = mix(run.plan.seed + 1);
  // To libFuzzer, a seed of 0 means a random one.
  words.insert(words.begin() + 1,
               {fmt::format("-seed={}", run.plan.seed % 0x7FFFFFFE + 1),
                fmt::format("-timeout={}", std::ceil(run.options.timeout.count()))});
  job.start(words, run.plan, inside);
}

/// The result so far becomes that of the gate, without its counts of cases.
void start_from_baseline(Run& run, const Baseline& baseline) {
  const Candidate& candidate = run.program.candidate;
  Result gated = check(
      candidate,
      {.threads = run.options.jobs, .baseline = &baseline, .advise = false, .sanitized = true});
  std::vector<std::string> repeated;
  run.gates = open_gates(baseline, candidate.functions, repeated);
  run.result.gated = true;
  run.result.notes = gated.notes;
  run.result.notes.push_back(fmt::format(
      "First, {} were compared with {} one by one. What the fuzzers found is known by its symptom.",
      counted(total_cases(gated), "case"), baseline.source));
  for (std::size_t i = 0; i < gated.functions.size(); ++i) {
    FunctionResult& owner = gated.functions[i];
    owner.function = candidate.functions[i];
    owner.evidence.family_cases.clear();
    owner.evidence.stopped_early = false;
    owner.evidence.ledger.left_out.clear();
    run.plan.targets[i].deadly = owner.deadly.value_or(Deadly{});
    run.result.functions[i] = std::move(owner);
  }
}

void prepare(Run& run, const Path& scratch) {
  run.result = {run.program.candidate.identity, run.options.seed};
  run.plan.constants = run.program.constants;
  for (const Function& function : run.program.candidate.functions) {
    refuse_if_vacuous(function);
    run.plan.targets.push_back({function});
    run.result.functions.push_back({function});
  }
  run.gates.resize(run.plan.targets.size());
  if (run.options.baseline != nullptr) start_from_baseline(run, *run.options.baseline);
  // With the corpus in the seed, each night's run takes a new path.
  run.plan.seed = mix(run.options.seed);
  make_folder(run.working);
  for (const auto& [entry, path] : run.corpus.entries) {
    const Case c = parse_entry(entry).c;
    const auto wants = [&](const Target& t) { return covers(t.subject, c); };
    if (std::ranges::none_of(run.plan.targets, wants)) continue;
    write_files({{run.working / entry_name(entry), entry}}, Sync::no);
    run.spare.insert(entry);
    run.plan.seed = mix(run.plan.seed + std::stoull(entry_name(entry), nullptr, 16));
  }
  for (std::size_t i = 0; i < run.options.jobs; ++i)
    run.jobs.emplace_back(scratch / std::to_string(i), run.plan.targets.size());
}

void note(Run& run, const std::string& text) {
  if (std::ranges::find(run.result.notes, text) == run.result.notes.end())
    run.result.notes.push_back(text);
}

bool survived(const Answer& answer) {
  return is_answer(answer.outcome) || answer.outcome == Outcome::skip;
}

/// Records the call that killed a fuzzer, and keeps the next one away from cases like it.
void record_death(Run& run, Job& job) {
  std::optional<Found> fatal = job.fatal_call();
  const Answer again =
      fatal ? ask_one(run.ask, run.result.functions[fatal->target].function, fatal->sample.c)
            : Answer{Outcome::miss};
  // Memory runs out on whichever call happens to be running.
  if (job.out_of_memory() && survived(again)) {
    note(run, fmt::format("A fuzzer passed its memory limit of {} MB, through no single case, and "
                          "was started again. "
                          "Look for a leak in the candidate, or a cache without a bound.",
                          kMemoryLimitMb));
    return;
  }
  if (!fatal) return;
  Found& death = *fatal;
  const Case& c = death.sample.c;
  if (!survived(again)) {
    death.answer = again;
  } else {
    // A busy machine can stall a call once, but hardly twice.
    if (death.answer.outcome == Outcome::hang && ++run.stalls == 1) return;
    death.answer.needs_history = true;
    run.unjudged.push_back(death);
    return;
  }
  run.unjudged.push_back(death);
  const std::string entry = entry_text(death.sample);
  for (const auto& [text, path] : entries_in(run.working)) {
    if (entry_text(parse_entry(text)) == entry) std::filesystem::remove(path);
  }
  const Traits traits = traits_of(c, exact(c)) & kDegeneracies;
  if (traits.any()) run.plan.targets[death.target].deadly.push_back(traits);
}

void count_executions(Run& run) {
  for (std::size_t target = 0; target < run.plan.targets.size(); ++target) {
    FunctionResult& owner = run.result.functions[target];
    owner.evidence.cases = 0;
    for (std::size_t family = 0; family < families().size(); ++family) {
      std::uint64_t count = 0;
      for (Job& job : run.jobs)
        count += job.progress().executions(target, static_cast<FamilyId>(family));
      if (count > 0) owner.evidence.family_cases[std::string(families()[family].name)] = count;
      owner.evidence.cases += count;
    }
    owner.evidence.skipped = 0;
    owner.evidence.coverage = {};
    for (Job& job : run.jobs) {
      owner.evidence.skipped += job.progress().skips(target);
      add(owner.evidence.coverage, job.progress().coverage(target));
    }
    owner.planned = owner.evidence.cases;
  }
}

/// Moves what the jobs have found into the result. True if that holds a failure of a new kind.
bool collect(Run& run) {
  for (Job& job : run.jobs) {
    for (Found& found : job.take_found()) run.unjudged.push_back(std::move(found));
  }
  bool news = false;
  for (; !run.unjudged.empty(); run.unjudged.pop_back()) {
    const Found& found = run.unjudged.back();
    FunctionResult& owner = run.result.functions[found.target];
    const Contract& contract = owner.function.subject.contract;
    auto judged = judge(found.sample.c, found.answer, contract);
    if (!judged)
      throw std::logic_error("the harness and the judge disagree on " + entry_text(found.sample));
    Diagnosis& diagnosis = *judged;
    diagnose(run.ask, owner.function, std::span(&diagnosis, 1));
    const Gate& gate = run.gates[found.target];
    Status status = status_of(gate, {kNoId, 0}, diagnosis);
    if (status == Status::unsure)
      status = status_by_neighbours(gate, run.ask, owner.function, diagnosis);
    const std::size_t before = owner.evidence.buckets.size();
    record(owner.evidence, diagnosis, contract, families()[found.sample.family].name, status,
           found.weight);
    if (owner.evidence.buckets.size() == before || !fails_run(diagnosis.failure.verdict, contract))
      continue;
    // A wrong answer need not reach new code, so libFuzzer would not keep it.
    keep(run.corpus, entry_text(found.sample));
    run.spare.erase(entry_text(found.sample));
    news = true;
  }
  count_executions(run);
  return news;
}

void save_corpus(Run& run) {
  for (const auto& [entry, path] : entries_in(run.working)) {
    if (!run.corpus.entries.contains(entry)) run.spare.insert(entry);
    keep(run.corpus, entry);
  }
  run.figures.corpus = run.corpus.entries.size();
  run.result.campaign = run.figures;
}

void fuzz(Run& run) {
  const CampaignOptions& options = run.options;
  const auto begin = Clock::now();
  for (Job& job : run.jobs) start(run, job, {run.program.fuzzer, run.working});
  Seconds next_save(1);
  bool news = false;
  for (Seconds elapsed(0); elapsed < options.time;) {
    for (Job& job : run.jobs) {
      if (job.watch(Seconds(0.2) / run.jobs.size(), run.figures)) continue;
      record_death(run, job);
      start(run, job, {run.program.fuzzer, run.working});
    }
    news = collect(run) || news;
    if (elapsed >= next_save) {
      save_corpus(run);
      if (std::exchange(news, false) && options.checkpoint) {
        conclude(run.result, std::span(&run.ask, 1));
        options.checkpoint(run.result);
      }
      next_save = std::min(1.5 * Seconds(Clock::now() - begin),
                           Seconds(Clock::now() - begin) + Seconds(20));
    }
    elapsed = Clock::now() - begin;
    run.figures.seconds = elapsed.count();
    if (options.progress) options.progress(elapsed, run.result);
  }
}

/// Drops the entries of these functions that add no coverage and are no finding's example.
void minimise(Run& run, const Path& scratch) {
  if (run.spare.empty()) {
    note(run, "The corpus has no entry to drop, so --minimize had nothing to do.");
    return;
  }
  Job job(scratch / "merge", run.plan.targets.size());
  const Path kept = scratch / "merge/kept";
  make_folder(kept);
  // A merge passes its arguments to a shell unquoted, so it gets only names of our own.
  std::filesystem::create_symlink(run.program.fuzzer, scratch / "merge/fuzzer");
  start(run, job, {"./fuzzer", "-merge=1", "kept", "../corpus"}, true);
  for (Campaign ignored; job.watch(Seconds(1), ignored);) {
  }
  const auto needed = entries_in(kept);
  if (needed.empty()) {
    run.result.notes.emplace_back(
        "libFuzzer could not minimise the corpus, so all of it was kept.");
    return;
  }
  for (const std::string& entry : run.spare) {
    if (needed.contains(entry)) continue;
    std::filesystem::remove(run.corpus.entries.at(entry));
    run.corpus.entries.erase(entry);
  }
}

void add_notes(Run& run) {
  const auto failed = [](const FunctionResult& f) { return !f.findings.empty(); };
  if (std::ranges::any_of(run.result.functions, failed)) {
    run.result.notes.emplace_back(
        "A campaign judges every execution, but estimates its counts of failures from a sample.");
  }
  if (std::ranges::any_of(run.plan.targets, [](const Target& t) { return !t.deadly.empty(); })) {
    run.result.notes.emplace_back(
        "After a crash or hang, cases with the same degeneracies were left out, so that the search "
        "could go on.");
  }
  if (run.stalls == 1) {
    note(run,
         "One call timed out, but was answered when asked again. The machine was busy, or the hang "
         "needs earlier calls: a longer campaign would tell.");
  }
  if (interrupt_signal() != 0)
    run.result.notes.emplace_back("The campaign was interrupted. This is what it had found.");
}

}  // namespace

Result run_campaign(const Instrumented& program, Corpus& corpus, const CampaignOptions& options) {
  const ScratchFolder scratch;
  Run run{program, options, corpus, {}, scratch.path() / "corpus"};
  run.ask = going_on(program.candidate.connect(), run.result);
  prepare(run, scratch.path());
  try {
    fuzz(run);
  } catch (const Interrupted&) {
    carry_on();
    // The old child may be in the middle of an answer.
    run.ask = going_on(program.candidate.connect(), run.result);
  }
  for (Job& job : run.jobs) job.stop();
  save_corpus(run);
  collect(run);
  refuse_if_vacuous(run.result);
  conclude(run.result, std::span(&run.ask, 1));
  if (interrupt_signal() == 0)
    advise(run.result, std::span(&run.ask, 1), program.candidate.connect);
  if (options.minimise && interrupt_signal() == 0) minimise(run, scratch.path());
  add_notes(run);
  run.figures.corpus = corpus.entries.size();
  run.result.campaign = run.figures;
  return run.result;
}

}  // namespace nearhit::kit
