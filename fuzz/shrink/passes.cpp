#include "shrink/passes.hpp"

#include <algorithm>

#include "cases/complexity.hpp"
#include "cases/plane.hpp"
#include "cases/transform.hpp"
#include "generate/choices.hpp"
#include "system/text.hpp"

namespace nearhit::kit {
namespace {

using Cases = std::vector<Case>;

std::size_t whole_case(const Case& /*c*/) { return 1; }
std::size_t each_shape(const Case& /*c*/) { return 2; }
std::size_t once_if_large(const Case& c) { return complexity(c).digits > 0 ? 1 : 0; }
std::size_t each_number(const Case& c) { return numbers(c).size(); }

Case with_shape(Case c, std::size_t which, const Shape& shape) {
  (which == 0 ? c.a : c.b) = shape;
  return normalized(c);
}

/// Drops one ring.
Cases drop_ring(const Case& c, std::size_t which) {
  const Shape& shape = which == 0 ? c.a : c.b;
  Cases out;
  for (std::size_t i = 0; shape.ring_ends.size() > 1 && i < shape.ring_ends.size(); ++i) {
    Rings fewer = rings(shape);
    fewer.erase(fewer.begin() + static_cast<long>(i));
    out.push_back(with_shape(c, which, from_rings(shape.kind, fewer)));
  }
  return out;
}

/// Drops a run of vertices: half of a ring, a quarter, and so on down to one.
Cases drop_vertices(const Case& c, std::size_t which) {
  const Shape& shape = which == 0 ? c.a : c.b;
  Cases out;
  const Rings all = has_any_size(shape.kind) ? rings(shape) : Rings();
  for (std::size_t ring = 0; ring < all.size(); ++ring) {
    const auto size = static_cast<long>(all[ring].size());
    for (long run = size / 2; run > 0; run = run == 3 ? 2 : run / 2) {
      for (long from = 0; from + run <= size; from += (run + 1) / 2) {
        Rings fewer = all;
        fewer[ring].erase(fewer[ring].begin() + from, fewer[ring].begin() + from + run);
        out.push_back(with_shape(c, which, from_rings(shape.kind, fewer)));
      }
    }
  }
  return out;
}

/// Puts one vertex in place of two neighbours, where the edges on either side of them would meet.
/// That keeps those edges, and what touches them.
Cases extend_edges(const Case& c, std::size_t which) {
  const Shape& shape = which == 0 ? c.a : c.b;
  Cases out;
  const Rings all = shape.kind == Kind::polygon ? rings(shape) : Rings();
  for (std::size_t ring = 0; ring < all.size(); ++ring) {
    for (std::size_t i = 0; all[ring].size() > 3 && i < all[ring].size(); ++i) {
      Rings fewer = all;
      Vertices& v = fewer[ring];
      const auto at = [&](std::size_t step) -> Point& { return v[(i + step) % v.size()]; };
      const Point in = at(1) - at(0);
      const Point back = at(2) - at(3);
      at(1) = at(0) + (plane::cross(at(3) - at(0), back) / plane::cross(in, back)) * in;
      v.erase(v.begin() + static_cast<long>((i + 2) % v.size()));
      out.push_back(with_shape(c, which, from_rings(shape.kind, fewer)));
    }
  }
  return out;
}

/// Gives a ray or a line small integers for its direction, and moves its first point along it.
Cases simplify_direction(const Case& c, std::size_t which) {
  const Shape& shape = which == 0 ? c.a : c.b;
  const Point d = is_unbounded(shape.kind) ? direction(shape) : Point{};
  const double longer = std::max(std::abs(d.x), std::abs(d.y));
  Cases out;
  if (longer == 0) return out;
  const auto offer = [&](Point origin, Point way) {
    Shape simpler{shape.kind, {origin, origin}};
    set_direction(simpler, way);
    out.push_back(with_shape(c, which, simpler));
  };
  for (const double cells : {1, 2, 3, 4, 5, 7, 10, 20})
    offer(first(shape), {std::round(d.x / longer * cells), std::round(d.y / longer * cells)});
  const Point gap = first(which == 0 ? c.b : c.a) - first(shape);
  const double nearest = plane::dot(gap, d) / plane::dot(d, d);
  for (const double t : {1.0, -1.0, std::round(nearest / 2), std::round(nearest), nearest / 2})
    offer(first(shape) + t * d, d);
  return out;
}

/// Rounds everything to a coarse grid over the case. Equal numbers stay equal.
Cases snap_to_grid(const Case& c, std::size_t /*site*/) {
  Cases out;
  for (const Case& base : {c, moved(c, -1 * first(c.a))}) {
    const double size = case_size(base);
    if (size == 0 || !std::isfinite(size)) continue;
    for (const double cells : {1, 2, 3, 4, 5, 6, 8, 10, 12, 14, 16, 18, 20, 50, 100, 1000}) {
      Case snapped = map_numbers(base, [&](double v) { return std::round(v / size * cells); });
      // A direction has a scale of its own, and a pass of its own.
      std::ranges::copy(vectors(c.a), vectors(snapped.a).begin());
      std::ranges::copy(vectors(c.b), vectors(snapped.b).begin());
      out.push_back(snapped);
    }
  }
  return out;
}

/// Brings a vertex, or the middle of them all, to the origin or to an axis.
Cases translate(const Case& c, std::size_t /*site*/) {
  Cases out;
  Point middle{};
  const auto count = static_cast<double>(positions(c.a).size() + positions(c.b).size());
  for (const Shape* shape : {&c.a, &c.b}) {
    for (const Point p : positions(*shape)) {
      middle = middle + (1 / count) * p;
      if (out.size() > 100) continue;
      for (const Point by : {p, Point{p.x, 0}, Point{0, p.y}}) out.push_back(moved(c, -1 * by));
    }
  }
  out.push_back(moved(c, {-std::round(middle.x), -std::round(middle.y)}));
  return out;
}

/// A power of two keeps every rounding, and a power of ten clears decimals.
Cases rescale(const Case& c, std::size_t /*site*/) {
  Cases out;
  for (const Case& base : {c, moved(c, -1 * first(c.a))}) {
    const double size = magnitude(base);
    if (size == 0 || !std::isfinite(size)) continue;
    for (int shift = -std::ilogb(size); shift != 0; shift /= 2) out.push_back(scaled(base, shift));
  }
  for (const double factor : {10.0, 4.0, 2.0, 0.5, 0.1}) {
    out.push_back(map_numbers(c, [&](double v) { return v * factor; }));
    out.push_back(map_numbers(c, [&](double v) { return std::round(v * factor); }));
  }
  return out;
}

/// Keeps the leading digits of every number, for a failure that needs its scale.
Cases drop_digits(const Case& c, std::size_t /*site*/) {
  Cases out;
  for (const int digits : {1, 2, 3, 4, 6, 9})
    out.push_back(map_numbers(c, [&](double v) { return to_digits(v, digits); }));
  return out;
}

/// Gets rid of minus signs.
Cases mirror(const Case& c, std::size_t /*site*/) {
  Cases out;
  for (const Point signs : {Point{-1, 1}, Point{1, -1}}) {
    Case image = c;
    for (Point* p : vertices(image)) *p = {signs.x * p->x, signs.y * p->y};
    out.push_back(normalized(image));
  }
  return out;
}

/// Moves one shape by a unit, which keeps its form.
Cases slide_shape(const Case& c, std::size_t which) {
  Cases out;
  for (const Point step : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}})
    out.push_back(with_shape(c, which, moved(which == 0 ? c.a : c.b, step)));
  return out;
}

