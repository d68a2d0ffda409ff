#include "report/labels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

namespace nearhit::kit {
namespace {

constexpr std::size_t kLongestLabel = 32;
constexpr std::size_t kMostWithCoordinates = 12, kMostNumbered = 24;  // vertices of one shape

/// 1, 2, 5, 10, 20 and so on, so that the numbers shown are round ones.
std::size_t label_stride(std::size_t count) {
  for (std::size_t power = 1;; power *= 10) {
    for (const std::size_t factor : {1, 2, 5}) {
      if (count <= kMostNumbered * factor * power) return factor * power;
    }
  }
}

/// Away from both neighbours of the vertex in its ring.
Point away_from_edges(const Camera& camera, const Shape& shape, std::size_t i) {
  if (is_unbounded(shape.kind)) return perpendicular(flipped_y(unit_direction(shape)));
  if (shape.vertices.size() == 1) return {0, 1};
  const auto ring = std::ranges::upper_bound(shape.ring_ends, i);
  const std::size_t begin = ring == shape.ring_ends.begin() ? 0 : *(ring - 1);
  const std::size_t end = ring == shape.ring_ends.end() ? shape.vertices.size() : *ring;
  const auto from = [&](std::size_t other) {
    return unit_vector(pixels(camera, shape.vertices[i]) - pixels(camera, shape.vertices[other]));
  };
  const Point from_next = from(i + 1 < end ? i + 1 : begin);
  const Point sum = from((i > begin ? i : end) - 1) + from_next;
  return norm(sum) > 0.1 ? sum : perpendicular(from_next);
}

bool boxes_overlap(const Box& a, const Box& b) {
  return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

bool runs_through(const Segment& line, Point centre, Point half) {
  const Point normal = perpendicular(line.b - line.a);
  return boxes_overlap(Box::from_corners(line.a, line.b), {centre - half, centre + half}) &&
         std::abs(dot(normal, centre - line.a)) <
             dot({std::abs(normal.x), std::abs(normal.y)}, half);
}

/// For a label's centre, the best first: all round the point, and then one line farther out.
std::vector<Point> places_around(Point at, Point way, Point half) {
  const double preferred = same(way, {}) ? std::numbers::pi / 2 : std::atan2(way.y, way.x);
  std::vector<Point> places;
  for (const double gap : {8, 25}) {
    const auto offset = [&](double part, double size) {
      return std::clamp(1.5 * part, -1.0, 1.0) * (size + gap);
    };
    for (const int eighths : {0, 1, -1, 2, -2, 3, -3, 4}) {
      const double angle = preferred + eighths * std::numbers::pi / 4;
      const Point p = at + Point{offset(std::cos(angle), half.x), offset(std::sin(angle), half.y)};
      places.push_back({std::clamp(p.x, half.x + 2, kPictureSide - half.x - 2), p.y});
    }
  }
  return places;
}

}  // namespace

double text_width(std::string_view text) { return 7.9 * static_cast<double>(text.size()); }

void keep_clear(Labels& labels, Point at) {
  labels.taken.push_back({at - Point{5, 5}, at + Point{5, 5}});
}

void keep_clear(Labels& labels, const Camera& camera, const Shape& shape) {
  if (shape.vertices.size() > kMostNumbered) return;
  for (const Point p : positions(shape)) keep_clear(labels, pixels(camera, p));
  for (const auto [from, to] : drawn_edges(pixels(camera, shape)))
    labels.lines.push_back({from, to});
}

bool add_label(Labels& labels, const std::string& text, std::string_view role, Point at,
               Point way) {
  if (!in_picture(at, labels.picture)) return false;
  const Point half{text_width(text) / 2, 8};
  std::vector<Point> places = places_around(at, way, half);
  std::erase_if(places, [&](Point centre) {
    const Box box{centre - half, centre + half};
    return !in_picture(box.min, labels.picture) || !in_picture(box.max, labels.picture) ||
           boxes_overlap(box, {at, at}) || std::ranges::any_of(labels.taken, [&](const Box& other) {
             return boxes_overlap(box, other);
           });
  });
  if (places.empty()) return false;
  const auto clear = std::ranges::find_if(places, [&](Point centre) {
    return std::ranges::none_of(
        labels.lines, [&](const Segment& line) { return runs_through(line, centre, half); });
  });
  const Point centre = clear != places.end() ? *clear : places.front();
  labels.taken.push_back({centre - half, centre + half});
  labels.items.push_back({{"role", std::string(role)},
                          {"text", text},
                          {"x", pixel_text(centre.x)},
                          {"y", pixel_text(centre.y + 4.5)}});
  return true;
}

std::string label_vertices(Labels& labels, const Camera& camera, const Shape& shape,
                           std::string_view role) {
  const std::span<const Point> points = positions(shape);
  const bool numbered = is_polygonal(shape.kind) || shape.kind == Kind::line;
  std::string dots;
  for (std::size_t i = 0; i < points.size(); i += label_stride(points.size())) {
    const Point p = points[i];
    const Point at = pixels(camera, p);
    if (!in_picture(at, labels.picture)) continue;
    const Point way = away_from_edges(camera, shape, i);
    const std::string number = numbered ? std::to_string(i) : "";
    const std::string place = fmt::format("({}, {})", p.x, p.y);
    const bool in_full = points.size() <= kMostWithCoordinates && place.size() <= kLongestLabel &&
                         (i == 0 || !same(p, points[i - 1]));
    const bool labelled =
        (in_full &&
         add_label(labels, numbered ? fmt::format("{}: {}", i, place) : place, role, at, way)) ||
        (numbered && add_label(labels, number, role, at, way));
    if (labelled || points.size() <= kMostNumbered)
      dots += fmt::format("M{:.2f} {:.2f}Z", at.x, at.y);
  }
  return dots;
}

}  // namespace nearhit::kit
