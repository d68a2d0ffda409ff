#include "store/ledger_json.hpp"

#include <fmt/ranges.h>

#include <boost/algorithm/hex.hpp>
#include <boost/crc.hpp>

#include "store/fields.hpp"

namespace nearhit::kit {
namespace {

constexpr std::array<std::pair<const char*, CaseIds Ledger::*>, 4> kIdKeys{
    {{"skips", &Ledger::skipped},
     {"died", &Ledger::died},
     {"left_out", &Ledger::left_out},
     {"corpus", &Ledger::corpus}}};

/// A bad merge of a list would otherwise pass for new failures.
std::uint64_t checksum(const std::string& text) {
  boost::crc_32_type crc;
  crc.process_bytes(text.data(), text.size());
  return crc.checksum();
}

Json coded(const CaseIds& ids) {
  const std::string code = encode_indices(ids);
  return {{"count", ids.size()}, {"crc32", checksum(code)}, {"indices", code}};
}

CaseIds decoded(const Json& json) {
  const auto code = json.at("indices").get<std::string>();
  if (checksum(code) != count_from(json, "crc32"))
    throw InputError("a list of cases does not match its checksum");
  return decode_indices(code, count_from(json, "count"));
}

}  // namespace

// The gaps between hashes are far wider than those between indices, so each has a code of its own.
Json ids_json(CaseIds ids) {
  std::ranges::sort(ids);
  // Campaigns that are merged repeat the cases of their baseline.
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  const auto split = std::ranges::lower_bound(ids, kFirstCorpusId);
  Json json = coded({ids.begin(), split});
  CaseIds hashes(split, ids.end());
  for (CaseId& id : hashes) id -= kFirstCorpusId;
  if (!hashes.empty()) json["hashes"] = coded(hashes);
  return json;
}

CaseIds ids_from_json(const Json& json) {
  CaseIds ids = decoded(json);
  if (!json.contains("hashes")) return ids;
  for (const CaseId hash : decoded(json.at("hashes"))) ids.push_back(kFirstCorpusId + hash);
  return ids;
}

void write_ledger(Json& into, const Ledger& ledger, const std::optional<Deadly>& deadly) {
  CaseIds ids;
  std::string levels;
  for (const Failed failed : ledger.failed) {
    ids.push_back(failed.id);
    levels += static_cast<char>(failed.level);
  }
  into["failed"] = ids_json(ids);
  if (levels.find_first_not_of('\0') != std::string::npos) {
    levels = boost::algorithm::hex(levels);
    into["failed"].update({{"levels", levels}, {"levels_crc32", checksum(levels)}});
  }
  for (const auto& [key, list] : kIdKeys) {
    if (!(ledger.*list).empty()) into[key] = ids_json(ledger.*list);
  }
  if (!deadly) return;
  into["deadly"] = Json::array();
  for (const Traits traits : *deadly) into["deadly"].push_back(traits_json(traits));
}

Ledger ledger_from_json(const Json& json) {
  const Json& failed = json.at("failed");
  const CaseIds ids = ids_from_json(failed);
  std::vector<ErrorLevel> levels(ids.size());
  if (failed.contains("levels")) {
    const auto text = failed.at("levels").get<std::string>();
    if (checksum(text) != count_from(failed, "levels_crc32") || text.size() != 2 * ids.size() ||
        text.find_first_not_of("0123456789ABCDEF") != std::string::npos)
      throw InputError("the list of errors does not match its checksum");
    boost::algorithm::unhex(text, levels.begin());
  }
  Ledger ledger;
  for (std::size_t i = 0; i < ids.size(); ++i) ledger.failed.push_back({ids[i], levels[i]});
  for (const auto& [key, list] : kIdKeys) {
    if (json.contains(key)) ledger.*list = ids_from_json(json.at(key));
  }
  return ledger;
}

std::optional<Deadly> deadly_from_json(const Json& json) {
  if (!json.contains("deadly")) return std::nullopt;
  Deadly deadly;
  for (const Json& traits : json.at("deadly").get<std::vector<Json>>()) {
    deadly.push_back(traits_from_json(traits));
    if (deadly.back().none()) throw InputError("'deadly' names no known trait");
  }
  return deadly;
}

Json traits_json(Traits traits) {
  std::vector<std::string_view> ids;
  for (std::size_t trait = 0; trait < kTraitCount; ++trait) {
    if (traits[trait]) ids.push_back(trait_id(trait));
  }
  return fmt::format("{}", fmt::join(ids, " "));
}

Traits traits_from_json(const Json& json) {
  const std::string ids = ' ' + json.get<std::string>() + ' ';
  Traits traits;
  for (std::size_t trait = 0; trait < kTraitCount; ++trait) {
    traits[trait] = ids.find(fmt::format(" {} ", trait_id(trait))) != std::string::npos;
  }
  return traits;
}

}  // namespace nearhit::kit
