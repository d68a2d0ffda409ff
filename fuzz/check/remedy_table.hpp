// The flags that state what real functions assume, and the failures that each would clear.
#pragma once

#include <span>

#include "judge/diagnose.hpp"

namespace nearhit::kit {

/// What the failures that have the same remedies need of a flag's value.
struct Demand {
  std::uint64_t count = 0;
  std::uint64_t cured_by_scale = 0;
  double error = 0;
  double fine_error = 0;  // the same, among those that are small beside their scene
  double share = 0;       // of the scene's extent
  double size = 0;        // the largest of the cases' least sizes
  double magnitude = std::numeric_limits<double>::max();
  std::uint64_t vertices = kMostVertices;
};

Demand demand_of(const Diagnosis& failure, const Contract& contract, std::uint64_t weight);

struct Remedy {
  std::string_view flag, word;  // which is "" if a number follows the flag
  std::string_view breach;      // in words, after "every failure has"
  int cost;                     // as of a precondition
  bool (*clears)(const Diagnosis&, const Contract&) = nullptr;  // unless it is a precondition
  /// For a flag with a number. Nothing if no safe one would do.
  std::optional<double> (*value)(const Demand&) = nullptr;
};

/// The preconditions, in their order, and then the flags that forgive or limit.
std::span<const Remedy> remedy_table();

/// A set of them, as bits.
using Remedies = std::uint64_t;

/// Those that would each clear the failure.
Remedies remedies_for(const Diagnosis& failure, const Contract& contract);

/// Whether it is a skin or a tolerance.
bool is_epsilon(const Remedy& remedy);

}  // namespace nearhit::kit
