#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstring>

#include "command.hpp"
#include "console.hpp"
#include "system/errors.hpp"
#include "system/interrupt.hpp"
#include "system/text.hpp"

namespace nearhit::cli {
namespace {

void add(CLI::App& parser, const Option& option) {
  if (const auto* flag = std::get_if<bool*>(&option.target)) {
    parser.add_flag(option.name, **flag, option.help);
    return;
  }
  CLI::Option* added = nullptr;
  if (const auto* text = std::get_if<std::string*>(&option.target)) {
    added = parser.add_option(option.name, **text, option.help);
    if (option.last_holds) added->take_last();
  } else {
    added = parser.add_option(option.name, *std::get<std::vector<std::string>*>(option.target),
                              option.help);
    added->allow_extra_args(!option.name.starts_with("--"));
  }
  added->type_name(option.value)->required(option.required);
}

/// Names the first word that the parser had no use for.
void refuse_leftovers(const CLI::App& parser, const std::vector<std::string>& names,
                      const std::string& noun) {
  for (const std::string& word : parser.remaining()) {
    if (word == "--") continue;
    throw kit::InputError(fmt::format("unknown {} '{}'.{} See --help.", noun, word,
                                      kit::did_you_mean(word.substr(0, word.find('=')), names)));
  }
}

/// CLI11 would take a file's name for the value of such an option.
void fill_bare_options(const std::vector<Command>& commands, std::vector<std::string>& words) {
  const auto command =
      words.empty() ? commands.end() : std::ranges::find(commands, words[0], &Command::name);
  if (command == commands.end()) return;
  for (const Option& option : command->options) {
    const auto word = std::ranges::find(words, option.name);
    if (option.if_bare.empty() || word == words.end()) continue;
    if (word + 1 == words.end() || word[1] == "-" ||
        word[1].find_first_not_of("+-.0123456789") != std::string::npos)
      *word += '=' + option.if_bare;
  }
}

int run(int argc, char** argv) {
  const std::vector<Command> commands{check_command(),    explain_command(), new_command(),
                                      fuzz_command(),     report_command(),  eval_command(),
                                      vectors_command(),  group_command(),   join_command(),
                                      simulate_command(), play_command(),    list_command()};
  CLI::App app("Exact 2D collision tests, and a kit that holds any function to an exact oracle.",
               "nearhit");
  app.set_version_flag("--version", "nearhit " NEARHIT_VERSION);
  app.require_subcommand(0, 1)->allow_extras();
  app.get_formatter()->column_width(32);
  std::vector<std::string> names;
  for (const Command& command : commands) {
    CLI::App& parser = *app.add_subcommand(command.name, command.summary);
    parser.footer("Example:\n  " + command.example);
    for (const Option& option : command.options) add(parser, option);
    names.push_back(command.name);
  }
  app.footer("Exit status: 0 passed, 1 failed, 2 bad usage or input, 3 nearhit itself failed.");
  std::string complaint;
  // CLI11 takes its words last first, and would take the word after --flag= for its value.
  std::vector<std::string> words;
  for (const std::string_view word : std::span(argv, argc).subspan(1)) {
    const bool empty = word.starts_with("--") && word.find('=') == word.size() - 1;
    words.emplace_back(word.substr(0, word.size() - (empty ? 1 : 0)));
    if (empty) words.emplace_back();
  }
  fill_bare_options(commands, words);
  std::ranges::reverse(words);
  try {
    app.parse(words);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    complaint = std::string(error.what()) + ". See --help.";
  }
  refuse_leftovers(app, names, "command");
  for (const Command& command : commands) {
    if (!app.got_subcommand(command.name)) continue;
    names.clear();
    for (const Option& option : command.options) names.push_back(option.name);
    refuse_leftovers(*app.get_subcommand(command.name), names, "argument");
    if (!complaint.empty()) throw kit::InputError(complaint);
    return command.run();
  }
  tell(app.help());
  return kBadInput;
}

/// Says what ended the run, and returns the status. It allocates nothing if memory has run out.
int report_exception() {
  const auto exhausted = [](const char* what) {
    std::fprintf(
        stderr,
        "nearhit: %s. Raise the limit (see 'ulimit -a'), or use fewer --threads or less input\n",
        what);
    return kBadInput;
  };
  try {
    throw;
  } catch (const kit::Interrupted&) {
    tell("nearhit: interrupted");
  } catch (const kit::InputError& error) {
    tell("nearhit: " + kit::printable(error.what(), 20000));
    return kBadInput;
  } catch (const std::bad_alloc&) {
    return exhausted("out of memory");
  } catch (const std::exception& error) {
    // By its words, since oneTBB throws no error code.
    const auto says = [&](int code) {
      return std::strstr(error.what(), std::strerror(code)) != nullptr;
    };
    if (says(ENOMEM)) return exhausted("out of memory");
    if (says(EAGAIN))
      return exhausted("cannot start a thread or a process: out of memory, or too many of them");
    if (says(EMFILE)) return exhausted("too many open files");
    if (says(EFBIG)) return exhausted("a file is too large");
    tell(std::string("nearhit itself failed, which says nothing about your code: ") + error.what());
  }
  return kKitFailed;
}

}  // namespace
}  // namespace nearhit::cli

int main(int argc, char** argv) {
  using namespace nearhit;
  kit::catch_interrupts();
  oracle::throw_when_out_of_memory();
  // Memory can also run out in a destructor, or in a thread that is not ours.
  std::set_terminate([] {
    if (std::current_exception() == nullptr) std::abort();
    std::_Exit(cli::report_exception());
  });
  int status = cli::kKitFailed;
  try {
    status = cli::run(argc, argv);
  } catch (const std::exception&) {
    status = cli::report_exception();
  }
  return kit::interrupt_signal() != 0 ? 128 + kit::interrupt_signal() : status;
}
