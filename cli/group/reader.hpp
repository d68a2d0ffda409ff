// What the readers of each format share.
#pragma once

#include <fmt/format.h>

#include <array>
#include <map>
#include <optional>
#include <span>

#include "group/meaning.hpp"
#include "group/segment_file.hpp"

namespace nearhit::files {

/// Bad input, at a place in the text. read_segments turns the place into a line.
struct Fault {
  Fault(const char* at, std::string why) : place(at), cause(std::move(why)) {}
  template <class First, class... More>
  Fault(const char* at, fmt::format_string<const First&, const More&...> why, const First& first,
        const More&... more)
      : Fault(at, fmt::format(why, first, more...)) {}

  const char* place;
  std::string cause;
};

/// A file as it is being read.
struct Reading {
  std::string source;  // its name, for a line that converts it
  Unit unit = Unit::segment;
  SegmentFile file;
  std::map<std::string, std::size_t> skipped;  // such as "points"
  bool cut_polygons = false;                   // into segments
  bool has_no_ends = false;  // some row is a point or a box, so it must be read by feature
};

inline constexpr const char* kEmptyGeometries = "empty geometries";

/// Whether a record's number must be carried. By feature, each row of the output begins with it.
inline bool carries_number(const Reading& reading) { return reading.unit == Unit::segment; }

inline void end_record(Reading& reading) {
  SegmentFile& file = reading.file;
  file.records.push_back({file.segments.size(), file.parts.size(), file.cells.size()});
}

bool is_empty_record(const SegmentFile& file, std::size_t i);

inline bool is_open(std::span<const Point> ring) {
  return !ring.empty() && (ring.front().x != ring.back().x || ring.front().y != ring.back().y);
}

void add_point(Reading& reading, Point p);
void add_path(Reading& reading, std::span<const Point> vertices);
void add_polygon(Reading& reading, std::span<const std::vector<Point>> rings);
/// A row's point, segment or box. Throws a Fault at `place` for a box that is upside down.
void add_corners(Reading& reading, Holds holds, Segment corners, const char* place);

/// Notes a coordinate system under any of its usual names, and refuses a second one.
void add_crs(Reading& reading, std::string_view name, const char* place);

/// A value in quotes, cut short, for a message.
std::string shown(std::string_view value);

inline bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }
std::string_view trimmed(std::string_view text);
std::string lowered(std::string_view text);

void read_table(std::string_view text, const TableOptions& options, Reading& reading);
void read_json(std::string_view text, const TableOptions& options, Reading& reading);

/// Whether the text starts with a geometry's keyword, and then a bracket or EMPTY.
bool starts_wkt(std::string_view text);
/// Whether the text is nothing, or a word such as NULL that tools write for a missing geometry.
bool is_missing(std::string_view text);
/// Adds one geometry, and returns the text after it.
std::string_view read_wkt(std::string_view text, Reading& reading, int nesting = 0);

}  // namespace nearhit::files
