// Tells an error that the code makes from one that rounding makes, by asking about copies of the
// case. Rounding differs from copy to copy, and a slip or a wrong constant does not.
#include <algorithm>
#include <set>

#include "cases/transform.hpp"
#include "judge/review.hpp"

namespace nearhit::kit {
namespace {

constexpr std::size_t kFirstBiasCopies = 16;
constexpr std::size_t kBiasCopies = 128;
constexpr std::size_t kSteadyCopies = 64;

struct Copy {
  Case c;
  double factor = 1;  // by which its lengths grew
};

using MakeCopy = Copy (*)(const Case&, const Contract&, Choices&);

/// By an odd number of `parts`, from 1 to 2, or half that at the top of the range.
Copy scaled_copy(const Case& c, const Contract& contract, Choices& choices, int parts) {
  const bool top = 4 * magnitude(c) > range_of(contract, c.precision).most;
  const double factor = (parts + 1.0 + 2 * choices.below(parts / 2)) / (top ? 2 * parts : parts);
  return {map_lengths(c, [&](double value) { return factor * value; }), factor};
}

/// By up to the size of the scene, in steps that seldom round.
Case shifted(const Case& c, Choices& choices) {
  const double size = std::min(scene_extent(c), case_size(c));
  const double least = c.precision == Precision::i32 ? 1 : 0;
  const double cell = std::max(least, size > 0 ? std::ldexp(1, std::ilogb(size) - 4) : 0);
  return moved(c, {cell * choices.integer(-15, 15), cell * choices.integer(-15, 15)});
}

/// Each position moved by up to 2 ulps of the case, and each direction by 2 of its own. A polygon
/// stays if it would leave the contract.
Case shaken_by_ulps(Case c, const Contract& contract, Choices& choices) {
  const double epsilon = format_of(c.precision).epsilon;
  const double step = 2 * epsilon * case_size(c);
  const auto shake = [&](double& value) {
    // A zero would fall under the range.
    if (value != 0) value = round_to(c.precision, value + step * (2 * choices.fraction() - 1));
  };
  for (Shape* shape : {&c.a, &c.b}) {
    const Shape before = *shape;
    for (Point& p : positions(*shape)) {
      shake(p.x);
      shake(p.y);
    }
    // No copy scales a direction, so the error in a length of 1 would repeat in all.
    for (Point& v : vectors(*shape)) {
      for (double* value : {&v.x, &v.y})
        *value = round_to(c.precision, *value * (1 + 2 * epsilon * (2 * choices.fraction() - 1)));
    }
    if (has_rings(shape->kind) && (why_invalid(*shape) || !admits(contract, *shape)))
      *shape = before;
  }
  return normalized(c);
}

/// Never rotated, since a wrong constant may show at one angle only.
Copy copy_for_bias(const Case& c, const Contract& contract, Choices& choices) {
  Copy copy = scaled_copy(c, contract, choices, 16);
  copy.c = shifted(copy.c, choices);
  if (choices.one_in(2)) copy.c = shaken_by_ulps(copy.c, contract, choices);
  return copy;
}

Copy only_scaled(const Case& c, const Contract& contract, Choices& choices) {
  if (c.precision != Precision::i32) return scaled_copy(c, contract, choices, 256);
  const double room = range_of(contract, c.precision).most / std::max(magnitude(c), 1.0);
  const double factor = choices.integer(1, static_cast<int>(std::clamp(room, 1.0, 64.0)));
  return {map_lengths(c, [&](double value) { return factor * value; }), factor};
}

Copy only_jittered(const Case& c, const Contract& contract, Choices& choices) {
  if (c.precision != Precision::i32) return {shaken_by_ulps(c, contract, choices)};
  // The least change to an integer changes the figure, so it moves as a whole.
  return {moved(c, {1.0 * choices.integer(-8, 8), 1.0 * choices.integer(-8, 8)})};
}

/// 1 or -1, as a distance or a time is too large or too small. 0 for any other answer.
int sign_of_error(const Case& c, const Answer& answer) {
  if (c.op->form.numbers != 1 || answer.numbers.empty()) return 0;
  const AnswerNumbers truth = true_answer(*c.op, exact(c)).numbers;
  return truth.empty() ? 0 : (answer.numbers[0] > truth[0] ? 1 : -1);
}

/// Whether each of `count` copies has the same kind of failure, with an error of a quarter to
/// `most` times the size. Most rounding shows in the first two.
bool persists(const Ask& ask, const Function& function, const Diagnosis& d, MakeCopy make,
              std::size_t count, double most) {
  const Contract& contract = function.subject.contract;
  const Numbers own = numbers(d.c);
  const bool signed_error = d.failure.verdict == Verdict::rounding &&
                            d.failure.mistake >= Mistake::value && d.answer.numbers.size() == 1;
  const int sign = signed_error ? sign_of_error(d.c, d.answer) : 0;
  Choices choices(1);
  for (std::size_t done = 0; done < count;) {
    const std::size_t batch = done == 0 ? 2 : std::min(7 * done, count - done);
    std::vector<Case> cases;
    std::vector<double> factors;
    for (std::size_t tries = 0; cases.size() < batch && tries < 8 * batch + 32; ++tries) {
      Copy copy = make(d.c, contract, choices);
      copy.c = conformed(contract, copy.c);
      if (!covers(contract, copy.c) || numbers(copy.c) == own) continue;
      cases.push_back(copy.c);
      factors.push_back(copy.factor);
    }
    if (cases.size() < batch) return false;
    const std::vector<Answer> answers = ask(function, cases, {});
    for (std::size_t i = 0; i < batch; ++i, ++done) {
      const auto again = judge_probe(cases[i], answers[i], contract);
      if (!again || broadly(again->mistake) != broadly(d.failure.mistake)) return false;
      const double ratio = again->error / d.failure.error / factors[i];
      if (!(0.25 < ratio && ratio < most) ||
          (signed_error && sign_of_error(cases[i], answers[i]) != sign))
        return false;
    }
  }
  return true;
}

}  // namespace

bool may_be_bias(const Diagnosis& d) {
  if (d.failure.verdict != Verdict::rounding || d.c.precision == Precision::i32 || is_scene(d.c) ||
      is_lost_tie(d.failure))
    return false;
  // A cosine is 1 for any angle under 0.7 times the root of epsilon, and the scene's diagonal may
  // be 2.83 times the D of the band.
  const double blind = 0.85 * std::sqrt(format_of(d.c.precision).epsilon) * scene_extent(d.c);
  const double size = std::max(case_size(d.c), d.failure.error);
  return d.failure.excess > std::max(rounding_band(d.c) / 8, blind) + noise_floor(d.c, size) &&
         !may_leave_range(d.c);
}

void review_bias(const Ask& ask, const Function& function, std::span<Diagnosis> failures) {
  // Once a kind of mistake has had every copy, the others need only the first few.
  std::set<Mistake> proved;
  for (Diagnosis& d : failures) {
    const Mistake kind = broadly(d.failure.mistake);
    const std::size_t count = proved.contains(kind) ? kFirstBiasCopies : kBiasCopies;
    if (!may_be_bias(d) || !persists(ask, function, d, copy_for_bias, count, 4)) continue;
    proved.insert(kind);
    d.failure.verdict = Verdict::bias;
  }
}

bool is_steady(const Ask& ask, const Function& function, const Diagnosis& d, bool fragile) {
  // Lost digits spoil a number in every copy too, but by a different amount in each.
  const bool gross = d.failure.mistake == Mistake::value && d.failure.excess > rounding_band(d.c);
  const double most = gross ? (fragile ? 2 : 4) : std::numeric_limits<double>::infinity();
  // A case of zeros has no other copy, and nothing in it rounds.
  return case_size(d.c) == 0 ||
         (!fragile && persists(ask, function, d, only_scaled, kSteadyCopies, most)) ||
         persists(ask, function, d, only_jittered, kSteadyCopies, most);
}

}  // namespace nearhit::kit
