// A caller's function, passed to compiled code with no allocation.
#pragma once

#include <concepts>
#include <memory>
#include <type_traits>

namespace nearhit::detail {

/// It refers to the function, which must outlive it.
template <class Result, class... Arguments>
class Callback {
 public:
  template <std::invocable<Arguments...> Function>
  requires(!std::same_as<Function, Callback>) Callback(const Function& function)
  noexcept
      : function_(std::addressof(function)), call_([](const void* held, Arguments... arguments) {
          return static_cast<Result>((*static_cast<const Function*>(held))(arguments...));
        }) {}

  Result operator()(Arguments... arguments) const { return call_(function_, arguments...); }

 private:
  const void* function_;
  Result (*call_)(const void*, Arguments...);
};

}  // namespace nearhit::detail
