// The code under test, whatever it is written in and wherever it runs.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "generate/generator.hpp"

namespace nearhit::kit {

struct Function {
  std::string name;
  Subject subject;
  std::size_t index = 0;  // in the candidate's own list
  bool takes_floats = false;
};

/// "hits (circle-box, f64)"
inline std::string describe(const Function& f) {
  return f.name + " (" + name(f.subject.query) + ", " + std::string(name(f.subject.precision)) +
         ')';
}

inline bool same_question(const Function& a, const Function& b) {
  return a.subject.query == b.subject.query && a.subject.precision == b.subject.precision;
}

struct CallOptions {
  bool impatient = false;  // for probing, where a slow answer may be taken for none
  bool alone = false;      // as the first call of a new process
  bool once = false;       // the answers end at a death, which is not looked into
};

/// One answer for each case. One thread at a time may use it.
using Ask = std::function<std::vector<Answer>(const Function&, std::span<const Case>, CallOptions)>;

/// `python` is a program in Python, and `callable` a function under the package's `check`.
enum class Language : std::uint8_t { cpp, c, python, js, other, callable };

inline constexpr const char* kBuiltInBuild = "built in";

/// Which options chose among a candidate's functions.
struct Choice {
  bool function = false, query = false, precision = false;
};

/// What a report says about a candidate.
struct Identity {
  std::string name;
  std::string arguments;  // that name it on a command line, quoted
  std::string build;      // the compiler and its flags, which can change verdicts
  Language language = Language::cpp;
  std::string command{};  // of an --exec candidate
  Choice choice{};
};

struct Candidate {
  Identity identity;
  std::vector<Function> functions;
  std::function<Ask()> connect;
  std::string binary{};  // the program or library that is loaded, if it is native
};

inline Answer ask_one(const Ask& ask, const Function& function, const Case& c,
                      CallOptions options = {}) {
  return ask(function, std::span(&c, 1), options).front();
}

}  // namespace nearhit::kit
