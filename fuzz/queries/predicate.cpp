#include "queries/predicate.hpp"

#include <fmt/format.h>

#include "oracle/covering.hpp"
#include "oracle/rings.hpp"
#include "queries/kinds.hpp"
#include "system/text.hpp"

namespace nearhit::kit {
namespace {

/// Otherwise a depth or a reach is only a lower bound.
bool is_convex(const ShapeRef& s) {
  return s.kind != Kind::polyline &&
         (s.kind != Kind::polygon || oracle::ring_facts(s).least <= oracle::PolygonClass::convex);
}

std::string overlap_sentence(const Question& q, const std::string& shapes, double depth) {
  const auto thin = [](Kind k) { return !has_inside(k) && k != Kind::outline; };
  if (thin(q.a.kind) && thin(q.b.kind)) return shapes + " cross";
  const std::string text =
      (is_convex(q.a) && is_convex(q.b) ? "" : "at least ") + length_text(depth);
  if (q.a.kind != Kind::point && q.b.kind != Kind::point)
    return shapes + " overlap to a depth of " + text;
  return fmt::format("the point is inside the {}, {} from its boundary",
                     shape_info(q.a.kind == Kind::point ? q.b.kind : q.a.kind).name, text);
}

std::string collision_sentence(const Question& q) {
  const std::string_view kind = shape_info(q.a.kind).name;
  const std::string shapes = q.a.kind != q.b.kind
                                 ? "the shapes"
                                 : fmt::format("the {}{}", kind, kind.ends_with('x') ? "es" : "s");
  // The sentence gives the gap or the depth without r, and the pair counts r in its margin.
  const oracle::Pair bare = q.r == 0 ? q.pair : oracle::Pair(q.a, q.b);
  const bool moving = q.move.x != 0 || q.move.y != 0;
  // The margin of two lines is less than their distance, since a small turn makes them cross.
  const double distance = bare.within() || moving ? bare.margin() : oracle::distance(bare);
  const std::string apart = length_text(distance) + " apart";
  if (moving && distance > 0) return shapes + " stay " + apart;
  if (moving) return shapes + (distance == 0 ? " touch on the way" : " overlap on the way");
  if (distance < 0) return overlap_sentence(q, shapes, -distance);
  if (distance == 0) {
    if (bare.overlap() == oracle::Overlap::undecided) return shapes + " meet";
    const bool overlap =
        !has_rings(q.a.kind) && !has_rings(q.b.kind) && q.pair.relation().collinear_overlap;
    return shapes + (overlap ? " have a collinear overlap" : " touch");
  }
  if (q.r == 0) return shapes + " are " + apart;
  const double s = q.pair.margin();
  if (s == 0) return fmt::format("{} are exactly r = {} apart", shapes, q.r);
  if (std::abs(distance - q.r) < 1e-4 * q.r && (is_bounded(q.a.kind) || is_bounded(q.b.kind))) {
    return fmt::format("{} are {} than r = {}, by {}", shapes, s < 0 ? "closer" : "farther apart",
                       q.r, length_text(std::abs(s)));
  }
  return fmt::format("{} are {} and r is {}", shapes, apart, q.r);
}

std::string covering_sentence(const Question& q) {
  const double s = oracle::covering_margin(q.pair);
  if (s == 0) return "the second shape is inside the first, and touches its boundary";
  if (s < 0)
    return "the second shape is inside the first, " + length_text(-s) + " from its boundary";
  return fmt::format("the second shape reaches {}{} out of the first",
                     is_convex(q.a) ? "" : "at least ", length_text(s));
}

}  // namespace

constinit const Predicate kCollision{
    .holds = [](const oracle::Pair& pair) { return pair.within(); },
    .standing = [](const oracle::Pair& pair) { return pair.overlap(); },
    .margin = [](const oracle::Pair& pair) { return pair.margin(); },
    .margin_exceeds = [](const oracle::Pair& pair, double limit,
                         double extra) { return pair.margin_exceeds(limit, extra); },
    .sentence = collision_sentence,
    .missed_by = "apart",
    .hit_by = "deep",
    .lies_in_gap = true};

constinit const Predicate kCovering{
    .holds =
        [](const oracle::Pair& pair) { return oracle::covering(pair) != oracle::Overlap::apart; },
    .standing = oracle::covering,
    .margin = oracle::covering_margin,
    .margin_exceeds = oracle::covering_margin_exceeds,
    .sentence = covering_sentence,
    .missed_by = "outside",
    .hit_by = "to spare",
    .lies_in_gap = false};

}  // namespace nearhit::kit
