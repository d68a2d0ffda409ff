#include "report/pages.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cases/text.hpp"
#include "explain/explanation.hpp"
#include "report/drawing.hpp"
#include "report/snippet.hpp"
#include "report/templates.hpp"
#include "report/terminal.hpp"
#include "store/result_file.hpp"
#include "system/errors.hpp"

namespace nearhit::kit {
namespace {

constexpr std::array kFiles{"result.json", "cases.jsonl", "index.html", "junit.xml", "summary.md"};

std::vector<Context> family_rows(const FamilyCounts& run, const FamilyCounts& failed) {
  std::vector<Context> rows;
  for (const auto& [family, cases] : run) {
    const std::uint64_t count = failed.contains(family) ? failed.at(family) : 0;
    rows.push_back({{"family", family},
                    {"cases", grouped(cases)},
                    {"failed", grouped(count)},
                    {"rate", percent(count, cases)},
                    {"none", count == 0}});
  }
  return rows;
}

std::vector<Context> figure_context(const Drawing& drawing) {
  if (drawing.svg.empty()) return {};
  return {{{"svg", drawing.svg}, {"key", drawing.key}, {"caption", drawing.notes}}};
}

Context finding_context(const Result& result, const FunctionResult& owner, const Finding& finding,
                        std::size_t number) {
  const Counterexample& example = counterexample_of(owner, finding);
  const Explanation explanation = explanation_of(result, owner, finding);
  const std::string verdict(name(finding.lead.verdict));
  const std::string line = one_line(counterexample_json(owner, finding));
  const bool grave = is_grave(owner, finding);
  return {
      {"id", std::to_string(number)},
      {"verdict", verdict},
      {"fails", fails_run(owner, finding)},
      {"status", !grave ? "allowed" : (finding.known ? "known" : (result.gated ? "new" : "fails"))},
      {"count", grouped(finding.all.count)},
      {"headline", explanation.headline},
      {"shapes", describe(example.c)},
      {"needs", explanation.needs},
      {"notes", fmt::format("{}", fmt::join(explanation.notes, " "))},
      {"frequency", explanation.frequency},
      {"worst", explanation.worst.substr(0, explanation.worst.find('\n'))},
      {"worst_shapes", explanation.worst.substr(explanation.worst.find('\n') + 1)},
      {"hint", explanation.hint},
      {"replay", explanation.replay},
      {"text", finding_text(verdict, example.c, explanation)},
      {"case", line},
      {"play",
       fmt::format("nearhit play {} {}{}", shell_word(line),
                   result.candidate.command.empty() ? "--with " : "", result.candidate.arguments)},
      // One call cannot show what needs earlier ones.
      {"test",
       finding.lead.cause == Cause::history
           ? ""
           : test_snippet(result.candidate, owner.function, example, explanation.replay, number)},
      {"drawing", figure_context(draw_case(example.c, example.pair, example.answer,
                                           owner.function.subject.contract))},
      {"map", figure_context(draw_map(example))},
      {"families", family_rows(owner.evidence.family_cases, finding.all.by_family)}};
}

Context function_context(const Result& result, const FunctionResult& owner,
                         std::size_t& findings_so_far) {
  std::vector<Context> findings;
  std::vector<Context> fixed;
  std::string failures;
  for (const Finding& finding : owner.findings) {
    findings.push_back(finding_context(result, owner, finding, ++findings_so_far));
    if (fails_run(owner, finding)) failures += std::get<std::string>(findings.back().at("text"));
  }
  if (checks_less(owner)) failures += shortfall(owner) + '\n';
  for (const StoredFinding& earlier : owner.earlier) {
    if (is_fixed(owner, earlier))
      fixed.push_back(
          {{"verdict", std::string(name(earlier.verdict))}, {"shapes", describe(earlier.c)}});
  }
  const Subject& subject = owner.function.subject;
  return {{"function", owner.function.name},
          {"query", name(subject.query)},
          {"precision", std::string(name(subject.precision))},
          {"contract", flags(subject.contract)},
          {"cases", grouped(owner.evidence.cases)},
          {"accuracy", accuracy(owner)},
          {"findings", findings},
          {"fixed", fixed},
          {"less", checks_less(owner)},
          {"failures", failures},
          {"first_failure", failures.substr(0, failures.find('\n'))}};
}

Context result_context(const Result& result) {
  std::vector<Context> functions;
  std::vector<Context> notes;
  std::size_t findings = 0;
  std::size_t failing = 0;
  for (const FunctionResult& owner : result.functions) {
    functions.push_back(function_context(result, owner, findings));
    failing += std::get<std::string>(functions.back().at("failures")).empty() ? 0 : 1;
  }
  for (const std::string& remark : remarks(result)) notes.push_back({{"remark", remark}});
  return {{"candidate", result.candidate.name},
          {"build", result.candidate.build},
          {"seed", std::to_string(result.seed)},
          {"generator", std::to_string(result.generator)},
          {"passed", passed(result)},
          {"conclusion", conclusion(result)},
          {"remarks", notes},
          {"functions", functions},
          {"any_finding", findings > 0},
          {"few", functions.size() <= 16},
          {"tests", std::to_string(functions.size())},
          {"failing", std::to_string(failing)},
          {"all_families", family_rows(cases_by_family(result), {})},
          {"style",
           fmt::format("{}{}{}", asset("theme.css"), asset("drawing.css"), asset("report.css"))}};
}

/// Each finding has its drawing, for a notebook to show.
Json result_with_drawings(const Result& result, const Context& page) {
  const auto list = [](const Context& context, const char* key) -> const auto& {
    return std::get<std::vector<Context>>(context.at(key));
  };
  Json json = to_json(result);
  auto next = json["findings"].begin();
  for (const Context& function : list(page, "functions")) {
    for (const Context& finding : list(function, "findings"))
      (*next++)["drawing"] = std::get<std::string>(list(finding, "drawing").front().at("svg"));
  }
  return json;
}

}  // namespace

void check_report_folder(const Path& folder, const Path& kept) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  Path existing = fs::absolute(folder, ignored);
  while (!fs::exists(existing, ignored) && existing.has_relative_path())
    existing = existing.parent_path();
  make_folder(existing);
  const Path record = folder / kFiles[0];
  const bool is_report = fs::is_regular_file(record, ignored) &&
                         read_file(record).find("\"findings\"") != std::string::npos;
  for (const char* file : kFiles) {
    const Path path = folder / file;
    if (!kept.empty() && fs::weakly_canonical(path) == fs::weakly_canonical(kept))
      throw InputError(kept.string() + ": the report has a file of that name. Choose another");
    if (!fs::exists(path, ignored) || (is_report && fs::is_regular_file(path, ignored))) continue;
    throw InputError(path.string() +
                     ": is not part of a nearhit report, so it is left alone. Move it, or choose "
                     "another folder with " +
                     spelt_name("--out"));
  }
}

void write_report(const Path& folder, const Result& result) {
  const Context context = result_context(result);
  const std::array contents{
      pretty(result_with_drawings(result, context)), counterexamples_text(result),
      render(kFiles[2], context, Escape::markup), render(kFiles[3], context, Escape::markup),
      render(kFiles[4], context, Escape::markdown)};
  std::vector<File> files;
  for (std::size_t i = 0; i < kFiles.size(); ++i)
    files.push_back({folder / kFiles[i], contents[i]});
  make_folder(folder);
  write_files(files);
}

}  // namespace nearhit::kit
