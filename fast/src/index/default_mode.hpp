// As mode.hpp, for calls that may throw.
#pragma once

#include <exception>
#include <optional>

#include "../numeric/mode.hpp"

namespace nearhit::detail {

/// Calls `work` in the default floating-point mode. It may throw.
template <class Work>
auto with_default_mode(const Work& work) {
  if (in_default_mode()) [[likely]] {
    return work();
  }
  struct Outcome {
    std::optional<decltype(work())> result;
    std::exception_ptr thrown;
  };
  const auto succeeds = [](const Work* call, Outcome* outcome) noexcept {
    try {
      outcome->result.emplace((*call)());
    } catch (...) {
      outcome->thrown = std::current_exception();
    }
    return outcome->result.has_value();
  };
  Outcome outcome;
  if (!again_in_default_mode(+succeeds, &work, &outcome)) std::rethrow_exception(outcome.thrown);
  return std::move(*outcome.result);
}

}  // namespace nearhit::detail
