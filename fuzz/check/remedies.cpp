#include "check/remedies.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <boost/algorithm/string/replace.hpp>
#include <set>

#include "system/text.hpp"

namespace nearhit::kit {
namespace {

constexpr int kMostCost = 12;
constexpr int kMostFlags = 5;

std::vector<const Remedy*> members(Remedies set) {
  std::vector<const Remedy*> all;
  for (std::size_t i = 0; i < remedy_table().size(); ++i) {
    if ((set >> i & 1U) != 0) all.push_back(&remedy_table()[i]);
  }
  return all;
}

Remedies bit_of(const Remedy* remedy) { return Remedies{1} << (remedy - remedy_table().data()); }

int cost_of(Remedies set) {
  int cost = 0;
  for (const Remedy* remedy : members(set)) cost += remedy->cost;
  return cost;
}

/// Of two values for one flag, only the last would hold. And a skin beside a tolerance, or either
/// beside integers, would take a cast for an epsilon.
bool conflicts(Remedies set) {
  static const Remedies lenient = remedies_named("skin tolerance relative-tolerance precision=i32");
  if (std::popcount(set & lenient) > 1) return true;
  std::set<std::string_view> names;
  return std::ranges::any_of(members(set), [&](const Remedy* remedy) {
    return remedy->flag != kSkipFlag && !names.insert(remedy->flag).second;
  });
}

const Demands::value_type* first_left(Remedies set, const Demands& demands) {
  const auto left =
      std::ranges::find_if(demands, [&](const auto& entry) { return (entry.first & set) == 0; });
  return left == demands.end() ? nullptr : &*left;
}

/// Adds a remedy for the first failure that has none yet, in every way.
void extend(Remedies set, const Demands& demands, std::set<Remedies>& seen,
            std::vector<Remedies>& found) {
  if (cost_of(set) > kMostCost || std::popcount(set) > kMostFlags || conflicts(set) ||
      !seen.insert(set).second)
    return;
  if (const auto* left = first_left(set, demands)) {
    for (const Remedy* remedy : members(left->first))
      extend(set | bit_of(remedy), demands, seen, found);
    return;
  }
  const auto is_spare = [&](const Remedy* remedy) {
    return first_left(set & ~bit_of(remedy), demands) == nullptr;
  };
  if (std::ranges::none_of(members(set), is_spare)) found.push_back(set);
}

void add(Demand& into, const Demand& other) {
  into = {into.count + other.count,
          into.cured_by_scale + other.cured_by_scale,
          std::max(into.error, other.error),
          std::max(into.fine_error, other.fine_error),
          std::max(into.share, other.share),
          std::max(into.size, other.size),
          std::min(into.magnitude, other.magnitude),
          std::min(into.vertices, other.vertices)};
}

/// Of the failures that are left to this member of the set.
Demand demand_on(const Remedy* remedy, Remedies set, const Demands& demands) {
  Demand total;
  for (const auto& [own, demand] : demands) {
    if (std::countr_zero(own & set) == std::countr_zero(bit_of(remedy))) add(total, demand);
  }
  return total;
}

std::string text_of(const Remedy& remedy, char between = ' ') {
  return remedy.word.empty() ? std::string(remedy.flag)
                             : fmt::format("{}{}{}", remedy.flag, between, remedy.word);
}

std::string stored_name(const Remedy& remedy) { return text_of(remedy, '=').substr(2); }

}  // namespace

void add(Demands& into, const Demands& other) {
  for (const auto& [set, demand] : other) add(into[set], demand);
}

Demands demands_of(const Diagnosis& failure, const Contract& contract, std::uint64_t weight) {
  return {{remedies_for(failure, contract), demand_of(failure, contract, weight)}};
}

std::vector<Remedies> covering_sets(const Demands& demands) {
  std::set<Remedies> seen;
  std::vector<Remedies> found;
  if (!demands.empty()) extend(0, demands, seen, found);
  std::ranges::sort(found, {}, [](Remedies set) { return std::pair(cost_of(set), set); });
  return found;
}

std::optional<std::string> flags_for(Remedies set, const Demands& demands) {
  std::vector<std::string> words;
  for (const Remedy* remedy : members(set)) {
    std::uint64_t cleared = 0;
    for (const auto& [own, demand] : demands)
      cleared += (own & bit_of(remedy)) != 0 ? demand.count : 0;
    // A few failures may share by chance what many cases have.
    if (!is_epsilon(*remedy) && cleared < (remedy->cost <= 2 ? 2 : 10)) return std::nullopt;
    // In one list, since a Python call can name a keyword only once.
    if (!words.empty() && remedy->flag == kSkipFlag) {
      words.back() += fmt::format(",{}", remedy->word);
      continue;
    }
    words.push_back(text_of(*remedy));
    if (remedy->value == nullptr) continue;
    const std::optional<double> value = remedy->value(demand_on(remedy, set, demands));
    if (!value) return std::nullopt;
    words.push_back(fmt::format("{}", *value));
  }
  return fmt::format("{}", fmt::join(words, " "));
}

bool clears(const std::string& flags, const Demands& demands) {
  const Remedies set = remedies_in(flags);
  const auto suffices = [&](const Remedy* remedy) {
    const Demand demand = demand_on(remedy, set, demands);
    if (remedy->value == nullptr || demand.count == 0) return true;
    const std::string rest =
        flags.substr(flags.find(std::string(remedy->flag) + ' ') + remedy->flag.size() + 1);
    const std::optional<double> given = parse_number(rest.substr(0, rest.find(' ')));
    const std::optional<double> needed = remedy->value(demand);
    const bool upper_limit = remedy->flag == "--max-vertices" || remedy->flag == "--range";
    return needed && (upper_limit ? given <= needed : given >= needed);
  };
  return first_left(set, demands) == nullptr && std::ranges::all_of(members(set), suffices);
}

std::string names_of(Remedies set) {
  std::vector<std::string> names;
  for (const Remedy* remedy : members(set)) names.push_back(stored_name(*remedy));
  return fmt::format("{}", fmt::join(names, " "));
}

Remedies remedies_named(const std::string& names) {
  Remedies set = 0;
  for (const Remedy& remedy : remedy_table()) {
    if ((' ' + names + ' ').find(' ' + stored_name(remedy) + ' ') != std::string::npos)
      set |= bit_of(&remedy);
  }
  return set;
}

Remedies remedies_in(const std::string& text) {
  const std::string flags = boost::replace_all_copy(text, ",", fmt::format(" {} ", kSkipFlag));
  Remedies set = 0;
  for (const Remedy& remedy : remedy_table()) {
    if ((flags + ' ').find(text_of(remedy) + ' ') != std::string::npos) set |= bit_of(&remedy);
  }
  return set;
}

Remedies forgiving_nothing() {
  return ~remedies_named("skin tolerance relative-tolerance precision=f32");
}

std::string breaches_of(Remedies set, const Demands& demands) {
  std::vector<std::string_view> words;
  for (const Remedy* remedy : members(set)) {
    if (demand_on(remedy, set, demands).count > 0) words.push_back(remedy->breach);
  }
  return fmt::format("{}", fmt::join(words, " or "));
}

}  // namespace nearhit::kit
