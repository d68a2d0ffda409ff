#include <fmt/format.h>

#include <algorithm>

#include "report/drawing.hpp"
#include "report/svg_shapes.hpp"

namespace nearhit::kit {
namespace {

struct CellStyle {
  char cell;
  std::string style, meaning;
};

/// Those that the query's answers can have.
std::vector<CellStyle> cell_styles(const Operation& op, double step) {
  const bool misses = may_miss(op);
  std::vector<CellStyle> styles;
  if (misses) {
    styles = {{FailureMap::kFalseMiss, "false-miss", "false miss"},
              {FailureMap::kFalseHit, "false-hit", "false hit"}};
  }
  if (!is_yes_or_no(op)) {
    const std::string_view wrong = FailureMap::kWrongValues;
    styles.push_back({wrong[3], "error-4", fmt::format("wrong by over {:.6g}", 10 * step)});
    styles.push_back({wrong[2], "error-3", fmt::format("wrong by up to {:.6g}", 10 * step)});
    styles.push_back({wrong[1], "error-2", fmt::format("wrong by up to {:.6g}", step)});
    if (has_numbers(op)) styles.push_back({wrong[0], "error-1", "rounding only"});
  }
  styles.push_back({FailureMap::kHit, "hit", misses ? "right hit" : "right, shapes meet"});
  styles.push_back({FailureMap::kMiss, "miss", misses ? "right miss" : "right, shapes apart"});
  styles.push_back({FailureMap::kNoAnswer, "no-answer", "no answer"});
  styles.push_back({FailureMap::kNotAsked, "not-asked", "not asked, or skipped"});
  return styles;
}

std::string cell_paths(const FailureMap& map, char kind) {
  const std::size_t side = side_of(map);
  std::string path;
  for (std::size_t row = 0; row < side; ++row) {
    const std::string_view line = std::string_view(map.cells).substr(side * row, side);
    for (std::size_t from = line.find(kind); from < line.size(); from = line.find(kind, from)) {
      const std::size_t to = std::min(line.find_first_not_of(kind, from), line.size());
      path += fmt::format("M{} {}H{}v1H{}z", from, side - 1 - row, to, from);
      from = to;
    }
  }
  return path;
}

std::string mover_name(const Case& c, bool is_first) {
  const char* which = c.a.kind != c.b.kind ? "" : (is_first ? "first " : "second ");
  return which + std::string(shape_info((is_first ? c.a : c.b).kind).name);
}

/// What `centre_of` gives, in words.
std::string anchor_name(const Shape& mover, const std::string& name) {
  if (mover.kind == Kind::point) return name;
  if (mover.kind == Kind::line) return name + "'s first point";
  return name + (mover.kind == Kind::ray ? "'s origin" : "'s centre");
}

}  // namespace

Drawing draw_map(const Counterexample& example) {
  const FailureMap& map = example.map;
  const Case& c = example.c;
  if (map.cells.empty()) return {};
  const Shape& mover = map.moves_first ? c.a : c.b;
  // Each cell sits where it puts the centre of the moving shape.
  const double half = (side_of(map) - 1) / 2.0 * map.step;
  const int shift = shift_for(map.step);
  const Camera camera{shift,
                      rescaled_point(centre_of(mover) + map.origin + Point{half, half}, shift),
                      kPictureSide / side_of(map)};
  // The step is then far below the last digit of the coordinates.
  if (!has_finite_xy(2 * camera.centre)) return {};

  Drawing drawing;
  std::vector<Context> regions;
  for (const CellStyle& style : cell_styles(*c.op, map.step)) {
    const std::string path = cell_paths(map, style.cell);
    if (path.empty()) continue;
    drawing.key.push_back({{"style", style.style}, {"meaning", style.meaning}});
    regions.push_back({{"kind", style.style}, {"path", path}});
  }
  const std::string name = mover_name(c, map.moves_first);
  drawing.notes = fmt::format(
      "The {} moves in steps of {:.6g}. The ring and the dashes are this case.", name, map.step);
  const Shape a = pixels(camera, c.a);
  const Point spot = pixels(camera, centre_of(mover));
  const Context context{
      {"heading", anchor_name(mover, name)},
      {"regions", regions},
      {"zoom", fmt::format("{}", camera.zoom)},
      {"shapes",
       std::vector{shape_context(a, map.moves_first ? "ghost a" : "a", 0),
                   shape_context(pixels(camera, c.b), map.moves_first ? "b" : "ghost b", 0)}},
      {"move", arrow_path(centre_of(a), centre_of(a) + pixel_move(camera, c.move))},
      {"spot_x", pixel_text(spot.x)},
      {"spot_y", pixel_text(spot.y)}};
  drawing.svg = render("map.svg", context, Escape::none);
  return drawing;
}

}  // namespace nearhit::kit
