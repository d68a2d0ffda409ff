// The lists of cases in a baseline and in a result.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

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

std::string encode_indices(const std::vector<std::uint64_t>& indices);

/// Throws InputError unless the text holds exactly `count` indices.
std::vector<std::uint64_t> decode_indices(std::string_view text, std::uint64_t count);

}  // namespace nearhit::kit
