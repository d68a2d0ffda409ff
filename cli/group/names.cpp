#include "group/names.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "system/text.hpp"

namespace nearhit::files {
namespace {

/// The first few names, for a message.
std::string listed(const Names& names) {
  Names first;
  for (const std::string& name : std::span(names).first(std::min<std::size_t>(names.size(), 12)))
    first.push_back(shown(name));
  return fmt::format("{}", fmt::join(first, ", "));
}

Names names_at(const Names& names, std::span<const std::size_t> places) {
  Names chosen(places.size());
  std::ranges::transform(places, chosen.begin(), [&](std::size_t column) { return names[column]; });
  return chosen;
}

}  // namespace

std::optional<std::array<std::size_t, 4>> find_coordinates(const Names& names, const char* place) {
  const Meaning meaning = meaning_of(names);
  const std::vector<std::size_t>& at = meaning.places;
  if (meaning.holds == Holds::segments) return std::array{at[0], at[1], at[2], at[3]};
  if (meaning.holds != Holds::rival_ends) return std::nullopt;
  throw Fault(place,
              "it is not clear which of {} are the two ends. Name them, or give "
              "their positions, with --columns X1,Y1,X2,Y2. If each row is a "
              "polyline, give --polyline-from {}",
              listed(names_at(names, at)), std::ranges::min(at) + 1);
}

bool has_columns(const Names& names, const Names& wanted) {
  return !wanted.empty() && std::ranges::all_of(wanted, [&](const std::string& name) {
    return std::ranges::count(names, lowered(name), lowered) > 0;
  });
}

std::vector<std::size_t> chosen_columns(const Names& names, const Names& wanted,
                                        const char* place) {
  // No position is 0, so 0,1,2,3 can only be the names that pandas gives.
  const bool by_name = std::ranges::count(wanted, "0") > 0;
  std::vector<std::size_t> places;
  for (const std::string& column : wanted) {
    const double position = by_name ? 0 : kit::parse_number(column).value_or(0);
    const bool positional = position >= 1 && position <= static_cast<double>(names.size()) &&
                            position == std::floor(position);
    const auto matches = std::ranges::count(names, lowered(column), lowered);
    if (!positional && matches != 1) {
      throw Fault(place, "--columns: {} column is called {}. Give names, or positions from 1 to {}",
                  matches == 0 ? "no" : "more than one", shown(column), names.size());
    }
    places.push_back(positional
                         ? static_cast<std::size_t>(position) - 1
                         : std::ranges::find(names, lowered(column), lowered) - names.begin());
    if (std::ranges::count(places, places.back()) > 1)
      throw Fault(place, "--columns names one column twice");
  }
  return places;
}

Meaning row_meaning(const Names& names, const TableOptions& options, const char* place) {
  if (options.columns.size() >= 2)
    return {options.columns.size() == 2 ? Holds::points : Holds::segments,
            chosen_columns(names, options.columns, place)};
  find_coordinates(names, place);  // which refuses rival ends
  Meaning meaning = meaning_of(names);
  const std::vector<std::size_t>& at = meaning.places;
  if (meaning.holds == Holds::extents) {
    throw Fault(place, "{}. If each row is just the point of {}, give --columns {},{}",
                not_two_ends(names, place).cause, listed(names_at(names, std::span(at).first(2))),
                at[0] + 1, at[1] + 1);
  }
  if (meaning.holds != Holds::vertices) return meaning;
  if (!options.line_id.empty()) return {Holds::points, {at[0], at[1]}};
  const auto id = std::ranges::find_if(names, [](const std::string& name) {
    return lowered(name).ends_with("id") || lowered(name) == "group";
  });
  throw Fault(place,
              "{} shows that the rows are the vertices of lines. Name the column that "
              "tells the lines apart, "
              "with --line-id {}. Or take each row for a point, with --columns {},{}",
              shown(names[at[2]]),
              id != names.end() ? kit::shell_word(kit::printable(*id, 60)) : "COLUMN", at[0] + 1,
              at[1] + 1);
}

Fault not_two_ends(const Names& names, const char* place) {
  return {place,
          "the names {} do not say which columns are x1, y1, x2 and y2. If the "
          "two ends are there, give their positions or names with --columns "
          "X1,Y1,X2,Y2",
          listed(names)};
}

}  // namespace nearhit::files
