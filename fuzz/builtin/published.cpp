// The built-in candidate `published`. For each query, the recipe's final form comes first.
#include "published/published.hpp"

#include <nearhit/detail/wrap.hpp>

#define NEARHIT_RECIPE(name, T) \
  nearhit::detail::wrap<nearhit::published::name<T>>("published::" #name)
#define NEARHIT_RECIPES(T)                                         \
  NEARHIT_RECIPE(rotated_frame, T), NEARHIT_RECIPE(projection, T), \
      NEARHIT_RECIPE(projection_on_line, T), NEARHIT_RECIPE(four_edges, T)

NEARHIT_EXPORT_FUNCTIONS(NEARHIT_RECIPES(double), NEARHIT_RECIPES(float))
