#include "shrink/shrink.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "cases/complexity.hpp"
#include "cases/plane.hpp"
#include "cases/transform.hpp"
#include "shrink/passes.hpp"

namespace nearhit::kit {
namespace {

struct Shrinker {
  const Ask& ask;
  const Function& function;
  const Diagnosis& start;
  CallOptions options;
  Diagnosis best;
  double least_share;
  std::set<std::uint64_t> tried{};
  int budget = 10000;  // in tries, not in time, so that the result does not depend on the machine
};

bool same_symptom(const Diagnosis& start, const Diagnosis& next) {
  const Traits gained = next.traits & ~start.traits;
  if (next.failure.verdict != start.failure.verdict ||
      next.failure.mistake != start.failure.mistake || next.cause != start.cause ||
      (gained & (kDegeneracies | kIntricacies | kWindings)).any())
    return false;
  if (is_scene(start.c)) return !gained[kBorder];
  // Two equal segments are the simplest overlap, and would point at the wrong cause.
  if (start.traits[kOverlap] && gained[kContainment]) return false;
  // A polygon has many traits by chance, and keeping them would keep its vertices. Those that the
  // bug needs stay anyway.
  if (!is_answer(start.answer.outcome) || has_shape(query_of(start.c), is_polygonal)) return true;
  const Traits kept = start.cause == Cause::special ? start.traits : start.traits & ~kIncidental;
  return (kept & ~next.traits).none();
}

/// Rounding bends a rectangle, so its last two corners are put back on the lattice at right angles.
void square_up(Shape& shape) {
  Vertices& v = shape.vertices;
  if (shape.kind != Kind::polygon || v.size() != 4) return;
  const Point side = v[1] - v[0];
  if (!(std::abs(side.x) + std::abs(side.y) < 1e9)) return;
  const double steps = std::gcd(static_cast<int>(side.x), static_cast<int>(side.y));
  if (steps == 0) return;
  const Point across = perpendicular({side.x / steps, side.y / steps});
  const Point height = v[3] - v[0];
  const Point rise = std::round(plane::dot(height, across) / plane::dot(across, across)) * across;
  v[2] = v[1] + rise;
  v[3] = v[0] + rise;
}

/// Brings a proposal back inside the contract, where a small change does that.
Case repaired(const Contract& contract, Case c) {
  if (contract.polygons == PolygonClass::rectangle && is_valid(c)) {
    for (Shape* shape : {&c.a, &c.b}) {
      if (!admits(contract, *shape)) square_up(*shape);
    }
    c = normalized(c);
  }
  return conformed(contract, c);
}

/// In tries. A dead process has to be started again, and a hang has to be waited for.
int cost_of(const Answer& answer, CallOptions options) {
  if (!answer.died) return 1;
  if (answer.outcome != Outcome::hang) return 60;
  return options.impatient ? 250 : 1250;
}

/// Moves to the simplest of the cases that fails as the start does, if there is one.
bool take_simplest(Shrinker& s, std::vector<Case> cases) {
  const Contract& contract = s.function.subject.contract;
  const Complexity limit = complexity(s.best.c);
  std::vector<std::pair<Complexity, std::size_t>> order;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    cases[i] = repaired(contract, cases[i]);
    if (!is_valid(cases[i])) continue;
    if (const Complexity cost = complexity(cases[i]); cost < limit) order.emplace_back(cost, i);
  }
  std::ranges::sort(order);
  for (const auto& [cost, i] : order) {
    if (s.budget <= 0) break;
    if (!covers(contract, cases[i]) || !s.tried.insert(fingerprint(cases[i])).second) continue;
    const Answer answer = ask_one(s.ask, s.function, cases[i], s.options);
    s.budget -= cost_of(answer, s.options);
    if (answer.outcome != s.start.answer.outcome) continue;
    auto next = judge(cases[i], answer, contract);
    if (!next || next->failure.error < s.least_share * case_size(next->c)) continue;
    diagnose(s.ask, s.function, std::span(&*next, 1));
    // A long scene has every trait by chance, and must not get back one that it has lost.
    if (!same_symptom(is_scene(s.start.c) ? s.best : s.start, *next)) continue;
    s.best = *next;
    return true;
  }
  return false;
}

/// Works on each site until it yields no more. True if the case got simpler.
bool run_pass(Shrinker& s, const Pass& pass) {
  bool progress = false;
  for (std::size_t site = 0; s.budget > 0 && site < pass.sites(s.best.c);) {
    const bool better = take_simplest(s, pass.propose(s.best.c, site));
    progress = progress || better;
    if (!better) ++site;
  }
  return progress;
}

}  // namespace

Diagnosis shrink(const Ask& ask, const Function& function, const Diagnosis& start,
                 double least_share) {
  Shrinker s{ask, function, start, {start.answer.outcome == Outcome::hang}, start, least_share};
  const bool scene = is_scene(start.c);
  const bool redraw = is_logic(start.failure.verdict) && !scene;
  for (bool progress = true; progress;) {
    progress = take_simplest(s, later_starts(s.best.c, s.best.answer.numbers));
    for (const Pass& pass : scene ? scene_passes() : shrinking_passes())
      progress = run_pass(s, pass) || progress;
    for (const Pass& pass : redrawing_passes())
      progress = progress || (redraw && run_pass(s, pass));
  }
  // A slow answer may have passed for a hang.
  if (s.options.impatient && ask_one(ask, function, s.best.c).outcome != Outcome::hang)
    return start;
  return s.best;
}

}  // namespace nearhit::kit
