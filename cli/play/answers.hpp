// Everything that the page shows about a case or a scene. Bad requests throw InputError.
#pragma once

#include <mutex>

#include "candidates/candidate.hpp"
#include "cases/json.hpp"

namespace nearhit::cli {

/// The candidate that the command line named. A request chooses its input, and nothing else.
struct LiveCandidate {
  kit::Candidate candidate;
  std::string flags;  // of the command line's contract
  kit::Ask ask;
  std::mutex mutex;  // for `ask`
};

/// The truth, and what to draw. Beside it are the answers of `fast`, of `live` unless that is null,
/// of the report that the case came from, and of each published recipe that fits.
kit::Json answer_case(const kit::Json& request, LiveCandidate* live);

// A mover that starts on an obstacle, with no room nearby, is stuck. It stays where it is and is
// marked, and the rest of the scene goes on.

/// Throws unless the page can take the scene, and returns its warnings.
std::vector<std::string> check_scene(const kit::Json& scene);

/// From a scene: its movers after one step, their paths, and what the textbook step gets wrong.
kit::Json answer_step(const kit::Json& request);

/// From a "scene": which movers are "stuck". With the number of an "obstacle" and a shape to change
/// it "to", also that "obstacle" as far as it could go, and the "movers" as it pushed them.
kit::Json answer_drag(const kit::Json& request);

}  // namespace nearhit::cli
