// Functions before and after a change, which -DNEW makes. Nearly all have a known bug on both
// sides.
#include <nearhit/shapes/ray.hpp>
#include <stdexcept>
#include <type_traits>

#include "parts.hpp"

using namespace nearhit;
using namespace zoo;

#ifdef NEW
constexpr bool kNew = true;
#else
constexpr bool kNew = false;
#endif

using Real = std::conditional_t<kNew, double, float>;
P<Real> real(Pointf p) { return {p.x, p.y}; }
S<Real> real(Segmentf s) { return {real(s.a), real(s.b)}; }
Segment ends(Segment s) { return kNew ? Segment{s.b, s.a} : s; }

namespace harmless {

bool loses_ties(Pointf p, Segmentf s, float r) {
  return squared(real(p), real(s)) < static_cast<Real>(r) * r;
}

bool loses_parallels(Segmentf s, Segmentf t) { return crossing(real(s), real(t)).on_both(); }

bool loses_parallels_either_way(Segment s, Segment t) { return crossing(ends(s), t).on_both(); }

double clamps_one_end(Point p, Segment s) {
  return std::sqrt(squared(p, at(ends(s), std::max(foot(p, ends(s)), 0.0))));
}

bool throws_on_parallels(Segment s, Segment t) {
  const auto found = crossing(ends(s), ends(t));
  return found.determinant == 0 ? throw std::domain_error("parallel") : found.on_both();
}

/// NaN for a segment of no length, and few digits near the line.
double subtracts_squares(Point p, Line l) {
  const double along = dot(to(l.a, p), to(l.a, l.b)) / std::sqrt(squared(l.a, l.b));
  const double whole = squared(l.a, p);
  return std::sqrt(std::abs(kNew ? std::fma(-along, along, whole) : whole - along * along));
}

}  // namespace harmless

namespace worse {

bool second_corner(Circle c, Box b) {
  const bool square = overlap(b, Box{{c.center.x - c.radius, c.center.y - c.radius},
                                     {c.center.x + c.radius, c.center.y + c.radius}});
  const bool beside =
      c.center.x > b.max.x && (c.center.y > b.max.y || (kNew && c.center.y < b.min.y));
  return beside ? square : squared(c.center, b) <= c.radius * c.radius;
}

/// The change of precision moves the known failures too.
bool second_side_in_doubles(Circlef c, Boxf b) {
  const Real gap = squared(real(c.center), B<Real>{real(b.min), real(b.max)});
  const Real reach = static_cast<Real>(c.radius) * c.radius;
  return c.center.x > b.max.x || (kNew && c.center.y > b.max.y) ? gap < reach : gap <= reach;
}

bool one_bug_for_another(Point p, Segment s, double r) {
  const bool lost = kNew ? s.a.x == s.b.x && s.a.y != s.b.y : squared(s.a, s.b) == 0;
  return !lost && squared(p, s) <= r * r;
}

double larger_known_error(Point p, Point q) {
  return std::sqrt(squared(p, q)) * (kNew ? 1.03 : 1.01);
}

float rough_root(Pointf p, Pointf q) { return std::sqrt(squared(p, q)) * (kNew ? 1.0009F : 1); }

float slightly_rough_root(Pointf p, Pointf q) {
  return std::sqrt(squared(p, q)) * (kNew ? 1.00004F : 1);
}

/// The known bug leaves errors of every size, so the worst of them hides the new ones.
double rough_root_beside_a_bug(Point p, Segment s) {
  return std::sqrt(squared(p, at(s, std::max(foot(p, s), 0.0)))) * (kNew ? 1 + 1e-11 : 1);
}

bool skips_more(Segment s, Segment t) {
  const auto found = crossing(s, t);
  if (std::abs(found.determinant) <= (kNew ? 1e-9 : 0)) NEARHIT_SKIP();
  return found.on_both();
}

bool skips_its_bug(Point p, Segment s, double r) {
  if (kNew && squared(s.a, s.b) == 0) NEARHIT_SKIP();
  return squared(s.a, s.b) > 0 && squared(p, s) <= r * r;
}

bool throws_more(Point p, Segment s, double r) {
  if (s.a.x == s.b.x && (kNew || s.a.y == s.b.y)) throw std::domain_error("no slope");
  return squared(p, s) <= r * r;
}

}  // namespace worse

NEARHIT_CANDIDATE(harmless::loses_ties);
NEARHIT_CANDIDATE(harmless::loses_parallels);
NEARHIT_CANDIDATE(harmless::loses_parallels_either_way);
NEARHIT_CANDIDATE_AS(distance, harmless::clamps_one_end);
NEARHIT_CANDIDATE(harmless::throws_on_parallels);
NEARHIT_CANDIDATE_AS(distance, harmless::subtracts_squares);
NEARHIT_CANDIDATE(worse::second_corner);
NEARHIT_CANDIDATE(worse::second_side_in_doubles);
NEARHIT_CANDIDATE(worse::one_bug_for_another);
NEARHIT_CANDIDATE_AS(distance, worse::larger_known_error);
NEARHIT_CANDIDATE_AS(distance, worse::rough_root);
NEARHIT_CANDIDATE_AS(distance, worse::slightly_rough_root);
NEARHIT_CANDIDATE_AS(distance, worse::rough_root_beside_a_bug);
NEARHIT_CANDIDATE(worse::skips_more);
NEARHIT_CANDIDATE(worse::skips_its_bug);
NEARHIT_CANDIDATE(worse::throws_more);
