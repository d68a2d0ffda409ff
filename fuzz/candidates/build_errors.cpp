#include "candidates/compile.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <vector>

#include "system/text.hpp"

namespace nearhit::kit {
namespace {

struct Advice {
  std::string_view sign, hint;
};

constexpr std::string_view kFileLimit = "a file passed the size limit: see 'ulimit -f'";
constexpr std::string_view kMemoryLimit = "the compiler ran out of memory: see 'ulimit -v'";
constexpr std::string_view kIncludePaths =
    "pass include paths with --cxxflags, such as --cxxflags=-Iinclude";
constexpr std::string_view kLibraryPaths =
    "pass the library's folder with --ldflags, such as --ldflags='-Llib -lgame'";
constexpr std::string_view kDefinitions =
    "pass the sources or libraries that define it with --ldflags, such as --ldflags=game.cpp";
constexpr std::string_view kDefinedTwice =
    "it is defined twice: leave out of --ldflags a source that the candidate includes";

/// The first whose sign is in the output is given. GNU's tools and LLVM's word things differently.
constexpr std::array<Advice, 17> kAdvice{{
    {"File size limit exceeded", kFileLimit},
    {"File too large", kFileLimit},
    {"No space left", "the disk is full. TMPDIR chooses where the candidate is built"},
    {"out of memory", kMemoryLimit},
    {"memory exhausted", kMemoryLimit},
    {"Cannot allocate memory", kMemoryLimit},
    {"failed to map segment", kMemoryLimit},
    {"__gxx_personality",
     "the C++ runtime is missing: give --compiler a C++ driver, such as g++ or clang++"},
    {"cannot find -l", kLibraryPaths},
    {"unable to find library", kLibraryPaths},
    {"multiple definition", kDefinedTwice},
    {"duplicate symbol", kDefinedTwice},
    {"undefined reference", kDefinitions},
    {"undefined symbol", kDefinitions},
    {"No such file or directory\n ", kIncludePaths},  // a quoted source line follows
    {"file not found", kIncludePaths},
    {"unrecognized command-line option",
     "check --cxxflags and --ldflags. The compiler must know C++20"},
}};

}  // namespace

std::string build_error(std::string_view source, BuildStep step, std::string_view output) {
  std::vector<std::string> lines;
  boost::split(lines, boost::trim_right_copy(std::string(output)),
               [](char c) { return c == '\n'; });
  // Later errors mostly follow from the first, but warnings and context may come before that.
  const auto first_error = std::ranges::find_if(
      lines, [](const std::string& line) { return line.find("error") != std::string::npos; });
  const std::size_t before =
      step == BuildStep::link || first_error == lines.end() ? 0 : first_error - lines.begin();
  const std::size_t from = before > 10 ? before - 10 : 0;
  const std::size_t to = std::min(lines.size(), from + (step == BuildStep::link ? 12 : 30));
  std::string text =
      fmt::format("{} does not {}:", source, step == BuildStep::link ? "link" : "compile");
  for (std::size_t i = from; i < to; ++i) text += '\n' + printable(lines[i], 1000);
  if (to < lines.size()) text += fmt::format("\n({} more lines)", lines.size() - to);
  const auto* advice = std::ranges::find_if(
      kAdvice, [&](const Advice& a) { return output.find(a.sign) != std::string_view::npos; });
  return advice == kAdvice.end() ? text : fmt::format("{}\nhint: {}", text, advice->hint);
}

}  // namespace nearhit::kit
