#include "report/marks.hpp"

#include <fmt/format.h>

namespace nearhit::kit {
namespace {

constexpr double kNormalPixels = 32;

/// The point of b that is closest to a, once that has been moved.
Point contact_after(const Case& c, Point shift) {
  const Shape a = moved(c.a, shift);
  if (why_invalid(a)) return first(c.b);
  const oracle::Closest closest = oracle::Pair(view(a), view(c.b)).closest();
  return closest.on_b - c.b.radius * closest.direction;
}

/// A dimension line, as on a plan. It runs beside the gap, on the side that `side` gives.
std::string length_path(const Marked& answer, const Case& c, const oracle::Pair& pair,
                        const Camera& camera, double side, Labels& labels) {
  const oracle::Closest closest = pair.closest();
  const Point way = same(closest.direction, {}) ? Point{1, 0} : flipped_y(closest.direction);
  const Point aside = side * perpendicular(way);
  const double radius = pair.within() ? 0 : pixels(camera, c.a.radius);
  const Point from = pixels(camera, closest.on_a) + radius * way + 14 * aside;
  const double length = std::clamp(pixels(camera, answer.length.value_or(0)), -0x1p60, 0x1p60);
  if (!has_finite_xy(from)) return "";
  const Point to = from + length * way;
  labels.lines.push_back({from, to});
  add_label(labels, answer.role, answer.role, from + std::clamp(length / 2, -60.0, 60.0) * way,
            aside);
  return chain_path({from, to}, false) + chain_path({from - 4 * aside, from + 4 * aside}, false) +
         chain_path({to - 4 * aside, to + 4 * aside}, false);
}

}  // namespace

std::optional<Marked> marked(const Case& c, const oracle::Pair& pair, const Answer& answer,
                             const std::string& role) {
  if (answer.numbers.empty() || !has_numbers(*c.op)) return std::nullopt;
  if (c.op->marks == nullptr) {
    if (!std::isfinite(answer.numbers[0])) return std::nullopt;
    return Marked{.role = role, .length = answer.numbers[0]};
  }
  Marked result{role, c.op->marks(question(c, pair), answer.numbers)};
  const Marks& marks = result.marks;
  if (marks.normal)
    result.contact = marks.points.empty() ? contact_after(c, *marks.shift) : marks.points.back();
  return result;
}

Context marks_context(const Marked& answer, const Case& c, const oracle::Pair& pair,
                      const Camera& camera, Labels& labels) {
  const Marks& marks = answer.marks;
  // The two answers often coincide, so their labels go opposite ways.
  const double down = answer.role == "said" ? -1 : 1;
  Vertices places;
  std::vector<Context> points;
  std::vector<Context> ghosts;
  std::string lines = answer.length ? length_path(answer, c, pair, camera, down, labels) : "";
  for (const Point p : marks.points) {
    places.push_back(pixels(camera, p));
    points.push_back({{"x", pixel_text(places.back().x)}, {"y", pixel_text(places.back().y)}});
  }
  if (places.size() > 1) {
    lines += chain_path(places, places.size() > 2);
    labels.lines.push_back({places[0], places[1]});
  }
  if (marks.shift) {
    const Shape a = pixels(camera, c.a);
    const Point shift = pixel_move(camera, *marks.shift);
    ghosts.push_back(shape_context(moved(a, shift), "ghost " + answer.role, 0));
    places.push_back(centre_of(a) + shift);
    if (takes(c, Operand::move)) {
      // A stop lies on the arrow of the move.
      points.push_back({{"x", pixel_text(places.back().x)}, {"y", pixel_text(places.back().y)}});
    } else {
      lines += arrow_path(centre_of(a), places.back());
    }
  }
  if (const Point foot = pixels(camera, answer.contact); marks.normal && in_picture(foot)) {
    const Point normal = kNormalPixels * flipped_y(unit_vector(*marks.normal));
    lines += arrow_path(foot, foot + normal);
    labels.lines.push_back({foot, foot + normal});
  }
  for (const Point place : places) keep_clear(labels, place);
  if (marks.lettered && places.size() == 2) {
    add_label(labels, answer.role + " a", answer.role, places[0], {0, down});
    add_label(labels, answer.role + " b", answer.role, places[1], {0, down});
  } else if (!places.empty()) {
    add_label(labels, answer.role, answer.role, places.back(), {0, down});
  }
  return {{"mark", answer.role}, {"points", points}, {"radius", answer.role == "said" ? "4" : "7"},
          {"shapes", ghosts},    {"gap", false},     {"arrows", lines}};
}

}  // namespace nearhit::kit
