#include "campaign/instrument.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstdlib>
#include <set>
#include <sstream>

#include "candidates/open.hpp"
#include "system/errors.hpp"
#include "system/text.hpp"

namespace nearhit::kit {
namespace {

constexpr const char* kSanitizers = "-fsanitize=address,undefined -fno-sanitize-recover=all";

/// The ASan of Clang 14 to 16 keeps its heap at a fixed address. Where vm.mmap_rnd_bits is 32, a
/// position-independent program is sometimes loaded there, and dies. Unlike turning randomisation
/// off, this is also allowed in a container.
std::string link_flags(const Request& request) {
  return "-no-pie" + (request.ldflags.empty() ? "" : ' ' + request.ldflags);
}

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
            link_flags(request),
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
              link_flags(request),
              find_clang(request),
              {"-O1", "-g1", "-ffp-contract=off", "-fsanitize=fuzzer-no-link",
               "-DNEARHIT_NO_FLATTEN", "-DNEARHIT_NDEBUG", "-I" + sources.string()}};
  if (request.candidate != "fast") return build;
  for (const auto& file : std::filesystem::recursive_directory_iterator(sources / "fast")) {
    if (file.path().extension() == ".cpp") build.sources.push_back(file.path());
  }
  std::ranges::sort(build.sources);
  // The grouping is linked as it was built, since its sources need oneTBB's headers.
  const Path libraries = installed(Part::libraries);
  build.ldflags += fmt::format(" {0} -L{1} -Xlinker -rpath -Xlinker {1} -l:" NEARHIT_TBB,
                               shell_word((libraries.parent_path() / "libnearhit_bulk.a").string()),
                               shell_word((libraries / "bundled").string()));
  return build;
}

std::uint64_t hex_value(std::string_view digits) {
  std::uint64_t value = 0;
  std::from_chars(digits.begin(), digits.end(), value, 16);
  return value;
}

/// A float, a double, or the magnitude of a long double of 80 or 128 bits, from its bits.
std::optional<double> from_bits(std::string_view digits) {
  if (digits.size() == 8)
    return std::bit_cast<float>(static_cast<std::uint32_t>(hex_value(digits)));
  if (digits.size() == 16) return std::bit_cast<double>(hex_value(digits));
  if (digits.size() != 20 && digits.size() != 32) return std::nullopt;
  const int exponent = static_cast<int>(hex_value(digits.substr(0, 4)) & 0x7FFF) - 16383;
  std::uint64_t mantissa = hex_value(digits.substr(4, 16));
  if (digits.size() == 32) mantissa = mantissa >> 1 | 1ULL << 63;  // the leading 1 is not stored
  return std::ldexp(static_cast<double>(mantissa), exponent - 63);
}

/// Clang 23 writes the bits of a constant's own type after "f0x". Earlier ones write a double's
/// after "0x", and a long double's after "0xK" or, with the low half first, "0xL".
std::optional<double> constant_in(const std::string& word, bool integers) {
  if (word.starts_with("f0x") || word.starts_with("0xK")) return from_bits(word.substr(3));
  if (word.starts_with("0xL") && word.size() == 35)
    return from_bits(word.substr(19) + word.substr(3, 16));
  if (word.starts_with("0x")) return from_bits(word.substr(2));
  return integers || word.find_first_of(".e") != std::string::npos ? parse_number(word)
                                                                   : std::nullopt;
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
    bool floats = false;
    for (std::string word; words >> word;) {
      if (word == "float" || word == "double" || word == "x86_fp80" || word == "fp128")
        floats = word == "float";
      double value = std::abs(constant_in(word, integers).value_or(0));
      // Clang 23 writes 0.1f as 1.000000e-01, and leaves the rounding to the reader.
      if (floats) value = round_to(Precision::f32, value);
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
  // A clang with a sysroot of its own, such as conda's, cannot see what the harness links.
  result.fuzzer =
      link(compiled, "fuzzer",
           {"-fsanitize=fuzzer", libraries / "libnearhit_harness.so", "-Wl,--allow-shlib-undefined",
            "-Xlinker", "-rpath", "-Xlinker", libraries});
  if (is_built_in(request)) {
    result.candidate.identity.name = result.candidate.identity.arguments = request.candidate;
  } else {
    const Path assembly = compiled.folder->path() / "constants.ll";
    run_compiler({build.sources, request.cxxflags, "", build.compiler},
                 {"-O1", "-S", "-emit-llvm", std::filesystem::absolute(request.candidate)},
                 assembly);
    std::string text = read_file(assembly);
    // nearhit_add_check leaves the assembly of the project's libraries here.
    const Path more = request.candidate + ".ll";
    if (std::error_code error; std::filesystem::is_regular_file(more, error))
      text += read_file(more);
    result.constants = harvest_constants(text);
  }
  result.candidate = narrow(result.candidate, request);
  return result;
}

}  // namespace nearhit::kit
