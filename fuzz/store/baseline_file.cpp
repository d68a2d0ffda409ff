#include "store/baseline_file.hpp"

#include <boost/algorithm/hex.hpp>
#include <boost/crc.hpp>

#include "store/fields.hpp"
#include "store/index_code.hpp"

namespace nearhit::kit {
namespace {

constexpr std::uint64_t kBaselineFormat = 1;

/// A bad merge of the list would otherwise pass for new failures.
std::uint64_t checksum(const std::string& text) {
  boost::crc_32_type crc;
  crc.process_bytes(text.data(), text.size());
  return crc.checksum();
}

Json to_json(const BaselineEntry& entry) {
  Json json = to_json(entry.function);
  json["judge"] = entry.judge;
  json["cases"] = entry.planned;
  json["cases_run"] = entry.run;
  json["findings"] = Json::array();
  for (const StoredFinding& finding : entry.findings) json["findings"].push_back(to_json(finding));
  json["aspects"] = entry.signatures;
  const std::string code = encode_indices(entry.failed);
  json["failed"] = {{"count", entry.failed.size()}, {"crc32", checksum(code)}, {"indices", code}};
  if (!entry.levels.empty()) {
    const std::string levels =
        boost::algorithm::hex(std::string(entry.levels.begin(), entry.levels.end()));
    json["failed"].update({{"levels", levels}, {"levels_crc32", checksum(levels)}});
  }
  return json;
}

BaselineEntry entry_from_json(const Json& json) {
  BaselineEntry entry{function_from_json(json), count_from(json, "cases"),
                      count_from(json, "cases_run")};
  for (const Json& finding : json.at("findings").get<std::vector<Json>>()) {
    entry.findings.push_back(stored_finding_from_json(entry.function, finding));
  }
  entry.judge = json.value("judge", 1);
  entry.signatures = json.at("aspects").get<std::set<std::string>>();
  const Json& failed = json.at("failed");
  const auto code = failed.at("indices").get<std::string>();
  if (checksum(code) != count_from(failed, "crc32"))
    throw InputError("the list of failed cases does not match its checksum");
  entry.failed = decode_indices(code, count_from(failed, "count"));
  if (failed.contains("levels")) {
    const auto levels = failed.at("levels").get<std::string>();
    if (checksum(levels) != count_from(failed, "levels_crc32") ||
        levels.size() != 2 * entry.failed.size() ||
        levels.find_first_not_of("0123456789ABCDEF") != std::string::npos)
      throw InputError("the list of errors does not match its checksum");
    boost::algorithm::unhex(levels, std::back_inserter(entry.levels));
  }
  if (entry.run > entry.planned || (!entry.failed.empty() && entry.failed.back() >= entry.run)) {
    throw InputError("it lists more cases than were run");
  }
  return entry;
}

}  // namespace

std::string baseline_text(const Baseline& baseline) {
  Json json{{"format", kBaselineFormat},
            {"kind", "nearhit baseline"},
            {"generator", baseline.generator},
            {"seed", baseline.seed}};
  for (const BaselineEntry& entry : baseline.entries) json["functions"].push_back(to_json(entry));
  return pretty(json);
}

Baseline read_baseline(const Path& path) {
  return read_stored(path, "baseline", kBaselineFormat, [&](const Json& json) {
    if (json.at("kind") != "nearhit baseline") throw InputError("its 'kind' differs");
    Baseline baseline{path.string(), count_from(json, "seed"),
                      static_cast<int>(count_from(json, "generator"))};
    for (const Json& entry : json.at("functions"))
      baseline.entries.push_back(entry_from_json(entry));
    if (baseline.entries.empty()) throw InputError("it lists no function");
    return baseline;
  });
}

}  // namespace nearhit::kit
