// The two ways in which a run ends early. Any other exception is a fault of the kit itself.
#pragma once

#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "system/spelling.hpp"

namespace nearhit::kit {

/// Bad usage or input. The message names the place and the cause.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Returns `work()`, and puts the place in front of any InputError that it throws.
template <class Work>
auto at_place(const std::string& place, Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(place + ": " + error.what());
  }
}

/// Takes a message about input that was read all the same.
using Warn = std::function<void(const std::string&)>;

/// The user asked to stop.
struct Interrupted : std::runtime_error {
  Interrupted() : std::runtime_error("interrupted") {}
};

/// The fewest insertions, deletions, changes and swaps of neighbours that turn one into the other.
std::size_t edit_distance(std::string_view a, std::string_view b);

/// " Did you mean 'x'?" for the name that is closest to `typed`, or "" if none is close.
std::string did_you_mean(std::string_view typed, std::span<const std::string> names);

}  // namespace nearhit::kit
