#include "candidates/open.hpp"

#include <algorithm>
#include <set>

#include "candidates/native.hpp"
#include "system/errors.hpp"

// The build gives each file in builtin/ its own name for nearhit_function_at.
extern "C" {
const nearhit_function* nearhit_fast_at(uint32_t index);
const nearhit_function* nearhit_textbook_at(uint32_t index);
const nearhit_function* nearhit_published_at(uint32_t index);
}

namespace nearhit::kit {
namespace {

Language language_of(const Request& request) {
  if (request.language == "python") return Language::python;
  if (request.language == "js") return Language::js;
  if (request.language.empty() || request.language == "sh") return Language::other;
  throw InputError("--lang takes python, js or sh, which suits any program, not '" +
                   request.language + "'");
}

}  // namespace

Precision precision_of(const Request& request) {
  const auto precision = find_precision(request.precision.empty() ? "f64" : request.precision);
  if (!precision)
    throw InputError("--precision takes f64, f32 or i32, not '" + request.precision + "'");
  return *precision;
}

bool is_built_in(const Request& request) {
  return std::ranges::find(kBuiltIn, request.candidate) != kBuiltIn.end();
}

bool is_source(const Request& request) {
  static const std::set<Path> endings{".cpp", ".cc", ".cxx", ".c++", ".C"};
  return endings.contains(Path(request.candidate).extension());
}

Candidate load(const Request& request) {
  const std::string& path = request.candidate;
  const Seconds timeout(request.timeout);
  if (path.empty() == request.exec.empty()) {
    throw InputError(
        "name one candidate: fast, textbook, published, a C++ file, a shared library, or --exec "
        "COMMAND");
  }
  if (!is_source(request) && !(request.cxxflags + request.ldflags).empty()) {
    throw InputError("--cxxflags and --ldflags are for a candidate that is a C++ file");
  }
  if (!request.exec.empty()) {
    if (request.query.empty()) throw InputError("--exec needs --query, such as --query circle-box");
    const Subject subject =
        make_subject(parse_query(request.query), precision_of(request), request.contract);
    if (!request.callable.empty())
      return callable_candidate(request.callable, request.exec, subject, timeout);
    return program_candidate(request.exec, language_of(request), subject, timeout);
  }
  if (path == "fast") return in_process(path, nearhit_fast_at);
  if (path == "textbook") return in_process(path, nearhit_textbook_at);
  if (path == "published") return in_process(path, nearhit_published_at);
  if (std::error_code error; !std::filesystem::is_regular_file(path, error)) {
    const std::vector<std::string> names(kBuiltIn.begin(), kBuiltIn.end());
    throw InputError(path + ": no such file or built-in candidate." + did_you_mean(path, names));
  }
  if (is_source(request))
    return source_candidate(compile({{path}, request.cxxflags, request.ldflags, request.compiler}),
                            timeout);
  if (path.ends_with(".so") || path.find(".so.") != std::string::npos)
    return library_candidate(path, timeout);
  throw InputError(path +
                   ": not a C++ source (.cpp) or a shared library (.so)\n"
                   "hint: build C with 'cc -shared -fPIC', and run anything else with --query "
                   "QUERY --exec COMMAND");
}

}  // namespace nearhit::kit
