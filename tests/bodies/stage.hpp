// One body among obstacles. Each step that the library makes there is judged.
#pragma once

#include <nearhit/index.hpp>
#include <optional>
#include <variant>

#include "draw.hpp"
#include "truth.hpp"

namespace nearhit::bodies {

struct Breach {
  std::string what;
  std::string scene;  // and the step, with exact numbers
};

struct Counts {
  std::uint64_t steps = 0, hits = 0, pushed_out = 0, no_room = 0, capped = 0;
};

/// One step, in doubles whatever the precision.
struct Path {
  Point start, velocity;
  StepStatus status;
  std::vector<Touch> inside;  // as many of the first touches as there are shapes that it starts in
  Point freed;                // where it is pushed out to
  std::vector<Touch> hits;
  Point end, new_velocity;
};

class Stage {
 public:
  /// The obstacles are numbered in a random order.
  Stage(Draw& draw, Sample body, std::vector<Sample> obstacles, Counts& counts);

  /// Rounds its arguments. Throws Breach if the step breaks a promise that holds in any scene.
  const Path& step(Point position, Point velocity);
  /// The part of that which asks nothing of the library.
  void judge(const Path& path) const;
  /// Throws a Breach that shows the last step.
  void require(bool holds, const char* otherwise) const;

  [[nodiscard]] bool is_clear(Point position) const { return overlapped(position).empty(); }
  /// What "a few dozen ulps" comes to in a step.
  [[nodiscard]] double slack(const Path& path, Point at, const Figure& obstacle) const;

  StepRules rules;
  bool solid = true;  // or else the body may pass through every obstacle
  /// The exposed side of a ground, as one chain. If it is given, no other normal may be reported.
  std::optional<Figure> surface;
  const Sample body;
  const Figure figure;  // of the body

 private:
  [[nodiscard]] std::vector<std::uint32_t> overlapped(Point position) const;
  [[nodiscard]] Path run(Point position, Point velocity, kit::Mode mode) const;
  [[nodiscard]] double epsilon() const;
  void judge_hit(const Path& path, const Touch& hit) const;
  void judge_travel(const Path& path) const;

  Draw& draw_;
  Counts& counts_;
  std::vector<Sample> obstacles_;
  std::vector<Figure> figures_;
  std::variant<Index, Indexf> index_;
  Path last_{};
};

}  // namespace nearhit::bodies
