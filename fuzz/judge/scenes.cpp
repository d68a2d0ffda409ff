#include "judge/scenes.hpp"

namespace nearhit::kit {

std::optional<Blame> blame(const Case& c, const AnswerNumbers& said, const Contract& contract) {
  std::optional<Blame> found =
      is_mover(c) ? blame_mover(c, said, contract) : blame_items(c, said, contract);
  // Only there can a scene be so large or so small.
  if (found && contract.range == kFullRange && may_leave_range(c))
    found->failure.verdict = Verdict::range;
  return found;
}

Answer idle_answer(const Case& c) {
  Answer idle{Outcome::hit};
  for (const Action& action : c.script) {
    if (is_question(action.verb)) idle.numbers.push_back(kEndOfList);
    if (is_walk(action.verb)) idle.numbers.insert(idle.numbers.end(), {first(c.a).x, first(c.a).y});
    if (c.op->scene == SceneKind::groups)
      idle.numbers.push_back(static_cast<double>(idle.numbers.size()));
  }
  if (takes(c, Operand::r)) idle.numbers.push_back(kEndOfList);
  return idle;
}

Answer true_answer(const Case& c, const oracle::Pair& pair) {
  if (!is_scene(c)) return true_answer(*c.op, pair);
  return {Outcome::hit, is_mover(c) ? free_positions(c) : true_lists(c)};
}

Answer own_part(const Case& c, Answer answer) {
  if (is_mover(c)) answer.numbers.resize(std::min(answer.numbers.size(), 2 * count_of(c, is_walk)));
  return answer;
}

bool fits_stored(const Case& c, const Answer& answer) {
  return fits(c, answer) || (is_mover(c) && answer.numbers.size() == 4 * count_of(c, is_walk));
}

}  // namespace nearhit::kit
