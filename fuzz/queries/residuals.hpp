// The judges of the rows. The oracle measures an error, and these name the mistake that the numbers
// show, by trying whether its cure would make them right.
#pragma once

#include "queries/operations.hpp"

namespace nearhit::kit {

inline bool wants_name(const Question& q, double error) { return q.name_mistake && error > q.band; }

inline bool all_zero(const AnswerNumbers& said) {
  return std::ranges::all_of(said, [](double value) { return value == 0; });
}

Residual distance_residual(const Question& q, const AnswerNumbers& said);
Residual closest_residual(const Question& q, const AnswerNumbers& said);
Residual intersection_residual(const Question& q, const AnswerNumbers& said);
Residual push_residual(const Question& q, const AnswerNumbers& said);
Residual cast_residual(const Question& q, const AnswerNumbers& said);
Residual sweep_residual(const Question& q, const AnswerNumbers& said);

double distance_beyond_skin(const Question& q, const AnswerNumbers& said);
double closest_beyond_skin(const Question& q, const AnswerNumbers& said);
double push_beyond_skin(const Question& q, const AnswerNumbers& said);
double time_beyond_skin(const Question& q, const AnswerNumbers& said);

}  // namespace nearhit::kit
