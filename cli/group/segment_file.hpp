// Segments or features from the files that people have: delimited text, WKT, GeoJSON and JSON
// arrays.
#pragma once

#include <cstdint>
#include <nearhit/join.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace nearhit::files {

/// Limits, far above real use, past which a file is refused at once.
inline constexpr std::size_t kLongestRow = 64U << 20U;
inline constexpr std::size_t kMostColumns = 10'000;
inline constexpr int kDeepest = 64;

/// By segment, lines and rings are cut up, and points are skipped. By feature they stay whole, as
/// parts, and only a row of four numbers is a segment. `either` is by segment, unless the file has
/// only points, or rows of boxes.
enum class Unit : std::uint8_t { segment, feature, either };

/// A polygon if it has rings, and otherwise a line of one point or more.
struct Part {
  std::size_t points_end, rings_end;
};

/// A row or feature of the input, which may hold many segments or parts.
struct Record {
  std::size_t segments_end, parts_end, cells_end;
};

struct SegmentFile {
  Unit unit = Unit::segment;  // by which it was read
  std::string crs;            // the coordinate system that it states, such as EPSG:4326
  std::vector<Segment> segments;
  std::vector<Part> parts;
  std::vector<Point> points;
  std::vector<std::uint32_t> ring_ends;  // counted from the first point of their part
  std::vector<std::string> columns;      // the names of what is carried into the output
  std::vector<Record> records;
  std::string cells;               // each record's carried values as CSV, a comma before each
  std::vector<std::string> notes;  // what was skipped or inferred
};

/// What settles an ambiguous table. Zero and empty mean "work it out".
struct TableOptions {
  char delimiter = 0;  // a space stands for any run of blanks
  char decimal = 0;
  /// Names, or positions from 1: x1, y1, x2 and y2; x and y; or one of WKT.
  std::vector<std::string> columns{};
  std::string encoding{};
  std::string line_id{};          // the column that gathers rows of vertices into lines
  std::size_t polyline_from = 0;  // the position of the first x in a row of vertices
};

/// Throws kit::InputError with `source`, the line and the cause.
SegmentFile read_segments(std::string bytes, const std::string& source,
                          const TableOptions& options = {}, Unit unit = Unit::segment);

/// The features of a file, as the library takes them. It points into the file.
struct FeatureList {
  std::vector<ShapeRef> parts;
  std::vector<std::uint32_t> ends;

  operator bulk::Features() const { return {parts, ends}; }
};

/// The file must have been read by feature.
FeatureList features_of(const SegmentFile& file);

/// Appends a comma and a value, quoted if need be. Text that a spreadsheet would run as a formula
/// gets an apostrophe before it.
void append_cell(std::string& out, std::string_view value);

}  // namespace nearhit::files
