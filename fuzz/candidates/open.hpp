// From the words on a command line to a candidate, and to those of its functions that are meant.
#pragma once

#include "candidates/candidate.hpp"
#include "candidates/compile.hpp"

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

/// The candidate with every function that it has, each under its own contract.
Candidate load(const Request& request);

/// Keeps the functions that the request selects, and applies its contract. Throws if none is left.
Candidate narrow(Candidate candidate, const Request& request);

inline Candidate open(const Request& request) { return narrow(load(request), request); }

/// A function that can answer a case, and the case as that function takes it.
struct Fit {
  const Function* function;
  Case c;
};
/// Among several, one named `preferred` comes first.
std::optional<Fit> fit(const Candidate& candidate, const Case& c,
                       const std::string& preferred = {});

}  // namespace nearhit::kit
