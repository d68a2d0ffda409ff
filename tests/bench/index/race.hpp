// Times contenders in turn, by CPU time, and keeps the best of each. So other load counts little.
#pragma once

#include <cmath>
#include <cstdio>
#include <ctime>
#include <functional>
#include <nearhit/shapes.hpp>
#include <random>
#include <string>
#include <vector>

namespace nearhit::bench {

/// It returns a count, such as of hits, by which contenders can be compared.
using Work = std::function<std::size_t()>;

struct Best {
  double seconds = 1e9;
  std::size_t count = 0;
};

inline std::vector<Best> best_times(const std::vector<Work>& works, int rounds) {
  std::vector<Best> best(works.size());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < works.size(); ++i) {
      const std::clock_t start = std::clock();
      best[i].count = works[i]();
      best[i].seconds =
          std::min(best[i].seconds, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
  }
  return best;
}

/// Prints a row: both times in ns for each of `items`, their ratio, and both counts.
inline void race(const std::string& name, std::size_t items, const Work& ours, const char* peer,
                 const Work& theirs, int rounds = 5) {
  const std::vector<Best> best = best_times({ours, theirs}, rounds);
  const double scale = 1e9 / static_cast<double>(items);
  std::printf("| %s | %.1f | %s | %.1f | %.2f | %zu, %zu |\n", name.c_str(),
              best[0].seconds * scale, peer, best[1].seconds * scale,
              best[1].seconds / best[0].seconds, best[0].count, best[1].count);
  std::fflush(stdout);
}

class Dice {
 public:
  explicit Dice(unsigned seed = 1) : engine_(seed) {}
  double operator()(double low, double high) {
    return std::uniform_real_distribution<double>(low, high)(engine_);
  }
  Point in(const Box& box) {
    return {(*this)(box.min.x, box.max.x), (*this)(box.min.y, box.max.y)};
  }
  Point way(double length) {
    const double angle = (*this)(0, 2 * M_PI);
    return {length * std::cos(angle), length * std::sin(angle)};
  }

 private:
  std::mt19937_64 engine_;
};

inline Box box_of(const std::vector<Point>& points) {
  Box box{points[0], points[0]};
  for (const auto [x, y] : points) {
    box = {{std::min(box.min.x, x), std::min(box.min.y, y)},
           {std::max(box.max.x, x), std::max(box.max.y, y)}};
  }
  return box;
}

/// `data` is the folder with the Natural Earth files.
std::vector<Point> afro_eurasia(const std::string& data);
void race_maps(const std::string& data);
void race_rays(const std::string& data);
void race_frames();
void race_grouping();
void show_growth();

}  // namespace nearhit::bench
