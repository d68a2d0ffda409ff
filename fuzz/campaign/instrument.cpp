#include "campaign/instrument.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstdlib>
#include <set>
#include <sstream>

#include "candidates/worker.hpp"
#include "cases/text.hpp"
#include "system/errors.hpp"

namespace nearhit::kit {
namespace {

constexpr const char* kSanitizers = "-fsanitize=address,undefined -fno-sanitize-recover=all";

/// A clang that can link a fuzzer.
std::string find_clang(const Request& request) {
  const char* preferred = std::getenv("CXX");
  std::string clang =
      preferred != nullptr && std::string_view(preferred).find("clang") != std::string_view::npos
          ? preferred
          : "clang++";
  if (!request.compiler.empty()) clang = request.compiler;
  const ScratchFolder folder;
  const Path probe = folder.path() / "probe.cpp";
  write_files(
      {{probe,
        "extern \"C\" int LLVMFuzzerTestOneInput(const char*, unsigned long) { return 0; }\n"}});
  try {
    run_compiler({{probe}, "", "", clang}, {"-fsanitize=fuzzer,address", probe},
                 folder.path() / "probe");
  } catch (const InputError&) {
    throw InputError("a campaign needs clang and its libFuzzer runtime, and '" + clang +
                     "' cannot build a fuzzer\nhint: on Debian or Ubuntu, 'apt install clang "
                     "libclang-rt-dev'; or name a clang "
                     "with --compiler. 'nearhit check' needs neither");
  }
  return clang;
}

Build plan_build(const Request& request) {
  if (is_source(request)) {
    if (std::error_code error; !std::filesystem::is_regular_file(request.candidate, error)) {
      throw InputError(request.candidate + ": no such file");
    }
    const std::string flags =
        kSanitizers + (request.cxxflags.empty() ? "" : ' ' + request.cxxflags);
    return {{request.candidate},
            flags,
            request.ldflags,
            find_clang(request),
            {"-g1", "-fsanitize=fuzzer-no-link"}};
  }
  if (!is_built_in(request)) {
    throw InputError(
        "a campaign needs the code itself: fast, textbook, published or a C++ file. For any other "
        "candidate, use 'nearhit check --cases N'");
  }
  const Path sources = installed(Part::sources);
  Build build{{sources / "builtin" / (request.candidate + ".cpp")},
              kSanitizers + (' ' + request.cxxflags),
              request.ldflags,
              find_clang(request),
              {"-O1", "-g1", "-ffp-contract=off", "-fsanitize=fuzzer-no-link",
               "-DNEARHIT_NO_FLATTEN", "-I" + sources.string()}};
  if (request.candidate == "fast") {
    build.sources.insert(build.sources.begin(),
                         {sources / "fast/nearhit.cpp", sources / "fast/predicates.cpp"});
  }
  return build;
}

std::optional<double> constant_in(std::string_view word, bool integers) {
  if (word.size() == 18 && word.starts_with("0x")) {
    std::uint64_t bits = 0;
    std::from_chars(word.begin() + 2, word.end(), bits, 16);
    return std::bit_cast<double>(bits);
  }
  return integers || word.find('e') != std::string_view::npos ? parse_number(word) : std::nullopt;
}

}  // namespace

std::vector<double> harvest_constants(std::string_view assembly) {
  std::set<double> found;
  std::istringstream lines{std::string(assembly)};
  for (std::string line; std::getline(lines, line);) {
    // Elsewhere, integers are sizes, offsets and alignments.
    const bool integers =
        line.find(" icmp ") != std::string::npos || line.find(", label %") != std::string::npos;
    std::ranges::replace_if(
        line, [](char c) { return std::string_view(",<>()[]").find(c) != std::string_view::npos; },
        ' ');
    std::istringstream words(line);
    for (std::string word; words >> word;) {
      const double value = std::abs(constant_in(word, integers).value_or(0));
      if (!std::isfinite(value) || value == 0) continue;
      found.insert(value);
      if (const double root = std::sqrt(value); root == std::round(root)) found.insert(root);
    }
  }
  return {found.begin(), found.end()};
}

Instrumented instrument(const Request& request) {
  const Build build = plan_build(request);
  const Compiled compiled = compile(build);
  Instrumented result{source_candidate(compiled, Seconds(request.timeout)), {}, {}};
  const Path libraries = installed(Part::libraries);
  result.fuzzer = link(compiled, "fuzzer",
                       {"-fsanitize=fuzzer", libraries / "libnearhit_harness.so", "-Xlinker",
                        "-rpath", "-Xlinker", libraries});
  if (is_built_in(request)) {
    result.candidate.identity.name = result.candidate.identity.arguments = request.candidate;
  } else {
    const Path assembly = compiled.folder->path() / "constants.ll";
    run_compiler({build.sources, request.cxxflags, "", build.compiler},
                 {"-O1", "-S", "-emit-llvm", std::filesystem::absolute(request.candidate)},
                 assembly);
    result.constants = harvest_constants(read_file(assembly));
  }
  result.candidate = narrow(result.candidate, request);
  return result;
}

}  // namespace nearhit::kit
