// Seeks a function's worst error, where that is near the rounding band.
//
// One cast to float in a formula of doubles errs by up to a band and a half, but passes the band
// only on long shapes and with unlucky digits. The families would need millions of cases for that.
#include <algorithm>
#include <map>

#include "cases/plane.hpp"
#include "cases/transform.hpp"
#include "check/block.hpp"
#include "judge/review.hpp"

namespace nearhit::kit {
namespace {

constexpr int kRoundSize = 250;
constexpr int kFirstRounds = 12;
constexpr int kRoundsPerStart = 25;
constexpr std::size_t kParents = 16;
constexpr double kFirstLevel = 1.0 / 16;

double signed_fraction(Draw& d) { return 2 * d.choices.fraction() - 1; }

/// Long shapes from corner to corner of the case, and short ones near those corners.
Case stretched_figure(Draw& d) {
  const double top = std::min(d.range.most, kDefaultRange) / 4;
  const double bottom = std::max(d.range.least, top * 0x1p-38);
  const double size = (1 + d.choices.fraction()) * (d.choices.one_in(2) ? bottom : top);
  const auto any_length = [&] { return std::ldexp(size, -d.choices.among({0, 3, 8, 21})); };
  const auto any_step = [&](double length) {
    return length * Point{signed_fraction(d), signed_fraction(d)};
  };
  const Point corner{size, size * d.choices.among({1.0, -1.0, 0.0, signed_fraction(d)})};
  Case c = blank(d.query, d.precision);
  for (Shape* shape : {&c.a, &c.b}) {
    Point p = corner + any_step(any_length());
    Point q = p + any_step(any_length());
    if (d.choices.one_in(2)) q = -1 * q;
    if (d.choices.one_in(2)) std::swap(p, q);
    *shape = make_shape(shape->kind, p, q);
  }
  for (double* reach : radii(c)) *reach = std::abs(any_step(any_length()).x);
  if (d.choices.one_in(2)) {
    for (Point* p : vertices(c)) std::swap(p->x, p->y);
  }
  return normalized(c);
}

Case varied(Draw& d, Case c) {
  const double step = std::ldexp(1, -d.choices.integer(1, 12));
  if (d.choices.one_in(3)) {
    // A band is a share of the largest number, so a case around the origin has the narrowest.
    const Box both = enclosing(bounds(c.a), bounds(c.b));
    c = moved(c, -0.5 * (both.min + both.max));
  }
  Numbers values = numbers(c);
  const double change = step * magnitude(c) * signed_fraction(d);
  if (!d.choices.one_in(3)) values[d.choices.below(values.size())] += change;
  const double factor = 1 + step * signed_fraction(d);
  c = map_numbers(with_numbers(c, values), [&](double value) { return factor * value; });
  for (double* reach : radii(c)) *reach = std::abs(*reach);
  return c;
}

/// With one shape moved until the gap, or minus the depth, is about so many bands past the
/// tolerance.
Case aimed(Draw& d, Case c, double bands, const Contract& contract) {
  const oracle::Closest closest = exact(c).closest();
  // An error along a segment shows only where the reach is no larger than that error.
  const double band = rounding_band(c);
  const bool small = total_reach(c) < 4 * band || (bands < 0 && d.choices.one_in(4));
  if (const auto slots = radii(c); small && !slots.empty()) {
    for (double* reach : slots) *reach = 0;
    *slots[d.choices.below(slots.size())] =
        std::abs(bands) * band * (1 + d.choices.fraction() / 16);
  }
  const bool move_a = d.choices.one_in(2);
  const auto part = [&](double by) {
    (move_a ? c.a : c.b) = moved(move_a ? c.a : c.b, (move_a ? -by : by) * closest.direction);
  };
  part(total_reach(c) - closest.length);
  const auto allowed = bands > 0 ? gap_allowed(contract, c) : tolerance_on(contract, c);
  part(bands * rounding_band(c) + std::copysign(allowed.value_or(0), bands));
  return map_numbers(c, [&](double value) { return std::abs(value) < d.range.least ? 0 : value; });
}

/// The nearer the band, the more effort. The quadratic's discriminant reaches half of it.
std::uint64_t rounds_for(double highest, std::uint64_t cases) {
  const std::uint64_t all = cases / kRoundSize;
  return highest > 0.75
             ? all
             : std::min<std::uint64_t>(all, highest > 0 ? 2 * kRoundsPerStart : kFirstRounds);
}

}  // namespace

std::optional<Diagnosis> climb(const Ask& ask, const Function& function, std::uint64_t seed,
                               std::uint64_t cases) {
  const Subject& subject = function.subject;
  Choices choices(seed);
  Draw d{choices, subject.query, subject.precision,
         range_of(without_wide_cases(subject.contract), subject.precision), 1};
  std::multimap<double, Case, std::greater<>> worst;  // by their error, in bands
  double highest = 0;
  std::optional<Diagnosis> bias;
  for (std::uint64_t round = 0; round < rounds_for(highest, cases); ++round) {
    if (round % kRoundsPerStart == 0) worst.clear();  // the hill may be a low one
    const double level = worst.empty() ? kFirstLevel : worst.rbegin()->first;
    std::vector<Case> tries;
    for (int i = 0; i < kRoundSize; ++i) {
      const bool fresh = worst.empty() || choices.one_in(4);
      const Case c =
          fresh ? stretched_figure(d)
                : varied(d, std::next(worst.begin(), static_cast<long>(choices.below(worst.size())))
                                ->second);
      const double sign = choices.sign();
      const Case near = aimed(d, c, sign * level * (1 + choices.fraction() / 4), subject.contract);
      if (covers(subject.contract, near)) tries.push_back(near);
    }
    const std::vector<Answer> answers = ask(function, tries, {});
    for (std::size_t i = 0; i < tries.size(); ++i) {
      auto found = judge(tries[i], answers[i], subject.contract);
      if (!found) continue;
      // One bias is enough, and each takes many copies.
      if (!bias || !may_be_bias(*found)) review(ask, function, std::span(&*found, 1));
      if (gravity(found->failure.verdict) <= gravity(Verdict::wrong)) return found;
      if (found->failure.verdict == Verdict::bias && !bias) bias = found;
      const double bands = found->failure.excess / rounding_band(tries[i]);
      if (found->failure.verdict == Verdict::range || bands < kFirstLevel / 2) continue;
      highest = std::max(highest, bands);
      worst.emplace(bands, tries[i]);
      if (worst.size() > kParents) worst.erase(std::prev(worst.end()));
    }
  }
  return bias;
}

}  // namespace nearhit::kit
