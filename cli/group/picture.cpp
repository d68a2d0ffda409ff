// What `group` and `join` draw.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>

#include "group/output.hpp"

namespace nearhit::files {
namespace {

constexpr double kSide = 1000;
constexpr std::size_t kHues = 36;
constexpr std::string_view kGrey = "#9aa3af";

/// From the file's units to pixels. Halving first keeps the largest spans finite.
class Canvas {
 public:
  void include(Point p) {
    low_ = {std::min(low_.x, p.x / 2), std::min(low_.y, p.y / 2)};
    high_ = {std::max(high_.x, p.x / 2), std::max(high_.y, p.y / 2)};
  }
  void include(const FeatureList& features) {
    for (const ShapeRef& part : features.parts) {
      for (const Point p : part.points()) include(p);
    }
  }

  [[nodiscard]] std::string pixel(Point p) const {
    return fmt::format("{:.2f} {:.2f}", pixels(p.x / 2 - low_.x), pixels(high_.y - p.y / 2));
  }

  [[nodiscard]] std::string document(std::string_view body) const {
    return fmt::format(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"-10 -10 {0:.0f} {1:.0f}\" "
        "fill=\"none\" stroke-width=\"1.5\" stroke-linecap=\"round\">\n"
        "<rect x=\"-10\" y=\"-10\" width=\"{0:.0f}\" height=\"{1:.0f}\" "
        "fill=\"#fff\"/>\n{2}</svg>\n",
        pixels(high_.x - low_.x) + 20, pixels(high_.y - low_.y) + 20, body);
  }

 private:
  [[nodiscard]] double pixels(double length) const {
    const double span = std::max(high_.x - low_.x, high_.y - low_.y);
    return span > 0 ? length / span * kSide : 0;
  }

  static constexpr double kFar = std::numeric_limits<double>::infinity();
  Point low_{kFar, kFar}, high_{-kFar, -kFar};
};

/// For each member, 0 if it is alone, and otherwise a hue from 1. Steps of 13 go through every hue,
/// and give groups with close numbers distant ones.
std::vector<std::size_t> hues_of(std::span<const std::uint32_t> groups) {
  std::vector<std::size_t> sizes(groups.size());
  for (const std::uint32_t group : groups) ++sizes[group];
  std::vector<std::size_t> hues(groups.size());
  for (std::size_t i = 0; i < groups.size(); ++i)
    hues[i] = sizes[groups[i]] == 1 ? 0 : 1 + std::size_t{groups[i]} * 13 % kHues;
  return hues;
}

std::string colour_of(std::size_t hue) {
  if (hue == 0) return std::string(kGrey);
  return fmt::format("hsl({}, 80%, {}%)", (hue - 1) * 360 / kHues, hue % 2 == 0 ? 32 : 45);
}

/// Polygons lie under lines, and lines under points, so that none hides a smaller one.
struct Layers {
  std::string polygons, lines, points;

  [[nodiscard]] std::string stacked() const {
    return fmt::format(
        "<g fill-rule=\"evenodd\" fill-opacity=\"0.3\" stroke-width=\"0.7\" "
        "stroke-linejoin=\"round\">\n{}</g>\n<g stroke-linejoin=\"round\">\n{}</g>\n"
        "<g stroke-width=\"6\">\n{}</g>\n",
        polygons, lines, points);
  }
};

void draw_part(Layers& layers, const Canvas& canvas, const ShapeRef& part,
               std::string_view colour) {
  const std::span points = part.points();
  std::string path;
  auto ring_end = part.ring_ends.begin();
  for (std::size_t i = 0; i < points.size(); ++i) {
    path += (path.empty() || path.back() == 'Z' ? 'M' : 'L') + canvas.pixel(points[i]);
    if (ring_end == part.ring_ends.end() || i + 1 < *ring_end) continue;
    path += 'Z';
    ++ring_end;
  }
  if (part.kind == ShapeKind::polygon) {
    layers.polygons += fmt::format("<path stroke=\"{0}\" fill=\"{0}\" d=\"{1}\"/>\n", colour, path);
  } else {
    const bool dot = points.size() == 1;
    (dot ? layers.points : layers.lines) +=
        fmt::format("<path stroke=\"{}\" d=\"{}{}\"/>\n", colour, path, dot ? "h0" : "");
  }
}

template <class Colour>
void draw_features(Layers& layers, const Canvas& canvas, const FeatureList& features,
                   Colour colour) {
  for (std::size_t i = 0, part = 0; i < features.ends.size(); ++i) {
    for (; part < features.ends[i]; ++part)
      draw_part(layers, canvas, features.parts[part], colour(i));
  }
}

}  // namespace

std::string groups_svg(std::span<const Segment> segments, std::span<const std::uint32_t> groups) {
  Canvas canvas;
  for (const Segment& s : segments) {
    canvas.include(s.a);
    canvas.include(s.b);
  }
  const std::vector<std::size_t> hues = hues_of(groups);
  std::array<std::string, kHues + 1> paths;
  for (std::size_t i = 0; i < segments.size(); ++i)
    paths[hues[i]] += 'M' + canvas.pixel(segments[i].a) + 'L' + canvas.pixel(segments[i].b);
  std::string body;
  for (std::size_t hue = 0; hue < paths.size(); ++hue) {
    if (!paths[hue].empty())
      body += fmt::format("<path stroke=\"{}\" d=\"{}\"/>\n", colour_of(hue), paths[hue]);
  }
  return canvas.document(body);
}

std::string groups_svg(const FeatureList& features, std::span<const std::uint32_t> groups) {
  Canvas canvas;
  canvas.include(features);
  const std::vector<std::size_t> hues = hues_of(groups);
  Layers layers;
  draw_features(layers, canvas, features, [&](std::size_t i) { return colour_of(hues[i]); });
  return canvas.document(layers.stacked());
}

std::string join_svg(const FeatureList& a, const FeatureList& b,
                     std::span<const bulk::Pair> pairs) {
  Canvas canvas;
  canvas.include(a);
  canvas.include(b);
  std::vector<std::string_view> colours_a(a.ends.size(), kGrey);
  std::vector<std::string_view> colours_b(b.ends.size(), kGrey);
  for (const auto [i, j] : pairs) {
    colours_a[i] = "#2563eb";
    colours_b[j] = "#ea580c";
  }
  Layers layers;
  draw_features(layers, canvas, a, [&](std::size_t i) { return colours_a[i]; });
  draw_features(layers, canvas, b, [&](std::size_t j) { return colours_b[j]; });
  return canvas.document(layers.stacked());
}

}  // namespace nearhit::files
