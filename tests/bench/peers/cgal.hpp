// Epick's predicates are exact, but it has none for a disc against a box. Epeck is exact
// throughout.
#pragma once

#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>

#include "peer.hpp"

namespace nearhit::bench {

template <class K>
struct Cgal {
  static auto point(Point p) { return typename K::Point_2(p.x, p.y); }
  static auto segment(const Segment& s) { return typename K::Segment_2(point(s.a), point(s.b)); }
};

template <class K, class Add>
void describe_intersections(const char* name, Add add) {
  using C = Cgal<K>;
  add(
      name, kSegments,
      [](const Input& in) { return std::tuple(C::segment(in.s), C::segment(in.t)); },
      [](const auto& s, const auto& t) -> bool { return CGAL::do_intersect(s, t); });
  add(
      name, kPointSegment,
      [](const Input& in) { return std::tuple(C::point(in.s.a), C::segment(in.t)); },
      [](const auto& p, const auto& s) -> bool { return s.has_on(p); });
}

template <class Add>
void describe_peer(Add add) {
  using I = Cgal<CGAL::Epick>;
  // Squaring r would round, so it is given as the distance between two points.
  const auto compare = [](const auto& a, const auto& b, double r) -> bool {
    return CGAL::Epick::Compare_squared_distance_2()(a, b, I::point({0, 0}), I::point({r, 0})) !=
           CGAL::LARGER;
  };
  add(
      "cgal-epick", kSegmentsWithin,
      [](const Input& in) { return std::tuple(I::segment(in.s), I::segment(in.t), in.r); },
      compare);
  add(
      "cgal-epick", kCircleSegment,
      [](const Input& in) { return std::tuple(I::point(in.s.a), I::segment(in.t), in.r); },
      compare);
  describe_intersections<CGAL::Epick>("cgal-epick", add);

  using E = Cgal<CGAL::Epeck>;
  using Number = CGAL::Epeck::FT;
  const auto measure = [](const auto& a, const auto& b, const Number& r) -> bool {
    return CGAL::squared_distance(a, b) <= r * r;
  };
  add(
      "cgal-epeck", kSegmentsWithin,
      [](const Input& in) { return std::tuple(E::segment(in.s), E::segment(in.t), Number(in.r)); },
      measure);
  add(
      "cgal-epeck", kCircleSegment,
      [](const Input& in) { return std::tuple(E::point(in.s.a), E::segment(in.t), Number(in.r)); },
      measure);
  add(
      "cgal-epeck", kCircleBox,
      [](const Input& in) {
        const Box b = box_of(in);
        return std::tuple(Number(in.s.a.x), Number(in.s.a.y), Number(in.r),
                          CGAL::Epeck::Iso_rectangle_2(E::point(b.min), E::point(b.max)));
      },
      [](const Number& x, const Number& y, const Number& r, const auto& box) -> bool {
        const Number dx = x - std::clamp(x, box.xmin(), box.xmax());
        const Number dy = y - std::clamp(y, box.ymin(), box.ymax());
        return dx * dx + dy * dy <= r * r;
      });
  describe_intersections<CGAL::Epeck>("cgal-epeck", add);
}

}  // namespace nearhit::bench
