// The judges of the rows that measure an overlap, in the manner of residuals.hpp.
#pragma once

#include "queries/operations.hpp"

namespace nearhit::kit {

Residual separation_residual(const Question& q, const AnswerNumbers& said);
Residual manifold_residual(const Question& q, const AnswerNumbers& said);
Residual clip_residual(const Question& q, const AnswerNumbers& said);
Residual area_residual(const Question& q, const AnswerNumbers& said);

double separation_beyond_skin(const Question& q, const AnswerNumbers& said);
double manifold_beyond_skin(const Question& q, const AnswerNumbers& said);
double clip_beyond_skin(const Question& q, const AnswerNumbers& said);
double area_beyond_skin(const Question& q, const AnswerNumbers& said);

}  // namespace nearhit::kit