/// Moves a vertex towards its neighbour, which keeps what is collinear or parallel.
Cases shorten_edge(const Case& c, std::size_t which) {
  const Shape& shape = which == 0 ? c.a : c.b;
  Cases out;
  for (std::size_t i = 0; i + 1 < std::min<std::size_t>(positions(shape).size(), 16); ++i) {
    for (const double part : {0.5, 1.0 / 3, 2.0 / 3}) {
      for (const std::size_t end : {i, i + 1}) {
        Shape shorter = shape;
        shorter.vertices[end] =
            shape.vertices[i] + part * (shape.vertices[i + 1] - shape.vertices[i]);
        out.push_back(with_shape(c, which, shorter));
      }
    }
  }
  return out;
}

/// Changes one number, alone and with all that equal it, which keeps shapes aligned.
Cases simplify_number(const Case& c, std::size_t i) {
  const Numbers values = numbers(c);
  const double v = values[i];
  if (v == 0) return {};
  const double unit = std::copysign(1, v);
  std::vector<double> options{0,
                              1,
                              -v,
                              std::round(v),
                              std::trunc(v / 2),
                              v / 2,
                              v / 10,
                              std::trunc(v - unit),
                              std::trunc(v + unit)};
  for (const int digits : {1, 2, 3, 5, 8, 12}) options.push_back(to_digits(v, digits));
  // The nearest of the other numbers, so that a large case costs no more for each of its own.
  Numbers others = values;
  std::stable_sort(others.begin(), others.end(),
                   [&](double x, double y) { return std::abs(x - v) < std::abs(y - v); });
  std::copy_n(others.begin(), std::min<std::size_t>(others.size(), 12),
              std::back_inserter(options));
  Cases out;
  for (const double option : options) {
    Numbers changed = values;
    changed[i] = option;
    out.push_back(normalized(with_numbers(c, changed)));
    std::ranges::replace(changed, v, option);
    out.push_back(normalized(with_numbers(c, changed)));
  }
  return out;
}

