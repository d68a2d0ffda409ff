// The named families of cases. Chance almost never yields degenerate input, so each constructs it.
#pragma once

#include <span>

#include "generate/parts.hpp"

namespace nearhit::kit {

/// What a family's builder makes.
enum class Stage : std::uint8_t {
  stand_ins,   // a figure of points, segments and boxes, from which the query's shapes are grown
  whole,       // a figure of the query's own shapes
  distortion,  // a finished case, from the figure of another family
  scene,       // a finished case of many shapes
};

struct Family {
  std::string_view name, summary;
  int weight;
  bool (*applies)(const Query&);
  Case (*builder)(Draw&);
  Stage stage;
  bool (*allowed)(const Draw&) = nullptr;  // if it needs a certain precision or contract

  // Baselines name cases by index, so each generator version must still make its own. The first
  // queries are those of version 1: a yes or no about the six shapes of <nearhit/shapes.hpp>.
  int since = 1;  // the version that added it
  int first_queries_since = since;
  Case (*before_that)(Draw&) = nullptr;  // what those got in its place, if anything
};

std::span<const Family> families();
/// The last of them.
std::span<const Family> scene_families();

/// A family's position in families().
using FamilyId = std::uint8_t;
std::optional<FamilyId> find_family(std::string_view name);

/// Whether the family means something for the query, the precision, the contract and the version.
bool suits(const Family& family, const Draw& d);

/// A family that suits, drawn by weight.
FamilyId draw_family(Draw& d);

/// A case of a family that suits. The contract may not cover it.
Case build(Draw& d, const Family& family);

/// The same from any family that is no distortion.
Case any_figure(Draw& d);

}  // namespace nearhit::kit
