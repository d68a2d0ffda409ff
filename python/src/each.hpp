// Calls that answer row by row, on the library's threads. A set of one stands for all.
#pragma once

#include <nanobind/stl/variant.h>

#include <nearhit/detail/in_pieces.hpp>
#include <nearhit/detail/stop.hpp>

#include "shape_set.hpp"

namespace nearhit::python {

/// The least that a row costs, so that all but small batches release the GIL.
inline constexpr double kCostOfRow = 10;

/// The answers of answer(i) for each i below `size`, each of which has about that cost.
template <class Stored, class Answer>
std::vector<Stored> for_each_row(std::size_t size, double cost, unsigned threads,
                                 const Answer& answer) {
  std::vector<Stored> answers(size);
  const auto piece = [&, flag = detail::stop_flag()](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      detail::throw_if_stopped(flag);
      answers[i] = answer(i);
    }
  };
  detail::in_pieces(size, 1 + static_cast<std::size_t>(kBrief / cost), threads, piece);
  return answers;
}

inline void require_length(std::size_t length, std::size_t size) {
  if (length != 1 && length != size) throw std::logic_error("the lengths differ");
}

inline double cost_of_pair(const ShapeSet& a, const ShapeSet& b) {
  const auto mean = [](const ShapeSet& set) {
    return set.vertices / static_cast<double>(std::max<std::size_t>(size_of(set), 1));
  };
  return std::max(mean(a) * mean(b), kCostOfRow);
}

/// The answers of call(feature of a, feature of b, i). What it throws at bad input gets the row's
/// number.
template <class Stored, class Call>
std::vector<Stored> each_pair(const ShapeSet& a, const ShapeSet& b, std::size_t size,
                              unsigned threads, Call call) {
  require_length(size_of(a), size);
  require_length(size_of(b), size);
  const double cost = cost_of_pair(a, b);
  return on_sets(a, b, cost * size, [=](const ShapeSet& first, const ShapeSet& second) {
    const std::size_t step_a = size_of(first) == 1 ? 0 : 1;
    const std::size_t step_b = size_of(second) == 1 ? 0 : 1;
    return for_each_row<Stored>(size, cost, threads, [&](std::size_t i) {
      try {
        return call(*FeatureAt(first, i * step_a), *FeatureAt(second, i * step_b), i);
      } catch (const std::invalid_argument& error) {
        throw std::invalid_argument("row " + std::to_string(i) + ": " + error.what());
      }
    });
  });
}

/// One that stands for all, or a column of them.
using Distances = std::variant<double, Rows>;

inline std::span<const double> span_of(const Distances& distances) {
  if (const double* one = std::get_if<double>(&distances)) return {one, 1};
  return span_of<double>(std::get<Rows>(distances));
}
inline double distance_at(const Distances& distances, std::size_t i) {
  const std::span all = span_of(distances);
  return all[all.size() == 1 ? 0 : i];
}

/// The arrays of the shapes' numbers, which are -1 for a miss, of the times, and of the normals.
nb::tuple arrays_of_hits(const std::vector<RayHit>& hits);

/// The first hit on a feature, whose `shape` is 0 or kNoShape.
RayHit cast_ray_at(const ShapeRef& ray, const Feature& feature, double max_t,
                   bool by_index = false);

}  // namespace nearhit::python
