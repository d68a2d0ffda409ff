#include <cstdio>
#include <nearhit/nearhit.hpp>

int main() {
  using namespace nearhit;
  const Segment s{{0, 0}, {10, 0}};
  const Box box = Box::from_top_left(0, 0, 4, 4);
  const Capsulef capsule{{0, 0}, {1, 1}, 1};
  const bool answers[] = {
      within(s, Segment{{-4, 4}, {5, 4}}, 5.0),
      collides(Circle{{2, 2}, 1}, box),
      !collides(Outline{box}, Circle{{2, 2}, 1}),
      within(capsule, Boxf::from_corners({5, 1}, {4, 0}), 2),
      !is_valid(Circle{{0, 0}, -1}),
      // Wrong under flush-to-zero, if it were computed in the caller's own arithmetic.
      !collides(Point{5e-324, 0}, Point{0, 0}),
      !within(Pointf{3e-45F, 0}, Pointf{0, 0}, 1e-45F),
      !collides(Circle{{0, 0}, 0.1}, Circle{{0.30000000000000004, 0}, 0.2}),
  };
  for (const bool right : answers) std::puts(right ? "right" : "WRONG");
}
