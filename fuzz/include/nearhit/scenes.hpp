// Registers an index, a grouper or a mover with `nearhit check` and `nearhit fuzz`.
//
//   NEARHIT_INDEX(Quadtree, "--superset");
//   NEARHIT_PAIRS(near_pairs);
//   NEARHIT_GROUPS(labels);
//   NEARHIT_MOVER(move_and_slide, "--response slide");
//
// The query, the precision, --ops and --obstacles follow from the signatures, which
// detail/drivers.hpp gives. The optional string is the contract, as for NEARHIT_CANDIDATE.
#pragma once

#include <nearhit/candidate.hpp>
#include <nearhit/detail/drivers.hpp>

#define NEARHIT_INDEX(...) NEARHIT_SCENE(__COUNTER__, Index, "index", __VA_ARGS__, "", )
#define NEARHIT_PAIRS(...) NEARHIT_SCENE(__COUNTER__, Grouper, "pairs", __VA_ARGS__, "", )
#define NEARHIT_GROUPS(...) NEARHIT_SCENE(__COUNTER__, Grouper, "groups", __VA_ARGS__, "", )
#define NEARHIT_MOVER(...) NEARHIT_SCENE(__COUNTER__, Mover, "move", __VA_ARGS__, "", )

#define NEARHIT_SCENE(id, ...) NEARHIT_SCENE_AS(id, __VA_ARGS__)
#define NEARHIT_SCENE_AS(id, driver, suffix, code, contract, ...)   \
  static ::nearhit::detail::Registration nearhit_registration_##id( \
      ::nearhit::detail::wrap_scene<::nearhit::scene::driver<code>, suffix>(#code, contract))
