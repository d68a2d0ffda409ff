#include <fmt/format.h>

#include "campaign/campaign.hpp"
#include "console.hpp"
#include "options.hpp"
#include "report/pages.hpp"
#include "system/text.hpp"

namespace nearhit::cli {
namespace {

using namespace kit;

struct FuzzOptions {
  CandidateOptions candidate;
  std::string seed, time, jobs, corpus, baseline;
  std::string out = "nearhit-report";
  bool minimise = false;
};

Result search(const Instrumented& program, Corpus& corpus, CampaignOptions options) {
  ProgressLine line;
  options.progress = [&](Seconds elapsed, const Result& so_far) {
    line.show(fmt::format("{:.0f} of {:.0f} s, {}", elapsed.count(), options.time.count(),
                          counted(total_cases(so_far), "execution")));
  };
  return run_campaign(program, corpus, options);
}

int run_fuzz(const FuzzOptions& o) {
  const Request request = request_of(o.candidate);
  CampaignOptions options{whole_number("--seed", o.seed).value_or(kDefaultSeed),
                          Seconds(real_number("--time", o.time, 0.1, 1e8).value_or(60)),
                          Seconds(request.timeout),
                          whole_number("--jobs", o.jobs, 1, 256).value_or(1),
                          o.minimise,
                          [&](const Result& so_far) { write_report(o.out, so_far); }};
  check_report_folder(o.out);
  std::optional<Baseline> baseline = baseline_of(o.baseline);
  options.baseline = baseline ? &*baseline : nullptr;
  tell("Building with clang, coverage feedback, ASan and UBSan.");
  const Instrumented program = instrument(request);
  if (baseline) match_entries(*baseline, program.candidate.identity, program.candidate.functions);
  Corpus corpus = open_corpus(o.corpus.empty() ? Path(o.out) / "corpus" : Path(o.corpus), warn);
  return publish(search(program, corpus, options), o.out);
}

}  // namespace

Command fuzz_command() {
  const auto o = std::make_shared<FuzzOptions>();
  std::vector<Option> options{{"CANDIDATE", "", "fast, textbook, published or a C++ file",
                               &o->candidate.request.candidate}};
  add_candidate_options(options, o->candidate);
  add_contract_options(options, o->candidate);
  options.insert(
      options.end(),
      {{"--time", "SECONDS", "How long to search, after the build (default: 60)", &o->time},
       {"--jobs", "N", "How many fuzzers run at once (default: 1)", &o->jobs},
       {"--seed", "N", "Default: 1", &o->seed},
       {"--corpus", "DIR", "Kept between runs (default: corpus, in the report's folder)",
        &o->corpus},
       {"--baseline", "FILE", "Fail only on failures that this file does not accept", &o->baseline},
       {"--minimize", "", "Afterwards, drop the corpus entries that add nothing", &o->minimise},
       {"--out", "DIR", "The report's folder (default: nearhit-report)", &o->out}});
  return {"fuzz", "Run a libFuzzer campaign, with the same report as check",
          "nearhit fuzz mine.cpp --time 600 --jobs 2 --corpus corpus", options,
          [o] { return run_fuzz(*o); }};
}

}  // namespace nearhit::cli
