#include "candidates/open.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <sstream>
#include <utility>

#include "system/errors.hpp"
#include "system/text.hpp"

namespace nearhit::kit {
namespace {

namespace fs = std::filesystem;

void add_if_file(std::set<Path>& files, const Path& path) {
  if (std::error_code error; fs::is_regular_file(path, error)) files.insert(fs::canonical(path));
}

/// The source, and the headers that it includes, less the system's.
void add_headers(std::set<Path>& files, const Build& build, const Path& source) {
  const ScratchFolder folder;
  run_compiler(build, {"-MM", "-MT", "rule", fs::absolute(source)}, folder.path() / "rule");
  // A rule of make, in which a backslash escapes a space or continues the line.
  std::string name;
  char before = ' ';
  for (const char letter : read_file(folder.path() / "rule")) {
    if (letter == '\n' || (letter == ' ' && before != '\\')) {
      add_if_file(files, std::exchange(name, ""));
    } else if (letter != '\\' && !(letter == '$' && before == '$')) {
      name += letter;
    }
    before = letter;
  }
}

bool is_in(const Path& file, const Path& folder) {
  return std::ranges::mismatch(folder, file).in1 == folder.end();
}

bool is_of_system(const Path& file) {
  return is_in(file, "/usr/lib") || is_in(file, "/usr/lib64") || is_in(file, "/lib") ||
         is_in(file, "/lib64");
}

std::set<Path> source_inputs(const Request& request) {
  const Build build{{request.candidate}, request.cxxflags, request.ldflags, request.compiler};
  std::set<Path> files;
  add_headers(files, build, request.candidate);
  std::vector<std::string> words;
  append_words(words, request.cxxflags + ' ' + request.ldflags, "--ldflags");
  std::vector<Path> folders;
  std::vector<std::string> libraries;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    const auto value = [&] {
      return word.size() == 2 && i + 1 < words.size() ? words[++i] : word.substr(2);
    };
    if (word.starts_with("-L")) {
      folders.emplace_back(value());
    } else if (word.starts_with("-l")) {
      libraries.push_back(value());
    } else if (is_source({word}) || word.ends_with(".c")) {
      add_headers(files, build, word);
    } else {
      add_if_file(files, word);
    }
  }
  for (const Path& folder : folders) {
    for (const std::string& name : libraries) {
      for (const std::string& file :
           {"lib" + name + ".so", "lib" + name + ".a", name.substr(name.starts_with(':') ? 1 : 0)})
        add_if_file(files, folder / file);
    }
  }
  return files;
}

/// The program or library, and those that it loads, which LD_LIBRARY_PATH may choose.
std::set<Path> loaded_files(const Path& library) {
  std::set<Path> files{fs::canonical(library)};
  std::istringstream lines(run({{"ldd", fs::absolute(library)}}).output);
  for (std::string line; std::getline(lines, line);) {
    const std::size_t arrow = line.find(" => ");
    const std::size_t begin = arrow == std::string::npos ? 1 : arrow + 4;
    if (begin < line.size()) add_if_file(files, line.substr(begin, line.rfind(" (") - begin));
  }
  return files;
}

std::set<Path> inputs_of(const Side& side) {
  if (side.binary.empty()) return {};
  std::set<Path> files = loaded_files(side.binary);
  if (is_source(side.request)) files.merge(source_inputs(side.request));
  std::erase_if(files, is_of_system);
  return files;
}

}  // namespace

void refuse_if_same_code(const Side& new_side, const Side& old_side,
                         std::span<const std::string> shared) {
  const Request& newer = new_side.request;
  const Request& older = old_side.request;
  std::error_code error;
  const bool same_file = fs::equivalent(newer.candidate, older.candidate, error);
  if ((same_file || newer.candidate == older.candidate) && newer.exec == older.exec &&
      newer.cxxflags == older.cxxflags && newer.ldflags == older.ldflags &&
      newer.compiler == older.compiler) {
    throw InputError(
        "the old candidate is the new one, so the check could not fail\nhint: name the old "
        "code, or give it flags of its own with --against-cxxflags or --against-ldflags");
  }
  const std::set<Path> new_files = inputs_of(new_side);
  std::vector<Path> allowed;
  for (const std::string& path : shared) {
    if (!fs::exists(path, error))
      throw InputError(path + ": no such file or folder, for --against-shares");
    allowed.push_back(fs::canonical(path));
  }
  if (same_file) allowed.push_back(fs::canonical(newer.candidate));
  for (const Path& file : inputs_of(old_side)) {
    if (!new_files.contains(file) ||
        std::ranges::any_of(allowed, [&](const Path& p) { return is_in(file, p); }))
      continue;
    throw InputError(
        fmt::format("the old and the new candidate both use {0}, so a regression there would pass\n"
                    "hint: point the old one at its own copy, with --against-cxxflags and "
                    "--against-ldflags. If "
                    "it is not under test, name it or its folder: --against-shares {1}",
                    printable(fs::proximate(file).string()),
                    shell_word(printable(fs::proximate(file).string()))));
  }
}

}  // namespace nearhit::kit
