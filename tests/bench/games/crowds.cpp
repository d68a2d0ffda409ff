// Moving circles and their pairs, and then queries among them, beside b2DynamicTree.
#include "crowds.hpp"

#include <nearhit/index.hpp>

#include "figure.hpp"
#include "games.hpp"

namespace nearhit::bench {
namespace {

class OurCrowd : public Crowd {
 public:
  explicit OurCrowd(const std::vector<Circlef>& circles) {
    for (const Circlef& circle : circles) index_.insert(circle);
  }
  std::size_t move_and_pair(const std::vector<Circlef>& circles) override {
    for (std::uint32_t i = 0; i < circles.size(); ++i) index_.set(i, circles[i]);
    std::size_t count = 0;
    index_.pairs_within(0, {}, [&](std::uint32_t, std::uint32_t) { ++count; });
    return count;
  }
  [[nodiscard]] std::size_t count_in(const Boxf& box) const override {
    std::size_t count = 0;
    index_.within(box, 0, {}, [&](std::uint32_t) { ++count; });
    return count;
  }
  [[nodiscard]] bool hits(const Rayf& ray) const override {
    return index_.ray_cast(ray, 1).status == HitStatus::hit;
  }

 private:
  Indexf index_;
};

/// Circles that pass through each other, and turn back at the sides of a square.
struct Drift {
  float side;
  std::vector<Circlef> circles;
  std::vector<Pointf> velocities;

  Drift(Dice& dice, std::size_t count, double speed) : side(1.5F * std::sqrt(count)) {
    for (std::size_t i = 0; i < count; ++i) {
      circles.push_back({somewhere(dice), static_cast<float>(dice(0.2, 0.35))});
      velocities.push_back(in<float>(dice.way(speed * dice(0.5, 1.5))));
    }
  }
  Pointf somewhere(Dice& dice) const { return in<float>(dice.in({{0, 0}, {side, side}})); }

  const std::vector<Circlef>& next() {
    for (std::size_t i = 0; i < circles.size(); ++i) {
      Pointf &p = circles[i].center, &v = velocities[i];
      p = p + v;
      if (p.x < 0 || p.x > side) v.x = -v.x;
      if (p.y < 0 || p.y > side) v.y = -v.y;
    }
    return circles;
  }
};

/// The work so many times over, with the last count.
Work repeated(std::size_t times, const Work& work) {
  return [=] {
    for (std::size_t i = 1; i < times; ++i) work();
    return work();
  };
}

struct Pace {
  const char* name;
  double speed;        // in units a frame
  std::size_t frames;  // in a round of the large crowd
  float wide_margin;   // about the one with which Box2D moves and pairs fastest
};

void race_queries(const std::string& name, Dice& dice, const Drift& drift, const Crowd& ours,
                  const Crowd& theirs) {
  std::vector<Boxf> boxes(10'000);
  std::vector<Rayf> rays(boxes.size());
  for (Boxf& box : boxes) {
    const Pointf corner = drift.somewhere(dice);
    box = {corner, corner + Pointf{3, 3}};
  }
  for (Rayf& ray : rays) ray = {drift.somewhere(dice), in<float>(dice.way(10))};
  const auto in_boxes = [&](const Crowd& crowd) {
    return counting(boxes, [&crowd](const Boxf& box) { return crowd.count_in(box); });
  };
  const auto on_rays = [&](const Crowd& crowd) {
    return counting(rays, [&crowd](const Rayf& ray) { return crowd.hits(ray); });
  };
  const auto best =
      best_times({in_boxes(ours), in_boxes(theirs), on_rays(ours), on_rays(theirs)}, 7);
  print_row(name + "a box", boxes.size(), best[0], best[1], kNoTarget, "found");
  print_row(name + "a ray", rays.size(), best[2], best[3], 0.7, "hits");
}

/// A round must be long enough to hold its share of each side's rebuilding.
void race_crowd(std::size_t count, const Pace& pace, std::size_t frames, int rounds,
                unsigned seed) {
  Dice dice(seed);
  const Drift start(dice, count, pace.speed);
  OurCrowd ours(start.circles);
  const auto theirs = box2d_crowd(start.circles);
  const auto wide = box2d_crowd(start.circles, pace.wide_margin);
  const auto play = [&](Crowd& crowd) {
    const auto drift = std::make_shared<Drift>(start);
    const Work frame = [&crowd, drift] { return crowd.move_and_pair(drift->next()); };
    repeated(frames, frame)();  // until the first fat boxes are spent
    return repeated(frames, frame);
  };
  const std::vector<Work> plays{play(ours), play(*theirs), play(*wide)};  // which own the circles
  const auto best = best_times(plays, rounds);
  const std::string name = std::to_string(count) + ", " + pace.name + ": ";
  print_row(name + "move and pair, a body", count * frames, best[0], best[1], 0.2, "pairs");
  print_row(name + "the same, Box2D's margin tuned", count * frames, best[0], best[2], 0.2,
            "pairs");
  race_queries(name, dice, start, ours, *theirs);
}

}  // namespace

void race_crowds(unsigned seed) {
  print_head("Moving circles");
  for (const Pace& pace : {Pace{"slow", 0.03, 32, 0.5}, Pace{"fast", 0.3, 10, 1}}) {
    race_crowd(1000, pace, 300, 5, seed);
    race_crowd(100'000, pace, pace.frames, 2, seed);
  }
}

}  // namespace nearhit::bench
