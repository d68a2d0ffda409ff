#include "cases/contract_flags.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "system/errors.hpp"
#include "system/spelling.hpp"
#include "system/text.hpp"

namespace nearhit::kit {
namespace {

using Text = std::optional<std::string>;
using Names = std::vector<std::string_view>;
constexpr bool kLimitsCases = true;

/// A member of the contract, and the one that says whether a flag has stated it.
template <class T>
struct Field {
  T Contract::*member;
  bool Contract::*stated = nullptr;

  void set(Contract& contract, T value) const {
    contract.*member = value;
    if (stated != nullptr) contract.*stated = true;
  }
  [[nodiscard]] bool is_default(const Contract& contract) const {
    return contract.*member == Contract().*member && (stated == nullptr || !(contract.*stated));
  }
};
template <class T, class... Stated>
Field(T Contract::*, Stated...) -> Field<T>;

/// `names` are those of the field's values, in order.
template <class T>
ContractFlag choice_flag(const char* name, Field<T> field, const Names& names, const char* help,
                         bool limits_cases = false) {
  const auto read = [=](Contract& contract, const std::string& text) -> Text {
    const auto found = std::ranges::find(names, text);
    if (found == names.end())
      return fmt::format("{} or {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
    field.set(contract, static_cast<T>(found - names.begin()));
    return {};
  };
  const auto write = [=](const Contract& contract) {
    return field.is_default(contract) ? Text()
                                      : Text(names[static_cast<int>(contract.*field.member)]);
  };
  return {name, fmt::format("{}", fmt::join(names, "|")), help, limits_cases, read, write};
}

/// The numbers that a flag takes. Infinity is spelt "full".
struct Domain {
  const char *placeholder, *words;
  double least, most;
  bool whole = false;
};
constexpr Domain kDistance{"T", "a distance of 0 or more", 0, std::numeric_limits<double>::max()};

template <class T>
ContractFlag number_flag(const char* name, Field<T> field, Domain domain, const char* help,
                         bool limits_cases = false) {
  const auto read = [=](Contract& contract, const std::string& text) -> Text {
    const double value = text == "full" ? kFullRange : parse_number(text).value_or(-1);
    if (value < domain.least || value > domain.most || (domain.whole && value != std::trunc(value)))
      return domain.words;
    field.set(contract, static_cast<T>(value));
    return {};
  };
  const auto write = [=](const Contract& contract) -> Text {
    if (field.is_default(contract)) return {};
    const double value = std::optional<double>(contract.*field.member).value_or(0);
    return value == kFullRange ? "full" : fmt::format("{}", value);
  };
  return {name, domain.placeholder, help, limits_cases, read, write};
}

ContractFlag switch_flag(const char* name, bool Contract::*member, const char* help,
                         bool limits_cases = false) {
  const auto read = [=](Contract& contract, const std::string& /*text*/) {
    contract.*member = true;
    return Text();
  };
  return {name,         "",   help,
          limits_cases, read, [=](const Contract& c) { return c.*member ? "" : Text(); }};
}

/// A list from the verbs `from` to `to`, which takes the place of any earlier one.
ContractFlag verbs_flag(const char* name, Field<Verbs> field, Verb from, Verb to,
                        const char* help) {
  const std::span all(&kVerbNames[static_cast<int>(from)], &kVerbNames[static_cast<int>(to)] + 1);
  const auto read = [=](Contract& contract, const std::string& text) -> Text {
    Verbs verbs;
    std::istringstream list(text + ',');
    for (std::string item; std::getline(list, item, ',');) {
      // Every index is asked to insert.
      if (item == "insert" && from == Verb::move) continue;
      const auto found = std::ranges::find(all, item);
      if (found == all.end()) return fmt::format("a list from {}", fmt::join(all, ", "));
      verbs.set(&*found - kVerbNames.data());
    }
    field.set(contract, verbs);
    return {};
  };
  const auto write = [=](const Contract& contract) {
    Names names;
    for (const std::string_view& verb : all) {
      if ((contract.*field.member)[&verb - kVerbNames.data()]) names.push_back(verb);
    }
    return field.is_default(contract) ? Text() : fmt::format("{}", fmt::join(names, ","));
  };
  return {name, "LIST", help, kLimitsCases, read, write};
}

std::string skip_list(Breaches set, std::string_view separator) {
  Names names;
  for (std::size_t i = 0; i < kBreachCount; ++i) {
    if (set[i] && preconditions()[i].flag == kSkipFlag) names.push_back(preconditions()[i].value);
  }
  return fmt::format("{}", fmt::join(names, separator));
}

Text read_skips(Contract& contract, const std::string& text) {
  std::istringstream list(text + ',');
  for (std::string item; std::getline(list, item, ',');) {
    const auto found = std::ranges::find(preconditions(), item, &Precondition::value);
    if (found == preconditions().end() || found->flag != kSkipFlag)
      return "a list from " + skip_list(~Breaches(), ", ");
    contract.skipped.set(found - preconditions().begin());
  }
  return {};
}

}  // namespace

const std::vector<ContractFlag>& contract_flags() {
  using C = Contract;
  static const std::vector<ContractFlag> all{
      choice_flag("--touching", Field{&C::touching}, {kTouchingNames.begin(), kTouchingNames.end()},
                  "The right answer for shapes that touch (default: hit)"),
      choice_flag("--start-inside", Field{&C::start_inside_misses}, {"hit", "miss"},
                  "The right answer of a cast or sweep that starts inside (default: hit)"),
      number_flag("--tolerance", Field{&C::tolerance}, kDistance,
                  "An answer passes when it errs by a distance of at most T"),
      number_flag("--relative-tolerance", Field{&C::relative_tolerance},
                  {"R", "a share from 0 up to 1, such as 1e-4", 0, std::nextafter(1.0, 0.0)},
                  "The same, for R times the extent of the scene"),
      number_flag("--skin", Field{&C::skin}, kDistance,
                  "A hit may be said across a gap of up to T"),
      number_flag("--min-size", Field{&C::min_size}, kDistance,
                  "No edge, side, radius, move or width is under T", kLimitsCases),
      number_flag("--range", Field{&C::range, &C::states_range},
                  {"MAX|full", "'full' or a number from 1e-20 up", 1e-20, kFullRange},
                  "The largest magnitude (default: 2^20, and 4e9 for a few doubles)", kLimitsCases),
      {std::string(kSkipFlag), "LIST", "Input to leave out: " + skip_list(~Breaches(), ", "),
       kLimitsCases, read_skips,
       [](const C& c) { return c.skipped.any() ? skip_list(c.skipped, ",") : Text(); }},
      choice_flag("--polygons", Field{&C::polygons, &C::states_polygons},
                  {kPolygonClassNames.begin(), kPolygonClassNames.end()},
                  "The most that one may be (default: simple)", kLimitsCases),
      choice_flag("--winding", Field{&C::winding}, {"any", "ccw", "cw"},
                  "Of triangles and outer rings, with y upward (default: any)", kLimitsCases),
      number_flag("--max-vertices", Field{&C::max_vertices, &C::states_max_vertices},
                  {"N", "a whole number from 1 to 1000", 1, 1000, true},
                  "Of one polygon or polyline (default: 12, and 300 for a few)", kLimitsCases),
      choice_flag("--directions", Field{&C::unit_directions}, {"any", "unit"},
                  "The length of a ray's direction (default: any)", kLimitsCases),
      switch_flag("--strict", &C::strict, "Fail on rounding too"),
      verbs_flag("--ops", Field{&C::ops}, Verb::move, Verb::pairs,
                 "Of an index: move, remove, clear, query (default), within, nearest, ray, pairs"),
      switch_flag("--static", &C::is_static, "An index is not changed after its first question",
                  kLimitsCases),
      switch_flag("--superset", &C::superset, "An index may also name live items that do not meet"),
      switch_flag("--repeats", &C::repeats, "An index may name an item or a pair twice"),
      choice_flag("--world", Field{&C::world_at_origin}, {"any", "origin"},
                  "An index's world may start at (0, 0), with whole sides (default: any)",
                  kLimitsCases),
      choice_flag("--path", Field{&C::path}, {"any", "axes", "straight"},
                  "How a mover travels (default: any)"),
      choice_flag("--response", Field{&C::slides}, {"any", "slide"},
                  "Whether a mover keeps the part of its move along a wall (default: any)"),
      verbs_flag("--obstacles", Field{&C::obstacles}, Verb::box, Verb::segment,
                 "Of a mover: box, segment (default: both)"),
      number_flag("--max-move", Field{&C::max_move},
                  {"F", "a number from 0.01 to 1000", 0.01, 1000},
                  "A move is at most F times the mover's least width (default: 50)", kLimitsCases)};
  return all;
}

Contract with_flags(Contract contract, std::string_view text) {
  std::string spaced(text);
  std::ranges::replace(spaced, '=', ' ');
  std::istringstream words(spaced);
  for (std::string name; words >> name;) {
    const auto flag = std::ranges::find(contract_flags(), name, &ContractFlag::name);
    const bool known = flag != contract_flags().end();
    if (!known && name != "--precision") {
      Names names;
      for (const ContractFlag& other : contract_flags()) names.push_back(other.name);
      throw InputError(
          fmt::format("'{}' is not one of {} and --precision", name, fmt::join(names, ", ")));
    }
    std::string value;
    if (!known || !flag->value.empty()) words >> value;
    // The subject has taken out a valid precision.
    if (const Text wanted = known ? flag->read(contract, value) : "f32 or i32")
      throw InputError(fmt::format("{} takes {}, not '{}'", spelt_name(name), *wanted, value));
  }
  return contract;
}

std::string flags(const Contract& contract) {
  std::vector<std::string> words;
  for (const ContractFlag& flag : contract_flags()) {
    if (const Text value = flag.write(contract))
      words.push_back(value->empty() ? flag.name : flag.name + ' ' + *value);
  }
  return fmt::format("{}", fmt::join(words, " "));
}

}  // namespace nearhit::kit
