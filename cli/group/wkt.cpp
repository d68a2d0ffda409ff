// Well-known text, with any Z and M, and PostGIS's SRID prefix.
#include <algorithm>

#include "group/reader.hpp"
#include "system/text.hpp"

namespace nearhit::files {
namespace {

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
  throw Fault(text.data(), "bad WKT: expected {}, but found {}", wanted,
              text.empty() ? "the end" : shown(text.substr(0, 20)));
}

/// One geometry, as it is being read.
struct Geometry {
  std::string_view& text;
  Reading& reading;
  const char* start;
  int nesting;
  std::size_t width;  // the numbers of a vertex. With no Z or M, 0 until the first has shown it.
};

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
void take_list(Geometry& g, Item item) {
  if (take(g.text, "empty")) {
    ++g.reading.skipped[kEmptyGeometries];
    return;
  }
  if (!take(g.text, "(")) unexpected(g.text, "'(' or EMPTY");
  do {
    item();
  } while (take(g.text, ","));
  if (!take(g.text, ")")) unexpected(g.text, "',' or ')'");
}

/// None, or at least `fewest`.
std::vector<Point> take_vertices(Geometry& g, std::size_t fewest) {
  skip_blanks(g.text);
  const char* const start = g.text.data();
  std::vector<Point> vertices;
  take_list(g, [&] { vertices.push_back(take_vertex(g.text, g.width)); });
  if (vertices.empty() || vertices.size() >= fewest) return vertices;
  throw Fault(start,
              "bad WKT: a {} needs {} vertices or more, with commas between, and this has {}",
              fewest == 2 ? "line" : "ring", fewest, vertices.size());
}

template <bool Closed>
void take_line(Geometry& g) {
  std::vector<Point> vertices = take_vertices(g, Closed ? 3 : 2);
  if (vertices.empty()) return;
  if (Closed && is_open(vertices)) vertices.push_back(vertices.front());
  add_path(g.reading, vertices);
}

void take_polygon(Geometry& g) {
  std::vector<std::vector<Point>> rings;
  take_list(g, [&] {
    if (auto ring = take_vertices(g, 3); !ring.empty()) rings.push_back(std::move(ring));
  });
  add_polygon(g.reading, rings);
}

void take_point(Geometry& g) {
  take_list(g, [&] {
    add_point(g.reading, take_vertex(g.text, g.width));
    if (g.text.starts_with(',')) unexpected(g.text, "')', since a POINT has one vertex");
  });
}

/// The members of a MULTIPOINT may or may not have brackets of their own.
void take_member_point(Geometry& g) {
  const bool own = peek(g.text).empty() || lowered(peek(g.text)) == "empty";
  own ? take_point(g) : add_point(g.reading, take_vertex(g.text, g.width));
}

void take_member(Geometry& g) { g.text = read_wkt(g.text, g.reading, g.nesting + 1); }

void refuse_curve(Geometry& g) {
  throw Fault(g.start, "curved WKT has no segments: convert it to lines first");
}

using Take = void (*)(Geometry&);

template <Take Member>
void take_many(Geometry& g) {
  take_list(g, [&] { Member(g); });
}

constexpr std::array<std::pair<std::string_view, Take>, 16> kTypes{
    {{"point", take_point},
     {"multipoint", take_many<take_member_point>},
     {"linestring", take_line<false>},
     {"linearring", take_line<true>},
     {"multilinestring", take_many<take_line<false>>},
     {"polygon", take_polygon},
     {"triangle", take_polygon},
     {"multipolygon", take_many<take_polygon>},
     {"tin", take_many<take_polygon>},
     {"polyhedralsurface", take_many<take_polygon>},
     {"geometrycollection", take_many<take_member>},
     {"circularstring", refuse_curve},
     {"compoundcurve", refuse_curve},
     {"curvepolygon", refuse_curve},
     {"multicurve", refuse_curve},
     {"multisurface", refuse_curve}}};

/// All that comes before a geometry's first bracket or EMPTY.
struct Head {
  Take take_rest;
  std::size_t width;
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

std::string_view read_wkt(std::string_view text, Reading& reading, int nesting) {
  skip_blanks(text);
  const char* start = text.data();
  if (nesting > kDeepest) throw Fault(start, "WKT nested more than {} deep", kDeepest);
  const std::optional<Head> head = take_head(text);
  if (!head) unexpected(text, "a geometry such as LINESTRING (0 0, 1 1)");
  if (!head->srid.empty()) add_crs(reading, "EPSG:" + std::string(head->srid), start);
  Geometry geometry{text, reading, start, nesting, head->width};
  head->take_rest(geometry);
  return text;
}

}  // namespace nearhit::files
