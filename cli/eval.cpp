#include <fmt/format.h>

#include <map>

#include "cases/case_file.hpp"
#include "console.hpp"
#include "explain/explanation.hpp"
#include "judge/scenes.hpp"
#include "options.hpp"
#include "queries/answer_text.hpp"
#include "system/errors.hpp"
#include "system/interrupt.hpp"

namespace nearhit::cli {
namespace {

using namespace kit;

struct EvalOptions {
  CandidateOptions candidate;
  std::string file;
  std::string encoding;
};

std::vector<Answer> ask_oracle(const std::vector<StoredCase>& cases) {
  std::vector<Answer> answers;
  answers.reserve(cases.size());
  for (const StoredCase& stored : cases) {
    stop_if_interrupted();
    answers.push_back(true_answer(stored.c, exact(stored.c)));
  }
  return answers;
}

std::vector<Answer> ask_candidate(const Request& request, const std::vector<StoredCase>& cases,
                                  const std::string& source) {
  // Each case chooses among all the functions, unless an option has.
  const bool narrowed = !(request.query + request.function + request.precision).empty();
  const Candidate candidate = narrowed ? open(request) : load(request);
  struct Batch {
    std::vector<Case> cases;
    std::vector<std::size_t> places;
  };
  std::map<const Function*, Batch> batches;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const auto match = fit(candidate, cases[i].c, cases[i].function);
    if (!match) {
      throw InputError(fmt::format("{}:{}: {} has no function for {} in {}", source, cases[i].line,
                                   candidate.identity.name, name(query_of(cases[i].c)),
                                   name(cases[i].c.precision)));
    }
    batches[match->function].cases.push_back(match->c);
    batches[match->function].places.push_back(i);
  }
  const Ask ask = candidate.connect();
  std::vector<Answer> answers(cases.size());
  for (const auto& [function, batch] : batches) {
    const std::vector<Answer> part = ask(*function, batch.cases, {});
    for (std::size_t i = 0; i < part.size(); ++i) answers[batch.places[i]] = part[i];
  }
  return answers;
}

/// Hit, miss and words are exact, and a number may round.
std::optional<Diagnosis> misfit(const Case& c, const oracle::Pair& pair, const Answer& answer) {
  const auto failure = judge(c, pair, answer, {}).failure;
  if (!failure) return std::nullopt;
  const bool rounded =
      is_scene(c) ? failure->verdict == Verdict::rounding
                  : errs_in_a_number(*c.op, *failure) && failure->excess <= rounding_band(c);
  return rounded ? std::nullopt : std::optional(Diagnosis{c, pair, answer, *failure});
}

std::vector<std::string> complaints_about(const StoredCase& stored, const Answer& answer) {
  const Operation& op = *stored.c.op;
  if (answer.outcome == Outcome::unasked)
    return {"the candidate was not asked, after hanging or crashing on earlier cases"};
  if (answer.outcome == Outcome::crash || answer.outcome == Outcome::hang)
    return {"the candidate " + answer.message};
  if (!stored.expected && !is_scene(op)) return {};
  if (is_yes_or_no(op)) {
    if (answer.outcome == Outcome::skip || answer.outcome == stored.expected->outcome) return {};
    return {fmt::format("expected {}, got {}", answer_line(op, *stored.expected),
                        answer_line(op, answer))};
  }
  // Right answers differ, so each is held to the query, and not to the other.
  const oracle::Pair pair = exact(stored.c);
  std::vector<std::string> complaints;
  if (const auto wrong = stored.expected ? misfit(stored.c, pair, *stored.expected) : std::nullopt)
    complaints.push_back("\"expected\" " + headline(*wrong));
  if (const auto wrong = misfit(stored.c, pair, answer))
    complaints.push_back("the candidate " + headline(*wrong));
  return complaints;
}

int run_eval(const EvalOptions& o) {
  Request request = request_of(o.candidate);
  if (request.candidate.empty() && request.exec.empty()) request.candidate = "fast";
  const std::string source = display_name(o.file);
  const std::vector<StoredCase> cases = parse_cases(read_text(o.file, o.encoding), source, warn);
  const std::vector<Answer> answers =
      request.candidate == "oracle" ? ask_oracle(cases) : ask_candidate(request, cases, source);
  std::string output;
  std::vector<std::string> complaints;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const Case& c = cases[i].c;
    output += answer_line(*c.op, own_part(c, answers[i])) + '\n';
    for (const std::string& complaint : complaints_about(cases[i], answers[i]))
      complaints.push_back(fmt::format("{}:{}: {}", source, cases[i].line, complaint));
  }
  print(output);
  for (const std::string& complaint : complaints) tell(complaint);
  return complaints.empty() ? kPassed : kFailed;
}

}  // namespace

Command eval_command() {
  const auto o = std::make_shared<EvalOptions>();
  std::vector<Option> options{{"FILE", "", "A case file, or - for standard input", &o->file, true},
                              {"--with", "CANDIDATE", "Any candidate, or oracle (default: fast)",
                               &o->candidate.request.candidate}};
  options.push_back(encoding_option(o->encoding));
  add_exec_option(options, o->candidate);
  add_candidate_options(options, o->candidate);
  return {"eval", "Print the answer to each case in a file, and compare with 'expected'",
          "nearhit eval nearhit-report/cases.jsonl --with mine.cpp", options,
          [o] { return run_eval(*o); }};
}

}  // namespace nearhit::cli
