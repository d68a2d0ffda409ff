// Sets of remedies: which would clear all of a run's failures, and their flags.
#pragma once

#include <map>

#include "check/remedy_table.hpp"

namespace nearhit::kit {

using Demands = std::map<Remedies, Demand>;

void add(Demands& into, const Demands& other);
Demands demands_of(const Diagnosis& failure, const Contract& contract, std::uint64_t weight);

/// The sets that have a remedy for every failure, with none to spare. The mildest come first.
std::vector<Remedies> covering_sets(const Demands& demands);

/// "--polygons convex --skin 0.01", with the values that the failures need. Nothing if a flag
/// explains too few of them, or would forgive a gross error.
std::optional<std::string> flags_for(Remedies set, const Demands& demands);

/// Whether those flags, which may come from other failures, clear these too.
bool clears(const std::string& flags, const Demands& demands);

/// "polygons=convex skin", and back.
std::string names_of(Remedies set);
Remedies remedies_named(const std::string& names);
/// Those that the flags state.
Remedies remedies_in(const std::string& text);

/// The remedies that leave cases out, and forgive no error.
Remedies forgiving_nothing();

/// "a concave polygon or clockwise winding": what the failures have that the set leaves out.
std::string breaches_of(Remedies set, const Demands& demands);

}  // namespace nearhit::kit
