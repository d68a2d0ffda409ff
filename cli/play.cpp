#include "assets.hpp"
#include "console.hpp"
#include "options.hpp"
#include "play/answers.hpp"
#include "play/documents.hpp"
#include "play/server.hpp"
#include "store/result_file.hpp"
#include "system/errors.hpp"

namespace nearhit::cli {
namespace {

using namespace kit;

/// A candidate with more functions is one of ours, and gets no case for each.
constexpr std::size_t kMostBlankCases = 200;

struct PlayOptions {
  CandidateOptions candidate;
  std::vector<std::string> words;
  std::string port;
  std::string encoding;
};

bool names_candidate(const std::string& word) {
  const Request request{.candidate = word};
  std::error_code ignored;
  return !word.starts_with('{') && !std::filesystem::is_directory(word, ignored) &&
         (is_source(request) || word.ends_with(".so") ||
          (is_built_in(request) && !std::filesystem::exists(word, ignored)));
}

/// A report names its candidate, but a file is no reason to run anything. Only one that is built in
/// is asked without being named again.
Json read_input(const std::string& input, const std::string& encoding, Request& request) {
  if (input.starts_with('{')) return documents_in(input, "the case");
  std::error_code ignored;
  Path file = input;
  if (std::filesystem::is_directory(file, ignored))
    file /= std::filesystem::exists(file / "result.json", ignored) ? "result.json" : "cases.jsonl";
  if (file.filename() != "result.json")
    return documents_in(read_text(file, encoding), display_name(file));
  const Result result = read_result(file);
  if (request.candidate.empty() && request.exec.empty() &&
      result.candidate.build == kBuiltInBuild && is_built_in({.candidate = result.candidate.name}))
    request.candidate = result.candidate.name;
  return counterexamples_in(result);
}

/// Null if the request names none. A program is told its query by the first case.
std::unique_ptr<LiveCandidate> start_candidate(Request request, const Json& documents) {
  if (request.candidate.empty() && request.exec.empty()) return nullptr;
  const auto sample =
      std::ranges::find_if(documents, [](const Json& it) { return !it.contains("movers"); });
  if (!request.exec.empty() && request.query.empty() && sample != documents.end())
    request.query = sample->at("query");
  auto live = std::make_unique<LiveCandidate>();
  live->candidate = open(request);
  live->flags = request.contract;
  live->ask = live->candidate.connect();
  // It starts now, so that a fault in its setup shows on the terminal.
  const Function& function = live->candidate.functions.front();
  ask_one(live->ask, function, generate(0, 0, function.subject).c);
  return live;
}

/// The tables of shapes and queries, and the built-in scenes.
Json page_tables() {
  Json tables{{"scene", parse_json(asset("scene.json"))},
              {"platformer", parse_json(asset("platformer.json"))}};
  for (const ShapeInfo& kind : kShapeInfos) {
    tables["kinds"][std::string(kind.name)] = {
        {"names", has_any_size(kind.kind) ? std::vector<std::string>() : number_names(kind.kind)},
        {"corners", is_box(kind.kind)},
        {"round", kind.round},
        {"filled", has_rings(kind.kind) || kind.kind == Kind::box}};
  }
  for (const Query& query : all_queries()) tables["queries"].push_back(name(query));
  return tables;
}

Routes routes_for(LiveCandidate* live) {
  return {
      {"/case",
       [live](const std::string& body) { return one_line(answer_case(parse_json(body), live)); }},
      {"/step", [](const std::string& body) { return one_line(answer_step(parse_json(body))); }},
      {"/drag", [](const std::string& body) { return one_line(answer_drag(parse_json(body))); }},
      {"/open", [](const std::string& body) { return one_line(documents_in(body, "the text")); }}};
}

int run_play(const PlayOptions& o) {
  const auto port = static_cast<int>(whole_number("--port", o.port, 0, 65535).value_or(0));
  Request request = request_of(o.candidate);
  std::vector<std::string> inputs;
  for (const std::string& word : o.words) {
    if (!names_candidate(word)) {
      inputs.push_back(word);
    } else if (!std::exchange(request.candidate, word).empty()) {
      throw InputError(word + ": play takes one candidate");
    }
  }
  Json documents = Json::array();
  for (const std::string& input : inputs) {
    for (const Json& document : read_input(input, o.encoding, request))
      documents.push_back(document);
  }
  std::string note = leave_out_large(documents);
  const auto live = start_candidate(request, documents);
  if (documents.empty() && !inputs.empty()) {
    if (note.empty()) note = inputs.front() + ": holds no case, since the run found nothing.";
    if (!live) throw InputError(note.substr(0, note.size() - 1));
  }
  if (documents.empty() && live && live->candidate.functions.size() <= kMostBlankCases)
    documents = blank_cases(live->candidate);
  if (!note.empty()) tell(note);

  Json start = page_tables();
  start.update({{"opened", documents},
                {"note", note},
                {"candidate", live ? live->candidate.identity.name : ""}});
  serve(port, one_line(start), routes_for(live.get()), [](const std::string& address) {
    print(address + '\n');
    tell("Open that address in a browser. Ctrl-C stops the server.");
  });
  return kPassed;
}

}  // namespace

Command play_command() {
  const auto o = std::make_shared<PlayOptions>();
  std::vector<Option> options{
      {"INPUT", "",
       "A report folder, a case file, a scene file, or one case as JSON; and a candidate",
       &o->words},
      {"--with", "CANDIDATE", "The candidate to ask as the shapes are dragged",
       &o->candidate.request.candidate},
      {"--port", "N", "On 127.0.0.1 (default: any free one)", &o->port}};
  options.push_back(encoding_option(o->encoding));
  add_exec_option(options, o->candidate);
  add_candidate_options(options, o->candidate);
  add_contract_options(options, o->candidate);
  return {"play", "Drag shapes about in a browser, with a candidate's answer beside the truth",
          "nearhit play nearhit-report --with mine.cpp", options, [o] { return run_play(*o); }};
}

}  // namespace nearhit::cli
