// Each call that has no status for invalid input, with each of its arguments spoilt.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <nearhit/nearhit.hpp>
#include <string>
#include <vector>

namespace nearhit {
namespace {  // each unit needs a copy of its own

struct InvalidCall {
  std::string cause;
  std::function<bool()> finds_nothing;
};

template <class T>
std::vector<InvalidCall> invalid_calls() {
  using P = BasicPoint<T>;
  using Ref = BasicShapeRef<T>;
  using Obstacles = std::vector<detail::ObstacleOf<T>>;
  static constexpr T kInfinity = std::numeric_limits<T>::infinity();
  static const P point{5, 5};
  static const P lost{NAN, 5};
  static const BasicCircle<T> ball{point, 1};
  static const BasicCircle<T> hollow{point, -1};
  static const BasicCircle<T> endless{point, kInfinity};
  static const BasicBox<T> box{{0, 0}, {10, 10}};
  static const BasicBox<T> inverted{{0, 10}, {10, 0}};
  static const BasicBox<T> half_plane{{-kInfinity, -kInfinity}, {kInfinity, 9}};
  static const std::array<P, 6> points{{{0, 0}, {20, 0}, {0, 20}, {1, 1}, {2, 1}, {1, 2}}};
  static const std::array<std::uint32_t, 2> starts{0, 3};
  static const std::array<std::uint32_t, 2> sizes{3, 3};
  static const BasicPolygon<T> polygon{points};
  static const BasicPolygon<T> by_starts{points, starts};
  static const BasicPolygon<T> by_sizes{points, sizes};
  static const BasicIndex<T> index{box};

  const std::string is_inverted =
      " is an invalid box: it is inverted: the order is xmin, ymin, xmax, ymax";
  const std::string is_unbounded = " is an invalid box: it holds NaN or an infinity";
  const std::string is_lost = " is an invalid point: it holds NaN or an infinity";
  const std::string has_bad_radius = " is an invalid circle: it has a negative radius";
  const std::string is_endless = " is an invalid circle: it has a radius that is NaN or infinite";
  const std::string has_starts = " is an invalid polygon: it has ring ends that look like starts";
  const std::string has_sizes = " is an invalid polygon: it has ring ends that look like sizes";
  const std::string is_negative = ": r is -1, but must be neither NaN nor negative";
  return {
      {"collides: b" + is_inverted, [] { return !collides(ball, inverted); }},
      {"collides: a" + is_unbounded, [] { return !collides(half_plane, ball); }},
      {"collides: a" + is_endless, [] { return !collides(endless, polygon); }},
      {"collides: b" + has_starts, [] { return !collides(point, by_starts); }},
      {"collides: a" + has_sizes, [] { return !collides(by_sizes, ball); }},
      {"collides: b is an invalid polyline: it has no points",
       [] { return !collides(ball, BasicPolyline<T>{}); }},
      {"within: a" + is_inverted,
       [] {
         return !within(inverted, Pointf{5, 5}, kInfinity);
       }},
      {"within: b" + has_sizes, [] { return !within(ball, by_sizes, kInfinity); }},
      {"within" + is_negative, [] { return !within(ball, box, T{-1}); }},
      {"within: r is -inf", [] { return !within(ball, box, -kInfinity); }},
      {"within: r is nan", [] { return !within(ball, polygon, T{NAN}); }},
      {"distance: a" + is_inverted, [] { return std::isnan(distance(inverted, ball)); }},
      {"distance: b" + has_starts, [] { return std::isnan(distance(ball, by_starts)); }},
      {"closest_points: a" + is_lost, [] { return !closest_points(lost, box); }},
      {"closest_points: b" + is_inverted, [] { return !closest_points(ball, inverted); }},
      {"locate: point" + is_lost, [] { return locate(lost, box) == Location::outside; }},
      {"locate: shape" + has_sizes, [] { return locate(point, by_sizes) == Location::outside; }},
      {"orientation: line is an invalid line",
       [] {
         return orientation(BasicLine<T>{lost, {}}, point) == Side::on;
       }},
      {"orientation: a" + is_lost, [] { return orientation(lost, P{}, point) == Side::on; }},
      {"orientation: b" + is_lost, [] { return orientation(P{}, lost, point) == Side::on; }},
      {"orientation: point" + is_lost, [] { return orientation(P{}, point, lost) == Side::on; }},
      {"contact: circle" + has_bad_radius, [] { return !contact(hollow, box); }},
      {"contact: shape" + is_inverted, [] { return !contact(ball, inverted); }},
      {"contact: circle" + has_bad_radius, [] { return !contact(hollow, polygon); }},
      {"contact: shape" + has_starts, [] { return !contact(ball, by_starts); }},
      {"bump_back: circle" + has_bad_radius, [] { return !bump_back(hollow, box); }},
      {"bump_back: shape" + is_inverted, [] { return !bump_back(ball, inverted); }},
      {"bump_back: circle" + has_bad_radius, [] { return !bump_back(hollow, polygon); }},
      {"bump_back: shape" + has_starts, [] { return !bump_back(ball, by_starts); }},
      {"bump_back: circle" + has_bad_radius, [] { return !bump_back(hollow, Obstacles{box}); }},
      {"bump_back: obstacles\\[1\\]" + is_inverted,
       [] {
         return !bump_back(ball, Obstacles{box, inverted});
       }},
      {"contact: shape\\[1\\]" + is_inverted,
       [] {
         return !contact(ball, {box, inverted});
       }},
      {"bump_back: obstacles\\[0\\]" + has_starts, [] { return !bump_back(ball, {by_starts}); }},
      {"collides: b" + is_inverted, [] { return !collides(ball, Ref(inverted)); }},
      {"distance: a" + is_inverted, [] { return std::isnan(distance(Ref(inverted), Pointf{})); }},
      {"contact: circle is of the kind box, but must be a circle",
       [] { return !contact(Ref(box), ball); }},
      {"bump_back: circle is of the kind point", [] { return !bump_back(Ref(point), box); }},
      {"covers: a is of the kind point, but must have an inside",
       [] { return !covers(Ref(point), point); }},
      {"covers: b" + is_inverted, [] { return !covers(box, inverted); }},
      {"covers: b" + has_bad_radius, [] { return !covers(polygon, hollow); }},
      {"covers: a" + is_endless, [] { return !covers(endless, point); }},
      {"covers: a" + is_unbounded, [] { return !covers(half_plane, point); }},
      {"covers: b" + is_lost, [] { return !covers(box, lost); }},
      {"covers: b" + has_sizes,
       [] {
         return !covers(BasicCircle<T>{point, 99}, by_sizes);
       }},
      {"separation: a" + is_lost, [] { return std::isnan(separation(lost, polygon)); }},
      {"separation: b" + is_inverted, [] { return std::isnan(separation(ball, inverted)); }},
      {"overlap_area: a is of the kind circle",
       [] { return std::isnan(overlap_area(Ref(ball), box)); }},
      {"overlap_area: b" + has_starts, [] { return std::isnan(overlap_area(box, by_starts)); }},
      {"locate: point is of the kind circle",
       [] { return locate(Ref(ball), box) == Location::outside; }},
      {"orientation: line is of the kind box",
       [] {
         return orientation(Ref(box), P{0, 9}) == Side::on;
       }},
      {"Index::bump_back: circle is of the kind box", [] { return !index.bump_back(Ref(box)); }},
      {"Index::within: shape" + is_inverted, [] { return index.within(inverted, T{1}).empty(); }},
      {"Index::within" + is_negative, [] { return index.within(ball, T{-1}).empty(); }},
      {"Index::any_within: shape" + is_unbounded,
       [] { return !index.any_within(half_plane, kInfinity); }},
      {"Index::any_within" + is_negative, [] { return !index.any_within(ball, T{-1}); }},
      {"Index::any_within" + is_negative, [] { return !index.any_within(index, T{-1}); }},
      {"Index::nearest: shape" + has_sizes, [] { return !index.nearest(by_sizes); }},
      {"Index::bump_back: circle" + has_bad_radius, [] { return !index.bump_back(hollow); }},
  };
}

}  // namespace
}  // namespace nearhit
