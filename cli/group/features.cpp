// What a geometry becomes: segments, or the parts of a feature.
#include "group/reader.hpp"

namespace nearhit::files {
namespace {

void end_part(SegmentFile& file) {
  file.parts.push_back({file.points.size(), file.ring_ends.size()});
}

}  // namespace

void add_point(Reading& reading, Point p) {
  if (reading.unit == Unit::feature) return add_path(reading, {&p, 1});
  ++reading.skipped["points"];
}

void add_path(Reading& reading, std::span<const Point> vertices) {
  SegmentFile& file = reading.file;
  if (vertices.empty()) {
    ++reading.skipped[kEmptyGeometries];
  } else if (reading.unit == Unit::feature) {
    file.points.insert(file.points.end(), vertices.begin(), vertices.end());
    end_part(file);
  } else {
    for (std::size_t i = 1; i < vertices.size(); ++i)
      file.segments.push_back({vertices[i - 1], vertices[i]});
  }
}

void add_polygon(Reading& reading, std::span<const std::vector<Point>> rings) {
  SegmentFile& file = reading.file;
  if (reading.unit == Unit::segment) {
    for (const std::vector<Point>& ring : rings) {
      add_path(reading, ring);
      // A ring is closed, whether or not its first vertex is written twice.
      if (is_open(ring)) file.segments.push_back({ring.back(), ring.front()});
    }
    reading.cut_polygons |= !rings.empty();
    return;
  }
  const std::size_t begin = file.points.size();
  for (const std::vector<Point>& ring : rings) {
    file.points.insert(file.points.end(), ring.begin(), ring.end());
    if (!ring.empty()) file.ring_ends.push_back(file.points.size() - begin);
  }
  if (file.points.size() > begin) end_part(file);
}

void add_corners(Reading& reading, Holds holds, Segment corners, const char* place) {
  if (holds == Holds::segments) return reading.file.segments.push_back(corners);
  const auto [min, max] = corners;
  if (holds == Holds::points) return add_point(reading, min);
  if (min.x > max.x || min.y > max.y)
    throw Fault(place, "the box's least x or y is above its greatest");
  const std::vector<Point> ring{min, {max.x, min.y}, max, {min.x, max.y}};
  add_polygon(reading, {&ring, 1});
}

FeatureList features_of(const SegmentFile& file) {
  FeatureList list;
  list.parts.reserve(file.segments.size() + file.parts.size());
  std::size_t segment = 0;
  std::size_t part = 0;
  for (const Record& record : file.records) {
    for (; segment < record.segments_end; ++segment)
      list.parts.emplace_back(file.segments[segment]);
    for (; part < record.parts_end; ++part) {
      const Part from = part == 0 ? Part{} : file.parts[part - 1];
      const Part to = file.parts[part];
      const auto points = std::span(file.points).first(to.points_end).subspan(from.points_end);
      const auto rings = std::span(file.ring_ends).first(to.rings_end).subspan(from.rings_end);
      if (!rings.empty()) {
        list.parts.emplace_back(Polygon{points, rings});
      } else if (points.size() > 2) {
        list.parts.emplace_back(Polyline{points});
      } else if (points.size() == 2) {
        list.parts.emplace_back(Segment{points[0], points[1]});
      } else {
        list.parts.emplace_back(points[0]);
      }
    }
    list.ends.push_back(list.parts.size());
  }
  return list;
}

}  // namespace nearhit::files
