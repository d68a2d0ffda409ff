#include <cstdio>
#include <nearhit/cast.hpp>
#include <nearhit/polygon.hpp>
#include <nearhit/testing.hpp>

using nearhit::Circle;
using nearhit::Point;
using nearhit::Polygon;

std::optional<double> time_of_impact(Circle a, Polygon b, Point move) {
  const nearhit::ShapeCast cast = shape_cast(a, move, b);
  return cast.status == nearhit::HitStatus::hit ? std::optional(cast.t) : std::nullopt;
}

double between_centres(Circle a, Circle b) { return distance(a.center, b.center); }

int main() {
  using nearhit::testing::agrees_as;
  const bool answers[] = {
      rc::check([] {
        const nearhit::testing::Sweep<Circle, Polygon> drawn =
            *nearhit::testing::hard_sweep<Circle, Polygon>("--polygons holes");
        const auto& [a, b, move] = drawn;
        return static_cast<bool>(
            agrees_as<"sweep", time_of_impact>(a, b, move, "--polygons holes"));
      }),
      !agrees_as<"distance", between_centres>(Circle{{0, 0}, 1}, Circle{{3, 4}, 1}),
  };
  for (const bool right : answers) std::puts(right ? "right" : "WRONG");
}
