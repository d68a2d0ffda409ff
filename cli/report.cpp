#include "check/gate.hpp"
#include "check/merge.hpp"
#include "console.hpp"
#include "options.hpp"
#include "report/pages.hpp"
#include "store/result_file.hpp"

namespace nearhit::cli {
namespace {

using namespace kit;

struct ReportOptions {
  std::vector<std::string> folders;
  std::string baseline;
  std::string out = "nearhit-report";
};

int run_report(const ReportOptions& o) {
  check_report_folder(o.out);
  std::vector<std::pair<std::string, Result>> parts;
  for (const std::string& folder : o.folders) {
    std::error_code error;
    parts.emplace_back(folder, read_result(std::filesystem::is_regular_file(folder, error)
                                               ? Path(folder)
                                               : Path(folder) / "result.json"));
  }
  const std::optional<Baseline> baseline = baseline_of(o.baseline);
  Result result = merge(parts);
  if (baseline) apply_baseline(*baseline, result);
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
       {"--out", "DIR", "The merged report's folder (default: nearhit-report)", &o->out}},
      [o] { return run_report(*o); }};
}

}  // namespace nearhit::cli
