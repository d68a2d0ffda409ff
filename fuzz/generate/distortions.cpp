#include "generate/distortions.hpp"

#include <algorithm>

#include "generate/families.hpp"
#include "generate/figures.hpp"

namespace nearhit::kit::distortions {
namespace {

Case in_motion(Draw& d, Case (*figure)(Draw&)) { return with_move(d, grown(d, figure)); }

Case nudge(Draw& d, const Case& c) {
  Numbers values = numbers(c);
  for (int left = d.choices.integer(1, 3); left > 0; --left) {
    double& value = values[d.choices.below(values.size())];
    const double next = nudged(d.precision, value, d.choices.among({1, -1, 1, -1, 2, -3}));
    // A zero turns subnormal, which only the full range allows.
    if (std::abs(next) >= d.range.least) value = next;
  }
  return with_numbers(c, values);
}

/// The exponent of a magnitude in the range. Half are moderate, where absolute epsilons show.
int any_exponent(Draw& d) {
  int low = std::ilogb(d.range.least);
  int high = std::ilogb(d.range.most);
  if (high >= -40 && d.choices.one_in(2)) {
    low = std::max(low, -40);
    high = std::min(high, 40);
  }
  return d.choices.integer(low, high);
}

Case in_tenths(const Case& c) {
  return map_numbers(c, [](double value) { return value / 10; });
}

int exponent_of(const Case& c) { return std::ilogb(std::max(magnitude(c), 1.0)); }

/// The other families keep one shape on a lattice, where a cast to float or to a grid loses
/// nothing.
Case dense_figure(Draw& d) {
  const bool a_box = is_box(d.query.a) || is_box(d.query.b);
  const bool inside =
      a_box && !is_unbounded(d.query.a) && !is_unbounded(d.query.b) && d.choices.one_in(4);
  const auto touch = [&] {
    const bool from_within = is_covering(*d.query.op) && has_inside(d.query.a);
    return from_within ? figures::inner_touch(d) : in_motion(d, figures::tangent);
  };
  Case c = inside ? with_move(d, {figures::inner_tangent(d)})
                  : (d.choices.one_in(4) ? any_figure(d) : touch());
  const double size = std::max(magnitude(c), 1.0);
  Shape& mover = d.choices.one_in(2) ? c.a : c.b;
  const Point heading = rounded_heading(d).step;
  mover = moved(mover, (size * nearly(d)) * heading);

  const Point x = a_box || d.choices.one_in(2) ? Point{1, 0} : rounded_heading(d).step;
  const double factor = 1 + d.choices.fraction();
  const int far = d.choices.one_in(2) ? 0 : d.choices.integer(1, format_of(d.precision).digits / 2);
  const Point origin{std::ldexp(size * (2 * d.choices.fraction() - 1), far),
                     std::ldexp(size * (2 * d.choices.fraction() - 1), far)};
  for (Point* p : vertices(c)) *p = factor * (p->x * x + p->y * perpendicular(x));
  for (double* reach : radii(c)) *reach *= factor;
  return moved(c, origin);
}

/// Times an integer, and moved by integers, mostly as far as the range lets it.
Case enlarged(Draw& d, Case c) {
  const Box box = bounds(d.choices.one_in(2) ? c.a : c.b);
  const Case centred = moved(c, plane::rounded(-0.5 * (box.min + box.max)));
  if (magnitude(centred) < magnitude(c)) c = centred;
  double most = d.range.most / std::max(magnitude(c), 1.0);
  if (d.choices.one_in(4))
    most = std::ldexp(most, -d.choices.integer(0, std::max(0, std::ilogb(most))));
  const double factor = std::max(1.0, std::floor(most * (1 - d.choices.fraction() / 2)));
  c = map_numbers(c, [&](double value) { return factor * value; });
  const double room = std::floor(d.range.most - magnitude(c));
  return room < 1 ? c : moved(c, any_offset(d, room, true));
}

}  // namespace

Case decimal(Draw& d) {
  return in_tenths(in_motion(d, d.choices.one_in(2) ? figures::tangent : lattice_figure));
}

Case tenths(Draw& d) { return d.choices.one_in(3) ? decimal(d) : in_tenths(any_figure(d)); }

Case ulp_nudge(Draw& d) { return nudge(d, any_figure(d)); }

Case offset(Draw& d) {
  const int top = std::clamp(std::ilogb(d.range.most), 11, format_of(d.precision).digits + 1);
  const auto far = [&] {
    const double sign = d.choices.sign();
    const double mantissa = 0.5 + d.choices.fraction() / 4;
    return sign * std::floor(std::ldexp(mantissa, d.choices.integer(11, top)));
  };
  const Case c = any_figure(d);
  return moved(c, {far(), far()});
}

Case rescaled(Draw& d) {
  const Case c = d.choices.one_in(4) ? in_motion(d, figures::nearly_tangent) : any_figure(d);
  const Case result = scaled(c, any_exponent(d) - exponent_of(c));
  return d.choices.one_in(4) ? nudge(d, result) : result;
}

Case mixed_exponents(Draw& d) {
  Case c = d.choices.one_in(3) ? in_motion(d, figures::square) : any_figure(d);
  const int own = exponent_of(c);
  const std::array shifts{any_exponent(d) - own, any_exponent(d) - own, any_exponent(d) - own};
  if (d.choices.one_in(2)) {
    return map_numbers(c, [&](double value) {
      if (d.choices.one_in(16))
        return std::copysign(d.choices.among({d.range.least, d.range.most}), value);
      return std::ldexp(value, shifts[d.choices.below(shifts.size())]);
    });
  }
  // Stretching one axis keeps what is collinear, and keeps a tie that lies along an axis.
  for (Point* p : vertices(c)) {
    *p = {std::ldexp(p->x, shifts[0]), std::ldexp(p->y, shifts[1])};
  }
  const int shift = shifts[d.choices.below(2)];
  for (double* reach : radii(c)) *reach = std::ldexp(*reach, shift);
  return d.choices.one_in(2) ? nudge(d, normalized(c)) : c;
}

Case dense_contact(Draw& d) {
  const Case c = dense_figure(d);
  return scaled(c, any_exponent(d) - exponent_of(c));
}

/// A guard for zero length is seldom reached near contact, and more seldom for both shapes at once.
Case collapsed_contact(Draw& d) {
  const auto collapsed = [](Kind kind) { return is_round(kind) ? Kind::circle : Kind::point; };
  Draw points = d;
  points.query = {collapsed(d.query.a), collapsed(d.query.b), d.query.op};
  Case c = d.choices.one_in(2) ? in_motion(points, figures::nearly_tangent) : dense_figure(points);
  c.a = make_shape(d.query.a, first(c.a), first(c.a), c.a.radius);
  c.b = make_shape(d.query.b, first(c.b), first(c.b), c.b.radius);
  return c;
}

/// Hand-written cases are like this, and only here is a product often exactly 1.
Case halves(Draw& d) {
  d.size = std::min(d.size, 3);
  const Case c = map_lengths(any_figure(d), [](double value) { return std::round(value); });
  return scaled(c, d.choices.one_in(3) ? -2 : -1);
}

/// Where an absolute epsilon is largest. Other families lose such figures, because a number near
/// zero falls under the range.
Case smallest(Draw& d) {
  Case c = d.choices.one_in(2) ? any_figure(d) : dense_figure(d);
  const double size = std::max(magnitude(c), 1.0);
  c = moved(c, {2 * size * d.choices.sign(), 2 * size * d.choices.sign()});
  c = scaled(c, std::ilogb(d.range.least) + 1 - std::ilogb(size));
  return map_numbers(c, [&](double value) { return std::abs(value) < d.range.least ? 0 : value; });
}

/// All zeros are shapes that were never set.
Case smallest_or_zero(Draw& d) {
  if (!d.choices.one_in(32)) return smallest(d);
  return map_numbers(any_figure(d), [](double /*value*/) { return 0.0; });
}

/// The centre then rounds onto what it hits, and a normal that is their difference vanishes.
Case tiny_radius(Draw& d) {
  const int digits = format_of(d.precision).digits;
  const int exponent = std::max(any_exponent(d), std::ilogb(d.range.least) + digits + 2);
  Case c = any_figure(d);
  c = scaled(c, exponent - exponent_of(c));
  for (double* reach : radii(c)) {
    const int below = digits + d.choices.integer(-2, 2);
    *reach = std::ldexp(1 + d.choices.fraction(), exponent - below);
  }
  return c;
}

Case direction_length(Draw& d) {
  Case c = any_figure(d);
  Shape& shape = pick(d, c, is_unbounded).first;
  int exponent = any_exponent(d) - exponent_of(c);
  // The two points of a line must stay apart, and integers must stay whole.
  if (shape.kind == Kind::line) exponent = std::max(exponent, 14 - format_of(d.precision).digits);
  if (d.precision == Precision::i32) exponent = std::max(exponent - 2, 0);
  const Point way = direction(shape);
  set_direction(shape, {std::ldexp(way.x, exponent), std::ldexp(way.y, exponent)});
  return c;
}

Case screen(Draw& d) {
  d.size = std::min(d.size, 30);
  const Case c = any_figure(d);
  const double factor = d.choices.among({1, 1, 2, 5, 8, 10, 16, 32});
  const Point corner{1.0 * d.choices.integer(0, 1920), 1.0 * d.choices.integer(0, 1080)};
  return moved(map_lengths(c, [&](double value) { return factor * value; }), corner);
}

Case power_of_two(Draw& d) {
  Case c = any_figure(d);
  const Shape anchor = d.choices.one_in(2) ? c.a : c.b;
  c = moved(c, -1 * any_vertex(d, anchor));
  const int top = std::clamp(std::ilogb(d.range.most) - 1, 3, 32);
  const double limit = std::ldexp(1, d.choices.integer(3, top)) + d.choices.integer(-1, 1);
  // Either a vertex lies at the limit, or a side or a radius is that long.
  const Point span = bounds(anchor).max - bounds(anchor).min;
  const double size = d.choices.among({0.0, span.x, span.y, anchor.radius});
  if (size > 0) return map_lengths(c, [&](double value) { return value * limit / size; });
  return moved(c, limit * d.choices.among<Point>({{1, 0}, {0, 1}, {1, 1}, {-1, 0}, {0, -1}}));
}

/// As in maps, where coordinates count millimetres, or metres from the equator.
Case wide_range(Draw& d) {
  const int bottom = std::ilogb(d.range.most);
  d.range.most = range_of(d.contract, d.precision).most;
  if (d.choices.one_in(4)) return power_of_two(d);
  const double size =
      std::ldexp(d.range.most, -d.choices.integer(0, std::ilogb(d.range.most) - bottom));
  const Case c = d.choices.one_in(4) ? dense_figure(d) : any_figure(d);
  const double room = std::floor(size / 2 / std::max(magnitude(c), 1.0));
  // It fills that size, or lies that far out.
  const double factor = d.choices.one_in(2) ? std::max(room, 1.0) : 1;
  return moved(map_lengths(c, [&](double value) { return factor * value; }),
               any_offset(d, factor > 1 ? std::floor(size / 2) : std::floor(size), true));
}

Case wide_contact(Draw& d) {
  const int exponent = d.choices.integer(std::ilogb(d.range.most) + 1, std::ilogb(kWideRange) - 1);
  d.range.most = kWideRange;
  const Case c = dense_figure(d);
  return scaled(c, exponent - exponent_of(c));
}

Case whole_range(Draw& d) {
  Draw reals = d;
  reals.precision = Precision::f64;
  Case c = in_motion(reals, figures::uniform);
  const double factor = std::floor(d.range.most) / magnitude(c) * (1 - d.choices.fraction() / 4);
  c.precision = d.precision;
  return map_numbers(c, [&](double value) { return factor * value; });
}

Case large(Draw& d) {
  // On a larger lattice, the differences have no common factor.
  Draw wide = d;
  if (d.choices.one_in(3)) wide.size = static_cast<int>(std::clamp(d.range.most / 64, 2.0, 0x1p22));
  return enlarged(d, d.choices.one_in(3) ? in_motion(wide, figures::tangent) : any_figure(wide));
}

Case off_by_one(Draw& d) {
  Case c = large(d);
  if (d.choices.one_in(2)) return nudge(d, c);
  c.b = moved(c.b, axis(d));
  return c;
}

Case sheared(Draw& d) {
  // A shear keeps the lattice and every cross product, while the terms of those grow.
  Case c = any_figure(d);
  for (bool upward = d.choices.one_in(2);; upward = !upward) {
    Case next = c;
    const double slope = d.choices.among({1, 1, 2, 3});
    for (Point* p : vertices(next))
      *p = upward ? Point{p->x, p->y + slope * p->x} : Point{p->x + slope * p->y, p->y};
    if (magnitude(next) > d.range.most || magnitude(next) == 0) break;
    c = next;
  }
  const Point mirror{d.choices.sign(), d.choices.sign()};
  for (Point* p : vertices(c)) *p = {mirror.x * p->x, mirror.y * p->y};
  return c;
}

}  // namespace nearhit::kit::distortions
