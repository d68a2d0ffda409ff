#include "play/documents.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/split.hpp>

#include "cases/text.hpp"
#include "console.hpp"
#include "generate/generator.hpp"
#include "play/answers.hpp"
#include "store/result_file.hpp"
#include "system/text.hpp"

namespace nearhit::cli {
namespace {

using namespace kit;

/// So that a case fits in one request, whatever its digits.
constexpr std::size_t kMostDragged = 1000;

/// The case as it was understood, and the rest of what a report wrote.
Json case_document(const StoredCase& stored, const Json& written) {
  Json document = to_json(stored.c);
  if (stored.function.empty()) return document;
  for (const char* key : {"function", "verdict", "contract", "answer", "message"}) {
    if (written.contains(key)) document[key] = written[key];
  }
  return document;
}

}  // namespace

Json documents_in(const std::string& text, const std::string& source) {
  const bool is_one = Json::accept(text);
  const Json whole = is_one ? at_place(source, [&] { return parse_json(text); }) : Json();
  // A scene that does not parse should still get a scene's message.
  if (is_one ? whole.contains("movers") || whole.contains("obstacles")
             : text.find("\"movers\"") != std::string::npos) {
    for (const auto& warning : at_place(source, [&] { return check_scene(parse_json(text)); }))
      warn(fmt::format("{}: {}", source, warning));
    return Json::array({whole});
  }
  if (is_one) return Json::array({case_document(parse_one_case(text, source, warn), whole)});
  std::vector<std::string> lines;
  boost::split(lines, text, [](char c) { return c == '\n'; });
  Json documents = Json::array();
  for (const StoredCase& stored : parse_cases(text, source, warn))
    documents.push_back(case_document(stored, parse_json(lines[stored.line - 1])));
  if (documents.empty()) throw InputError(source + ": holds no case");
  return documents;
}

Json counterexamples_in(const Result& result) {
  Json documents = Json::array();
  // Those that fail the run come first.
  for (const bool failing : {true, false}) {
    for (const FunctionResult& owner : result.functions) {
      for (const Finding& finding : owner.findings) {
        if (fails_run(owner, finding) == failing)
          documents.push_back(counterexample_json(owner, finding));
      }
    }
  }
  return documents;
}

Json blank_cases(const Candidate& candidate) {
  Json documents = Json::array();
  for (const Function& function : candidate.functions) {
    documents.push_back({{"query", name(function.subject.query)},
                         {"precision", name(function.subject.precision)},
                         {"function", function.name},
                         {"contract", flags(function.subject.contract)}});
    if (is_scene(*function.subject.query.op))
      documents.back()["scene"] = number_line(ordinary_scene(function.subject, 0));
  }
  return documents;
}

std::string leave_out_large(Json& documents) {
  const std::size_t count =
      std::erase_if(documents.get_ref<Json::array_t&>(), [](const Json& document) {
        if (!document.contains("a")) return false;
        const Case c = case_from_json(document).c;
        return c.a.vertices.size() + c.b.vertices.size() > kMostDragged;
      });
  if (count == 0) return "";
  return fmt::format(
      "The page takes cases of up to {} vertices, and leaves out {}. 'nearhit explain --svg' draws "
      "any case.",
      grouped(kMostDragged), grouped(count));
}

}  // namespace nearhit::cli
