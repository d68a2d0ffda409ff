// A platformer's frames. Both sides play the same game, though their walkers' paths soon part.
#include <utility>

#include "games.hpp"
#include "our_world.hpp"

namespace nearhit::bench {
namespace {

constexpr std::size_t kWarmFrames = 600, kFrames = 120;
constexpr int kRounds = 7;

struct Tally {
  std::size_t standing = 0, contacts = 0, triggered = 0, blocked = 0, allocations = 0;
};

template <class T>
class Game {
 public:
  Game(const Level& level, World<T>& world)
      : level_(level), world_(world), offsets_(level.platforms.size()) {
    for (const auto& walker : level.walkers)
      motions_.push_back({in<T>(walker.start), {}, false, motions_.size() % 4 < 2 ? T{1} : T{-1}});
    for (std::size_t i = 0; i < kWarmFrames; ++i) frame();
    tally = {};
  }

  /// Returns how many walkers are still in the room.
  std::size_t play() {
    for (std::size_t i = 0; i < kFrames; ++i) frame();
    return std::count_if(motions_.begin(), motions_.end(), [&](const Motion<T>& motion) {
      return collides(motion.position, level_.room);
    });
  }

  Tally tally;

 private:
  void steer() {
    const auto gravity = static_cast<T>(0.01 * level_.tile);
    for (std::size_t i = 0; i < motions_.size(); ++i) {
      Motion<T>& motion = motions_[i];
      const Level::Walker& walker = level_.walkers[i];
      const bool jumps = motion.stands && (time_ + i) % walker.patience == 0;
      motion.velocity = {motion.heading * static_cast<T>(walker.speed),
                         jumps ? 30 * gravity : motion.velocity.y - gravity};
      tally.standing += std::exchange(motion.stands, false);
    }
  }

  void frame() {
    const std::size_t before = allocations();
    ++time_;
    for (std::size_t i = 0; i < offsets_.size(); ++i)
      offsets_[i] = in<T>(std::sin(0.03 * time_ + i) * level_.platforms[i].swing);
    world_.move_platforms(offsets_);
    steer();
    world_.move_walkers(motions_);
    tally.contacts += world_.contacts();
    for (const Box& box : level_.triggers)
      tally.triggered += world_.walkers_in({in<T>(box.min), in<T>(box.max)});
    for (std::size_t i = 0; i < level_.gazes.size(); ++i)
      tally.blocked += world_.blocked(motions_[i].position, in<T>(level_.gazes[i]));
    tally.allocations += allocations() - before;
  }

  const Level& level_;
  World<T>& world_;
  std::vector<Motion<T>> motions_;
  std::vector<BasicPoint<T>> offsets_;
  unsigned time_ = 0;
};

template <class T>
void race_platformer(const std::string& name, const Level& level, bool insert_all, double target) {
  OurWorld<T> our_world(level, insert_all);
  const auto their_world = box2d_world(level);
  Game<T> ours(level, our_world);
  Game<float> theirs(level, *their_world);
  const auto best =
      best_times({[&] { return ours.play(); }, [&] { return theirs.play(); }}, kRounds);
  const auto mean = [&](std::size_t Tally::*count) {
    return both(ours.tally.*count / (kFrames * kRounds), theirs.tally.*count / (kFrames * kRounds));
  };
  print_row(name + ", " + kPrecision<T>, kFrames, best[0], best[1], target,
            "in the room, " + mean(&Tally::standing) + " standing, " + mean(&Tally::contacts) +
                " contacts, " + mean(&Tally::triggered) + " in triggers, " + mean(&Tally::blocked) +
                " lines blocked; " + std::to_string(ours.tally.allocations) +
                " allocations in all");
}

}  // namespace

void race_platformers(unsigned seed) {
  print_head("A platformer's frame");
  race_platformer<float>("Circles on unit tiles", unit_level(seed), false, 0.5);
  race_platformer<float>("Boxes and polygons on pixels", pixel_level(seed), true, 0.5);
  race_platformer<double>("Circles on unit tiles", unit_level(seed), false, kNoTarget);
}

}  // namespace nearhit::bench
