// Sets of segments to group: the usual one, and those that make other indexes quadratic.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <nearhit/shapes.hpp>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace nearhit::bench {

struct Layout {
  std::vector<Segment> segments;
  double r;
};

inline constexpr std::array<std::string_view, 10> kLayouts{
    "short",      "diagonals-45", "diagonals-30", "diagonals-1",    "staggered",
    "duplicates", "star",         "outlier",      "long-1-percent", "hatch-and-dust"};

inline Layout make_layout(std::string_view name, std::size_t count, unsigned seed = 1) {
  std::mt19937_64 random(seed);
  const auto real = [&](double most) {
    return std::uniform_real_distribution<double>(0, most)(random);
  };
  const auto n = static_cast<double>(count);
  const double side = 10 * std::sqrt(n);
  const auto around = [](Point c, double angle, double half) {
    const Point d{half * std::cos(angle), half * std::sin(angle)};
    return Segment{{c.x - d.x, c.y - d.y}, {c.x + d.x, c.y + d.y}};
  };
  const auto across = [&](double place, double degrees, double slide) {
    const double angle = degrees * M_PI / 180;
    return around({slide * std::cos(angle) - place * std::sin(angle),
                   slide * std::sin(angle) + place * std::cos(angle)},
                  angle, 10 * n);
  };
  const auto next = [&](std::size_t i) {
    const auto place = static_cast<double>(i) * 2;
    if (name.starts_with("diagonals-"))
      return across(place, std::stod(std::string(name.substr(10))), 0);
    if (name == "staggered") return across(place, 30, real(10 * n));
    if (name == "duplicates") return Segment{{1.1, 2.2}, {30.3, 40.4}};
    if (name == "star") return around({0, 0}, real(M_PI), 100 + real(900));
    if (name == "outlier" && i == 0) return Segment{{1e300, 1e300}, {1e300, -1e300}};
    if (name == "long-1-percent" && i % 100 == 0)
      return Segment{{0, real(side)}, {side, real(side)}};
    if (name == "hatch-and-dust") {
      return i % 2 == 0 ? around({0, 0}, real(M_PI), side) : around({real(side), real(side)}, 0, 0);
    }
    return around({real(side), real(side)}, real(M_PI), 5);
  };
  // Each short segment has about two neighbours, and each diagonal the two beside it.
  Layout layout{std::vector<Segment>(count), name == "hatch-and-dust" ? 0 : 2.8};
  for (std::size_t i = 0; i < count; ++i) layout.segments[i] = next(i);
  std::shuffle(layout.segments.begin(), layout.segments.end(), random);
  return layout;
}

}  // namespace nearhit::bench
