#include "queries/operations.hpp"

#include "oracle/residuals.hpp"
#include "queries/residuals.hpp"

namespace nearhit::kit {
namespace {

using oracle::Pair;

bool any_shapes(Kind /*a*/, Kind /*b*/) { return true; }

Answer true_number(double value) { return {Outcome::hit, {value}}; }
Answer true_point(std::optional<Point> p) {
  return p ? Answer{Outcome::hit, {p->x, p->y}} : Answer{Outcome::miss};
}
Answer true_time(std::optional<oracle::Hit> hit) {
  if (!hit) return {Outcome::miss};
  if (hit->normal.x == 0 && hit->normal.y == 0) return true_number(hit->t);
  return {Outcome::hit, {hit->t, hit->normal.x, hit->normal.y}};
}

Marks as_points(const Question& /*q*/, const AnswerNumbers& said) {
  Marks marks;
  for (std::size_t i = 0; i < said.size(); i += 2) marks.points.push_back({said[i], said[i + 1]});
  return marks;
}

std::optional<Point> normal_in(const AnswerNumbers& said) {
  return said.size() == 3 ? std::optional(Point{said[1], said[2]}) : std::nullopt;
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
constexpr Form kTime{kNone, 1, 2, 1, "t, or t nx ny"};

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
              .truth =
                  [](const Pair& pair) {
                    const auto [a, b] = oracle::closest_points(pair);
                    return Answer{Outcome::hit, {a.x, a.y, b.x, b.y}};
                  },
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
              .applies = [](Kind a, Kind b) { return may_be_convex(a) && may_be_convex(b); },
              .shapes = "bounded convex shapes",
              .convex = true,
              .form = {.vocabulary = kNone, .numbers = 2, .names = "dx dy"},
              .truth = [](const Pair& pair) { return true_point(oracle::push(pair)); },
              .residual = push_residual,
              .beyond_skin = push_beyond_skin,
              .marks =
                  [](const Question& /*q*/, const AnswerNumbers& said) {
                    return Marks{{}, Point{said[0], said[1]}};
                  },
              .said = "({0}, {1})",
              .true_value = "a shortest push is ({0}, {1})"},
    Operation{
        .suffix = "-cast",
        .summary =
            "the t at which origin + t * direction first meets the shape, and perhaps its normal",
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
              return Marks{{Point{origin.x + said[0] * way.x, origin.y + said[0] * way.y}},
                           {},
                           normal_in(said)};
            },
        .said = "t = {0}",
        .true_value = "the ray first hits at t = {0}",
        .optional_value = " with the normal ({1}, {2})"},
    Operation{
        .suffix = "-sweep",
        .summary = "the t from 0 to 1 at which the first shape, moved by t * move, first touches, "
                   "and perhaps the normal",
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
              return Marks{{}, Point{said[0] * q.move.x, said[0] * q.move.y}, normal_in(said)};
            },
        .said = "t = {0}",
        .true_value = "the shapes first touch at t = {0}",
        .optional_value = " with the normal ({1}, {2})"},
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
              .applies = [](Kind a, Kind b) { return a == Kind::circle && b == Kind::circle; },
              .shapes = "two circles",
              .form = {kYesOrNo},
              .predicate = &kCovering},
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
