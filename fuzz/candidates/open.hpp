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

/// Native code, in a child process.
Candidate source_candidate(const Compiled& compiled, Seconds timeout);
Candidate library_candidate(const Path& library, Seconds timeout);

/// A shell command that reads a case a line and prints an answer a line. Whether it starts shows
/// when it is first asked. Its first, ordinary case is one that `subject` covers.
Candidate program_candidate(const std::string& command, Language language, const Subject& subject,
                            Seconds timeout);

/// A Python function, which the package serves through `command`. That prints "ready", and then
/// answers as any program does. The set-up is the package's and not the user's, so every failure
/// from then on is a finding. `expression` is how the user's code would name the function.
Candidate callable_candidate(const std::string& expression, const std::string& command,
                             const Subject& subject, Seconds timeout);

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

struct Side {
  Request request;
  std::string binary;  // as in its Candidate
};

/// No code may be compared with itself. Throws InputError if the two are the same, or use a file of
/// the user's in common that is in none of the files and folders of `shared`.
void refuse_if_same_code(const Side& new_side, const Side& old_side,
                         std::span<const std::string> shared);

}  // namespace nearhit::kit
