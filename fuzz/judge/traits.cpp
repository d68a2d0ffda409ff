#include "judge/traits.hpp"

#include "cases/scene.hpp"
#include "cases/tiles.hpp"
#include "judge/review.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>

#include "cases/preconditions.hpp"
#include "cases/transform.hpp"

namespace nearhit::kit {

namespace {

using oracle::Relation;

/// A trait is a breach of a precondition, or a fact of the oracle's, or `traits_of` finds it.
struct TraitRow {
  std::string_view id;
  std::string_view phrase;  // or "" for the precondition's
  std::optional<Breach> breach{};
  bool Relation::*fact = nullptr;
};

constexpr std::array<TraitRow, kTraitCount> kTraits{{
    {"zero-length", "a segment of zero length", Breach::zero_length},
    {"flat-box", "", Breach::flat_box},
    {"zero-area", "", Breach::zero_area},
    {"zero-move", "a move of zero"},
    {"repeated-vertex", "", Breach::repeated_vertex},
    {"identical", "identical shapes", {}, &Relation::identical},
    {"edge-extension", "a point on the extension of an edge", {}, &Relation::on_edge_extension},
    {"collinear", "collinear shapes", {}, &Relation::collinear},
    {"parallel", "parallel segments", {}, &Relation::parallel},
    {"head-on", "a move that is aimed exactly at a centre or a vertex", {}, &Relation::head_on},
    {"along-edge", "a move parallel to an edge", {}, &Relation::along_edge},
    {"zero-radius", "", Breach::zero_radius},
    {"touching", "exact touching"},
    {"collinear-vertex", "", Breach::collinear_vertex},
    {"shared-vertex", "a vertex that the shapes share", {}, &Relation::shared_vertex},
    {"through-vertex",
     "a ray, line or segment that passes through a vertex",
     {},
     &Relation::through_vertex},
    {"contact", "an end, corner or centre exactly on the other shape", {}, &Relation::contact},
    {"level", "the point is level with a vertex", {}, &Relation::level_with_vertex},
    {"short", "a very short segment"},
    {"nearly-parallel", "nearly parallel segments", {}, &Relation::nearly_parallel},
    {"containment", "containment", {}, &Relation::containment},
    {"crossing", "a crossing", {}, &Relation::crossing},
    {"collinear-overlap", "a collinear overlap", {}, &Relation::collinear_overlap},
    {"axis-parallel", "an axis-parallel segment"},
    {"axis-parallel-move", "a move along an axis"},
    {"aligned", "a coordinate that the shapes share"},
    {"self-crossing", "", Breach::self_crossing},
    {"hole", "a hole"},
    {"in-hole", "a shape in a hole", {}, &Relation::in_hole},
    {"concave", "", Breach::concave},
    {"clockwise", "", Breach::clockwise},
    {"counterclockwise", "", Breach::counterclockwise},
    {"origin-inside", "a ray that starts in or on the shape", {}, &Relation::origin_inside},
    {"behind-origin", "a shape behind the ray's origin", {}, &Relation::behind_origin},
    {"no-vertex-inside", "no vertex of either shape in the other"},
    {"border", "", Breach::border},
    {"midline", "an item that ends on a midline of the world"},
    {"start-touching", "", Breach::start_touching},
    {"exact-fit", "", Breach::exact_fit},
    {"flush-tiles", "flush tiles"},
    {"moved", "an item that has moved"},
    {"removed", "a removal"},
    {"cleared", "a clearing"},
    {"negative", "a negative coordinate"},
    {"long-numbers", "numbers that round"},
}};

bool is_axis_parallel(Point d) { return (d.x == 0) != (d.y == 0); }

bool share_a_coordinate(const Shape& a, const Shape& b) {
  return std::ranges::any_of(positions(a), [&](Point p) {
    return std::ranges::any_of(positions(b), [&](Point q) { return p.x == q.x || p.y == q.y; });
  });
}

/// Of the world, or of a part of it after two more halvings.
bool is_on_a_midline(const Shape& item, const Box& world) {
  for (const Point p : item.vertices) {
    for (double Point::*axis : {&Point::x, &Point::y}) {
      const double eighths =
          8 * ((p.*axis - world.min.*axis) / (world.max.*axis - world.min.*axis));
      if (0 < eighths && eighths < 8 && eighths == std::round(eighths)) return true;
    }
  }
  return false;
}

Traits with_scene_traits(Traits traits, const Case& c) {
  traits[kIdentical] = has(c, Breach::coincident);
  for (const Action& action : c.script) {
    if (places_item(action.verb) && is_on_a_midline(action.shape, bounds(c.b)))
      traits.set(kMidline);
    if (action.verb == Verb::move) traits.set(kMoved);
    if (action.verb == Verb::remove) traits.set(kRemoved);
    if (action.verb == Verb::clear) traits.set(kCleared);
  }
  traits[kFlushTiles] = is_mover(c) && with_merged_tiles(c);
  const Point low = scene_bounds(c).min;
  traits[kNegative] = !is_mover(c) && std::min(low.x, low.y) < 0;
  traits[kLongNumbers] = !has_short_numbers(c);
  return traits;
}

}  // namespace

std::string_view trait_id(std::size_t trait) { return kTraits[trait].id; }

std::optional<Trait> find_trait(std::string_view id) {
  const auto* found = std::ranges::find(kTraits, id, &TraitRow::id);
  return found != kTraits.end() ? std::optional(static_cast<Trait>(found - kTraits.begin()))
                                : std::nullopt;
}

Traits traits_of(const Case& c, const oracle::Pair& pair) {
  Breaches wanted;
  for (const TraitRow& row : kTraits) wanted |= row.breach ? only(*row.breach) : Breaches();
  const Breaches broken = breaches(c, wanted);
  const Relation relation = is_scene(c) ? Relation{} : pair.relation();
  Traits traits;
  for (std::size_t i = 0; i < kTraitCount; ++i) {
    const TraitRow& row = kTraits[i];
    traits[i] =
        row.breach ? (broken & only(*row.breach)).any() : row.fact != nullptr && relation.*row.fact;
  }
  if (is_scene(c)) return with_scene_traits(traits, c);
  traits[kTouching] = margin(c, pair) == 0;
  traits[kAligned] = share_a_coordinate(c.a, c.b);
  traits[kHole] = c.a.ring_ends.size() > 1 || c.b.ring_ends.size() > 1;
  // Such a point is on an edge or on its extension, and either says more.
  if (has_shape(query_of(c), is_point)) traits.reset(kCollinear);
  traits[kNoVertexInside] =
      relation.no_vertex_inside && is_polygonal(c.a.kind) && is_polygonal(c.b.kind);
  const double tiny = magnitude(c) / 1024;
  for (const Shape* shape : {&c.a, &c.b}) {
    if (!is_straight(shape->kind)) continue;
    const Point d = direction(*shape);
    if (std::abs(d.x) <= tiny && std::abs(d.y) <= tiny && !has_unit_direction(*shape, c.precision))
      traits.set(kShort);
    if (is_axis_parallel(d)) traits.set(kAxisParallel);
  }
  traits[kZeroMove] = takes(c, Operand::move) && same(c.move, {});
  traits[kAxisParallelMove] = is_axis_parallel(c.move);
  return traits;
}

std::vector<std::string> phrases(Traits traits, const Query& query) {
  if (traits[kZeroArea] || traits[kRepeatedVertex]) traits.reset(kCollinearVertex);
  if (traits[kIdentical] && !is_scene(*query.op))
    traits &= Traits().set(kIdentical) | kCollapsed | kIntricacies;
  if (traits[kSharedVertex]) traits.reset(kContact).reset(kLevel).reset(kAligned);
  if (traits[kThroughVertex]) traits.reset(kContact);
  if (traits[kEdgeExtension]) traits.reset(kCollinear);
  if (traits[kLevel]) traits.reset(kAligned);
  if (traits[kAlongEdge]) traits.reset(kAxisParallelMove);
  if (traits[kInHole]) traits.reset(kHole);
  if (traits[kInHole] || traits[kHole] || traits[kSelfCrossing]) traits.reset(kConcave);
  if (traits[kNoVertexInside]) traits.reset(kCrossing);
  if (is_point(query.a) != is_point(query.b) && (has_rings(query.a) || has_rings(query.b)) &&
      may_miss(*query.op) && !is_round(query.a) && !is_round(query.b) &&
      query.op->operand == Operand::none)
    traits.reset(kContainment);  // which every hit of a point is
  if (traits[kZeroLength]) traits.reset(kShort);
  if (traits[kParallel]) traits.reset(kNearlyParallel);
  if (traits[kContact] && !traits[kParallel]) traits.reset(kCollinear);  // a point on a segment
  if (traits[kCollinear]) traits.reset(kParallel);
  if (traits[kTouching] && traits[kCollinear]) traits.reset(kContainment);
  if (traits[kTouching]) traits.reset(kContact);
  if (traits[kOverlap]) traits.reset(kCollinear).reset(kTouching).reset(kContact);
  std::vector<std::string> result;
  for (std::size_t trait = 0; trait < kTraitCount; ++trait) {
    const TraitRow& row = kTraits[trait];
    if (traits[trait])
      result.emplace_back(row.phrase.empty() && row.breach ? precondition(*row.breach).phrase
                                                           : row.phrase);
  }
  if (query.op->scene == SceneKind::mover)
    std::ranges::replace(result, kTraits[kZeroLength].phrase, kTraits[kZeroMove].phrase);
  // The phrases say "segment" for any straight shape.
  const Kind straight = is_unbounded(query.a) ? query.a : query.b;
  if (!is_unbounded(straight)) return result;
  std::string noun = straight == Kind::ray ? "direction" : "line";
  if (is_straight(query.a) && is_straight(query.b) && query.a != query.b)
    noun = is_unbounded(query.a) && is_unbounded(query.b) ? "direction" : "segment or " + noun;
  for (std::string& phrase : result) {
    boost::replace_first(phrase, "parallel segments", "parallel shapes");
    if (phrase.find("vertex") == std::string::npos) boost::replace_first(phrase, "segment", noun);
  }
  return result;
}

}  // namespace nearhit::kit
