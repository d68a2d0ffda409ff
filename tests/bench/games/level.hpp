// A platformer's level, and what each side does in it.
#pragma once

#include <memory>

#include "figure.hpp"

namespace nearhit::bench {

struct Level {
  struct Platform {
    Figure<double> shape;
    Point swing;  // to either side
  };
  struct Walker {
    Figure<double> shape;  // about its position
    Point start;
    double speed;
    unsigned patience;  // it jumps every so many frames, if it stands
  };

  double tile;  // in the level's units
  Box room;
  std::vector<Figure<double>> solids, one_ways;
  std::vector<Platform> platforms;
  std::vector<Walker> walkers;  // the first is the player
  std::vector<Box> triggers;
  std::vector<Point> gazes;  // the sight lines of the first walkers
};

/// 200 by 30, with 520 unit tiles, 10 slopes, 20 one-way segments, 10 moving platforms, a capsule
/// and 1,000 circles.
Level unit_level(unsigned seed);
/// 120 by 50 tiles of 16 pixels, away from the origin. Its 1,001 walkers are boxes and polygons.
Level pixel_level(unsigned seed);

template <class T>
struct Motion {
  BasicPoint<T> position, velocity;
  bool stands = false;
  T heading = 1;

  /// It stands on floors and turns at walls.
  void touch(BasicPoint<T> normal) {
    stands |= normal.y > T(0.7);
    if (normal.x * heading < T(-0.9)) heading = -heading;
  }
};

inline constexpr int kLegs = 4;  // of one slide, at most

template <class T>
struct World {
  virtual ~World() = default;
  virtual void move_platforms(const std::vector<BasicPoint<T>>& offsets) = 0;
  /// Slides each walker among the terrain. They pass through each other.
  virtual void move_walkers(std::vector<Motion<T>>& motions) = 0;
  /// Finds the normal and the depth of each pair of walkers that overlap, and counts them.
  virtual std::size_t contacts() = 0;
  [[nodiscard]] virtual std::size_t walkers_in(const BasicBox<T>& box) const = 0;
  /// Finds the first hit of a solid or a platform.
  [[nodiscard]] virtual bool blocked(BasicPoint<T> from, BasicPoint<T> gaze) const = 0;
};

std::unique_ptr<World<float>> box2d_world(const Level& level);

}  // namespace nearhit::bench
