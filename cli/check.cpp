#include <fmt/format.h>

#include "campaign/corpus.hpp"
#include "candidates/open.hpp"
#include "check/update.hpp"
#include "console.hpp"
#include "options.hpp"
#include "report/pages.hpp"
#include "store/baseline_file.hpp"
#include "system/errors.hpp"
#include "system/text.hpp"

namespace nearhit::cli {
namespace {

using namespace kit;

/// For the old side's flags, which may be given as empty.
constexpr std::string_view kAsNew = "as for the new candidate";

struct CheckOptions {
  CandidateOptions candidate;
  std::string seed, cases, threads, shard, baseline, against, against_exec, corpus;
  std::string against_cxxflags{kAsNew}, against_ldflags{kAsNew};
  std::vector<std::string> shares;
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

/// Runs `work` with options that show its progress.
template <class Work>
auto with_progress(SearchOptions options, Work work) {
  ProgressLine line;
  options.progress = [&](std::uint64_t done, std::uint64_t total) {
    line.show(
        fmt::format("{} of {} ({})", grouped(done), counted(total, "case"), percent(done, total)));
  };
  return work(options);
}

/// A built-in candidate has every query, and `fast` a contract of its own.
void ask_the_same(Candidate& built_in, const Candidate& newer) {
  std::vector<Function> functions;
  for (const Function& f : newer.functions) {
    const auto same = std::ranges::find_if(
        built_in.functions, [&](const Function& old) { return same_question(f, old); });
    if (same != built_in.functions.end())
      functions.push_back({f.name, f.subject, same->index, same->takes_floats});
  }
  if (!functions.empty()) built_in.functions = functions;
}

/// The older candidate's failures, as a baseline that is never written.
Baseline accept_older(const CheckOptions& o, const Request& newer, const Candidate& candidate,
                      SearchOptions options) {
  Request request = newer;
  request.candidate = o.against;
  request.exec = o.against_exec;
  if (!is_source(request)) request.cxxflags = request.ldflags = "";
  if (o.against_cxxflags != kAsNew) request.cxxflags = o.against_cxxflags;
  if (o.against_ldflags != kAsNew) request.ldflags = o.against_ldflags;
  Candidate older = open(request);
  if (is_built_in(request)) ask_the_same(older, candidate);
  refuse_if_same_code({newer, candidate.binary}, {request, older.binary}, o.shares);
  // The whole run, so that its failed indices are complete under any --shard.
  options.shard = {};
  options.advise = false;
  options.accepting = true;
  return make_baseline(
      with_progress(options, [&](const auto& shown) { return check(older, shown); }));
}

std::vector<Case> corpus_cases(const std::string& folder) {
  if (folder.empty()) return {};
  if (std::error_code error; !std::filesystem::is_directory(folder, error))
    throw InputError(folder + ": no such folder. 'nearhit fuzz --corpus' makes a corpus");
  std::vector<Case> cases;
  for (const auto& [text, path] : open_corpus(folder, warn).entries)
    cases.push_back(parse_entry(text).c);
  return cases;
}

int run_check(const CheckOptions& o) {
  const Request request = request_of(o.candidate);
  SearchOptions options{whole_number("--seed", o.seed),
                        whole_number("--cases", o.cases, 1, 10'000'000'000),
                        thread_count("--threads", o.threads), parse_shard(o.shard)};
  const bool against = !(o.against + o.against_exec).empty();
  if (against && !o.baseline.empty())
    throw InputError(
        fmt::format("give {} or {}, not both", spelt_name("--baseline"), spelt_name("--against")));
  if ((o.against_cxxflags != kAsNew || o.against_ldflags != kAsNew) && !is_source({o.against}))
    throw InputError("--against-cxxflags and --against-ldflags need --against with a C++ file");
  if (!o.candidate.request.language.empty() && o.candidate.request.exec.empty())
    throw InputError("--lang needs --exec");
  if (!o.shares.empty() && o.against.empty()) throw InputError("--against-shares needs --against");
  if (o.update_baseline && (o.baseline.empty() || options.shard.count > 1)) {
    throw InputError(fmt::format("{} needs a {} file, and a whole run, not a shard",
                                 spelt("--update-baseline"), spelt_name("--baseline")));
  }
  check_report_folder(o.out, o.baseline);
  std::error_code error;
  const bool is_first = o.update_baseline && !std::filesystem::exists(o.baseline, error);
  std::optional<Baseline> baseline = is_first ? std::nullopt : baseline_of(o.baseline);
  const std::vector<Case> corpus = corpus_cases(o.corpus);
  options.corpus = corpus;
  const Candidate candidate = open(request);
  if (o.update_baseline) {
    auto [renewed, result] = with_progress(
        options, [&](const auto& shown) { return update_baseline(candidate, shown, baseline); });
    write_files({{o.baseline, baseline_text(renewed)}});
    result.notes.push_back(o.baseline + " now accepts every failure of this run.");
    return publish(result, o.out);
  }
  if (against) baseline = accept_older(o, request, candidate, options);
  if (baseline) match_entries(*baseline, candidate.identity, candidate.functions);
  options.baseline = baseline ? &*baseline : nullptr;
  Result result =
      with_progress(options, [&](const auto& shown) { return check(candidate, shown); });
  if (!o.corpus.empty() && o.shard.empty() && !cases_by_family(result).contains(kCorpusFamily))
    result.notes.push_back(printable(o.corpus) + " has no case that this run could ask.");
  return publish(result, o.out);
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
      {{"--lang", "python|js|sh", "Of the tests that a report offers for --exec (default: sh)",
        &o->candidate.request.language},
       {"--seed", "N", "The same seed gives the same result (default: the baseline's, or 1)",
        &o->seed},
       {"--cases", "N",
        "In all, shared among the functions (default: the baseline's, or 100,000 each)", &o->cases},
       {"--threads", "N", "Default: one for each core", &o->threads},
       {"--out", "DIR", "The report's folder (default: nearhit-report)", &o->out},
       {"--baseline", "FILE", "Fail only on failures that this file does not accept", &o->baseline},
       {"--update-baseline", "", "Write that file, accepting what this run finds",
        &o->update_baseline},
       {"--against", "OLD", "Fail only on failures that the candidate OLD does not have",
        &o->against},
       {"--against-exec", "COMMAND", "The same, where OLD is a program", &o->against_exec},
       {"--against-cxxflags", "FLAGS", "For OLD, in place of --cxxflags", &o->against_cxxflags},
       {"--against-ldflags", "FLAGS", "For OLD, in place of --ldflags", &o->against_ldflags},
       {"--against-shares", "PATH", "A file or folder that is not under test, so both may use it",
        &o->shares},
       {"--corpus", "DIR", "Also ask the cases that campaigns have kept there", &o->corpus},
       {"--shard", "I/N", "Run part I of N, from 1. 'nearhit report' merges the parts",
        &o->shard}});
  return {"check", "Hold a function to the oracle, and report its counterexamples",
          "nearhit check mine.cpp\n  nearhit check --query circle-box --exec 'python3 mine.py'",
          options, [o] { return run_check(*o); }};
}

}  // namespace nearhit::cli
