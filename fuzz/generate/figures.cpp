#include "generate/figures.hpp"

#include <algorithm>

#include "generate/grow.hpp"

namespace nearhit::kit::figures {
namespace {

enum class Meeting : std::uint8_t { overlap, touch, gap };

/// A segment and a point or segment along one line.
Case collinear(Draw& d, Point step, Meeting meeting) {
  Case c = blank(d.query, d.precision);
  auto [line, other] = pick(d, c, is_segment);
  const Point origin = lattice_point(d);
  const int length = d.choices.integer(2, d.size + 1);
  int from = length;
  if (meeting == Meeting::gap) from += d.choices.integer(1, d.size);
  if (meeting == Meeting::overlap)
    from = d.choices.integer(is_point(other.kind) ? 1 : -2, length - 1);
  const int to = std::max(from, 0) + d.choices.integer(1, d.size);
  line = make_shape(line.kind, origin, origin + length * step);
  other = make_shape(other.kind, origin + from * step, origin + to * step);
  maybe_add_reach(d, c);
  return c;
}

Meeting any_meeting(Draw& d) {
  return d.choices.among({Meeting::overlap, Meeting::touch, Meeting::gap, Meeting::gap});
}

Case tangent_along(Draw& d, Heading heading, Pose pose) {
  const int steps = has_reach(d.query) ? d.choices.integer(1, d.size) : 0;
  Case c = facing(d, heading.step, steps, pose);
  share_reach(d, c, steps * heading.length);
  return c;
}

/// A figure to make degenerate. One in contact keeps the answer in doubt afterwards.
Case lattice_or_tangent(Draw& d) { return d.choices.one_in(2) ? tangent(d) : lattice_figure(d); }

/// Puts the box around the other shape: `least` clear of it on one side, and no nearer on the rest.
void surround(Draw& d, Shape& box, const Shape& inner, double least) {
  std::array<double, 4> room{};
  for (double& side : room) side = least + d.choices.integer(0, d.size);
  room[d.choices.below(room.size())] = least;
  const Box tight = bounds(inner);
  first(box) = tight.min - Point{room[0], room[1]};
  last(box) = tight.max + Point{room[2], room[3]};
}

}  // namespace

Case uniform(Draw& d) {
  Case c = map_numbers(blank(d.query, d.precision),
                       [&](double /*zero*/) { return d.size * (2 * d.choices.fraction() - 1); });
  for (double* reach : radii(c)) *reach = std::abs(*reach) / 2;
  return c;
}

Case square(Draw& d) {
  Case reach = blank(d.query, d.precision);
  const auto slots = radii(reach);
  if (!slots.empty() && !d.choices.one_in(5)) {
    // Halves that add up to a power of two.
    double left = d.choices.among({4, 8});
    for (double* slot : slots) left -= * slot = slot == slots.back() ? left : left / 2;
  }
  d.size = 4;
  Case c = facing(d, axis(d), total_reach(reach), Pose::square);
  c.a.radius = reach.a.radius;
  c.b.radius = reach.b.radius;
  c.r = reach.r;
  return c;
}

Case shared_end(Draw& d) {
  Case c = blank(d.query, d.precision);
  const Point end = lattice_point(d);
  c.a = make_shape(c.a.kind, end, lattice_point(d));
  c.b = make_shape(c.b.kind, end, lattice_point(d));
  maybe_add_reach(d, c);
  return c;
}

Case t_contact(Draw& d) {
  Case c = blank(d.query, d.precision);
  auto [bar, stem] = pick(d, c, is_segment);
  const Point contact = lattice_point(d);
  Point normal = lattice_step(d);
  // Only a slanted bar meets a box in one point.
  while (is_box(stem.kind) && normal.x * normal.y == 0) normal = lattice_step(d);
  bar = place_tangent(d, bar.kind, contact, normal, Pose::flush);
  stem = place_tangent(d, stem.kind, contact, normal, Pose::end_on);
  maybe_add_reach(d, c);
  return c;
}

Case crossing(Draw& d) {
  Case c = blank(d.query, d.precision);
  auto [wide, tall] = pick(d, c, [](Kind /*any*/) { return true; });
  const Point middle = lattice_point(d);
  const auto arm = [&](bool upright) {
    const double narrow = d.choices.integer(1, d.size);
    const double far = d.size + d.choices.integer(1, d.size);
    return upright ? Point{-narrow, far} : Point{far, narrow};
  };
  for (Shape* shape : {&wide, &tall}) {
    const Point half = arm(shape == &tall);
    *shape = make_shape(shape->kind, middle - half, middle + half);
  }
  maybe_add_reach(d, c);
  return c;
}

Case collinear_overlap(Draw& d) { return collinear(d, lattice_step(d), Meeting::overlap); }
Case collinear_touch(Draw& d) { return collinear(d, lattice_step(d), Meeting::touch); }
Case collinear_gap(Draw& d) { return collinear(d, lattice_step(d), Meeting::gap); }

Case collinear_decimal(Draw& d) {
  const Meeting meeting = any_meeting(d);
  return map_numbers(collinear(d, lattice_step(d), meeting), [](double n) { return n / 10; });
}

Case collinear_dense(Draw& d) {
  // Four multiples of a small step, each exact, but so unlike in size that their differences round.
  const int bits = format_of(d.precision).digits - 3;
  std::array<double, 4> along{};
  for (double& t : along) {
    const double mantissa = std::floor(std::ldexp(0.5 + d.choices.fraction() / 2, bits));
    const double sign = d.choices.one_in(4) ? -1 : 1;
    t = sign * std::ldexp(mantissa, d.choices.integer(-6, 6) - bits);
  }
  if (!d.choices.one_in(4)) std::ranges::sort(along);  // which leaves a gap
  const Point step = d.choices.among<Point>({{3, 1}, {-1, 3}, {5, 3}, {-3, 7}, {7, 5}, {2, -5}});
  Case c = blank(d.query, d.precision);
  c.a = make_shape(c.a.kind, along[0] * step, along[1] * step);
  c.b = make_shape(c.b.kind, along[2] * step, along[3] * step);
  maybe_add_reach(d, c);
  return c;
}

Case nearly_collinear(Draw& d) {
  const Meeting meeting = any_meeting(d);
  const Point step = rounded_heading(d).step;
  Case c = collinear(d, step, meeting);
  // A shared end would stay exactly on the line without the step.
  if (meeting == Meeting::touch || d.choices.one_in(2)) {
    Point& end = is_point(c.a.kind) ? first(c.a) : first(c.b);
    end = end + nearly(d) * perpendicular(step);
    end.x = nudged(d.precision, end.x, end.x == 0 ? 0 : 1);  // in case the step rounds away
  }
  return c;
}

Case collinear_noise(Draw& d) {
  const auto rounded = [&](double value) { return round_to(d.precision, value); };
  const auto side = [&](const Shape& s, Point p) {
    return rounded(rounded(last(s).x - first(s).x) * rounded(p.y - first(s).y)) -
           rounded(rounded(last(s).y - first(s).y) * rounded(p.x - first(s).x));
  };
  const auto straddles = [&](const Shape& s, const Shape& t) {
    return side(s, first(t)) * side(s, last(t)) < 0;
  };
  Case c = blank(d.query, d.precision);
  const Point step = rounded_heading(d).step;
  const auto at = [&](double t) { return Point{rounded(t * step.x), rounded(t * step.y)}; };
  // About one draw in 250 seems to cross, which is too few to leave to chance.
  for (int tries = 0; tries < 200 && !(straddles(c.a, c.b) && straddles(c.b, c.a)); ++tries) {
    c.a = {c.a.kind, {at(-8 - 8 * d.choices.fraction()), at(-d.choices.fraction())}};
    c.b = {c.b.kind, {at(d.choices.fraction()), at(8 + 8 * d.choices.fraction())}};
    if (d.choices.one_in(2)) std::swap(first(c.a), last(c.a));
    if (d.choices.one_in(2)) std::swap(first(c.b), last(c.b));
  }
  return c;
}

Case parallel(Draw& d) {
  const Heading heading = exact_heading(d);
  const Meeting meeting = any_meeting(d);
  Case c = collinear(d, heading.step, meeting);
  const int steps = d.choices.integer(1, d.size);
  c.b = moved(c.b, steps * perpendicular(heading.step));
  share_reach(d, c, steps * heading.length + d.choices.integer(-1, 2));
  return c;
}

Case nearly_parallel(Draw& d) {
  Case c = d.choices.one_in(2) ? collinear_overlap(d) : parallel(d);
  Shape& line = pick(d, c, is_segment).first;
  const Point tilt = (nearly(d) / 2) * perpendicular(last(line) - first(line));
  last(line) = last(line) + tilt;
  if (d.choices.one_in(2)) first(line) = first(line) - tilt;
  return c;
}

Case axis_parallel(Draw& d) {
  Case c = uniform(d);
  Shape& line = pick(d, c, is_segment).first;
  double Point::*const level = d.choices.one_in(2) ? &Point::x : &Point::y;
  // Through the middle and long, so that it often crosses the other shape.
  last(line) = -1 * first(line);
  last(line).*level = first(line).*level /= 4;
  return c;
}

Case nearly_axis_parallel(Draw& d) {
  Case c = square(d);
  Shape& line = pick(d, c, is_segment).first;
  last(line) = last(line) + nearly(d) * perpendicular(last(line) - first(line));
  return c;
}

Case zero_length(Draw& d) {
  Case c = lattice_or_tangent(d);
  auto [line, other] = pick(d, c, is_segment);
  last(line) = first(line);
  if (is_segment(other.kind) && d.choices.one_in(4)) last(other) = first(other);
  return c;
}

Case nearly_zero_length(Draw& d) {
  Case c = lattice_or_tangent(d);
  Shape& line = pick(d, c, is_segment).first;
  const Point step = rounded_heading(d).step;
  last(line) = first(line) + nearly(d) * step;
  return c;
}

Case zero_radius(Draw& d) {
  Case c = d.choices.one_in(2) ? facing(d, lattice_step(d), 0, Pose::any) : lattice_figure(d);
  const auto slots = radii(c);
  *slots[d.choices.below(slots.size())] = 0;
  return c;
}

Case flat_box(Draw& d) {
  Case c = lattice_or_tangent(d);
  Shape& box = pick(d, c, is_box).first;
  const int flat = d.choices.integer(0, 4);
  if (flat <= 2) last(box).x = first(box).x;
  if (flat >= 2) last(box).y = first(box).y;
  return c;
}

Case containment(Draw& d) {
  Case c = grown(d, lattice_figure).c;
  auto [outer, inner] = pick(d, c, [](Kind kind) { return is_box(kind) || is_round(kind); });
  if (is_box(outer.kind)) {
    surround(d, outer, inner, total_reach(c) + d.choices.integer(1, d.size));
  } else {
    // Any two lattice points are less than 3 sizes apart.
    const Box box = bounds(inner);
    const double size =
        std::max({1.0 * d.size, plane::max_norm(box.min), plane::max_norm(box.max)});
    outer.radius = inner.radius + 3 * size;
    if (d.choices.one_in(4)) outer = moved(outer, first(inner) - first(outer));
  }
  return c;
}

Case inner_tangent(Draw& d) {
  Case c = grown(d, lattice_figure).c;
  auto [outer, inner] = pick(d, c, is_box);
  surround(d, outer, inner, total_reach(c));
  return c;
}

Case corner(Draw& d) {
  const int x = d.choices.integer(1, d.size);
  const int y = d.choices.integer(1, d.size);
  Case c = facing(d, {x * d.choices.sign(), y * d.choices.sign()}, 1, Pose::end_on);
  // Enough for a square to reach, and only sometimes for a circle.
  share_reach(d, c, d.choices.integer(std::max(x, y), x + y));
  return c;
}

Case tangent(Draw& d) { return tangent_along(d, exact_heading(d), Pose::any); }

Case nearly_tangent(Draw& d) {
  const Heading heading = d.choices.one_in(2) ? exact_heading(d) : rounded_heading(d);
  Case c = tangent_along(d, heading, Pose::any);
  c.b = moved(c.b, nearly(d) * heading.step);
  return c;
}

}  // namespace nearhit::kit::figures
