// The built-in candidate `published`. For each query, the recipe's final form comes first.
#include "published/published.hpp"

#include <nearhit/detail/drivers.hpp>

#define NEARHIT_RECIPE(name, T) \
  nearhit::detail::wrap<nearhit::published::name<T>>("published::" #name)
#define NEARHIT_RECIPES(T)                                         \
  NEARHIT_RECIPE(rotated_frame, T), NEARHIT_RECIPE(projection, T), \
      NEARHIT_RECIPE(projection_on_line, T), NEARHIT_RECIPE(four_edges, T)

#define NEARHIT_MOVING_RECIPE(T)                                          \
  detail::wrap_scene<scene::Mover<published::move_then_bump<T>>, "move">( \
      "published::move_then_bump", "")

NEARHIT_EXPORT_FUNCTIONS(NEARHIT_RECIPES(double), NEARHIT_RECIPES(float),
                         NEARHIT_MOVING_RECIPE(double), NEARHIT_MOVING_RECIPE(float))
