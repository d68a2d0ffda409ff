#include "report/scene_picture.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cases/plane.hpp"
#include "cases/transform.hpp"

namespace nearhit::kit {
namespace {

constexpr std::size_t kMostLabelled = 24;

std::string list_words(std::span<const double> ids) {
  constexpr std::size_t kMost = 12;
  if (ids.empty()) return "nothing";
  return fmt::format("{}{}", fmt::join(ids.first(std::min(ids.size(), kMost)), " "),
                     ids.size() > kMost ? " and more" : "");
}

/// "true" for an item that is missing, "said" for one that should be, and "b" for any other.
std::string role_of(const std::optional<Blame>& blame, std::size_t id) {
  if (!blame || blame->failure.mistake == Mistake::wrong_count ||
      std::ranges::count(blame->ids, id) == 0)
    return "b";
  const Mistake mistake = blame->failure.mistake;
  const bool passed_over = (mistake == Mistake::not_nearest || mistake == Mistake::not_first) &&
                           blame->ids[0] == static_cast<double>(id);
  return passed_over || mistake == Mistake::lost_item || mistake == Mistake::split_group ? "true"
                                                                                         : "said";
}

void add_items(ScenePicture& picture, const Case& c, std::size_t before,
               const std::optional<Blame>& blame, std::span<const double> groups) {
  const Items items = items_before(c, before);
  for (std::size_t i = 0, added = 0; i < before; ++i) {
    const Action& action = c.script[i];
    if (!adds_shape(action.verb) && !places_item(action.verb)) continue;
    const std::size_t id = adds_shape(action.verb) ? added++ : action.id;
    if (items[id] != &action.shape) continue;
    const std::string role = role_of(blame, id);
    const std::string label =
        groups.empty() ? std::to_string(id) : fmt::format("{} in group {}", id, groups[id]);
    const bool first_blamed = blame && role != "b" && blame->ids[0] == static_cast<double>(id);
    picture.pieces.push_back({action.shape, role,
                              role != "b" || items.size() <= kMostLabelled ? label : "",
                              first_blamed ? c.r : 0, i});
  }
  std::ranges::stable_sort(picture.pieces, {}, [](const Piece& piece) {
    return piece.role == "true" || piece.role == "said";
  });
  for (const auto& [role, meaning] : {std::pair("b", is_index(c) ? "an item" : "a segment"),
                                      {"true", "missed"},
                                      {"said", "wrongly named"}}) {
    if (std::ranges::count(picture.pieces, role, &Piece::role) > 0)
      picture.key.emplace_back(role, meaning);
  }
}

void add_lists(ScenePicture& picture, const Case& c, const Answer& said,
               const std::optional<Blame>& blame) {
  std::size_t shown = c.script.size();
  std::size_t list = 0;
  picture.field = scene_bounds(c);
  if (is_index(c)) {
    shown = blame ? blame->action : c.script.size() - 1;
    while (!is_question(c.script[shown].verb)) --shown;
    list = std::count_if(c.script.begin(), c.script.begin() + static_cast<long>(shown),
                         [](const Action& a) { return is_question(a.verb); });
    picture.field = bounds(c.b);
    picture.pieces.push_back({{Kind::outline, c.b.vertices}, "ghost note"});
    const Action& question = c.script[shown];
    if (question.verb == Verb::ray)
      picture.arrows.push_back({first(question.shape), last(question.shape), "a"});
    if (takes_shape(question.verb)) {
      picture.pieces.push_back({question.shape, "a", std::string(name(question.verb)), 0, shown});
      picture.key.emplace_back("a", "the question");
    }
  }
  const AnswerNumbers truth = true_lists(c);
  picture.truth = list_words(lists_of(truth)[list]);
  const std::span ids =
      said.outcome == Outcome::hit ? lists_of(said.numbers)[list] : std::span<const double>();
  if (said.outcome == Outcome::hit) picture.said = list_words(ids);
  add_items(picture, c, shown, blame,
            c.op->scene == SceneKind::groups ? ids : std::span<const double>());
  if (c.r > 0 && blame && !blame->ids.empty())
    picture.key.emplace_back("reach", "within r of the first of them");
}

void add_path(ScenePicture& picture, const Case& c, const Answer& said,
              const std::optional<Blame>& blame) {
  const std::size_t obstacles = count_of(c, adds_shape);
  for (std::size_t i = 0; i < obstacles; ++i) {
    const bool blamed = blame && std::ranges::count(blame->ids, i) > 0;
    picture.pieces.push_back({c.script[i].shape, "b",
                              blamed || obstacles <= kMostLabelled ? std::to_string(i) : "", 0, i});
  }
  picture.pieces.push_back({c.a, "a", "start"});
  picture.key = {{"a", "the mover, and its move"}, {"b", "an obstacle"}};
  Box field = outer_bounds(c.a);
  const double size = longer_side(field);
  const Point middle = 0.5 * direction(c.a);
  const auto take_in = [&](Point at) { field = enclosing(field, outer_bounds(placed(c.a, at))); };
  const std::size_t last_move = (blame ? blame->action : c.script.size() - 1) - obstacles;
  Point at = first(c.a);
  for (std::size_t i = 0; i <= last_move; ++i) {
    const Point goal = at + first(c.script[obstacles + i].shape);
    const bool answered = said.outcome == Outcome::hit;
    const Point end = answered ? Point{said.numbers[2 * i], said.numbers[2 * i + 1]} : goal;
    take_in(goal);
    if (i == last_move || !answered) picture.arrows.push_back({at + middle, goal + middle, "a"});
    if (answered)
      picture.said = has_finite_xy(end) ? fmt::format("({:.5g}, {:.5g})", end.x + 0.0, end.y + 0.0)
                                        : "a number that is not finite";
    // Further off, it would shrink all else to a dot.
    if (!(norm(end - at) < 16 * (norm(goal - at) + size))) break;
    if (answered) picture.arrows.push_back({at + middle, end + middle, "said"});
    if (answered && i == last_move)
      picture.pieces.push_back({placed(c.a, end), "ghost said", "said"});
    take_in(at = end);
  }
  if (said.outcome == Outcome::hit) picture.key.emplace_back("said", "where it went");
  const Mistake mistake = blame ? blame->failure.mistake : Mistake::value;
  picture.truth =
      mistake == Mistake::through_wall ? "no way leads there" : "any clear place in reach";
  if (blame && mistake >= Mistake::cut_move && norm(blame->wanted - at) < 16 * longer_side(field)) {
    picture.pieces.push_back({placed(c.a, blame->wanted), "ghost true", "true"});
    picture.key.emplace_back("true", mistake == Mistake::seam ? "where it goes among merged tiles"
                                                              : "where it should end");
    picture.truth = fmt::format("({:.5g}, {:.5g})", blame->wanted.x + 0.0, blame->wanted.y + 0.0);
    take_in(blame->wanted);
  }
  picture.field = {field.min - Point{size, size}, field.max + Point{size, size}};
}

}  // namespace

ScenePicture picture_of(const Case& c, const Answer& said, const Contract& contract) {
  const std::optional<Blame> found =
      said.outcome == Outcome::hit ? blame(c, said.numbers, contract) : std::nullopt;
  ScenePicture picture;
  (is_mover(c) ? add_path : add_lists)(picture, c, said, found);
  if (said.outcome == Outcome::crash) picture.said = "nothing: it crashed";
  if (said.outcome == Outcome::hang) picture.said = "nothing: it hung";
  return picture;
}

}  // namespace nearhit::kit
