// The lists of cases in a baseline and in a result.
#pragma once

#include "check/deaths.hpp"
#include "check/ledger.hpp"
#include "system/json.hpp"

namespace nearhit::kit {

Json ids_json(CaseIds ids);
CaseIds ids_from_json(const Json& json);

/// Adds its keys to `into`.
void write_ledger(Json& into, const Ledger& ledger, const std::optional<Deadly>& deadly);
Ledger ledger_from_json(const Json& json);
std::optional<Deadly> deadly_from_json(const Json& json);

/// Traits go by name, so that the list can grow.
Json traits_json(Traits traits);
Traits traits_from_json(const Json& json);

}  // namespace nearhit::kit
