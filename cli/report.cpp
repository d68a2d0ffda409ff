#include "check/gate.hpp"
#include "check/merge.hpp"
#include "check/update.hpp"
#include "console.hpp"
#include "options.hpp"
#include "report/pages.hpp"
#include "store/baseline_file.hpp"
#include "store/result_file.hpp"
#include "system/errors.hpp"

namespace nearhit::cli {
namespace {

using namespace kit;

struct ReportOptions {
  std::vector<std::string> folders;
  std::string baseline;
  std::string out = "nearhit-report";
  bool update_baseline = false;
};

int run_report(const ReportOptions& o) {
  if (o.update_baseline && o.baseline.empty())
    throw InputError("--update-baseline needs --baseline FILE");
  check_report_folder(o.out);
  std::vector<std::pair<std::string, Result>> parts;
  for (const std::string& folder : o.folders) {
    std::error_code error;
    parts.emplace_back(folder, read_result(std::filesystem::is_regular_file(folder, error)
                                               ? Path(folder)
                                               : Path(folder) / "result.json"));
  }
  std::optional<Baseline> baseline = baseline_of(o.baseline);
  Result result = merge(parts);
  if (baseline) {
    match_entries(*baseline, result.candidate, functions_of(result));
    apply_baseline(*baseline, result);
  }
  if (baseline && o.update_baseline) {
    accept_campaign(*baseline, result);
    write_files({{o.baseline, baseline_text(*baseline)}});
    for (FunctionResult& owner : result.functions) accept_all(owner);
    result.notes.push_back(o.baseline + " now accepts what this campaign found.");
  }
  return publish(result, o.out);
}

}  // namespace

Command report_command() {
  const auto o = std::make_shared<ReportOptions>();
  return {
      "report",
      "Merge the reports of a run's shards, or of several campaigns",
      "nearhit report shard-1 shard-2 --out merged",
      {{"DIR", "", "The folders to merge", &o->folders, true},
       {"--baseline", "FILE", "Fail only on failures that this file does not accept", &o->baseline},
       {"--update-baseline", "", "Add a campaign's findings to that file", &o->update_baseline},
       {"--out", "DIR", "The merged report's folder (default: nearhit-report)", &o->out}},
      [o] { return run_report(*o); }};
}

}  // namespace nearhit::cli
