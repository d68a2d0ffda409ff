// What is done to a whole scene: by the generator at its end, and by a campaign.
#include "cases/scene.hpp"
#include "generate/scene_figures.hpp"

namespace nearhit::kit::scenes {
namespace {

Case with_copied_action(Draw& d, Case c) {
  const std::size_t from = d.choices.below(c.script.size());
  Action copy = c.script[from];
  if (copy.verb != Verb::insert) {
    c.script.insert(c.script.begin() + static_cast<long>(from), copy);
    return c;
  }
  // As the last item, so that no id changes.
  copy.id = count_of(c, adds_shape);
  auto place = c.script.end();
  while (std::prev(place)->verb != Verb::insert) --place;
  c.script.insert(place, copy);
  return c;
}

double near_value(Draw& d, const Numbers& values, double value, std::span<const double> constants) {
  const double other = values[d.choices.below(values.size())];
  switch (d.choices.below(6)) {
    case 0: return other;
    case 1: return value + (other - value) / 2;
    case 2: return std::round(value);
    case 3: return nudged(d.precision, value, d.choices.integer(-2, 2));
    case 4:
      if (!constants.empty()) {
        const double constant = constants[d.choices.below(constants.size())];
        return d.choices.one_in(2) ? constant * std::round(value / constant) : other + constant;
      }
      [[fallthrough]];
    default: return value + (other - value) * nearly(d);
  }
}

}  // namespace

Case finished(Draw& d, Case c) {
  c = map_numbers(c, [&](double value) { return std::abs(value) < d.range.least ? 0 : value; });
  if (d.contract.range != kFullRange || !d.choices.one_in(3)) return c;
  const int most = std::ilogb(format_of(d.precision).most) * 7 / 8 - 40;
  return scaled(c, d.choices.integer(-most, most));
}

Case mutated(Draw& d, Case c, std::span<const double> constants) {
  const std::size_t site = d.choices.below(c.script.size());
  Numbers values = numbers(c);
  double& value = values[d.choices.below(values.size())];
  const double next = near_value(d, values, value, constants);
  switch (d.choices.below(6)) {
    case 0: return without(c, site, site + 1 + d.choices.below(3));
    case 1: return with_copied_action(d, c);
    case 2: return with_coordinate(c, d.choices.one_in(2) ? &Point::x : &Point::y, value, next);
    case 3: {
      const Point by{(next - value) * d.choices.integer(0, 1),
                     (next - value) * d.choices.integer(0, 1)};
      c.script[site].shape = moved(c.script[site].shape, by);
      return normalized(c);
    }
    default: value = next; return normalized(with_numbers(c, values));
  }
}

}  // namespace nearhit::kit::scenes
