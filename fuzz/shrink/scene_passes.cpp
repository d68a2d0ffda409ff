// A scene loses its operations first. Then equal numbers move together, so that what was flush, on
// a midline or coincident stays so.
#include <algorithm>
#include <set>

#include "cases/band.hpp"
#include "cases/complexity.hpp"
#include "cases/plane.hpp"
#include "cases/scene.hpp"
#include "cases/transform.hpp"
#include "shrink/passes.hpp"
#include "system/text.hpp"

namespace nearhit::kit {
namespace {

using Scenes = std::vector<Case>;

std::size_t each_action(const Case& c) { return c.script.size(); }

/// Halves of the script, then quarters, and so on down to single actions. Each from the end.
std::vector<std::pair<std::size_t, std::size_t>> runs_of(const Case& c) {
  std::vector<std::pair<std::size_t, std::size_t>> runs;
  for (std::size_t size = c.script.size() / 2; size > 0; size /= 2) {
    for (std::size_t end = c.script.size(); end >= size; end -= size)
      runs.emplace_back(end - size, end);
  }
  return runs;
}

Scenes drop_run(const Case& c, std::size_t site) {
  const auto [begin, end] = runs_of(c)[site];
  return {without(c, begin, end)};
}

/// Makes one action of two: an item is inserted where it was moved to, or two moves are summed.
Scenes fold_action(const Case& c, std::size_t site) {
  const Action& action = c.script[site];
  Case folded = c;
  for (std::size_t i = 0; i < site; ++i) {
    Action& earlier = folded.script[i];
    if (action.verb == Verb::move && earlier.verb == Verb::insert && earlier.id == action.id)
      earlier.shape = action.shape;
    if (is_walk(earlier.verb) && i + 1 == site)
      earlier.shape = moved(earlier.shape, first(action.shape));
  }
  if (action.verb == Verb::nearest) {
    folded.script[site].id = (action.id + 1) / 2;
    return {folded};
  }
  if (action.verb != Verb::move && !is_walk(action.verb)) return {};
  return {normalized(without(folded, site, site + 1))};
}

/// To the origin, to a size that can be drawn on paper, and onto a lattice.
Scenes redraw_scene(const Case& c, std::size_t /*site*/) {
  const Box box = is_mover(c) ? bounds(c.a) : scene_bounds(c);
  const double size = is_mover(c) ? shorter_side(outer_bounds(c.a)) : scene_extent(c);
  Scenes out;
  for (const Point shift :
       {Point{}, -1 * box.min, -1 * plane::rounded(box.min), -1 * scene_bounds(c).min}) {
    const Case there = moved(c, shift);
    for (const double factor :
         {1.0, 0.5, 0.1, 2.0, 10.0, 1 / size, 2 / size, 4 / size, 8 / size, 16 / size, 64 / size}) {
      if (!std::isfinite(factor)) continue;
      out.push_back(map_numbers(there, [&](double value) { return factor * value; }));
      for (const double cells : {1.0, 10.0})
        out.push_back(map_numbers(
            there, [&](double value) { return std::round(cells * factor * value) / cells; }));
    }
  }
  return out;
}

std::set<double> plainer_than(double value) {
  std::set<double> all{0,
                       std::floor(value),
                       std::ceil(value),
                       std::trunc(value / 2),
                       std::round(value) - std::copysign(1, value),
                       std::trunc(value * 0.875),
                       std::round(value) + std::copysign(1, value)};
  for (int digits = 1; digits <= 8; digits *= 2) all.insert(to_digits(value, digits));
  all.insert(std::clamp<double>(value, -kSmallInteger, kSmallInteger));
  all.erase(value);
  return all;
}

std::vector<std::pair<bool, double>> coordinates_of(const Case& c) {
  std::set<std::pair<bool, double>> all;
  each_place(c, [&](const Shape& shape) {
    for (const Point p : shape.vertices) all.insert({{false, p.x}, {true, p.y}});
  });
  return {all.begin(), all.end()};
}

Scenes change_coordinate(const Case& c, std::size_t site) {
  const auto [is_y, value] = coordinates_of(c)[site];
  Scenes out;
  for (const double plainer : plainer_than(value))
    out.push_back(with_coordinate(c, is_y ? &Point::y : &Point::x, value, plainer));
  return out;
}

Scenes change_one_number(const Case& c, std::size_t site) {
  Numbers values = numbers(c);
  Scenes out;
  for (const double plainer : plainer_than(values[site])) {
    values[site] = plainer;
    out.push_back(normalized(with_numbers(c, values)));
  }
  return out;
}

/// Nobody checks a longer scene on paper, and each try costs more.
bool is_short(const Case& c) { return c.script.size() <= 40; }

}  // namespace

std::span<const Pass> scene_passes() {
  static constexpr std::array kScenePasses{
      Pass{[](const Case& c) { return runs_of(c).size(); }, drop_run},
      Pass{each_action, fold_action},
      Pass{[](const Case& /*c*/) { return std::size_t{1}; }, redraw_scene},
      Pass{[](const Case& c) { return is_short(c) ? coordinates_of(c).size() : 0; },
           change_coordinate},
      Pass{[](const Case& c) { return is_short(c) ? numbers(c).size() : 0; }, change_one_number}};
  return kScenePasses;
}

std::vector<Case> later_starts(const Case& c, const AnswerNumbers& said) {
  std::vector<Case> out;
  const std::size_t obstacles = count_of(c, adds_shape);
  for (std::size_t done = 1;
       is_mover(c) && obstacles + done < c.script.size() && 2 * done <= said.size(); ++done) {
    Case later = without(c, obstacles, obstacles + done);
    later.a = placed(c.a, {said[2 * done - 2], said[2 * done - 1]});
    out.push_back(normalized(later));
  }
  return out;
}

}  // namespace nearhit::kit
