// Random shapes of every kind, made to share vertices, touch and nearly touch.
#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <functional>
#include <nearhit/polygon.hpp>
#include <nearhit/ray.hpp>
#include <random>
#include <vector>

#include "support/modes.hpp"

namespace nearhit::general {

using Kind = ShapeKind;

/// A shape that owns its points.
template <class T>
struct Owned {
  Kind kind;
  std::vector<BasicPoint<T>> points;
  T radius = 0;
  std::vector<std::uint32_t> ring_ends{};

  operator BasicShapeRef<T>() const {
    if (shape_info(kind).points == 0) return {kind, {}, 0, points, ring_ends};
    BasicShapeRef<T> shape{kind, {}, radius};
    std::copy(points.begin(), points.end(), shape.fixed.begin());
    return shape;
  }
};
using Sample = Owned<double>;

/// Its numbers must be floats.
Owned<float> narrowed(const Sample& sample);

std::ostream& operator<<(std::ostream& out, const Sample& sample);

/// The numbers of one case: a small grid, perhaps in tenths, offset, scaled, nudged or mixed with
/// numbers of any magnitude. All are values of one precision.
class Random {
 public:
  /// A fuzzer's `tape` gives the first choices, and must outlive this.
  explicit Random(std::uint64_t seed, std::span<const std::uint64_t> tape = {});

  [[nodiscard]] bool floats() const { return floats_; }
  int below(int n) { return static_cast<int>(next() % n); }
  kit::Mode mode() { return kit::all_modes()[below(8)]; }

  /// To the nearest finite value of the precision.
  [[nodiscard]] double rounded(double value) const;
  /// The same, and then up to two values away.
  double nudged(double value);

  double length();
  Point point();
  /// Often from `from` to a point that a shape has.
  Point vector(Point from);

  /// It may have repeated and collinear vertices, no area, and either winding.
  Sample convex_polygon();
  Sample shape(Kind kind);
  Sample shape() { return shape(static_cast<Kind>(below(kShapeInfos.size()))); }

 private:
  std::uint64_t next() { return taken_ < tape_.size() ? tape_[taken_++] : engine_(); }
  double uniform() { return static_cast<double>(next() >> 11U) * 0x1p-53; }
  double any_magnitude();
  double number(double offset);

  std::mt19937_64 engine_;
  std::span<const std::uint64_t> tape_;
  std::size_t taken_ = 0;
  bool floats_, wild_, nudging_, on_grid_;
  int size_, exponent_;
  double step_, offset_;
  std::vector<Point> used_;
};

/// Runs a RapidCheck property, and fails the current test with its counterexample.
void for_all(int tries, const std::function<void(Random&)>& property);

/// Calls `ask` with views of the samples, in the precision of the case.
template <class Ask, class... Samples>
auto in_precision(const Random& random, Ask ask, const Samples&... samples) {
  if (random.floats()) return ask(ShapeReff(narrowed(samples))...);
  return ask(ShapeRef(samples)...);
}

}  // namespace nearhit::general
