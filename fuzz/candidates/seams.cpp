#include "candidates/seams.hpp"

#include "cases/tiles.hpp"

namespace nearhit::kit {

Ask also_merged(Ask ask) {
  return [ask = std::move(ask)](const Function& function, std::span<const Case> cases,
                                CallOptions options) {
    std::vector<Answer> answers = ask(function, cases, options);
    if (function.subject.query.op->scene != SceneKind::mover || function.subject.contract.slides)
      return answers;
    std::vector<Case> twins;
    std::vector<AnswerNumbers*> owners;
    for (std::size_t i = 0; i < answers.size(); ++i) {
      auto twin = answers[i].outcome == Outcome::hit ? with_merged_tiles(cases[i]) : std::nullopt;
      if (!twin || !covers(function.subject.contract, *twin)) continue;
      twins.push_back(std::move(*twin));
      owners.push_back(&answers[i].numbers);
    }
    // A death here blames no case. Walls of one piece are asked in their own right too.
    const std::vector<Answer> more = ask(function, twins, {.once = true});
    for (std::size_t i = 0; i < more.size(); ++i)
      owners[i]->insert(owners[i]->end(), more[i].numbers.begin(), more[i].numbers.end());
    return answers;
  };
}

}  // namespace nearhit::kit
