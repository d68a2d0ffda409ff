// Holds the answer to a scene to the oracle, and finds the operation and the shapes to blame.
#pragma once

#include "cases/scene.hpp"
#include "judge/judge.hpp"

namespace nearhit::kit {

struct Blame {
  Failure failure;
  std::size_t action = 0;        // its place in the script, or past the end for a grouper
  std::vector<double> ids{};     // as they were said, or are missing; or a mover's obstacle
  std::optional<Case> pair{};    // the two shapes that show it, if any do
  Point from{}, to{}, wanted{};  // of a move. The last is where a free or a smooth one ends.
};

/// The gravest fault of an answer that fits its case, and of those the first.
std::optional<Blame> blame(const Case& c, const AnswerNumbers& said, const Contract& contract);

/// It finds nothing, groups nothing, and never moves.
Answer idle_answer(const Case& c);
/// Without a mover's positions among merged tiles.
Answer own_part(const Case& c, Answer answer);
/// Whether a stored answer fits, where a mover's may have the positions among merged tiles too.
bool fits_stored(const Case& c, const Answer& answer);

/// One right answer to any case, under the default contract. A mover stays put unless its move is
/// free.
Answer true_answer(const Case& c, const oracle::Pair& pair);

// The parts of those, for indexes and groupers and for movers.

std::optional<Blame> blame_items(const Case& c, const AnswerNumbers& said,
                                 const Contract& contract);
AnswerNumbers true_lists(const Case& c);
std::optional<Blame> blame_mover(const Case& c, const AnswerNumbers& said,
                                 const Contract& contract);
AnswerNumbers free_positions(const Case& c);

}  // namespace nearhit::kit
