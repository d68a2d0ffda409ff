// Well-known text, with any Z and M, and PostGIS's SRID prefix.
#include <algorithm>

#include "group/reader.hpp"
#include "system/text.hpp"

namespace nearhit::files {
namespace {

enum class Wkt : std::uint8_t {
  point,
  points,
  line,
  ring,
  lines,
  polygon,
  polygons,
  collection,
  curve
};

constexpr std::array<std::pair<std::string_view, Wkt>, 16> kTypes{
    {{"point", Wkt::point},
     {"multipoint", Wkt::points},
     {"linestring", Wkt::line},
     {"linearring", Wkt::ring},
     {"multilinestring", Wkt::lines},
     {"polygon", Wkt::polygon},
     {"triangle", Wkt::polygon},
     {"multipolygon", Wkt::polygons},
     {"tin", Wkt::polygons},
     {"polyhedralsurface", Wkt::polygons},
     {"geometrycollection", Wkt::collection},
     {"circularstring", Wkt::curve},
     {"compoundcurve", Wkt::curve},
     {"curvepolygon", Wkt::curve},
     {"multicurve", Wkt::curve},
     {"multisurface", Wkt::curve}}};

void skip_blanks(std::string_view& text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
}

/// The next word or number, which is empty before a bracket, a comma or the end.
std::string_view peek(std::string_view& text) {
  skip_blanks(text);
  const auto ends = [](char c) {
    return is_blank(c) || c == '(' || c == ')' || c == ',' || c == ';' || c == '"';
  };
  return {text.begin(), std::find_if(text.begin(), text.end(), ends)};
}

bool take(std::string_view& text, std::string_view token) {
  const std::string_view word = peek(text);
  const std::string_view next = word.empty() ? text.substr(0, 1) : word;
  const bool found = next.size() == token.size() && lowered(next) == token;
  if (found) text.remove_prefix(token.size());
  return found;
}

[[noreturn]] void unexpected(std::string_view text, std::string_view wanted) {
  throw Fault{text.data(), fmt::format("bad WKT: expected {}, but found {}", wanted,
                                       text.empty() ? "the end" : shown(text.substr(0, 20)))};
}

/// All that comes before a geometry's first bracket or EMPTY.
struct Head {
  Wkt type;
  std::size_t width;  // the numbers of a vertex. With no Z or M, 0 until the first has shown it.
  std::string_view srid;
};

/// Nothing unless the text has a known keyword.
std::optional<Head> take_head(std::string_view& text) {
  std::string_view srid;
  if (lowered(peek(text).substr(0, 5)) == "srid=") {
    srid = peek(text).substr(5);
    text.remove_prefix(peek(text).size());
    take(text, ";");
  }
  const std::string word = lowered(peek(text).substr(0, 24));
  for (const auto& [name, type] : kTypes) {
    if (word.empty() || !word.starts_with(name)) continue;
    std::string_view tail = std::string_view(word).substr(name.size());
    if (!tail.empty() && tail != "z" && tail != "m" && tail != "zm") continue;
    text.remove_prefix(word.size());
    for (const std::string_view tag : {"zm", "z", "m"}) {
      if (tail.empty() && take(text, tag)) tail = tag;
    }
    return Head{type, tail.empty() ? 0 : 2 + tail.size(), srid};
  }
  return std::nullopt;
}

/// A lost comma would otherwise turn a vertex into the Z and M of the one before it.
Point take_vertex(std::string_view& text, std::size_t& width) {
  std::array<double, 2> place{};
  std::size_t count = 0;
  for (std::string_view word = peek(text); !word.empty() || count < std::max<std::size_t>(width, 2);
       word = peek(text), ++count) {
    if (count == (width == 0 ? 4 : width))
      unexpected(text, width == 0
                           ? "',' or ')' after four numbers"
                           : fmt::format("',' or ')', since each vertex has {} numbers", width));
    const std::optional<double> value = kit::parse_number(word);
    // Z and M are dropped, and an unknown measure is often written as NaN.
    if (!value && (count < 2 || lowered(word) != "nan"))
      unexpected(text, count < 2 || !word.empty()
                           ? "a finite number"
                           : fmt::format("{} numbers in each vertex", width));
    if (count < 2) place[count] = value.value_or(0);
    text.remove_prefix(word.size());
  }
  width = count;
  return {place[0], place[1]};
}

/// EMPTY, or items with commas between in brackets.
template <class Item>
void take_list(std::string_view& text, Reading& reading, Item item) {
  if (take(text, "empty")) {
    ++reading.skipped[kEmptyGeometries];
    return;
  }
  if (!take(text, "(")) unexpected(text, "'(' or EMPTY");
  do {
    item();
  } while (take(text, ","));
  if (!take(text, ")")) unexpected(text, "',' or ')'");
}

/// None, or at least `fewest`.
std::vector<Point> take_vertices(std::string_view& text, Reading& reading, std::size_t& width,
                                 std::size_t fewest) {
  skip_blanks(text);
  const char* const start = text.data();
  std::vector<Point> vertices;
  take_list(text, reading, [&] { vertices.push_back(take_vertex(text, width)); });
  if (vertices.empty() || vertices.size() >= fewest) return vertices;
  throw Fault{
      start,
      fmt::format("bad WKT: a {} needs {} vertices or more, with commas between, and this has {}",
                  fewest == 2 ? "line" : "ring", fewest, vertices.size())};
}

void take_line(std::string_view& text, Reading& reading, std::size_t& width, bool closed = false) {
  std::vector<Point> vertices = take_vertices(text, reading, width, closed ? 3 : 2);
  if (vertices.empty()) return;
  if (closed &&
      (vertices.front().x != vertices.back().x || vertices.front().y != vertices.back().y))
    vertices.push_back(vertices.front());
  add_path(reading, vertices);
}

void take_polygon(std::string_view& text, Reading& reading, std::size_t& width) {
  std::vector<std::vector<Point>> rings;
  take_list(text, reading, [&] {
    if (auto ring = take_vertices(text, reading, width, 3); !ring.empty())
      rings.push_back(std::move(ring));
  });
  add_polygon(reading, rings);
}

void take_point(std::string_view& text, Reading& reading, std::size_t& width) {
  take_list(text, reading, [&] {
    add_point(reading, take_vertex(text, width));
    if (text.starts_with(',')) unexpected(text, "')', since a POINT has one vertex");
  });
}

void take_points(std::string_view& text, Reading& reading, std::size_t& width) {
  // The members may or may not have brackets of their own.
  take_list(text, reading, [&] {
    const bool own = peek(text).empty() || lowered(peek(text)) == "empty";
    own ? take_point(text, reading, width) : add_point(reading, take_vertex(text, width));
  });
}

void take_geometry(std::string_view& text, Reading& reading, int nesting) {
  skip_blanks(text);
  const char* start = text.data();
  if (nesting > kDeepest) throw Fault{start, fmt::format("WKT nested more than {} deep", kDeepest)};
  const std::optional<Head> head = take_head(text);
  if (!head) unexpected(text, "a geometry such as LINESTRING (0 0, 1 1)");
  if (!head->srid.empty()) add_crs(reading, "EPSG:" + std::string(head->srid), start);
  std::size_t width = head->width;
  switch (head->type) {
    case Wkt::point: return take_point(text, reading, width);
    case Wkt::points: return take_points(text, reading, width);
    case Wkt::line: return take_line(text, reading, width);
    case Wkt::ring: return take_line(text, reading, width, true);
    case Wkt::lines: return take_list(text, reading, [&] { take_line(text, reading, width); });
    case Wkt::polygon: return take_polygon(text, reading, width);
    case Wkt::polygons:
      return take_list(text, reading, [&] { take_polygon(text, reading, width); });
    case Wkt::collection:
      return take_list(text, reading, [&] { take_geometry(text, reading, nesting + 1); });
    case Wkt::curve: throw Fault{start, "curved WKT has no segments: convert it to lines first"};
  }
}

}  // namespace

bool starts_wkt(std::string_view text) {
  if (!take_head(text)) return false;
  if (take(text, "empty")) return true;
  // Not a heading such as "Point (m)".
  return take(text, "(") &&
         (peek(text).empty() || text.find_first_of("+-.0123456789") == 0 ||
          lowered(peek(text)) == "nan" || lowered(peek(text)) == "empty" || take_head(text));
}

bool is_missing(std::string_view text) {
  constexpr std::array<std::string_view, 13> kSpellings{"",    "null", "(null)", "<null>", "[null]",
                                                        "\\n", "none", "nil",    "na",     "<na>",
                                                        "n/a", "nan",  "empty"};
  text = trimmed(text);
  return text.size() <= 6 && std::ranges::count(kSpellings, lowered(text)) > 0;
}

std::string_view read_wkt(std::string_view text, Reading& reading) {
  take_geometry(text, reading, 0);
  return text;
}

}  // namespace nearhit::files
