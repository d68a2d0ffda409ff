#include "candidates/compile.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <wordexp.h>

#include <cstdlib>

#include "system/errors.hpp"
#include "system/parallel.hpp"
#include "system/text.hpp"

namespace nearhit::kit {
namespace {

std::string compiler_of(const Build& build) {
  const char* chosen = std::getenv("CXX");
  if (!build.compiler.empty()) return build.compiler;
  return chosen != nullptr && *chosen != 0 ? chosen : "c++";
}

std::vector<std::string> compile_words(const Build& build) {
  std::vector<std::string> words;
  append_words(words, compiler_of(build), "CXX");
  words.insert(words.end(), {"-std=c++20", "-O2"});
  words.insert(words.end(), build.own_flags.begin(), build.own_flags.end());
  append_words(words, build.cxxflags, "--cxxflags");
  return words;
}

}  // namespace

void append_words(std::vector<std::string>& words, const std::string& text, std::string_view what) {
  wordexp_t split{};
  if (wordexp(text.c_str(), &split, WRDE_NOCMD) != 0) {
    throw InputError(
        fmt::format("{}: cannot split '{}' into words: close each quote, and quote any of | & ; < "
                    "> ( ) {{ }} `",
                    what, printable(text)));
  }
  words.insert(words.end(), split.we_wordv, split.we_wordv + split.we_wordc);
  wordfree(&split);
}

Path installed(Part part) {
  const Path bin = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  constexpr std::array kFromBin{NEARHIT_BIN_TO_HEADERS, NEARHIT_BIN_TO_LIBRARIES,
                                NEARHIT_BIN_TO_SOURCES};
  Path folder = (bin / kFromBin[static_cast<int>(part)]).lexically_normal();
  if (!std::filesystem::is_directory(folder)) {
    throw std::runtime_error(folder.string() +
                             " is missing. Install nearhit with 'cmake --install': the program "
                             "alone cannot load a candidate");
  }
  return folder;
}

std::string describe(const Build& build) {
  std::vector<std::string> words = compile_words(build);
  append_words(words, build.ldflags, "--ldflags");
  return printable(fmt::format("{}", fmt::join(words, " ")));
}

void run_compiler(const Build& build, const std::vector<std::string>& arguments, const Path& output,
                  BuildStep step) {
  std::vector<std::string> words = compile_words(build);
  words.insert(words.end(), {"-isystem", installed(Part::headers), "-o", output});
  words.insert(words.end(), arguments.begin(), arguments.end());
  // A compiler that is killed leaves its temporary files, so they go where they will be removed.
  const Finished result = run({words, {"TMPDIR=" + output.parent_path().string()}});
  if (result.status == 0) return;
  const std::string said = result.output + result.log;
  if (result.status == 127 && said.starts_with("cannot run"))
    throw InputError(printable(said) +
                     "hint: install a C++20 compiler, or name one with --compiler");
  throw InputError(build_error(build.sources.front().string(), step, said));
}

Compiled compile(const Build& build) {
  Compiled result{build, std::make_shared<ScratchFolder>(), {}};
  result.objects.resize(build.sources.size());
  in_parallel(std::thread::hardware_concurrency(), build.sources.size(),
              [&](auto /*thread*/, auto i) {
                result.objects[i] = result.folder->path() / fmt::format("{}.o", i);
                // The dot keeps a name that starts with - or @ from being read as an option.
                const bool risky = build.sources[i].string().find_first_of("-@") == 0;
                run_compiler(build, {"-c", risky ? "." / build.sources[i] : build.sources[i]},
                             result.objects[i]);
              });
  return result;
}

Path link(const Compiled& compiled, const std::string& name,
          const std::vector<std::string>& extra) {
  std::vector<std::string> arguments = compiled.objects;
  arguments.insert(arguments.end(), extra.begin(), extra.end());
  append_words(arguments, compiled.build.ldflags, "--ldflags");
  // A candidate may call the library itself.
  arguments.push_back(installed(Part::libraries).parent_path() / "libnearhit_fast.a");
  Path program = compiled.folder->path() / name;
  run_compiler(compiled.build, arguments, program, BuildStep::link);
  return program;
}

}  // namespace nearhit::kit
