#include "inputs.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <nearhit/nearhit.hpp>
#include <random>

namespace nearhit::bench {
namespace {

using Random = std::mt19937_64;

double real(Random& random, double most) {
  return std::uniform_real_distribution<double>(0, most)(random);
}
double whole(Random& random, int least, int most) {
  return std::uniform_int_distribution<int>(least, most)(random);
}
Point step(Point from, double k, Point d) { return {from.x + k * d.x, from.y + k * d.y}; }

template <class Coordinate>
Input scene(Coordinate next, double r) {
  return {{{next(), next()}, {next(), next()}}, {{next(), next()}, {next(), next()}}, r};
}

/// Drawn again until the answer is that of a tossed coin. A point never hits a segment by chance.
Input uniform(Random& random, Query query) {
  const bool wanted = random() % 2 == 0;
  for (;;) {
    const Input in = scene([&] { return real(random, 1000); }, real(random, 400));
    if (query == Query::point_segment || exact_answer(query, in) == wanted) return in;
  }
}

Input far(Random& random) {
  Input in = scene([&] { return real(random, 1000); }, 5);
  for (Segment* s : {&in.s, &in.t})
    s->b = step(s->a, 1, {real(random, 40) - 20, real(random, 40) - 20});
  return in;
}

/// s.a lies `distance` times `normal` from the inside of t, or from a corner of its box, and s
/// leads away from there.
Input tangent(Query query, Point contact, Point normal, double length,
              const std::array<double, 4>& sizes) {
  const auto [before, after, away, steps] = sizes;
  const double distance = query == Query::segments || query == Query::point_segment ? 0 : steps;
  const Point across{-normal.y, normal.x};
  const Point start = step(contact, distance, normal);
  Segment t{step(contact, -before, across), step(contact, after, across)};
  if (query == Query::circle_box) t = {contact, step(contact, -before, normal)};
  return {{start, step(step(start, away, normal), after - before, across)}, t, distance * length};
}

/// Exact, in integers up to about `scale` times 1,000.
Input tie(Random& random, Query query, int scale) {
  const double m = whole(random, 2, 4);
  const double n = whole(random, 1, static_cast<int>(m) - 1);
  const Point normal{(m * m - n * n) * (2 * whole(random, 0, 1) - 1),
                     2 * m * n * (2 * whole(random, 0, 1) - 1)};
  const auto size = [&] { return whole(random, 1, 20 * scale); };
  return tangent(query, {whole(random, 0, 1000 * scale), whole(random, 0, 1000 * scale)}, normal,
                 m * m + n * n, {size(), size(), size(), size()});
}

/// A tie in real numbers, which rounding tips either way.
Input near_tie(Random& random, Query query) {
  const double angle = real(random, 6.28);
  const auto size = [&] { return 1 + real(random, 300); };
  return tangent(query, {real(random, 1000), real(random, 1000)},
                 {std::cos(angle), std::sin(angle)}, 1, {size(), size(), size(), size()});
}

Input extreme(Random& random) {
  const auto any = [&] {
    return std::ldexp(real(random, 2) - 1, static_cast<int>(whole(random, -1000, 1000)));
  };
  return scene(any, std::abs(any()));
}

Input draw(Random& random, Query query, Mix mix) {
  switch (mix) {
    case Mix::uniform: return uniform(random, query);
    case Mix::far: return far(random);
    case Mix::pixels: return scene([&] { return whole(random, 0, 15); }, whole(random, 0, 5));
    case Mix::ties: return tie(random, query, 1);
    case Mix::large_ties: return tie(random, query, 10000);
    case Mix::near_ties: return near_tie(random, query);
    case Mix::extreme: break;
  }
  return extreme(random);
}

}  // namespace

bool exact_answer(Query query, const Input& in) {
  switch (query) {
    case Query::segments_within: return within(in.s, in.t, in.r);
    case Query::circle_segment: return collides(circle_of(in), in.t);
    case Query::segments: return collides(in.s, in.t);
    case Query::circle_box: return collides(circle_of(in), box_of(in));
    case Query::point_segment: break;
  }
  return collides(in.s.a, in.t);
}

const std::vector<Input>& inputs(Query query, Mix mix) {
  static std::map<std::pair<Query, Mix>, std::vector<Input>> made;
  std::vector<Input>& list = made[{query, mix}];
  Random random(1);
  while (list.size() < kInputs) list.push_back(draw(random, query, mix));
  return list;
}

}  // namespace nearhit::bench
