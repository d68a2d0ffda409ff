// A command as plain data. Only main.cpp includes the argument parser, which is slow to compile.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace nearhit::cli {

inline constexpr int kPassed = 0, kFailed = 1, kBadInput = 2, kKitFailed = 3;

struct Option {
  std::string name;   // "--flag", or "NAME" for an argument
  std::string value;  // its placeholder in the help
  std::string help;
  std::variant<bool*, std::string*, std::vector<std::string>*> target;
  bool required = false;
  bool last_holds = false;  // it may be given again, so that a hint can be added to any command
  std::string if_bare{};    // its value where no number follows it, if it may stand alone
};

/// The options' targets live as long as `run`.
struct Command {
  std::string name, summary, example;
  std::vector<Option> options;
  std::function<int()> run;
};

Command check_command();
Command eval_command();
Command explain_command();
Command fuzz_command();
Command group_command();
Command join_command();
Command list_command();
Command new_command();
Command play_command();
Command report_command();
Command simulate_command();
Command vectors_command();

}  // namespace nearhit::cli
