#include "queries/operations.hpp"

#include "oracle/overlaps.hpp"
#include "oracle/residuals.hpp"
#include "queries/overlap_residuals.hpp"
#include "queries/residuals.hpp"

namespace nearhit::kit {
namespace {

using oracle::Pair;

bool any_shapes(Kind /*a*/, Kind /*b*/) { return true; }

bool both_convex(Kind a, Kind b) { return may_be_convex(a) && may_be_convex(b); }
bool is_polygonal_area(Kind kind) { return has_inside(kind) && !is_round(kind); }

using oracle::PolygonClass;
PolygonClass only_convex(Kind /*a*/, Kind /*b*/) { return PolygonClass::convex; }

Answer true_number(double value) { return {Outcome::hit, {value}}; }
Answer true_point(std::optional<Point> p) {
  return p ? Answer{Outcome::hit, {p->x, p->y}} : Answer{Outcome::miss};
}
Answer true_time(std::optional<oracle::Hit> hit) {
  if (!hit) return {Outcome::miss};
  if (hit->normal.x == 0 && hit->normal.y == 0) return true_number(hit->t);
  return {Outcome::hit, {hit->t, hit->normal.x, hit->normal.y}};
}

Answer true_points(std::optional<std::pair<Point, Point>> both) {
  if (!both) return {Outcome::miss};
  return {Outcome::hit, {both->first.x, both->first.y, both->second.x, both->second.y}};
}
Answer true_manifold(const Pair& pair) {
  const auto contact = oracle::deepest_contact(pair);
  if (!contact) return {Outcome::miss};
  const Point normal = oracle::way_out(pair);
  return {Outcome::hit, {normal.x, normal.y, contact->point.x, contact->point.y, contact->depth}};
}

Marks as_points(const Question& /*q*/, const AnswerNumbers& said) {
  Marks marks{.lettered = said.size() == 4};
  for (std::size_t i = 0; i < said.size(); i += 2) marks.points.push_back({said[i], said[i + 1]});
  return marks;
}

/// With the normal and the point of contact, if they are given.
Marks with_contact(Marks marks, const AnswerNumbers& said) {
  if (said.size() >= 3) marks.normal = Point{said[1], said[2]};
  if (said.size() == 5) marks.points.push_back({said[3], said[4]});
  return marks;
}

/// The first shape, moved so that it would just touch.
Marks separation_marks(const Question& q, const AnswerNumbers& said) {
  const Point out = oracle::way_out(q.pair);
  return {.shift = Point{-said[0] * out.x, -said[0] * out.y}};
}

Marks manifold_marks(const Question& /*q*/, const AnswerNumbers& said) {
  Marks marks{.normal = Point{said[0], said[1]}};
  for (std::size_t i = 2; i < said.size(); i += 3) marks.points.push_back({said[i], said[i + 1]});
  return marks;
}

Marks clip_marks(const Question& q, const AnswerNumbers& said) {
  if (q.a.kind != Kind::box) return as_points(q, said);
  return {{{said[0], said[1]}, {said[2], said[1]}, {said[2], said[3]}, {said[0], said[3]}}};
}

constexpr std::array<Word, 3> three_way(std::string_view positive, std::string_view zero,
                                        std::string_view negative) {
  return {{{positive, positive, Outcome::hit, 1},
           {zero, zero, Outcome::hit, 0},
           {negative, negative, Outcome::hit, -1}}};
}

constexpr std::array kHitOrMiss{Word{"true", "hit", Outcome::hit},
                                Word{"false", "miss", Outcome::miss}};
constexpr std::array kYesOrNo{Word{"true", "yes", Outcome::hit},
                              Word{"false", "no", Outcome::miss}};
constexpr std::array kNone{Word{"none", "none", Outcome::miss}};
constexpr std::array kLocations = three_way("inside", "boundary", "outside");
constexpr std::array kSides = three_way("left", "on", "right");
constexpr Form kTime{kNone,
                     1,
                     2,
                     2,
                     "t, t nx ny, or t nx ny x y",
                     "The normal points out of b, at any length. x y is the point of contact."};
constexpr std::array<std::string_view, 2> kContactWords{" with the normal ({1}, {2})",
                                                        " at ({3}, {4})"};

constexpr std::array kOperations{
    Operation{.suffix = "",
              .summary = "whether the shapes share a point",
              .applies = any_shapes,
              .form = {kHitOrMiss},
              .symmetric = true},
    Operation{.suffix = "-within",
              .summary = "whether the shapes are at most r apart",
              .applies = any_shapes,
              .operand = Operand::r,
              .form = {kHitOrMiss},
              .symmetric = true},
    Operation{.suffix = "-distance",
              .summary = "the distance between the shapes, which is 0 if they collide",
              .applies = any_shapes,
              .form = {.numbers = 1, .names = "d"},
              .symmetric = true,
              .truth = [](const Pair& pair) { return true_number(oracle::distance(pair)); },
              .residual = distance_residual,
              .beyond_skin = distance_beyond_skin,
              .said = "{0}",
              .true_value = "the distance is {0}"},
    Operation{.suffix = "-closest",
              .summary = "a point on each shape, as close together as they can be",
              .applies = any_shapes,
              .form = {.numbers = 4, .names = "xa ya xb yb"},
              .truth = [](const Pair& pair) { return true_points(oracle::closest_points(pair)); },
              .residual = closest_residual,
              .beyond_skin = closest_beyond_skin,
              .marks = as_points,
              .said = "({0}, {1}) and ({2}, {3})",
              .true_value = "a closest pair is ({0}, {1}) and ({2}, {3})"},
    Operation{
        .suffix = "-intersection",
        .summary = "any point that is on both shapes",
        .applies = any_shapes,
        .form = {.vocabulary = kNone, .numbers = 2, .names = "x y"},
        .symmetric = true,
        .truth = [](const Pair& pair) { return true_point(oracle::intersection(pair)); },
        .residual = intersection_residual,
        .beyond_skin = [](const Question& /*q*/, const AnswerNumbers& /*said*/) { return 0.0; },
        .marks = as_points,
        .said = "({0}, {1})",
        .true_value = "the shapes meet at ({0}, {1})"},
    Operation{.suffix = "-push",
              .summary = "the shortest move of the first shape that ends the overlap",
              .applies = both_convex,
              .shapes = "bounded convex shapes",
              .polygons = only_convex,
              .form = {.vocabulary = kNone, .numbers = 2, .names = "dx dy"},
              .truth = [](const Pair& pair) { return true_point(oracle::push(pair)); },
              .residual = push_residual,
              .beyond_skin = push_beyond_skin,
              .marks =
                  [](const Question& /*q*/, const AnswerNumbers& said) {
                    return Marks{.shift = Point{said[0], said[1]}};
                  },
              .said = "({0}, {1})",
              .true_value = "a shortest push is ({0}, {1})"},
    Operation{.suffix = "-cast",
              .summary = "the t at which origin + t * direction first meets the shape, and perhaps "
                         "the normal and the point",
              .applies = [](Kind a, Kind /*b*/) { return a == Kind::ray; },
              .shapes = "a ray and any shape",
              .form = kTime,
              .truth = [](const Pair& pair) { return true_time(oracle::cast(pair)); },
              .residual = cast_residual,
              .beyond_skin = time_beyond_skin,
              .start_clearance = oracle::start_clearance,
              .marks =
                  [](const Question& q, const AnswerNumbers& said) {
                    const auto [origin, way] = std::pair(q.a.fixed[0], q.a.fixed[1]);
                    return with_contact(
                        {{Point{origin.x + said[0] * way.x, origin.y + said[0] * way.y}}}, said);
                  },
              .said = "t = {0}",
              .true_value = "the ray first hits at t = {0}",
              .optional_values = kContactWords},
    Operation{
        .suffix = "-sweep",
        .summary = "the t from 0 to 1 at which the first shape, moved by t * move, first touches, "
                   "and perhaps the normal and the point",
        .applies = [](Kind a, Kind b) { return !is_unbounded(a) && !is_unbounded(b); },
        .shapes = "bounded shapes",
        .operand = Operand::move,
        .form = kTime,
        .truth = [](const Pair& pair) { return true_time(oracle::sweep(pair)); },
        .residual = sweep_residual,
        .beyond_skin = time_beyond_skin,
        .start_clearance = oracle::start_clearance,
        .marks =
            [](const Question& q, const AnswerNumbers& said) {
              return with_contact({.shift = Point{said[0] * q.move.x, said[0] * q.move.y}}, said);
            },
        .said = "t = {0}",
        .true_value = "the shapes first touch at t = {0}",
        .optional_values = kContactWords},
    Operation{.suffix = "-locate",
              .summary = "where the point is in the shape",
              .applies = [](Kind a, Kind b) { return a == Kind::point && has_inside(b); },
              .shapes = "a point and a circle, box, capsule, triangle or polygon",
              .form = {kLocations},
              .truth = [](const Pair& pair) { return true_number(oracle::locate(pair)); },
              .residual =
                  [](const Question& q, const AnswerNumbers& /*said*/) {
                    return Residual{oracle::boundary_distance(q.pair)};
                  },
              .beyond_skin =
                  [](const Question& q, const AnswerNumbers& said) {
                    return said[0] < 0 ? oracle::boundary_distance(q.pair) : 0;
                  },
              .true_value = "the answer is {0}"},
    Operation{
        .suffix = "-side",
        .summary = "the side of the line that the point is on, seen from a towards b with y upward",
        .applies = [](Kind a, Kind b) { return a == Kind::line && b == Kind::point; },
        .shapes = "a line and a point",
        .form = {kSides},
        .truth = [](const Pair& pair) { return true_number(oracle::side(pair)); },
        .residual =
            [](const Question& q, const AnswerNumbers& /*said*/) {
              return Residual{oracle::distance(q.pair)};
            },
        .beyond_skin =
            [](const Question& q, const AnswerNumbers& said) {
              return said[0] != 0 ? oracle::distance(q.pair) : 0;
            },
        .true_value = "the answer is {0}"},
    Operation{.suffix = "-covers",
              .summary = "whether every point of the second shape is in the first",
              .applies = [](Kind a, Kind b) { return has_inside(a) && is_bounded(b); },
              .shapes = "a circle, box, capsule, triangle or polygon, and a bounded shape",
              .form = {kYesOrNo},
              .looks_inside = true,
              .predicate = &kCovering},
    Operation{.suffix = "-separation",
              .summary = "the gap between the shapes, or minus the depth of their overlap",
              .applies = both_convex,
              .shapes = "bounded convex shapes, or a point and any polygon",
              .polygons =
                  [](Kind a, Kind b) {
                    return a == Kind::point || b == Kind::point ? PolygonClass::any
                                                                : PolygonClass::convex;
                  },
              .form = {.numbers = 1, .names = "d"},
              .symmetric = true,
              .looks_inside = true,
              .truth = [](const Pair& pair) { return true_number(oracle::separation(pair)); },
              .residual = separation_residual,
              .beyond_skin = separation_beyond_skin,
              .marks = separation_marks,
              .said = "{0}",
              .true_value = "the separation is {0}"},
    Operation{
        .suffix = "-manifold",
        .summary = "the normal of the overlap, and one or two points of contact with their depths",
        .applies = both_convex,
        .shapes = "bounded convex shapes",
        .polygons = only_convex,
        .form = {kNone, 5, 3, 1, "nx ny x y depth, and perhaps a second x y depth",
                 "The normal points out of b, at any length. A depth is negative across a gap."},
        .looks_inside = true,
        .truth = true_manifold,
        .residual = manifold_residual,
        .beyond_skin = manifold_beyond_skin,
        .says_apart = [](const AnswerNumbers& said) { return said[4] < 0 && said.back() < 0; },
        .marks = manifold_marks,
        .said = "the normal ({0}, {1}) with the depth {4} at ({2}, {3})",
        .true_value = "a right answer is the normal ({0}, {1}) with the depth {4} at ({2}, {3})",
        .optional_values = {" and {7} at ({5}, {6})"}},
    Operation{.suffix = "-clip",
              .summary = "the part of the first shape that is in the second",
              .applies =
                  [](Kind a, Kind b) {
                    return a == Kind::box ? b == Kind::box
                                          : is_straight(a) && !is_round(a) && may_be_convex(b);
                  },
              .shapes = "a segment, ray or line and a bounded convex shape, or two boxes",
              .polygons = only_convex,
              .form = {.vocabulary = kNone,
                       .numbers = 4,
                       .names = "xa ya xb yb",
                       .note = "These are the part's ends in either order, or for a box its min "
                               "and max corners."},
              .looks_inside = true,
              .truth = [](const Pair& pair) { return true_points(oracle::clip(pair)); },
              .residual = clip_residual,
              .beyond_skin = clip_beyond_skin,
              .marks = clip_marks,
              .said = "({0}, {1}) to ({2}, {3})",
              .true_value = "the common part goes from ({0}, {1}) to ({2}, {3})"},
    Operation{
        .suffix = "-area",
        .summary = "the area that the shapes share",
        .applies = [](Kind a, Kind b) { return is_polygonal_area(a) && is_polygonal_area(b); },
        .shapes = "boxes, triangles, and polygons that do not cross themselves",
        .polygons = [](Kind, Kind) { return PolygonClass::holes; },
        .form = {.numbers = 1, .names = "area"},
        .symmetric = true,
        .looks_inside = true,
        .truth = [](const Pair& pair) { return true_number(oracle::overlap_area(pair)); },
        .residual = area_residual,
        .beyond_skin = area_beyond_skin,
        .marks = [](const Question& /*q*/, const AnswerNumbers& /*said*/) { return Marks{}; },
        .said = "{0}",
        .true_value = "the area is {0}"},
};

}  // namespace

std::span<const Operation> operations() { return kOperations; }

Answer answer_of(const Word& word) {
  return {word.outcome, word.sign ? AnswerNumbers{*word.sign} : AnswerNumbers{}};
}

Answer true_answer(const Operation& op, const Pair& pair) {
  if (op.truth != nullptr) return op.truth(pair);
  return {op.predicate->holds(pair) ? Outcome::hit : Outcome::miss};
}

}  // namespace nearhit::kit
