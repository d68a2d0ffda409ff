#include "explain/scene_words.hpp"

#include <fmt/format.h>

#include "cases/plane.hpp"
#include "cases/transform.hpp"

namespace nearhit::kit {
namespace {

std::string place_words(Point p) { return fmt::format("({:.7g}, {:.7g})", p.x + 0.0, p.y + 0.0); }

std::string move_words(const Case& c, const Blame& b) {
  const double error = b.failure.error;
  std::string start = fmt::format(
      "{}went from {} to {}",
      count_of(c, is_walk) > 1 ? fmt::format("on move {} ", b.action - count_of(c, adds_shape) + 1)
                               : "",
      place_words(b.from), place_words(b.to));
  const char* joint =
      b.failure.verdict == Verdict::edge ? ": its corner meets the corner of a tile exactly" : "";
  switch (b.failure.mistake) {
    case Mistake::ends_inside:
      return fmt::format("{}, and ended {:.3g} inside obstacle {}", start, error, b.ids[0]);
    case Mistake::too_far:
      return fmt::format("{}, which is {:.3g} away, on a move of {:.3g}", start,
                         norm(b.to - b.from), norm(b.wanted - b.from));
    case Mistake::through_wall:
      return fmt::format("{}, through obstacle {}: every way round is too long", start, b.ids[0]);
    case Mistake::cut_move:
      return fmt::format("{}, though nothing is in its way to {}", start, place_words(b.wanted));
    case Mistake::snag:
      return fmt::format("{}, and lost {:.3g} of its move along a flat wall{}", start,
                         norm(b.wanted - b.to), joint);
    case Mistake::seam:
      return fmt::format("{}, but to {} when the flush tiles are one wall{}", start,
                         place_words(b.wanted), joint);
    default: return start;
  }
}

/// "item 3", or "the pair 1 and 2"
std::string items_words(const Blame& b) {
  return b.ids.size() == 1 ? fmt::format("item {}", b.ids[0])
                           : fmt::format("the pair {} and {}", b.ids[0], b.ids[1]);
}

std::string answer_words(const Case& c, const Blame& b) {
  const std::string truth = b.pair ? the_truth(*b.pair, exact(*b.pair)) : "";
  switch (b.failure.mistake) {
    case Mistake::lost_item: return fmt::format("left out {}, but {}", items_words(b), truth);
    case Mistake::false_item:
      if (!b.pair) return fmt::format("paired item {} with itself", b.ids[0]);
      return fmt::format("named {}, but {}{}", items_words(b), truth,
                         b.failure.error == 0 ? ", which the contract calls a miss" : "");
    case Mistake::dead_item:
      return fmt::format(
          "named the id {}, which {}", b.ids[0],
          0 <= b.ids[0] && b.ids[0] < static_cast<double>(items_before(c, b.action).size())
              ? "is gone"
              : "no item has");
    case Mistake::repeated_item: return fmt::format("named {} twice", items_words(b));
    case Mistake::wrong_count:
      return fmt::format("named {} item{}, and not {}", b.ids[0], b.ids[0] == 1 ? "" : "s",
                         b.ids[1]);
    case Mistake::not_nearest:
      return fmt::format("named item {1} and not item {0}, which is {2:.3g} nearer", b.ids[0],
                         b.ids[1], b.failure.error);
    case Mistake::not_first:
      return fmt::format("named item {1}, but item {0} is met before it", b.ids[0], b.ids[1]);
    case Mistake::split_group:
      return fmt::format("put {} and {} in two groups, but {}", b.ids[0], b.ids[1], truth);
    default:
      return fmt::format("put {} and {} in one group, but no chain joins them: {}", b.ids[0],
                         b.ids[1], truth);
  }
}

}  // namespace

std::string blame_words(const Case& c, const Blame& blame) {
  if (is_mover(c)) return move_words(c, blame);
  if (!is_index(c)) return answer_words(c, blame);
  const bool last = blame.action + 1 == c.script.size();
  return fmt::format("at {} '{}', {}",
                     last ? "the last operation," : fmt::format("operation {},", blame.action + 1),
                     name(c.script[blame.action].verb), answer_words(c, blame));
}

std::vector<std::string> scenes_left_out(const Subject& subject) {
  const Contract& contract = subject.contract;
  const SceneKind kind = subject.query.op->scene;
  std::vector<std::string> left;
  const auto add_verbs = [&](Verbs asked, Verb from, Verb to, std::string_view noun) {
    for (auto i = static_cast<std::size_t>(from); i <= static_cast<std::size_t>(to); ++i) {
      if (!asked[i]) left.push_back(fmt::format("'{}'{}", kVerbNames[i], noun));
    }
  };
  if (kind == SceneKind::index) {
    add_verbs(contract.ops, Verb::move, Verb::pairs, "");
    left.emplace_back("anything outside the world");
    if (contract.is_static) left.emplace_back("changes after a question");
    if (contract.world_at_origin) left.emplace_back("worlds off the origin");
  }
  if (kind == SceneKind::mover) {
    add_verbs(contract.obstacles, Verb::box, Verb::segment, " obstacles");
    left.push_back(fmt::format("moves of over {} widths", contract.max_move));
    left.emplace_back("a start inside an obstacle");
  }
  if (contract.range != kFullRange) left.emplace_back("scenes that are not of a game's size");
  return left;
}

}  // namespace nearhit::kit
