#include "check/failure_map.hpp"

#include <algorithm>

#include "cases/plane.hpp"

namespace nearhit::kit {
namespace {

/// Limits on the product of the two counts of vertices, which keep a map to about a second.
constexpr std::size_t kMostForFineMap = 36, kMostForAnyMap = 1000;

char cell_for(const Case& c, const Answer& answer, const Contract& contract, double step) {
  if (answer.outcome == Outcome::unasked || answer.outcome == Outcome::skip)
    return FailureMap::kNotAsked;
  if (!is_answer(answer.outcome)) return FailureMap::kNoAnswer;
  const oracle::Pair pair = exact(c);
  const std::optional<Failure> failure = judge(c, pair, answer, contract).failure;
  if (!failure) {
    const bool hit = may_miss(*c.op) ? answer.outcome == Outcome::hit : is_hit(c, pair);
    return hit ? FailureMap::kHit : FailureMap::kMiss;
  }
  if (failure->mistake == Mistake::false_hit) return FailureMap::kFalseHit;
  if (failure->mistake == Mistake::false_miss) return FailureMap::kFalseMiss;
  // A word, like a hit or a miss, is wrong however near the boundary it is.
  if (has_numbers(*c.op) && failure->excess <= rounding_band(c)) return FailureMap::kWrongValues[0];
  return FailureMap::kWrongValues[1 + (failure->error > step) + (failure->error > 10 * step)];
}

/// The bounds of the shape, but a ray or a line gets a stretch that is as long as the case.
Box mapped_bounds(const Shape& shape, const Case& c) {
  if (!is_unbounded(shape.kind)) return bounds(shape);
  const Box both = enclosing(bounds(c.a), bounds(c.b));
  const Point size = both.max - both.min;
  const double length = std::max({size.x, size.y, 2 * total_reach(c)});
  const Point way = length * unit_direction(shape);
  return enclosing(bounds(shape), Box::from_corners(first(shape) - 0.5 * way, first(shape) + way));
}

/// The smaller shape moves, so that the cells lie over the larger one and trace its parts. A ray
/// counts as its origin.
bool first_is_smaller(const Case& c) {
  const auto size = [](const Shape& shape) {
    if (shape.kind == Kind::ray) return std::numeric_limits<double>::min();
    if (shape.kind == Kind::line) return std::numeric_limits<double>::infinity();
    const Point sides = bounds(shape).max - bounds(shape).min;
    return std::max(sides.x, sides.y) + 2 * shape.radius;
  };
  return size(c.a) < size(c.b);
}

/// A grid over every move that brings the shapes into contact, and over the case itself. Its step
/// is a power of two, so that it lands on the exact alignments of a case in integers.
FailureMap plan_map(const Case& c, int side) {
  if (!std::isfinite(4 * case_size(c))) return {};
  const Box start = mapped_bounds(c.a, c);
  const Box a = enclosing(start, {start.min + c.move, start.max + c.move});
  const Box b = mapped_bounds(c.b, c);
  const double reach = total_reach(c);
  const Point low{std::min(a.min.x - b.max.x - reach, 0.0),
                  std::min(a.min.y - b.max.y - reach, 0.0)};
  const Point high{std::max(a.max.x - b.min.x + reach, 0.0),
                   std::max(a.max.y - b.min.y + reach, 0.0)};
  const double span = std::max(high.x - low.x, high.y - low.y);
  if (!std::isfinite(4 * (span + case_size(c)))) return {};
  const double least = std::max((span > 0 ? span : 1) / (side - 5), 0x1p-1000);
  const double step =
      std::max(std::ldexp(1, std::ilogb(least) + 1), c.precision == Precision::i32 ? 1.0 : 0.0);
  const bool moves_first = first_is_smaller(c);
  const Point middle = (moves_first ? -0.5 : 0.5) * (low + high);
  const auto start_of = [&](double at) { return step * std::round(at / step - (side - 1) / 2.0); };
  return {{start_of(middle.x), start_of(middle.y)}, step, {}, moves_first};
}

}  // namespace

FailureMap make_map(const Ask& ask, const Function& function, const Case& c) {
  const std::size_t work = c.a.vertices.size() * c.b.vertices.size();
  if (work > kMostForAnyMap) return {};
  const int side = work > kMostForFineMap ? FailureMap::kCoarseSide : FailureMap::kSide;
  FailureMap map = plan_map(c, side);
  if (map.step == 0) return map;
  std::vector<Case> cases;
  std::vector<std::size_t> cells;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      Case cell = c;
      Shape& mover = map.moves_first ? cell.a : cell.b;
      mover = moved(mover, map.origin + Point{column * map.step, row * map.step});
      if (cell = normalized(cell); covers(function.subject.contract, cell)) {
        cases.push_back(cell);
        cells.push_back(map.cells.size());
      }
      map.cells += FailureMap::kNotAsked;
    }
  }
  const std::vector<Answer> answers = ask(function, cases, {});
  for (std::size_t i = 0; i < cases.size(); ++i) {
    map.cells[cells[i]] = cell_for(cases[i], answers[i], function.subject.contract, map.step);
  }
  return map;
}

}  // namespace nearhit::kit
