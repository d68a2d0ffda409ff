#include "group/meaning.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>

namespace nearhit::files {
namespace {

using Words = std::initializer_list<std::string_view>;
using Places = std::vector<std::size_t>;
/// The columns of x, and of y.
using Axes = std::array<Places, 2>;

constexpr std::array<std::array<std::string_view, 7>, 2> kAxes{
    {{"x", "lon", "lng", "long", "longitude", "east", "easting"},
     {"y", "lat", "lat", "lat", "latitude", "north", "northing"}}};

/// In the order that the ends come.
constexpr std::array<std::string_view, 25> kEnds{
    "",    "start",  "begin", "from", "source", "src", "origin", "first", "s",           "a",
    "0",   "1",      "2",     "3",    "b",      "e",   "second", "last",  "destination", "dest",
    "dst", "target", "to",    "stop", "end"};

/// Letters and digits in lower case, without a unit in brackets.
std::string plain(std::string_view name) {
  std::string result(name.substr(0, name.find_first_of("([")));
  for (char& c : result) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  std::erase_if(result, [](char c) {
    return (c < 'a' || c > 'z') && (c < '0' || c > '9') && static_cast<unsigned char>(c) < 0x80;
  });
  return result;
}

std::optional<std::size_t> end_named(std::string_view word) {
  for (const std::string_view filler : {"point", "pt", "p", ""}) {
    for (const std::string_view rest :
         {word.starts_with(filler) ? word.substr(filler.size()) : word,
          word.ends_with(filler) ? word.substr(0, word.size() - filler.size()) : word}) {
      const auto* found = std::ranges::find(kEnds, rest);
      if (found != kEnds.end() && (!rest.empty() || word.empty())) return found - kEnds.begin();
    }
  }
  return std::nullopt;
}

std::optional<std::size_t> end_of(std::string_view name, std::size_t axis) {
  for (const std::string_view word : kAxes[axis]) {
    if (name.starts_with(word)) {
      if (const auto end = end_named(name.substr(word.size()))) return end;
    }
    if (name.ends_with(word)) {
      if (const auto end = end_named(name.substr(0, name.size() - word.size()))) return end;
    }
  }
  return std::nullopt;
}

Names plain_names(const Names& names) {
  Names plains(names.size());
  std::ranges::transform(names, plains.begin(), plain);
  return plains;
}

bool is_among(std::string_view word, Words words) { return std::ranges::count(words, word) > 0; }

/// What is left of a name without its axis, such as "stop" of stop_lat. A bare x or y may be any
/// word's last letter, so the longest axis is taken.
std::optional<std::string> stem_of(std::string_view name, std::size_t axis) {
  std::optional<std::string> stem;
  for (const std::string_view word : kAxes[axis]) {
    if (name.size() < word.size() || (stem && stem->size() <= name.size() - word.size())) continue;
    if (name.ends_with(word)) stem = name.substr(0, name.size() - word.size());
    if (name.starts_with(word)) stem = name.substr(word.size());  // second, for xmax
  }
  return stem;
}

/// The stems that have both axes.
std::map<std::string, Axes> pairs_among(const Names& plains) {
  std::map<std::string, Axes> pairs;
  for (std::size_t column = 0; column < plains.size(); ++column) {
    for (const std::size_t axis : {0, 1}) {
      if (const auto stem = stem_of(plains[column], axis)) pairs[*stem][axis].push_back(column);
    }
  }
  // "max" and "may" are no point.
  std::erase_if(pairs, [](const auto& pair) {
    return pair.second[0].empty() || pair.second[1].empty() || pair.first == "ma";
  });
  return pairs;
}

std::optional<Meaning> as_segments(const Names& plains) {
  std::map<std::size_t, Axes> ends;
  for (std::size_t column = 0; column < plains.size(); ++column) {
    for (const std::size_t axis : {0, 1}) {
      if (const auto end = end_of(plains[column], axis)) ends[*end][axis].push_back(column);
    }
  }
  Places found;
  std::size_t points = 0;
  for (const auto& [end, axes] : ends) {
    if (axes[0].empty() || axes[1].empty()) continue;
    ++points;
    for (const Places& columns : axes) found.insert(found.end(), columns.begin(), columns.end());
  }
  if (found.size() < 4) return std::nullopt;
  return Meaning{found.size() == 4 && points == 2 ? Holds::segments : Holds::rival_ends, found};
}

Places columns_named(const Names& plains, Words words) {
  Places places;
  for (std::size_t column = 0; column < plains.size(); ++column) {
    if (is_among(plains[column], words)) places.push_back(column);
  }
  return places;
}

/// Columns that make each row more than a point. A height or a length alone may be any attribute.
Places extent_columns(const Names& plains, const Places& point) {
  Places places = columns_named(plains, {"r", "rad", "radius", "diameter"});
  const auto add_both = [&](Words first, Words second) {
    const Places a = columns_named(plains, first);
    const Places b = columns_named(plains, second);
    if (!a.empty() && !b.empty()) places.insert(places.end(), {a[0], b[0]});
  };
  add_both(
      {"w", "width", "halfwidth", "bboxw", "bboxwidth", "boxw", "boxwidth"},
      {"h", "height", "l", "length", "halfheight", "bboxh", "bboxheight", "boxh", "boxheight"});
  add_both({"l", "len", "length"},
           {"angle", "theta", "bearing", "azimuth", "heading", "direction"});
  for (std::size_t column = 0; column < plains.size(); ++column) {
    const std::string& name = plains[column];
    // Half of a second end, though "by" is a word.
    if (std::ranges::count(point, column) == 0 && name != "by" &&
        (end_of(name, 0) || end_of(name, 1)) &&
        std::ranges::count(kAxes[0], name) + std::ranges::count(kAxes[1], name) == 0)
      places.push_back(column);
  }
  return places;
}

/// Whether a stem says where something is, and not how large or how fast.
bool is_position(const std::string& stem, const std::string& x) {
  return x.size() > stem.size() + 1 || end_named(stem) ||
         is_among(stem, {"c", "center", "centre", "centroid", "coord", "coords", "coordinate",
                         "loc", "location", "p", "point", "pos", "position", "pt", "utm"});
}

}  // namespace

std::optional<std::size_t> order_column(const Names& names) {
  const Names plains = plain_names(names);
  const auto found = std::ranges::find_if(plains, [&](const std::string& name) {
    // By itself it may be any attribute.
    if (name == "order")
      return !columns_named(plains, {"group", "line", "lineid", "pathid", "shapeid", "trackid"})
                  .empty();
    return name.ends_with("ptsequence") || name.starts_with("vertex") ||
           is_among(name, {"seq", "sequence", "pointorder", "pointsequence", "ptorder", "ptseq",
                           "pathorder"});
  });
  return found != plains.end() ? std::optional(found - plains.begin()) : std::nullopt;
}

Meaning meaning_of(const Names& names) {
  const Names plains = plain_names(names);
  const std::map<std::string, Axes> pairs = pairs_among(plains);
  if (auto segments = as_segments(plains)) {
    // A third corner.
    if (pairs.contains("a") && pairs.contains("b") && pairs.contains("c"))
      segments->holds = Holds::rival_ends;
    return *segments;
  }
  Places sides;
  for (const std::string_view side : {"west", "south", "east", "north"})
    std::ranges::copy(columns_named(plains, {side}), std::back_inserter(sides));
  if (sides.size() == 4) return {Holds::boxes, sides};
  if (pairs.contains("min") && pairs.contains("max")) {
    const Axes& least = pairs.at("min");
    const Axes& most = pairs.at("max");
    return {Holds::boxes, {least[0][0], least[1][0], most[0][0], most[1][0]}};
  }
  const auto position = std::ranges::find_if(
      pairs, [&](const auto& pair) { return is_position(pair.first, plains[pair.second[0][0]]); });
  if (position == pairs.end()) return {};
  Places places{position->second[0][0], position->second[1][0]};
  Places more = extent_columns(plains, places);
  for (const auto& [stem, axes] : pairs) {
    for (const Places& columns : axes) {
      std::ranges::copy_if(columns, std::back_inserter(more), [&](std::size_t column) {
        return std::ranges::count(places, column) == 0 && std::ranges::count(more, column) == 0;
      });
    }
  }
  if (!more.empty()) {
    places.insert(places.end(), more.begin(), more.end());
    return {Holds::extents, places};
  }
  const auto order = order_column(names);
  if (order) places.push_back(*order);
  return {order ? Holds::vertices : Holds::points, places};
}

bool names_a_point(std::string_view first, std::string_view second) {
  const auto pair = [](const std::string& x, const std::string& y) {
    // The same but for the axis, as in cx and cy.
    const auto [at_x, at_y] = std::ranges::mismatch(x, y);
    return (end_of(x, 0) && end_of(x, 0) == end_of(y, 1)) ||
           (at_x != x.end() && at_y != y.end() && *at_x == 'x' && *at_y == 'y' &&
            std::equal(at_x + 1, x.end(), at_y + 1, y.end()));
  };
  return pair(plain(first), plain(second)) || pair(plain(second), plain(first));
}

bool are_placeholders(const Names& names) {
  const std::size_t digit = names.empty() ? std::string::npos : names[0].find_first_of("01");
  if (digit == std::string::npos) return false;
  std::size_t number = names[0][digit] - '0';
  return std::ranges::all_of(names, [&](const std::string& name) {
    return name == std::string(names[0]).replace(digit, 1, std::to_string(number++));
  });
}

}  // namespace nearhit::files
