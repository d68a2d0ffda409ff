// Whether shapes that meet with no depth can be slid apart.
#include "depth.hpp"

namespace nearhit::oracle {
namespace {

/// Each direction costs a whole test. Past this many, nothing is proved.
constexpr std::size_t kMostDirections = 64;

/// A vertex that is off an edge is at least 2^-4200 of their size away, as both are made of
/// doubles. So a step of 2^-4300 of an edge makes no new contact, and stands for any shorter one.
constexpr long kTinyExponent = -4300;

/// Whether `inner`, grown by the reach, exactly spans an outline from a side to the opposite one.
/// Then shrinking would part them, and perhaps no translation would.
bool spans_outline(const ExactShape& inner, const ExactShape& outer, const Rational& reach) {
  const auto spans = [&](const Vector2& axis) {
    const Projection in = project(inner.hull, axis);
    const Projection out = project(outer.hull, axis);
    return in.low - reach == out.low && in.high + reach == out.high;
  };
  return outer.is_hollow() && (spans({1, 0}) || spans({0, 1}));
}

/// Sorted by angle, each direction once.
std::vector<Vector2> by_angle(std::vector<Vector2> vectors) {
  const auto direction = [](const Vector2& v) { return v.direction(); };
  std::ranges::sort(vectors, std::less<>(), direction);
  const auto same = [&](const Vector2& u, const Vector2& v) {
    return direction(u) == direction(v);
  };
  vectors.erase(std::unique(vectors.begin(), vectors.end(), same), vectors.end());
  return vectors;
}

/// One move lengthens every witness if they all point into one open half-plane.
bool witnesses_agree(const std::vector<FeaturePair>& contacts) {
  std::vector<Vector2> all;
  all.reserve(contacts.size());
  for (const FeaturePair& contact : contacts) all.push_back(contact.witness().to_vector());
  const std::vector<Vector2> fan = by_angle(std::move(all));
  for (std::size_t i = 0; i < fan.size(); ++i) {
    if (CGAL::orientation(fan[i], fan[(i + 1) % fan.size()]) == CGAL::RIGHT_TURN) return true;
  }
  return fan.size() == 1;
}

/// The edges in contact cut the directions into sectors, and all tiny steps into one sector have
/// the same effect. So one step into each decides.
bool some_step_parts(const ExactShape& a, const ExactShape& b,
                     const std::vector<FeaturePair>& contacts) {
  std::vector<Vector2> all;
  for (const FeaturePair& contact : contacts) {
    if (contact.edge->is_point()) continue;
    all.push_back(contact.edge->vector());
    all.push_back(-all.back());
  }
  // Only lone points meet, so any step will do. One is needed: a ring of one point may be inside.
  if (all.empty()) all = {{1, 0}, {-1, 0}};
  const std::vector<Vector2> fan = by_angle(std::move(all));
  const bool move_a = a.vertices.size() <= b.vertices.size();
  const Rational tiny = times_power_of_two(1, kTinyExponent);
  for (std::size_t i = 0; i < std::min(fan.size(), kMostDirections); ++i) {
    const Vector2 between = fan.size() == 2 ? fan[i].perpendicular(CGAL::CLOCKWISE)
                                            : fan[i] + fan[(i + 1) % fan.size()];
    if (!cores_meet(translated(move_a ? a : b, tiny * between), move_a ? b : a)) return true;
  }
  return false;
}

}  // namespace

bool translation_parts(const ExactShape& a, const ExactShape& b, const Rational& reach) {
  if (has_exact_depth(a, b)) return !spans_outline(a, b, reach) && !spans_outline(b, a, reach);
  const std::vector<FeaturePair> contacts = nearest_features(a, b).ties;
  return reach > 0 ? witnesses_agree(contacts) : some_step_parts(a, b, contacts);
}

}  // namespace nearhit::oracle
