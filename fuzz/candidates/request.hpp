// What a command line asks for: a candidate, and which of its functions under which contract.
#pragma once

#include <array>
#include <string>

#include "cases/precision.hpp"

namespace nearhit::kit {

/// Empty strings stand for options that were not given.
struct Request {
  std::string candidate{}, exec{};
  std::string cxxflags{}, ldflags{}, compiler{};
  std::string query{}, precision{}, function{};
  std::string contract{};
  double timeout = 2;
  std::string callable{};  // the Python expression for the function that `exec` serves
  std::string language{};  // of `exec`, for the tests that a report offers
};

inline constexpr std::array<std::string_view, 3> kBuiltIn{"fast", "textbook", "published"};

/// f64 unless another is given.
Precision precision_of(const Request& request);
bool is_built_in(const Request& request);
bool is_source(const Request& request);

}  // namespace nearhit::kit