/// Small integers drawn afresh, in the same order along each axis. A failure that hangs on how a
/// quotient rounds is lost by every small step, but turns up again among these.
Cases redraw(const Case& c, std::size_t /*site*/) {
  Cases out;
  Choices choices(1);
  for (int round = 0; round < 1500; ++round) {
    const int most = choices.integer(3, kSmallInteger);
    Case next = c;
    for (double Point::*axis : {&Point::x, &Point::y}) {
      std::vector<double> old;
      std::vector<double> fresh;
      for (const Point* place : vertices(next)) {
        old.push_back(place->*axis);
        fresh.push_back(choices.integer(-most, most));
      }
      std::ranges::sort(old);
      std::ranges::sort(fresh);
      for (Point* place : vertices(next))
        place->*axis = fresh[std::ranges::find(old, place->*axis) - old.begin()];
    }
    for (double* reach : radii(next)) *reach = *reach == 0 ? 0 : choices.integer(1, most);
    out.push_back(normalized(next));
  }
  return out;
}

/// Small shapes of few vertices, drawn afresh. Dropping a vertex may lose a failure that another
/// triangle would show.
Cases redraw_smaller(const Case& c, std::size_t site) {
  Choices choices(site);
  Cases out;
  for (int round = 0; round < 1000; ++round) {
    Case next = c;
    const int most = choices.integer(2, 8);
    for (Shape* shape : {&next.a, &next.b}) {
      if (!has_any_size(shape->kind) || shape->ring_ends.size() > 1) continue;
      const std::size_t fewest = shape->kind == Kind::polygon ? 3 : 2;
      const std::size_t count = std::min(shape->vertices.size(), fewest + choices.below(site + 1));
      *shape = from_rings(shape->kind, {Vertices(count)});
    }
    for (Point* p : vertices(next))
      *p = {1.0 * choices.integer(-most, most), 1.0 * choices.integer(-most, most)};
    for (double* radius : radii(next)) *radius = *radius == 0 ? 0 : choices.integer(1, most);
    out.push_back(normalized(next));
  }
  return out;
}

std::size_t each_size(const Case& c) {
  const auto spare = [](const Shape& s) {
    return has_any_size(s.kind) && s.vertices.size() > (s.kind == Kind::polygon ? 3 : 2);
  };
  return spare(c.a) || spare(c.b) || complexity(c).digits > 0 ? 3 : 0;
}

constexpr std::array kPasses{
    Pass{each_shape, drop_ring},        Pass{each_shape, drop_vertices},
    Pass{each_shape, extend_edges},     Pass{each_shape, simplify_direction},
    Pass{whole_case, snap_to_grid},     Pass{whole_case, translate},
    Pass{whole_case, rescale},          Pass{whole_case, drop_digits},
    Pass{whole_case, mirror},           Pass{each_shape, shorten_edge},
    Pass{each_number, simplify_number}, Pass{each_shape, slide_shape},
};
constexpr std::array kRedrawing{
    Pass{each_size, redraw_smaller},
    Pass{once_if_large, redraw},
};

}  // namespace

std::span<const Pass> shrinking_passes() { return kPasses; }
std::span<const Pass> redrawing_passes() { return kRedrawing; }

}  // namespace nearhit::kit
