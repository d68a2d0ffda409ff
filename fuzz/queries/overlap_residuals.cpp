#include "queries/overlap_residuals.hpp"

#include <cmath>

#include "oracle/overlaps.hpp"
#include "queries/residuals.hpp"

namespace nearhit::kit {
namespace {

/// Of one number, where `less` gives the truth less a number.
Residual signed_residual(const Question& q, double said,
                         double (*less)(const oracle::Pair&, double)) {
  const double error = std::abs(less(q.pair, said));
  const bool negated = wants_name(q, error) && std::abs(less(q.pair, -said)) <= q.band;
  return {error, negated ? Mistake::negated : Mistake::value};
}

oracle::ManifoldError error_of_manifold(const Question& q, const AnswerNumbers& said,
                                        double sign = 1) {
  boost::container::static_vector<oracle::ContactPoint, 2> points;
  for (std::size_t i = 2; i < said.size(); i += 3)
    points.push_back({{said[i], said[i + 1]}, said[i + 2]});
  return oracle::manifold_error(q.pair, {sign * said[0], sign * said[1]},
                                {points.data(), points.size()});
}

oracle::ClipError error_of_clip(const Question& q, const AnswerNumbers& said) {
  return oracle::clip_error(q.pair, {said[0], said[1]}, {said[2], said[3]});
}

}  // namespace

Residual separation_residual(const Question& q, const AnswerNumbers& said) {
  return signed_residual(q, said[0], oracle::separation_less);
}

Residual area_residual(const Question& q, const AnswerNumbers& said) {
  return signed_residual(q, said[0], oracle::area_less);
}

Residual manifold_residual(const Question& q, const AnswerNumbers& said) {
  const auto [depth, normal, point] = error_of_manifold(q, said);
  const double error = std::max({depth, normal, point});
  if (!wants_name(q, error)) return {error};
  if (all_zero(said)) return {error, Mistake::zeros};
  if (depth > q.band) {
    if (std::abs(oracle::separation_less(q.pair, std::min(said[4], said.back()))) <= q.band)
      return {error, Mistake::negated};
    return {error, normal <= q.band && said[4] > 0 ? Mistake::too_long : Mistake::value};
  }
  if (normal <= q.band) return {error, Mistake::contact_point};
  return {error,
          error_of_manifold(q, said, -1).normal <= q.band ? Mistake::negated_axis : Mistake::axis};
}

Residual clip_residual(const Question& q, const AnswerNumbers& said) {
  const auto [astray, lost, tail] = error_of_clip(q, said);
  const double error = std::max(astray, lost);
  // A run along the boundary has no depth, so to lose some of it is to lose a tie.
  if (error <= q.band && tail > q.band && q.ties_count &&
      q.pair.overlap() == oracle::Overlap::touching)
    return {std::numeric_limits<double>::denorm_min(), Mistake::short_run};
  if (!wants_name(q, error)) return {error};
  if (astray <= q.band) return {error, Mistake::cut_short};
  return {error, all_zero(said) ? Mistake::zeros : Mistake::value};
}

double separation_beyond_skin(const Question& q, const AnswerNumbers& said) {
  return std::max(0.0, -oracle::separation_less(q.pair, said[0]));
}

double manifold_beyond_skin(const Question& q, const AnswerNumbers& said) {
  return separation_beyond_skin(q, {-std::max(said[4], said.back())});
}

double clip_beyond_skin(const Question& q, const AnswerNumbers& said) {
  return error_of_clip(q, said).lost;
}

double area_beyond_skin(const Question& q, const AnswerNumbers& said) {
  return std::max(0.0, oracle::area_less(q.pair, said[0]));
}

}  // namespace nearhit::kit
