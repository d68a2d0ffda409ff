#include "queries/residuals.hpp"

#include <cmath>

#include "oracle/residuals.hpp"

namespace nearhit::kit {
namespace {

using oracle::Pair;

double distance_from(Point p, const ShapeRef& shape) { return oracle::distance(Pair(p, shape)); }

/// The error of `d` as the distance of rays or lines that are taken for parallel, or for crossing.
double parallel_error(const Question& q, double d) {
  const double gap = std::min(distance_from(q.a.fixed[0], q.b), distance_from(q.b.fixed[0], q.a));
  // Across the case, their gap varies by up to three bands.
  const double as_parallel = std::max(0.0, std::abs(d - gap) - 3 * q.band);
  const Point u = q.a.fixed[1];
  const Point v = q.b.fixed[1];
  const bool opposed = q.a.kind == Kind::ray && q.b.kind == Kind::ray && u.x * v.x + u.y * v.y < 0;
  return opposed ? as_parallel : std::min(as_parallel, std::abs(d));
}

/// An error that could be a bias or worse gets the benefit of that doubt.
bool may_be_parallel(const Question& q, double error) { return q.parallel && error > q.band / 8; }

/// No rounding of the input makes them cross, so that is a tie, which copies must settle.
bool crosses_parallels(const Question& q, double error, double lenient) {
  return error > q.band && lenient <= q.band && q.pair.relation().parallel;
}
constexpr Residual kCrossing{std::numeric_limits<double>::denorm_min(), Mistake::crossing};

/// `mover`, moved by t times `way`, and the second shape. Nothing if that leaves the range.
std::optional<Pair> pair_at(const Question& q, ShapeRef mover, Point way, double t) {
  std::vector<Point> points(mover.points().begin(), mover.points().end());
  for (Point& p : points) {
    p = {p.x + t * way.x, p.y + t * way.y};
    if (!std::isfinite(p.x) || !std::isfinite(p.y)) return std::nullopt;
  }
  mover.borrowed = points;
  std::copy_n(points.begin(), shape_info(mover.kind).points, mover.fixed.begin());
  return Pair(mover, q.b);
}

/// Whether they are then within a band of touching.
bool touches_at(const Question& q, const ShapeRef& mover, Point way, double t) {
  const std::optional<Pair> moved = pair_at(q, mover, way, t);
  return moved && !moved->margin_exceeds(q.band) && moved->overlap() != oracle::Overlap::undecided;
}

/// What a cast and a sweep differ in.
struct Motion {
  ShapeRef mover;
  Point way;
  double (*error)(const Pair&, double t);
  std::optional<oracle::Hit> (*truth)(const Pair&);
};

Mistake mistake_in_time(const Question& q, const Motion& motion, double t) {
  if (t < 0) return Mistake::negative_time;
  const auto truth = motion.truth(q.pair);
  if (!truth) return Mistake::value;
  const double in_ways = t / std::hypot(motion.way.x, motion.way.y);
  if (truth->t > 0 && std::isfinite(in_ways) && motion.error(q.pair, in_ways) <= q.band)
    return Mistake::length_for_time;
  if (t < truth->t) return Mistake::early;
  return touches_at(q, motion.mover, motion.way, t) ? Mistake::far_root : Mistake::late;
}

Residual motion_residual(const Question& q, const Motion& motion, const AnswerNumbers& said) {
  const double t = said[0];
  const double error = motion.error(q.pair, t);
  if (error > q.band)
    return {error, q.name_mistake ? mistake_in_time(q, motion, t) : Mistake::value};
  if (said.size() == 1) return {error};
  oracle::Blur blur = q.blur;
  if (q.exacting) blur.band = std::min(blur.floor + 2 * error, blur.band);
  const double tilt = oracle::normal_error(q.pair, t, {said[1], said[2]}, blur);
  const double off = said.size() == 5 ? oracle::contact_error(q.pair, t, {said[3], said[4]}) : 0;
  if (!wants_name(q, tilt))
    return {std::max({error, tilt, off}),
            wants_name(q, off) ? Mistake::contact_point : Mistake::value};
  const bool flipped = oracle::normal_error(q.pair, t, {-said[1], -said[2]}, blur) <= q.band;
  return {tilt, flipped ? Mistake::negated_normal : Mistake::normal};
}

}  // namespace

Residual distance_residual(const Question& q, const AnswerNumbers& said) {
  const double d = said[0];
  double error = oracle::distance_error(q.pair, d);
  if (may_be_parallel(q, error)) {
    const double lenient = parallel_error(q, d);
    if (crosses_parallels(q, error, lenient)) return kCrossing;
    error = std::min(error, lenient);
  }
  if (!wants_name(q, error)) return {error};
  const auto fits = [&](double other) { return oracle::distance_error(q.pair, other) <= q.band; };
  if (fits(-d)) return {error, Mistake::negated};
  return {error, d > 0 && fits(std::sqrt(d)) && !fits(0) ? Mistake::squared : Mistake::value};
}

Residual closest_residual(const Question& q, const AnswerNumbers& said) {
  const Point on_a{said[0], said[1]};
  const Point on_b{said[2], said[3]};
  double error = oracle::closest_error(q.pair, on_a, on_b);
  if (may_be_parallel(q, error)) {
    const double lenient =
        std::max({distance_from(on_a, q.a), distance_from(on_b, q.b),
                  parallel_error(q, std::hypot(on_a.x - on_b.x, on_a.y - on_b.y))});
    if (crosses_parallels(q, error, lenient)) return kCrossing;
    error = std::min(error, lenient);
  }
  if (!wants_name(q, error)) return {error};
  if (oracle::closest_error(q.pair, on_b, on_a) <= q.band) return {error, Mistake::swapped};
  return {error, all_zero(said) ? Mistake::zeros : Mistake::value};
}

Residual intersection_residual(const Question& q, const AnswerNumbers& said) {
  const double error = oracle::intersection_error(q.pair, {said[0], said[1]});
  return {error, error > q.band && all_zero(said) ? Mistake::zeros : Mistake::value};
}

Residual push_residual(const Question& q, const AnswerNumbers& said) {
  const Point move{said[0], said[1]};
  const double error = oracle::push_error(q.pair, move);
  if (!wants_name(q, error)) return {error};
  if (oracle::push_error(q.pair, {-move.x, -move.y}) <= q.band) return {error, Mistake::negated};
  if (all_zero(said)) return {error, Mistake::zeros};
  return {error, touches_at(q, q.a, move, 1) ? Mistake::too_long : Mistake::value};
}

Residual cast_residual(const Question& q, const AnswerNumbers& said) {
  return motion_residual(
      q, {BasicShapeRef(q.a.fixed[0]), q.a.fixed[1], oracle::cast_error, oracle::cast}, said);
}

Residual sweep_residual(const Question& q, const AnswerNumbers& said) {
  return motion_residual(q, {q.a, q.move, oracle::sweep_error, oracle::sweep}, said);
}

double distance_beyond_skin(const Question& q, const AnswerNumbers& said) {
  return std::max({0.0, -said[0], said[0] - oracle::distance(q.pair)});
}

double closest_beyond_skin(const Question& q, const AnswerNumbers& said) {
  return distance_beyond_skin(q, {std::hypot(said[0] - said[2], said[1] - said[3])});
}

double push_beyond_skin(const Question& q, const AnswerNumbers& said) {
  const std::optional<Pair> after = pair_at(q, q.a, {said[0], said[1]}, 1);
  return after ? std::max(0.0, -after->margin()) : 0;
}

double time_beyond_skin(const Question& q, const AnswerNumbers& said) {
  return oracle::overrun(q.pair, said[0]);
}

}  // namespace nearhit::kit
