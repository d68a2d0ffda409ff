#include "cases/case_file.hpp"
#include "check/search.hpp"
#include "console.hpp"
#include "judge/scenes.hpp"
#include "options.hpp"
#include "system/interrupt.hpp"

namespace nearhit::cli {
namespace {

using namespace kit;

struct VectorsOptions {
  CandidateOptions contract;
  std::string seed, cases, output;
  bool clear = false;
};

/// Scripts read the default output, so it keeps to what they know.
std::vector<Query> default_queries() {
  std::vector<Query> queries;
  std::ranges::copy_if(all_queries(), std::back_inserter(queries), [](const Query& q) {
    return is_collision(*q.op) && !has_shape(q, is_polygonal) && !has_shape(q, is_unbounded);
  });
  return queries;
}

/// Whether rounding can change neither hit or miss nor a word, nor which side a start is on.
bool is_clear(const Case& c, const oracle::Pair& pair) {
  const Operation& op = *c.op;
  const double band = rounding_band(c);
  if (is_three_way(op))
    return op.residual(question(c, pair), true_answer(op, pair).numbers).error > band;
  if (is_motion(op) && std::abs(op.start_clearance(pair)) <= band) return false;
  if (both_unbounded(c) && has(c, Breach::parallel)) return false;
  return margin_exceeds(c, pair, band);
}

int run_vectors(const VectorsOptions& o) {
  const Request request = request_of(o.contract);
  const std::uint64_t seed = whole_number("--seed", o.seed).value_or(kDefaultSeed);
  const std::uint64_t count = whole_number("--cases", o.cases, 1, 10'000'000).value_or(10'000);
  const std::vector<Query> queries =
      request.query.empty() ? default_queries() : std::vector{parse_query(request.query)};
  if (is_scene(*queries.front().op) && o.clear)
    throw InputError("--clear is for queries of two shapes");
  Subject subject = make_subject(queries.front(), precision_of(request), request.contract);
  std::string text;
  for (std::uint64_t index = 0, written = 0; written < count; ++index) {
    stop_if_interrupted();
    subject.query = queries[index % queries.size()];
    const auto [c, family] = generate(seed, index, subject);
    const oracle::Pair pair = exact(c);
    if (o.clear && !is_clear(c, pair)) continue;
    text +=
        case_line(c, pair, "family", families()[family].name,
                  is_scene(c) && !is_mover(c) ? std::optional(true_answer(c, pair)) : std::nullopt);
    ++written;
  }
  deliver(o.output, std::move(text));
  return kPassed;
}

}  // namespace

Command vectors_command() {
  const auto o = std::make_shared<VectorsOptions>();
  std::vector<Option> options{
      {"--query", "QUERY", "Default: each yes or no about the six simple shapes",
       &o->contract.request.query},
      {"--precision", "f64|f32|i32", "Default: f64", &o->contract.request.precision, false, true},
      {"--cases", "N", "Default: 10,000", &o->cases},
      {"--seed", "N", "Default: 1", &o->seed},
      {"--clear", "", "Only cases that rounding cannot change, for floating-point code", &o->clear},
      {"--output,--out", "FILE", "Default: standard output", &o->output}};
  add_contract_options(options, o->contract, true);
  return {"vectors", "Write hard cases with their exact answers, for tests with no dependency",
          "nearhit vectors --query circle-box --cases 500 --clear --output circle-box.jsonl",
          options, [o] { return run_vectors(*o); }};
}

}  // namespace nearhit::cli
