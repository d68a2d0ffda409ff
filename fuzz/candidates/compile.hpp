// Compiling a candidate against the files that were installed with the program.
#pragma once

#include <memory>

#include "system/files.hpp"
#include "system/process.hpp"

namespace nearhit::kit {

enum class Part : std::uint8_t { headers, libraries, sources };

/// A folder found from the running program, so that the prefix can be moved.
Path installed(Part part);

struct Build {
  std::vector<Path> sources;
  std::string cxxflags{}, ldflags{};     // the user's, split as a shell would
  std::string compiler{};                // $CXX or c++ if empty
  std::vector<std::string> own_flags{};  // nearhit's, which the user's may override
};

/// Splits `text` as a shell would. `what` names it in an error.
void append_words(std::vector<std::string>& words, const std::string& text, std::string_view what);

/// The compiler and its flags, for the record.
std::string describe(const Build& build);

enum class BuildStep : bool { compile, link };

/// The message for a failed compiler run: its first lines, and a hint if one fits them.
std::string build_error(std::string_view source, BuildStep step, std::string_view output);

/// Runs the compiler on `arguments`. Throws InputError with the compiler's own words.
void run_compiler(const Build& build, const std::vector<std::string>& arguments, const Path& output,
                  BuildStep step = BuildStep::compile);

struct Compiled {
  Build build;
  std::shared_ptr<ScratchFolder> folder;
  std::vector<std::string> objects;
};

Compiled compile(const Build& build);

/// Makes a program of the objects and `extra`, in their folder.
Path link(const Compiled& compiled, const std::string& name, const std::vector<std::string>& extra);

}  // namespace nearhit::kit
