#include "check/exhibit.hpp"

#include <algorithm>

#include "cases/transform.hpp"

namespace nearhit::kit {
namespace {

char cell_for(const Case& c, const Answer& answer, const Contract& contract) {
  if (answer.reply == Reply::unasked) return FailureMap::kNotAsked;
  if (!is_answer(answer.reply)) return FailureMap::kNoAnswer;
  const bool hit = answer.reply == Reply::hit;
  if (judge(c, answer, contract)) return hit ? FailureMap::kFalseHit : FailureMap::kFalseMiss;
  return hit ? FailureMap::kHit : FailureMap::kMiss;
}

/// A grid over every move that brings the shapes into contact, and over the case itself. Its step
/// is a power of two, so that it lands on the exact alignments of a case in integers.
FailureMap plan_map(const Case& c) {
  const Box a = bounds(c.a);
  const Box b = bounds(c.b);
  const double reach = c.a.radius + c.b.radius + c.r;
  const Point low{std::min(a.min.x - b.max.x - reach, 0.0),
                  std::min(a.min.y - b.max.y - reach, 0.0)};
  const Point high{std::max(a.max.x - b.min.x + reach, 0.0),
                   std::max(a.max.y - b.min.y + reach, 0.0)};
  const double span = std::max(high.x - low.x, high.y - low.y);
  if (!std::isfinite(4 * (span + magnitude(c)))) return {};
  const double least = std::max((span > 0 ? span : 1) / (FailureMap::kSide - 5), 0x1p-1000);
  const double step = std::ldexp(1, std::ilogb(least) + 1);
  const auto first = [&](double from, double to) {
    return step * std::round((from + to) / (2 * step) - (FailureMap::kSide - 1) / 2.0);
  };
  return {{first(low.x, high.x), first(low.y, high.y)}, step, {}};
}

FailureMap make_map(const Ask& ask, const Function& function, const Case& c) {
  FailureMap map = plan_map(c);
  if (map.step == 0) return map;
  std::vector<Case> cases;
  std::vector<std::size_t> places;
  for (int row = 0; row < FailureMap::kSide; ++row) {
    for (int column = 0; column < FailureMap::kSide; ++column) {
      Case cell = c;
      cell.b = moved(c.b, map.origin + Point{column * map.step, row * map.step});
      if (cell = settled(cell); covers(function.subject.contract, cell)) {
        cases.push_back(cell);
        places.push_back(map.cells.size());
      }
      map.cells += FailureMap::kNotAsked;
    }
  }
  const std::vector<Answer> answers = ask(function, cases, {});
  for (std::size_t i = 0; i < cases.size(); ++i) {
    map.cells[places[i]] = cell_for(cases[i], answers[i], function.subject.contract);
  }
  return map;
}

}  // namespace

Exhibit make_exhibit(const Ask& ask, const Function& function, const Diagnosis& failure,
                     bool with_map) {
  const Case& c = failure.c;
  Exhibit exhibit{c, failure.answer.reply, failure.answer.message, failure.traits};
  if (exhibit.said == Reply::hang) return exhibit;  // each probe could cost a timeout
  const auto cures = [&](const Case& other) {
    const Answer answer = ask_one(ask, function, other);
    return answer.reply != exhibit.said && !judge(other, answer, function.subject.contract);
  };
  exhibit.swap_cures = c.a.kind == c.b.kind && cures(swapped(c));
  exhibit.reversal_cures = cures(reversed(c));
  if (magnitude(c) > 1000) {
    const auto reduced = scaled_exactly(c, 4 - std::ilogb(magnitude(c)));
    exhibit.reduction_cures =
        reduced && covers(function.subject.contract, *reduced) && cures(*reduced);
  }
  if (with_map) exhibit.map = make_map(ask, function, c);
  return exhibit;
}

Touching touching_convention(const Ask& ask, Function function) {
  Touching& touching = function.subject.contract.touching;
  touching = touching == Touching::hit ? Touching::miss : Touching::hit;
  std::vector<Case> cases;
  for (std::uint64_t i = 0; i < 10000; ++i) {
    const Case c = generate(0, i, function.subject).c;
    if (margin(c).sign() == 0) cases.push_back(c);
  }
  const std::vector<Answer> answers = ask(function, cases, {});
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const auto failure = judge(cases[i], answers[i], function.subject.contract);
    if (failure && failure->verdict == Verdict::edge) return Touching::either;
  }
  return touching;
}

}  // namespace nearhit::kit
