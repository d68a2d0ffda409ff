// Tells a lost tie that is a bug, such as < for <=, from one that is rounding.
//
// The share of ties that a function loses does not tell, but persistence does: a bug loses every
// copy of the tie, and rounding differs from copy to copy.
#include <algorithm>
#include <map>
#include <set>

#include "cases/complexity.hpp"
#include "cases/plane.hpp"
#include "generate/tie_variants.hpp"
#include "judge/review.hpp"
#include "oracle/residuals.hpp"

namespace nearhit::kit {
namespace {

constexpr int kFirstCopies = 16;
constexpr int kCopies = 256;
constexpr std::size_t kFirstTurns = 24;
constexpr std::size_t kFewestVariants = 4;
/// Integers cannot be scaled down, and a smaller range has too few copies.
constexpr double kLeastIntegerRange = 100;

/// A wrong answer on shapes that touch exactly.
struct Tie {
  Diagnosis* failure;
  Case whole;                    // in small integers
  double Point::*pin = nullptr;  // if the contact of every copy keeps this coordinate
};

/// With each ray's direction times the power of two that makes it as long as that in `other`.
Case with_directions_like(Case c, const Case& other) {
  for (Shape Case::*member : {&Case::a, &Case::b}) {
    Point& way = last(c.*member);
    const double own = plane::max_norm(way);
    const double wanted = plane::max_norm(last(other.*member));
    if (!has_vector((c.*member).kind) || own == 0 || wanted == 0) continue;
    const int exponent = std::ilogb(wanted) - std::ilogb(own);
    way = {std::ldexp(way.x, exponent), std::ldexp(way.y, exponent)};
  }
  return c;
}

/// The case as integers of up to 20, if a power of two makes it so. Then the squares of its copies
/// are exact even in floats.
std::optional<Case> in_small_integers(const Case& c) {
  if (magnitude(c) == 0) return c;
  if (c.precision == Precision::i32)
    return complexity(c).digits == 0 ? std::optional(c) : std::nullopt;
  // A direction has a scale of its own.
  const double length = case_size(c) > 0 ? case_size(c) : 1;
  Case even = c;
  for (Shape* shape : {&even.a, &even.b}) {
    if (has_other_direction(*shape, c.precision)) last(*shape) = {length, 0};
  }
  even = with_directions_like(c, even);
  for (int size = 0; size <= 4; ++size) {
    auto whole = scaled_exactly(even, size - std::ilogb(magnitude(even)));
    if (whole && complexity(*whole).digits == 0) return whole;
  }
  return std::nullopt;
}

double size_of(const Case& c) { return scene_extent(c) > 0 ? scene_extent(c) : case_size(c); }

/// A case in integers, times the power of two that gives it the size of the tie, since a bug may
/// need that size. The power changes no rounding, unless the function has a constant. So a copy is
/// made smaller where a stated epsilon would be lost in it.
Case sized_like(const Case& c, const Case& tie, const Contract& contract) {
  if (size_of(c) == 0 || c.precision == Precision::i32) return c;
  const auto steps = [](double from, double to) { return std::ilogb(to) - std::ilogb(from); };
  const Range range = range_of(contract, c.precision);
  int exponent = size_of(tie) > 0 ? steps(size_of(c), size_of(tie)) : 0;
  if (const double epsilon = std::max(contract.tolerance, contract.skin).value_or(0); epsilon > 0)
    exponent = std::min(exponent, steps(noise_floor(c), epsilon) - 1);
  exponent = std::max(exponent, std::ilogb(range.least) + 1);
  if (const double least = contract.min_size > 0 ? least_size(c) : 0;
      least > 0 && std::isfinite(least))
    exponent = std::max(exponent, steps(least, contract.min_size) + 1);
  return scaled(c, std::min(exponent, steps(magnitude(c), range.most) - 1));
}

Box bounds_of(const Case& c) { return enclosing(bounds(c.a), bounds(c.b)); }

/// The copy, moved so that it lies on the same side of an axis, where the tie lies wholly on one.
/// Rounding towards zero, for one, loses only negative ties.
Case on_same_side(const Case& copy, const Case& tie) {
  const Box own = bounds_of(tie);
  const Box box = bounds_of(copy);
  Point shift{};
  for (double Point::*axis : {&Point::x, &Point::y}) {
    if (own.min.*axis > 0 && box.min.*axis <= 0) shift.*axis = 1 - 2 * box.min.*axis;
    if (own.max.*axis < 0 && box.max.*axis >= 0) shift.*axis = -1 - 2 * box.max.*axis;
  }
  return same(shift, {}) ? copy : moved(copy, shift);
}

/// A copy or a variant in integers, at the size and in the place of the tie.
Case placed(const Case& c, const Tie& tie, const Contract& contract) {
  Case copy = sized_like(on_same_side(c, tie.whole), tie.failure->c, contract);
  if (c.precision != Precision::i32) copy = with_directions_like(copy, tie.failure->c);
  copy = conformed(contract, copy);
  if (tie.pin == nullptr || !is_valid(copy)) return copy;
  const std::optional<Point> contact = oracle::intersection(exact(copy));
  const std::optional<Point> own = oracle::intersection(tie.failure->pair);
  Point shift{};
  if (contact && own) shift.*tie.pin = (*own).*tie.pin - (*contact).*tie.pin;
  return moved(copy, shift);
}

/// Scaled by an odd number to 31, and shifted by integers to 900, or less in a small range of
/// integers. It is not turned or mirrored, since a bug may lie on one side only.
Case exact_copy(const Tie& tie, const Contract& contract, int number) {
  const int room = tie.whole.precision == Precision::i32
                       ? static_cast<int>(std::min(contract.range / 3, 900.0))
                       : 900;
  const int factors = std::clamp((room / kSmallInteger + 1) / 2, 1, 16);
  const int factor = 1 + 2 * ((7 * number + 3) % 16 % factors);
  Choices choices(number);
  const Point shift{1.0 * choices.integer(-room, room), 1.0 * choices.integer(-room, room)};
  return placed(moved(map_lengths(tie.whole, [&](double value) { return factor * value; }), shift),
                tie, contract);
}

std::optional<Tie> as_tie(Diagnosis& d, const Contract& contract) {
  if (d.failure.verdict != Verdict::rounding || !is_lost_tie(d.failure) ||
      (d.c.precision == Precision::i32 && contract.range < kLeastIntegerRange))
    return std::nullopt;
  const std::optional<Case> whole = in_small_integers(d.c);
  if (!whole) return std::nullopt;
  const Tie tie{&d, *whole};
  return may_leave_range(exact_copy(tie, contract, 0)) ? std::nullopt : std::optional(tie);
}

/// Grids and trees have their lines at zero and at powers of two, and lose a touch that lies there.
/// Scaling by a constant rounds no such coordinate, so it is safe to keep.
void add_pinned(std::vector<Tie>& ties, const Tie& tie, const Contract& contract) {
  const Case& c = tie.failure->c;
  if (16 * magnitude(c) > range_of(contract, c.precision).most) return;  // its copies would not fit
  const std::optional<Point> contact =
      takes(c, Operand::move) ? std::nullopt : oracle::intersection(tie.failure->pair);
  for (double Point::*axis : {&Point::x, &Point::y}) {
    const double at = contact ? std::abs((*contact).*axis) : 0;
    if (contact && (at == 0 || at == std::ldexp(1, std::ilogb(at))) && is_upright(tie.whole))
      ties.push_back({tie.failure, tie.whole, axis});
  }
}

/// How many of the cases have the tie's failure. One that is skipped counts for nothing.
struct Score {
  std::size_t lost = 0, won = 0;
};

Score score_of(const Tie& tie, std::span<const Case> cases, std::span<const Answer> answers,
               const Contract& contract) {
  Score score;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (answers[i].outcome == Outcome::skip) continue;
    ++(repeats(tie.failure->failure, cases[i], answers[i], contract) ? score.lost : score.won);
  }
  return score;
}

Score ask_about(const Ask& ask, const Function& function, const Tie& tie, std::vector<Case> cases) {
  const Contract& contract = function.subject.contract;
  for (Case& c : cases) c = placed(c, tie, contract);
  std::erase_if(cases, [&](const Case& c) { return !covers(contract, c); });
  return score_of(tie, cases, ask(function, cases, {}), contract);
}

/// The ties that are lost in each of the copies numbered `from` up to `to`.
std::vector<Tie> persistent(const Ask& ask, const Function& function, const std::vector<Tie>& ties,
                            int from, int to) {
  const Contract& contract = function.subject.contract;
  std::vector<Case> copies;
  std::vector<std::size_t> starts{0};
  for (const Tie& tie : ties) {
    for (int number = from; number < to; ++number) {
      Case copy = exact_copy(tie, contract, number);
      if (covers_sizes(contract, copy)) copies.push_back(std::move(copy));
    }
    starts.push_back(copies.size());
  }
  const std::vector<Answer> answers = ask(function, copies, {});
  std::vector<Tie> kept;
  for (std::size_t i = 0; i < ties.size(); ++i) {
    const std::size_t count = starts[i + 1] - starts[i];
    const Score score = score_of(ties[i], std::span(copies).subspan(starts[i], count),
                                 std::span(answers).subspan(starts[i], count), contract);
    if (score.won == 0 && 4 * score.lost >= static_cast<std::size_t>(to - from))
      kept.push_back(ties[i]);
  }
  return kept;
}

/// A sine rounds alike in every copy at one angle. It shows at the angles beside that one, where
/// the tie is now won and now lost. And it is exact along one of the axes, where < for <= is not
/// cured.
bool is_lost_to_its_angle(const Ask& ask, const Function& function, const Tie& tie) {
  const TieTurns turns = tie_turns(tie.whole);
  if (!turns.quarters.empty() && ask_about(ask, function, tie, turns.quarters).won == 0)
    return false;
  const auto is_mixed = [&](std::span<const Case> side) {
    const auto [lost, won] = ask_about(ask, function, tie, {side.begin(), side.end()});
    return won > 0 && 8 * lost >= lost + won;
  };
  // The first few mostly show it.
  return std::ranges::any_of(turns.sides, [&](std::span<const Case> side) {
    return is_mixed(side.first(std::min(side.size(), kFirstTurns))) || is_mixed(side);
  });
}

/// Whether every length is a power of two, and lies along an axis. No ratio of those can round, and
/// a bug may need two of them to be equal.
bool has_plain_ratios(Case tie) {
  const auto is_plain = [](double value) {
    return value == 0 || std::abs(value) == std::ldexp(1, std::ilogb(value));
  };
  const auto is_plain_step = [&](Point v) { return is_plain(v.x) && is_plain(v.y); };
  Vertices all;
  for (const Shape* shape : {&tie.a, &tie.b}) {
    if (!std::ranges::all_of(vectors(*shape), is_plain_step)) return false;
    all.insert(all.end(), positions(*shape).begin(), positions(*shape).end());
  }
  const auto is_plain_from = [&](Point p) {
    return std::ranges::all_of(all, [&](Point q) { return is_plain_step(q - p); });
  };
  return std::ranges::all_of(radii(tie), [&](const double* r) { return is_plain(*r); }) &&
         is_plain(total_reach(tie)) && is_plain_step(tie.move) &&
         std::ranges::all_of(all, is_plain_from) && is_upright(tie);
}

bool is_proved(const Ask& ask, const Function& function, const Tie& tie) {
  // A ratio of two differences rounds alike in every copy, so the proportions must vary too. A few
  // variants mostly show that, and each is costly.
  const bool plain = has_plain_ratios(tie.whole);
  if (ask_about(ask, function, tie, tie_variants(tie.whole, plain ? 0 : 2)).won > 0 ||
      is_lost_to_its_angle(ask, function, tie) ||
      persistent(ask, function, {tie}, kFirstCopies, kCopies).empty())
    return false;
  if (plain) return true;
  const Score variants = ask_about(ask, function, tie, tie_variants(tie.whole));
  // With too few variants, the tie might be lost only to how these proportions round.
  return variants.won == 0 && variants.lost >= kFewestVariants;
}

/// Calls each tie that persists an edge.
void prove(const Ask& ask, const Function& function, std::vector<Tie> ties) {
  ties = persistent(ask, function, persistent(ask, function, ties, 0, 3), 3, kFirstCopies);
  // A bug loses thousands of ties. The simplest of a kind is the one that is shown, so once that
  // has had every copy, the others need only the first few. So do those on which nothing rounded.
  std::ranges::stable_sort(ties, {}, [](const Tie& tie) { return complexity(tie.failure->c); });
  std::map<Mistake, std::set<unsigned long>> proved;
  for (const Tie& tie : ties) {
    Diagnosis& d = *tie.failure;
    std::set<unsigned long>& kinds = proved[d.failure.mistake];
    if (kinds.empty() || d.answer.status.value_or(FpStatus{true, false}).inexact) {
      const unsigned long kind = (traits_of(d.c, d.pair) & kDegeneracies).to_ulong();
      if (!kinds.contains(kind) && !is_proved(ask, function, tie)) continue;
      kinds.insert(kind);
    }
    d.failure.verdict = Verdict::edge;
  }
}

}  // namespace

bool may_be_edge(Diagnosis d, const Contract& contract) {
  return !is_scene(d.c) && as_tie(d, contract).has_value();
}

void review_ties(const Ask& ask, const Function& function, std::span<Diagnosis> failures) {
  std::vector<Tie> ties;
  for (Diagnosis& d : failures) {
    if (const auto tie = as_tie(d, function.subject.contract)) ties.push_back(*tie);
  }
  prove(ask, function, ties);
  std::vector<Tie> pinned;
  for (const Tie& tie : ties) {
    if (tie.failure->failure.verdict != Verdict::edge)
      add_pinned(pinned, tie, function.subject.contract);
  }
  prove(ask, function, pinned);
}

}  // namespace nearhit::kit
