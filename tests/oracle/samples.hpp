// Shapes for the oracle's tests, written out or drawn at random.
#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <sstream>
#include <vector>

#include "oracle/oracle.hpp"

namespace nearhit::oracle {

using Kind = ShapeKind;

struct Sample {
  Kind kind;
  std::vector<Point> points;
  double radius = 0;
  std::vector<std::uint32_t> ring_ends{};

  [[nodiscard]] bool is_unbounded() const { return kind == Kind::ray || kind == Kind::line; }

  operator ShapeRef() const {
    if (shape_info(kind).points == 0) return {kind, {}, 0, points, ring_ends};
    ShapeRef v{kind, {}, radius};
    std::ranges::copy(points, v.fixed.begin());
    return v;
  }
};

inline std::ostream& operator<<(std::ostream& out, const Sample& s) {
  out.precision(17);
  out << shape_info(s.kind).name;
  for (std::size_t i = 0; i < s.points.size(); ++i) {
    if (std::ranges::count(s.ring_ends, i) > 0) out << " |";
    out << ' ' << s.points[i].x << ' ' << s.points[i].y;
  }
  if (shape_info(s.kind).round) out << ' ' << s.radius;
  return out;
}

/// From text such as "circle 0 0 5". A bar starts another ring.
inline Sample shape(const std::string& text) {
  std::istringstream in(text);
  std::string word;
  in >> word;
  Sample s{std::ranges::find(kShapeInfos, word, &ShapeInfo::name)->kind, {}};
  while (in >> word) {
    if (word == "|") {
      s.ring_ends.push_back(s.points.size());
    } else if (double y = 0; in >> y) {
      s.points.push_back({std::stod(word), y});
    } else {
      s.radius = std::stod(word);
    }
  }
  if (!s.ring_ends.empty()) s.ring_ends.push_back(s.points.size());
  return s;
}

/// The largest number, a ray's direction aside.
inline double largest(const Sample& s) {
  double most = s.radius;
  for (std::size_t i = 0; i < (s.kind == Kind::ray ? 1 : s.points.size()); ++i) {
    most = std::max({most, std::abs(s.points[i].x), std::abs(s.points[i].y)});
  }
  return most;
}

inline Sample scaled(Sample s, int exponent) {
  for (Point& p : s.points) p = {std::ldexp(p.x, exponent), std::ldexp(p.y, exponent)};
  s.radius = std::ldexp(s.radius, exponent);
  return s;
}

inline void sort_corners(Sample& s) {
  if (s.kind != Kind::box && s.kind != Kind::outline) return;
  const Box box = Box::from_corners(s.points[0], s.points[1]);
  s.points = {box.min, box.max};
}

inline Pair pair(const std::string& a, const std::string& b, double r = 0) {
  return {shape(a), shape(b), r};
}

/// Numbers on a small grid, where ties are common. A step of a tenth makes them near ties.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {
    size_ = std::array{2, 4, 9, 1000}[below(4)];
    step_ = below(2) == 0 ? 1 : 0.1;
  }

  int below(int n) { return static_cast<int>(engine_() % n); }
  double number() { return (below(2 * size_ + 1) - size_) * step_; }
  double length() { return below(3) == 0 ? 0 : std::abs(number()) / 2; }
  Point point() { return {number(), number()}; }

  Sample shape(Kind kind) {
    Sample s{kind, std::vector<Point>(shape_info(kind).points),
             shape_info(kind).round ? length() : 0};
    if (kind == Kind::polyline) s.points.resize(1 + below(6));
    for (int rings = kind == Kind::polygon ? 1 + below(4) / 3 : 0; rings > 0; --rings) {
      s.points.resize(s.points.size() + 1 + below(7));
      s.ring_ends.push_back(s.points.size());
    }
    for (Point& p : s.points) p = point();
    sort_corners(s);
    return s;
  }
  Sample shape() { return shape(static_cast<Kind>(below(kShapeInfos.size()))); }

 private:
  std::mt19937_64 engine_;
  int size_;
  double step_;
};

/// Runs a RapidCheck property, and fails the current test with its counterexample.
inline void for_all(int tries, const std::function<void(Random&)>& property) {
  rc::detail::TestParams params = rc::detail::configuration().testParams;
  params.maxSuccess = std::max(params.maxSuccess, tries);
  const auto seed =
      rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>()));
  const auto run = [&] {
    Random random(*seed);
    property(random);
  };
  const auto result = rc::detail::checkTestable(run, rc::detail::TestMetadata{}, params);
  if (result.is<rc::detail::SuccessResult>()) return;
  std::ostringstream text;
  rc::detail::printResultMessage(result, text);
  ADD_FAILURE() << text.str() << "\nReplay with RC_PARAMS=seed=" << params.seed;
}

}  // namespace nearhit::oracle
