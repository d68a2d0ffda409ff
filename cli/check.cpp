#include <fmt/format.h>

#include "check/search.hpp"
#include "console.hpp"
#include "options.hpp"
#include "report/pages.hpp"
#include "store/baseline_file.hpp"
#include "system/errors.hpp"
#include "system/text.hpp"

namespace nearhit::cli {
namespace {

using namespace kit;

struct CheckOptions {
  CandidateOptions candidate;
  std::string seed, cases, threads, shard, baseline, against, against_exec;
  std::string out = "nearhit-report";
  bool update_baseline = false;
};

Shard parse_shard(const std::string& text) {
  if (text.empty()) return {};
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos || slash == 0 || slash + 1 == text.size()) {
    throw InputError("--shard takes I/N, such as 1/4, not '" + text + "'");
  }
  const std::uint64_t count =
      whole_number("the N of --shard I/N", text.substr(slash + 1), 1, 100000).value_or(1);
  return {whole_number("the I of --shard I/N", text.substr(0, slash), 1, count).value_or(1), count};
}

Result search(const Candidate& candidate, SearchOptions options) {
  ProgressLine line;
  options.progress = [&](std::uint64_t done, std::uint64_t total) {
    line.show(
        fmt::format("{} of {} ({})", grouped(done), counted(total, "case"), percent(done, total)));
  };
  return check(candidate, options);
}

/// The older candidate's failures, as a baseline that is never written.
Baseline accept_older(const CheckOptions& o, const SearchOptions& options) {
  Request request = request_of(o.candidate);
  request.candidate = o.against;
  request.exec = o.against_exec;
  if (!is_source(request)) request.cxxflags = request.ldflags = "";
  // The whole run, so that its failed indices are complete under any --shard.
  return make_baseline(search(
      open(request),
      {.seed = options.seed, .cases = options.cases, .threads = options.threads, .advise = false}));
}

/// Narrows an update to the functions whose contract has changed, if there are any. Changing one
/// contract must not accept what has gone wrong in another function meanwhile.
std::vector<std::string> keep_changed_contracts(Candidate& candidate, const Baseline& earlier) {
  std::vector<Function> changed;
  std::vector<std::string> notes;
  for (const Function& f : candidate.functions) {
    if (const auto change =
            contract_change(find_entry(earlier, candidate.functions, f), f, earlier.generator)) {
      changed.push_back(f);
      notes.push_back(*change + ", so its entry was renewed.");
    }
  }
  if (changed.empty()) return notes;
  if (const std::size_t others = candidate.functions.size() - changed.size(); others > 0)
    notes.push_back(
        fmt::format("Not run, and left as they were: {}.", counted(others, "other function")));
  candidate.functions = changed;
  return notes;
}

int update_baseline(const CheckOptions& o, Candidate candidate, SearchOptions options,
                    const Baseline* earlier) {
  std::vector<std::string> notes;
  if (earlier != nullptr) {
    notes = keep_changed_contracts(candidate, *earlier);
    std::size_t replaced = 0;
    for (const Function& f : candidate.functions) {
      const BaselineEntry* entry = find_entry(*earlier, candidate.functions, f);
      options.own_cases.push_back(entry != nullptr ? entry->planned : 0);
      replaced += entry != nullptr ? 1 : 0;
    }
    if (replaced == 0) refuse_as_foreign(*earlier, candidate.functions.front());
    options.seed = options.seed.value_or(earlier->seed);
    // The entries that are kept name their cases by index.
    if (replaced < earlier->entries.size()) options.generator = generator_for(*earlier);
  }
  Result result = search(candidate, options);
  write_files({{o.baseline, baseline_text(make_baseline(result, earlier))}});
  result.gated = true;
  for (FunctionResult& owner : result.functions) accept_all(owner);
  result.notes = notes;
  result.notes.push_back(o.baseline + " now accepts every failure of this run.");
  return publish(result, o.out);
}

int run_check(const CheckOptions& o) {
  SearchOptions options{whole_number("--seed", o.seed),
                        whole_number("--cases", o.cases, 1, 10'000'000'000),
                        thread_count("--threads", o.threads), parse_shard(o.shard)};
  const bool against = !(o.against + o.against_exec).empty();
  if (against && !o.baseline.empty()) throw InputError("give --baseline or --against, not both");
  if (o.update_baseline && (o.baseline.empty() || options.shard.count > 1)) {
    throw InputError("--update-baseline needs --baseline FILE, and a whole run, not a --shard");
  }
  const Request request = request_of(o.candidate);
  check_report_folder(o.out);
  std::optional<Baseline> baseline;
  if (std::error_code error; std::filesystem::exists(o.baseline, error)) {
    baseline = read_baseline(o.baseline);
  } else if (!o.baseline.empty() && !o.update_baseline) {
    throw InputError(o.baseline + ": no such baseline. --update-baseline makes it");
  }
  const Candidate candidate = open(request);
  if (o.update_baseline)
    return update_baseline(o, candidate, options, baseline ? &*baseline : nullptr);
  if (against) baseline = accept_older(o, options);
  options.baseline = baseline ? &*baseline : nullptr;
  return publish(search(candidate, options), o.out);
}

}  // namespace

Command check_command() {
  const auto o = std::make_shared<CheckOptions>();
  std::vector<Option> options{{"CANDIDATE", "",
                               "fast, textbook, published, a C++ file or a shared library",
                               &o->candidate.request.candidate}};
  add_exec_option(options, o->candidate);
  add_candidate_options(options, o->candidate);
  add_contract_options(options, o->candidate);
  options.insert(
      options.end(),
      {{"--seed", "N", "The same seed gives the same result (default: 1)", &o->seed},
       {"--cases", "N", "In all, shared among the functions (default: 100,000 each)", &o->cases},
       {"--threads", "N", "Default: one for each core", &o->threads},
       {"--out", "DIR", "The report's folder (default: nearhit-report)", &o->out},
       {"--baseline", "FILE", "Fail only on failures that this file does not accept", &o->baseline},
       {"--update-baseline", "", "Write that file, accepting what this run finds",
        &o->update_baseline},
       {"--against", "OLD", "Fail only on failures that the candidate OLD does not have",
        &o->against},
       {"--against-exec", "COMMAND", "The same, where OLD is a program", &o->against_exec},
       {"--shard", "I/N", "Run part I of N, from 1. 'nearhit report' merges the parts",
        &o->shard}});
  return {"check", "Hold a function to the oracle, and report its counterexamples",
          "nearhit check mine.cpp\n  nearhit check --query circle-box --exec 'python3 mine.py'",
          options, [o] { return run_check(*o); }};
}

}  // namespace nearhit::cli
