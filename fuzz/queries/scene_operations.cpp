#include "queries/operations.hpp"

namespace nearhit::kit {
namespace {

// The second shape of a scene is a box: the world, if it has one.
constexpr std::array kSceneOperations{
    Operation{.suffix = "-index",
              .summary = "which items an index finds, as they come, move and go",
              .applies = [](Kind a, Kind /*b*/) { return a == Kind::box || a == Kind::point; },
              .form = {.numbers = 1, .names = "for each question, ids and then ;"},
              .scene = SceneKind::index},
    Operation{.suffix = "-pairs",
              .summary = "the pairs of segments that are at most r apart",
              .applies = [](Kind a, Kind /*b*/) { return a == Kind::segment; },
              .operand = Operand::r,
              .form = {.numbers = 1, .names = "two ids for each pair, and then ;"},
              .scene = SceneKind::pairs},
    Operation{
        .suffix = "-groups",
        .summary = "the groups that chains of such pairs make",
        .applies = [](Kind a, Kind /*b*/) { return a == Kind::segment; },
        .operand = Operand::r,
        .form = {.numbers = 1, .names = "an integer label under 2^53 for each segment, and then ;"},
        .scene = SceneKind::groups},
    Operation{.suffix = "-move",
              .summary = "where each move among obstacles ends",
              .applies = [](Kind a, Kind /*b*/) { return a == Kind::box || a == Kind::circle; },
              .form = {.numbers = 2, .names = "x y for each move"},
              .scene = SceneKind::mover},
};

}  // namespace

std::span<const Operation> scene_operations() { return kSceneOperations; }

}  // namespace nearhit::kit
