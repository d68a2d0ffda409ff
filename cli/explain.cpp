#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "cases/case_file.hpp"
#include "cases/text.hpp"
#include "console.hpp"
#include "judge/review.hpp"
#include "judge/scenes.hpp"
#include "options.hpp"
#include "queries/answer_text.hpp"
#include "report/drawing.hpp"
#include "report/terminal.hpp"
#include "system/errors.hpp"

namespace nearhit::cli {
namespace {

using namespace kit;

struct ExplainOptions {
  CandidateOptions candidate;
  std::vector<std::string> words;
  std::string svg, said;
  std::string encoding;
};

StoredCase read_case(const ExplainOptions& o, const Request& request) {
  std::string text = fmt::format("{}", fmt::join(o.words, " "));
  std::string source = "the case";
  if (std::error_code error;
      text.empty() || text == "-" || std::filesystem::is_regular_file(text, error)) {
    const Path file = text.empty() ? "-" : text;
    source = display_name(file);
    text = read_text(file, o.encoding);
  }
  boost::trim(text);
  if (text.starts_with('{'))
    return parse_one_case(text, source, warn, {request.query, request.precision});
  if (request.query.empty()) {
    throw InputError(
        source +
        R"(: give JSON such as '{"a": {"point": [0, 0]}, "b": {"circle": [3, 4, 5]}}', a file that holds it, or --query with the numbers)");
  }
  return {at_place(source, [&] {
    return parse_number_line(parse_query(request.query), precision_of(request), text);
  })};
}

std::string said_text(const Operation& op, const Answer& answer) {
  return has_numbers(op) ? answer_line(op, answer) : said_words(op, answer);
}

std::string truth_text(const Case& c, const oracle::Pair& pair, const Contract& contract) {
  if (is_mover(c)) return "";  // where any response will do
  if (is_scene(c))
    return fmt::format("With touching as a hit, a right answer is: {}\n",
                       said_words(*c.op, true_answer(c, pair)));
  const Answer right = right_answer(c, pair, contract);
  const bool by_contract = right.outcome != true_answer(*c.op, pair).outcome;
  const bool inside = by_contract && c.op->predicate->standing(pair) != oracle::Overlap::touching;
  std::string text = fmt::format(
      "{} {}: {}{}.\n", has_numbers(*c.op) ? "A right answer is" : "The exact answer is",
      said_text(*c.op, right), inside ? "it starts inside" : the_truth(c, pair),
      by_contract ? ", which the contract calls a miss" : "");
  const oracle::Closest closest = pair.closest();
  if (!closest.cores_meet && c.op->predicate->lies_in_gap) {
    const bool round = c.a.radius + c.b.radius > 0;
    text += fmt::format("The closest points{} are ({}, {}) and ({}, {}), rounded.\n",
                        round ? ", radii aside," : "", closest.on_a.x, closest.on_a.y,
                        closest.on_b.x, closest.on_b.y);
  }
  const std::vector<std::string> traits = phrases(traits_of(c, pair) & ~kIncidental, query_of(c));
  return traits.empty() ? text : fmt::format("{}The case has {}.\n", text, fmt::join(traits, ", "));
}

/// With no function to ask again, the verdict rests on this answer alone.
int judge_given_answer(const ExplainOptions& o, const Request& request) {
  if (!request.candidate.empty() || !request.exec.empty())
    throw InputError("--said takes the place of a candidate, so give only one of them");
  const Case c = read_case(o, request).c;
  const std::optional<Answer> answer = parse_answer(*c.op, o.said);
  if (!answer || !is_answer(answer->outcome) || !fits_stored(c, *answer)) {
    throw InputError(fmt::format("--said takes an answer to {}, not '{}'. Those are: {}",
                                 name(query_of(c)), printable(o.said, 200), describe_form(c)));
  }
  const Contract contract =
      with_flags({query_of(c), c.precision, {}}, c.precision, request.contract).contract;
  const std::optional<Diagnosis> wrong = judge(c, *answer, contract);
  const oracle::Pair pair = wrong ? wrong->pair : exact(c);
  print(wrong ? finding_text(boost::to_upper_copy(std::string(name(wrong->failure.verdict))), c,
                             {headline(*wrong, contract)})
              : finding_text("RIGHT", c, {"said " + said_text(*c.op, *answer)}));
  print(truth_text(c, pair, contract));
  if (!o.svg.empty()) deliver(o.svg, draw_case(c, pair, *answer, contract).svg);
  return wrong && fails_run(wrong->failure.verdict, contract) ? kFailed : kPassed;
}

/// Names the precision in which the candidate does have a function for the case.
[[noreturn]] void refuse_case(const Candidate& candidate, const Case& c) {
  std::string advice;
  for (const Precision precision : {Precision::f32, Precision::i32}) {
    Case other = c;
    other.precision = precision;
    if (precision == c.precision || !fit(candidate, other)) continue;
    advice = precision == Precision::f32
                 ? ". --precision f32 reads numbers as floats"
                 : ". It takes integers: give whole numbers, and --precision i32";
  }
  throw InputError(fmt::format("{} has no function for {} in {}{}", candidate.identity.name,
                               name(query_of(c)), name(c.precision), advice));
}

int run_explain(const ExplainOptions& o) {
  Request request = request_of(o.candidate);
  if (!o.said.empty()) return judge_given_answer(o, request);
  if (request.candidate.empty() && request.exec.empty()) request.candidate = "fast";
  const StoredCase stored = read_case(o, request);
  if (request.precision.empty() && stored.c.precision != Precision::f64)
    request.precision = name(stored.c.precision);
  if (request.query.empty() && !request.exec.empty()) request.query = name(query_of(stored.c));
  const Candidate candidate = open(request);
  const auto match = fit(candidate, stored.c, stored.function);
  if (!match) refuse_case(candidate, stored.c);
  const auto& [function, c] = *match;
  const Ask ask = candidate.connect();
  const Contract& contract = function->subject.contract;
  const auto failure = examine(ask, *function, c);
  const oracle::Pair pair = failure ? failure->pair : exact(c);
  const Answer answer = failure ? failure->answer : ask_one(ask, *function, c);
  if (failure) {
    const Verdict verdict = failure->failure.verdict;
    std::optional<bool> steady;
    if (is_logic(verdict) && failure->cause != Cause::history && !is_scene(c) &&
        covers(contract, c))
      steady = verdict != Verdict::wrong || is_steady(ask, *function, *failure);
    const Explanation explanation =
        explanation_of(make_counterexample(ask, *function, *failure, false), contract, steady);
    print(finding_text(boost::to_upper_copy(std::string(name(failure->failure.verdict))), c,
                       explanation));
  } else {
    const bool skipped = answer.outcome == Outcome::skip;
    const bool by_contract = !skipped && answer.outcome != true_answer(c, pair).outcome;
    print(finding_text(
        skipped ? "SKIPPED" : "RIGHT", c,
        {fmt::format("{} said {}{}", function->name, said_text(*c.op, own_part(c, answer)),
                     by_contract ? ", which its contract allows" : "")}));
  }
  print(truth_text(c, pair, contract));
  if (!o.svg.empty()) deliver(o.svg, draw_case(c, pair, answer, contract).svg);
  return failure && fails_run(failure->failure.verdict, contract) ? kFailed : kPassed;
}

}  // namespace

Command explain_command() {
  const auto o = std::make_shared<ExplainOptions>();
  std::vector<Option> options{
      {"CASE", "", "JSON, or numbers for --query, or a file of one case (default: standard input)",
       &o->words},
      {"--with", "CANDIDATE", "Whose answer to judge (default: fast)",
       &o->candidate.request.candidate},
      {"--said", "ANSWER", "Judge this answer instead, written as a program prints it", &o->said},
      {"--svg", "FILE", "Draw the case", &o->svg}};
  options.push_back(encoding_option(o->encoding));
  add_exec_option(options, o->candidate);
  add_candidate_options(options, o->candidate);
  add_contract_options(options, o->candidate);
  return {"explain", "Explain one case exactly, and judge a candidate's answer to it",
          "nearhit explain --with published --query circle-box '(2 2 1) (0 0 4 4)' --svg case.svg",
          options, [o] { return run_explain(*o); }};
}

}  // namespace nearhit::cli
