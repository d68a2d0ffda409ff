#include "explain/explanation.hpp"

#include "explain/scene_words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cases/text.hpp"
#include "oracle/residuals.hpp"
#include "queries/answer_text.hpp"
#include "system/spelling.hpp"
#include "system/text.hpp"

namespace nearhit::kit {
namespace {

/// Rounded down, to a whole number where that is short.
std::string amount(double value) {
  return 100 <= value && value < 1e15 ? grouped(static_cast<std::uint64_t>(value))
                                      : fmt::format("{:.3g}", value);
}

constexpr std::string_view kEarlierCalls =
    "earlier calls. This case fared otherwise when it was asked again, so the function keeps state "
    "between calls, or depends on chance";

/// `sure` if enough failures share the traits. `least` is a size that every failure reaches.
std::string needs(Verdict verdict, Cause cause, const Counterexample& example, Traits traits,
                  bool sure, double least = 0) {
  if (cause == Cause::history || !example.recurs) return std::string(kEarlierCalls);
  if (verdict == Verdict::rounding)
    return errs_in_a_number(*example.c.op, example.failure) ? "numbers that round"
                                                            : "shapes within rounding of touching";
  if (verdict == Verdict::range) return "numbers whose products overflow or underflow";
  traits &= example.cured_without & ~example.fails_without;
  // To the judge a collinear overlap is a touch, but not to a reader.
  if (example.traits[kOverlap] && traits[kCollinear]) traits.reset(kTouching).reset(kContact);
  std::vector<std::string> parts = phrases(traits, query_of(example.c));
  if (!sure && !parts.empty()) parts.front().insert(0, "perhaps ");
  if (const std::size_t shapes = count_of(example.c, adds_shape);
      shapes > 3 && !is_mover(example.c))
    parts.push_back(fmt::format("perhaps {} items", shapes));
  if (least > kModest) {
    parts.insert(
        parts.begin(),
        fmt::format("large numbers (every failure has one of {} or more{})", amount(least),
                    example.reduction_cures ? ", and scaling this one down cures it" : ""));
  } else if (cause == Cause::scale) {
    // A number may stay as far off as it was.
    const bool number = errs_in_a_number(*example.c.op, example.failure);
    parts.insert(parts.begin(),
                 fmt::format("this scale ({}: look for an epsilon, another constant or a cast)",
                             number ? "the error does not grow when it is enlarged"
                                    : "enlarging it cures it"));
  } else if (example.reduction_cures) {
    parts.insert(parts.begin(), "perhaps large numbers (scaling it down cures it)");
  }
  if (!parts.empty()) return fmt::format("{}", fmt::join(parts, ", "));
  if (cause != Cause::special) return "nothing special";
  return example.jitter_cures ? "these very values (a jitter cures it)"
                              : "perhaps these very values";
}

std::vector<std::string> case_notes(const Counterexample& example) {
  std::vector<std::string> notes;
  const std::string_view familiar =
      kMistakeNames[static_cast<int>(example.failure.mistake)].sentence;
  if (!familiar.empty()) notes.emplace_back(familiar);
  if (example.reach_cures) {
    notes.emplace_back(
        "Any tiny radius or r cures it, so look for a distance that is compared with zero: where "
        "shapes meet, a computed one can come out as 1e-17.");
  }
  if (example.swap_cures) notes.emplace_back("Right when the arguments are swapped.");
  if (example.reversal_cures) {
    notes.emplace_back(has_shape(query_of(example.c), is_polygonal)
                           ? "Right when each shape's vertices are in reverse order."
                           : "Right when each segment or line runs the other way.");
  }
  return notes;
}

bool bounding_boxes_are_apart(const Case& c) {
  return !oracle::Pair(bounds(c.a), bounds(c.b), total_reach(c)).within();
}

std::string stability(bool steady, const Counterexample& example) {
  if (steady) {
    return "The error is steady: it survives copies that round differently, so look for a slip, a "
           "missing case or a constant.";
  }
  const Case& c = example.c;
  const bool box_cures = example.failure.mistake == Mistake::false_hit && is_segment(c.a.kind) &&
                         is_segment(c.b.kind) && std::isfinite(total_reach(c)) &&
                         bounding_boxes_are_apart(c);
  return fmt::format(
      "Unstable: rounding causes the error, which does not survive copies that round differently. "
      "An unstable formula may be right in exact arithmetic, so look for a better one.{}",
      box_cures ? " The bounding boxes are apart, so testing them first cures this case." : "");
}

std::string hint_for(const FunctionResult& owner, const Finding& finding) {
  const std::string signature =
      fmt::format("{} {}", name(broadly(finding.lead.mistake)), finding.symptom);
  if (owner.stored_hints.contains(signature)) return owner.stored_hints.at(signature);
  if (owner.advice.empty() || finding.grown || !fails_run(owner, finding)) return "";
  return fmt::format("every failure has {}; if that is intended, pass {}",
                     breaches_of(remedies_in(owner.advice), finding.all.demands),
                     spelt(owner.advice));
}

/// Of the larger shape. 0 if no failure fails the run.
std::uint64_t fewest_vertices(const Demands& demands) {
  std::uint64_t fewest = demands.empty() ? 0 : kMostVertices;
  for (const auto& [remedies, demand] : demands) fewest = std::min(fewest, demand.vertices);
  return fewest;
}

/// The traits that the finding's failures share, less any that most of its fringe lacks.
Traits common_traits(const Finding& finding) {
  Traits traits = shared_traits(finding.core);
  for (std::size_t trait = 0; trait < kTraitCount; ++trait) {
    if (2 * finding.all.by_trait[trait] < finding.all.count) traits.reset(trait);
  }
  return traits;
}

std::string frequency(const FunctionResult& owner, const Finding& finding) {
  const Evidence& evidence = owner.evidence;
  std::vector<std::pair<double, std::string>> rates;
  for (const auto& [family, count] : finding.all.by_family) {
    const auto run = evidence.family_cases.find(family);
    if (run == evidence.family_cases.end()) continue;
    rates.emplace_back(-static_cast<double>(count) / static_cast<double>(run->second),
                       percent(count, run->second) + " of " + family);
  }
  std::ranges::sort(rates);
  // Probes can fail too, beside the generated cases.
  std::string text = fmt::format("{} of {}", grouped(std::min(finding.all.count, evidence.cases)),
                                 counted(evidence.cases, "case"));
  if (finding.lead.cause == Cause::history) return text;
  for (std::size_t i = 0; i < std::min<std::size_t>(rates.size(), 3); ++i) {
    text += (i == 0 ? "; by family, " : ", ") + rates[i].second;
  }
  return text;
}

std::string replay_command(const Result& result, const Function& function, const Case& c,
                           Cause cause) {
  const Identity& candidate = result.candidate;
  // What needs earlier calls takes the whole run to repeat.
  const bool whole = cause == Cause::history;
  if (candidate.language == Language::callable) {
    return whole ? python_check(candidate, function.subject, result.seed)
                 : python_check_case(candidate, function.subject, c);
  }
  const char* rerun = result.campaign ? "fuzz " : "check ";
  const char* explain = candidate.command.empty() ? "explain --with " : "explain ";
  std::string command = fmt::format("nearhit {}{} --query {}", whole ? rerun : explain,
                                    candidate.arguments, name(function.subject.query));
  if (c.precision != Precision::f64) command += fmt::format(" --precision {}", name(c.precision));
  if (function.name != candidate.name) command += " --function " + shell_word(function.name);
  if (const std::string contract = flags(function.subject.contract); !contract.empty())
    command += ' ' + contract;
  if (whole) return fmt::format("{} --seed {}", command, result.seed);
  // The brackets keep a leading minus from being read as an option.
  return fmt::format("{} '({})'", command, number_line(c));
}

std::string growth(const FunctionResult& owner, const Finding& finding) {
  if (owner.evidence.drift.far_errors == 0)
    return "The contract allows that, but these errors are each over 8 times what they were in the "
           "baseline.";
  return fmt::format(
      "The contract allows that, but it is {} epsilon, where the baseline's worst was {}.",
      amount(finding.all.worst_epsilons), amount(owner.earlier_accuracy));
}

}  // namespace

std::string headline(const Diagnosis& d, const Contract& contract) {
  if (!is_answer(d.answer.outcome)) return d.answer.message;
  const Operation& op = *d.c.op;
  if (is_scene(op)) {
    const std::optional<Blame> found = blame(d.c, d.answer.numbers, contract);
    return found ? blame_words(d.c, *found) : "said " + said_words(op, d.answer);
  }
  const std::string said = said_words(op, d.answer);
  const Answer truth = true_answer(op, d.pair);
  if (d.failure.mistake == Mistake::false_hit && contract.start_inside_misses && is_motion(op) &&
      op.start_clearance(d.pair) < 0) {
    return fmt::format("said {}, but it starts {} inside, which the contract calls a miss", said,
                       length_text(-op.start_clearance(d.pair)));
  }
  if (d.failure.mistake >= Mistake::value && truth.outcome == Outcome::miss &&
      d.failure.mistake != Mistake::not_finite) {
    // So near a miss may pass for a hit, but not with these numbers.
    return fmt::format("said {}, an error of {}, where {}", said, length_text(d.failure.error),
                       the_truth(d.c, d.pair));
  }
  if (d.failure.mistake == Mistake::false_hit || truth.numbers.empty()) {
    return fmt::format("said {}, but {}{}", said, the_truth(d.c, d.pair),
                       d.failure.mistake == Mistake::false_hit && truth.outcome == Outcome::hit
                           ? ", which the contract calls a miss"
                           : "");
  }
  const bool measured = d.failure.error > 0 && d.failure.mistake != Mistake::not_finite;
  return fmt::format(
      "said {}, but {}{}", said, in_words(op, op.true_value, truth.numbers),
      measured ? fmt::format(" (an error of {})", length_text(d.failure.error)) : "");
}

const Diagnosis* worst_beside(const FunctionResult& owner, const Finding& finding) {
  const Diagnosis* worst = finding.all.worst.get();
  const double shown = counterexample_of(owner, finding).failure.error;
  return worst != nullptr && worst->failure.error > 2 * shown ? worst : nullptr;
}

Explanation explanation_of(const Result& result, const FunctionResult& owner,
                           const Finding& finding) {
  const Counterexample& example = counterexample_of(owner, finding);
  const Verdict verdict = finding.lead.verdict;
  // A campaign's failures are mutations of each other, so what they share proves little.
  const bool sure = finding.core.count >= kEnough && !result.campaign;
  Traits traits = common_traits(finding) & example.traits;
  if (!sure) traits &= ~kIncidental;
  const Contract& contract = owner.function.subject.contract;
  if (contract.winding != Winding::any) traits &= ~kWindings;
  const Cause cause = finding.lead.cause;
  const double least =
      finding.symptom == "large" ? std::min(finding.all.least_magnitude, magnitude(example.c)) : 0;
  const Diagnosis* worst = worst_beside(owner, finding);
  Explanation explanation{
      headline(example, contract),
      needs(verdict, cause, example, traits, sure, least),
      case_notes(example),
      frequency(owner, finding),
      worst != nullptr ? headline(*worst, contract) + '\n' + describe(worst->c) : "",
      hint_for(owner, finding),
      replay_command(result, owner.function, example.c, cause)};
  if (cause == Cause::history) return explanation;
  // No one trait is shared when a function has two preconditions.
  const std::string breaches =
      breaches_of(remedies_in(owner.advice) & forgiving_nothing(), finding.all.demands);
  if (const std::uint64_t vertices = fewest_vertices(finding.all.demands);
      sure && vertices > kDefaultMaxVertices) {
    const std::string many = fmt::format("many vertices (every failure has {} or more)", vertices);
    explanation.needs =
        explanation.needs == "nothing special" ? many : many + ", " + explanation.needs;
  }
  if (explanation.needs == "nothing special" && !breaches.empty() &&
      std::ranges::all_of(finding.all.demands, [&](const auto& entry) {
        return (entry.first & remedies_in(owner.advice) & forgiving_nothing()) != 0;
      }))
    explanation.needs = breaches;
  if (finding.mistakes.contains(Mistake::false_hit) &&
      finding.mistakes.contains(Mistake::false_miss) && verdict != Verdict::rounding)
    explanation.notes.emplace_back("It gives both false hits and false misses.");
  // A bias and a lost tie have been shown to be steady.
  if (is_logic(verdict) && !is_scene(example.c) &&
      (verdict != Verdict::wrong || finding.all.steady + finding.all.unstable > 0))
    explanation.notes.push_back(stability(!is_unstable(finding), example));
  if (verdict == Verdict::rounding) explanation.notes.push_back(worst_rounding(owner, finding));
  if (finding.grown) explanation.notes.push_back(growth(owner, finding));
  return explanation;
}

std::string worst_rounding(const FunctionResult& owner, const Finding& finding) {
  const Tally& tally = finding.all;
  const Subject& subject = owner.function.subject;
  if (tally.worst_error <= format_of(Precision::f64).least) return "All are exact ties.";
  const double share = tally.worst_epsilons * format_of(subject.precision).epsilon;
  const Contract& contract = subject.contract;
  const bool lenient = contract.tolerance || contract.relative_tolerance || contract.skin;
  const char* beyond = lenient ? " beyond the tolerance" : "";
  if (share < 1e-300) return fmt::format("The worst error{} is far below the last digit.", beyond);
  const std::string part =
      "1 part in " + (share > 1e-6 ? amount(1 / share) : fmt::format("{:.1g}", 1 / share));
  if (tally.worst_magnitude == 0)
    return fmt::format("The worst error{} is {} of the largest number.", beyond, part);
  const double error = share * tally.worst_magnitude;
  const double largest = lenient ? 0 : tally.worst_error;
  return fmt::format(
      "The worst error{} is {} on numbers up to {}, or {}.{}", beyond, amount(error),
      amount(tally.worst_magnitude), part,
      largest > 2 * error ? fmt::format(" On larger numbers it reaches {}.", amount(largest)) : "");
}

std::string accuracy(const FunctionResult& owner) {
  const auto& worst = owner.evidence.worst;
  const auto fails = [&](const Finding& f) { return is_grave(owner, f); };
  // Beside a bug, the worst error is only the bug's smallest trace.
  if (!worst || std::ranges::any_of(owner.findings, fails)) return "";
  if (worst->error == 0) return "Every number that rounding excuses is exact.";
  return fmt::format(
      "Its worst error that {} excuses is {} epsilon times the largest number: {} when it "
      "said {} on {}",
      gap_allowed(owner.function.subject.contract, worst->c) ? "rounding or the contract"
                                                             : "rounding",
      amount(worst->epsilons), length_text(worst->error), answer_line(*worst->c.op, worst->answer),
      describe(worst->c));
}

Explanation explanation_of(const Counterexample& example, const Contract& contract,
                           std::optional<bool> steady) {
  const Verdict verdict = example.failure.verdict;
  const bool plain = example.cause != Cause::special && is_answer(example.answer.outcome);
  Explanation explanation{
      headline(example, contract),
      needs(verdict, example.cause, example,
            example.traits & ~kIncidental & (plain ? ~kDegeneracies : ~Traits()), false),
      case_notes(example)};
  if (steady) explanation.notes.push_back(stability(*steady, example));
  if (!covers(contract, example.c))
    explanation.notes.emplace_back(
        "The contract does not cover this case, so a check would not ask it.");
  return explanation;
}

}  // namespace nearhit::kit
