// Tries a function under other contracts, so that a hint names only flags that work.
#pragma once

#include "check/result.hpp"

namespace nearhit::kit {

/// Gives each failing function the mildest flags under which a whole trial passes, if there are
/// any. Each that passes is asked a little beyond its default contract, and a failure there is a
/// note. `connect` makes the connections for that, since it may well break them.
void advise(Result& result, std::span<const Ask> connections, const std::function<Ask()>& connect);

}  // namespace nearhit::kit
