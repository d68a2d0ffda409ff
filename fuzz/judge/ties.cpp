#include "judge/ties.hpp"

#include <algorithm>
#include <set>

#include "cases/complexity.hpp"
#include "cases/transform.hpp"
#include "generate/tie_variants.hpp"

namespace nearhit::kit {
namespace {

constexpr int kFirstCopies = 16;
constexpr int kCopies = 256;
constexpr std::size_t kFewestVariants = 4;

/// A wrong answer on shapes that touch exactly.
struct Tie {
  Diagnosis* failure;
  Case whole;  // in small integers
};

/// The case as integers of up to 20, if a power of two makes it so. Then the squares of its copies
/// are exact even in floats.
std::optional<Case> in_small_integers(const Case& c) {
  if (magnitude(c) == 0) return c;
  if (c.precision == Precision::i32)
    return complexity(c).digits == 0 ? std::optional(c) : std::nullopt;
  for (int size = 0; size <= 4; ++size) {
    auto whole = scaled_exactly(c, size - std::ilogb(magnitude(c)));
    if (whole && complexity(*whole).digits == 0) return whole;
  }
  return std::nullopt;
}

bool is_axis_parallel(const Diagnosis& d) {
  const auto upright = [](Point v) { return v.x == 0 || v.y == 0; };
  const auto is_upright = [&](const Shape& s) {
    if (!is_polygonal(s.kind)) return !is_straight(s.kind) || upright(direction(s));
    return std::ranges::all_of(rings(s), [&](Vertices ring) {
      if (has_rings(s.kind)) ring.push_back(Point(ring.front()));
      return std::adjacent_find(ring.begin(), ring.end(),
                                [&](Point p, Point q) { return !upright(q - p); }) == ring.end();
    });
  };
  return upright(d.c.move) && is_upright(d.c.a) && is_upright(d.c.b) &&
         upright(d.pair.closest().direction);
}

/// A power of two changes no rounding.
Case within_range(const Case& c, const Contract& contract) {
  const bool fits = magnitude(c) <= contract.range || c.precision == Precision::i32;
  return conformed(contract, fits ? c : scaled(c, std::ilogb(contract.range / magnitude(c))));
}

/// Scaled by an odd number to 31, and shifted by integers to 900.
///
/// A program's tie is not turned or mirrored, since a bug may lie on one side only. Native code
/// shows such a bug by its flags. Its copies take every symmetry, because a sound rotation by sine
/// and cosine is exact in one of them.
Case exact_copy(const Tie& tie, int number) {
  Choices choices(number);
  const int factor = 1 + 2 * ((7 * number + 3) % 16);
  Case copy = map_lengths(tie.whole, [&](double value) { return factor * value; });
  const Point shift{1.0 * choices.integer(-900, 900), 1.0 * choices.integer(-900, 900)};
  if (knows_rounding(tie.failure->answer)) {
    const bool swap = choices.one_in(2);
    const Point mirror{choices.sign(), choices.sign()};
    for (Point* p : vertices(copy))
      *p = {mirror.x * (swap ? p->y : p->x), mirror.y * (swap ? p->x : p->y)};
  }
  return moved(copy, shift);
}

bool loses_all(const Tie& tie, std::span<const Case> copies, std::span<const Answer> answers,
               const Contract& contract) {
  return std::ranges::equal(copies, answers, [&](const Case& copy, const Answer& answer) {
    return repeats(tie.failure->failure, copy, answer, contract);
  });
}

/// The ties that are lost in each of the copies numbered `from` up to `to`.
std::vector<Tie> persistent(const Ask& ask, const Function& function, const std::vector<Tie>& ties,
                            int from, int to) {
  std::vector<Case> copies;
  for (const Tie& tie : ties) {
    for (int number = from; number < to; ++number)
      copies.push_back(within_range(exact_copy(tie, number), function.subject.contract));
  }
  const std::vector<Answer> answers = ask(function, copies, {});
  std::vector<Tie> kept;
  for (std::size_t i = 0; i < ties.size(); ++i) {
    const std::size_t count = to - from;
    if (loses_all(ties[i], std::span(copies).subspan(i * count, count),
                  std::span(answers).subspan(i * count, count), function.subject.contract))
      kept.push_back(ties[i]);
  }
  return kept;
}

/// A ratio of two differences rounds alike in every copy, so the proportions must vary too.
bool loses_variants(const Ask& ask, const Function& function, const Tie& tie) {
  std::vector<Case> variants = tie_variants(tie.whole);
  for (Case& c : variants) c = within_range(c, function.subject.contract);
  std::erase_if(variants, [&](const Case& c) { return !covers(function.subject.contract, c); });
  // With too few variants, the tie might be lost only to how these proportions round.
  if (!is_simple(function.subject.query) && variants.size() < kFewestVariants) return false;
  return loses_all(tie, variants, ask(function, variants, {}), function.subject.contract);
}

}  // namespace

void review_ties(const Ask& ask, const Function& function, std::span<Diagnosis> failures) {
  std::vector<Tie> ties;
  for (Diagnosis& d : failures) {
    if (d.failure.verdict != Verdict::rounding || d.failure.error != 0) continue;
    const auto whole = in_small_integers(d.c);
    // Native code did round, but perhaps only in passing, as on the distance to another edge.
    if (!whole || (knows_rounding(d.answer) && !is_axis_parallel(d))) continue;
    const Contract& contract = function.subject.contract;
    // Integers cannot be scaled down to fit a small range.
    if (d.c.precision == Precision::i32 && contract.range < 31 * kSmallInteger + 900) continue;
    if (!may_leave_range(within_range(exact_copy({&d, *whole}, 0), contract)))
      ties.push_back({&d, *whole});
  }
  ties = persistent(ask, function, persistent(ask, function, ties, 0, 3), 3, kFirstCopies);
  // A bug loses thousands of ties. The simplest of a kind is the one that is shown, so once that
  // has had every copy, the others need only the first few.
  std::ranges::stable_sort(ties, {}, [](const Tie& tie) { return complexity(tie.failure->c); });
  std::set<std::pair<Mistake, unsigned long>> proved;
  for (const Tie& tie : ties) {
    const std::pair kind(tie.failure->failure.mistake,
                         (traits_of(tie.failure->c, tie.failure->pair) & kDegeneracies).to_ulong());
    if (!proved.contains(kind) &&
        (persistent(ask, function, {tie}, kFirstCopies, kCopies).empty() ||
         !loses_variants(ask, function, tie))) {
      continue;
    }
    proved.insert(kind);
    tie.failure->failure.verdict = Verdict::edge;
  }
}

}  // namespace nearhit::kit
