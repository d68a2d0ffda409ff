// Groupers and movers in common styles. Each is sound unless it is given one of the bugs.
#pragma once

#include "index_parts.hpp"

namespace zoo {

template <class T>
BasicPoint<T> foot_on(const BasicSegment<T>& s, BasicPoint<T> p) {
  const BasicPoint<T> d{s.b.x - s.a.x, s.b.y - s.a.y};
  const T squared = d.x * d.x + d.y * d.y;
  const T t =
      squared > 0 ? std::clamp<T>(((p.x - s.a.x) * d.x + (p.y - s.a.y) * d.y) / squared, 0, 1) : 0;
  return {s.a.x + t * d.x, s.a.y + t * d.y};
}

inline Box box_of(const Segment& s, double room = 0) {
  const Box box = Box::from_corners(s.a, s.b);
  return {{box.min.x - room, box.min.y - room}, {box.max.x + room, box.max.y + room}};
}

inline double gap_between(const Segment& s, const Segment& t) {
  const auto side = [](const Segment& line, Point p) {
    return (line.b.x - line.a.x) * (p.y - line.a.y) - (line.b.y - line.a.y) * (p.x - line.a.x);
  };
  if (meet(box_of(s), box_of(t)) && side(s, t.a) * side(s, t.b) < 0 &&
      side(t, s.a) * side(t, s.b) < 0)
    return 0;
  const auto to = [](const Segment& line, Point p) { return gap_to({p, p}, foot_on(line, p)); };
  return std::min({to(s, t.a), to(s, t.b), to(t, s.a), to(t, s.b)});
}

template <Bug kBug>
Pairs pairs_by_tree(const std::vector<Segment>& segments, double r) {
  BoxTree<Bug::none> tree;
  for (const Segment& s : segments) tree.insert(0, box_of(s));
  tree.build();
  Pairs all;
  for (int i = 0; i < std::ssize(segments); ++i) {
    for (const int j : tree.query(box_of(segments[i], kBug == Bug::box_not_grown ? 0 : r))) {
      if (i < j && gap_between(segments[i], segments[j]) <= r) all.emplace_back(i, j);
    }
  }
  return all;
}

/// Each segment joins the groups that it meets.
template <Bug kBug>
Ids groups_by_relabelling(std::span<const Segment> segments, double r) {
  Ids labels;
  for (const Segment& s : segments) {
    int own = -1 - static_cast<int>(labels.size());
    for (std::size_t j = 0; j < labels.size(); ++j) {
      if (labels[j] == own || gap_between(s, segments[j]) > r) continue;
      std::replace(labels.begin(), labels.end(), std::exchange(own, labels[j]), int{labels[j]});
      if (kBug == Bug::never_merges) break;
    }
    labels.push_back(own);
  }
  return labels;
}

template <class T>
struct Overlap {
  T enter = 2;
  T aside =
      0;  // when it enters on the other axis. Of two tiles, the one that it is over comes first.
  T BasicPoint<T>::*axis = nullptr;
};

/// When the box first overlaps the wall by `slop` on that move.
template <class T>
Overlap<T> first_overlap(const BasicBox<T>& box, BasicPoint<T> move, const BasicBox<T>& wall,
                         T slop) {
  Overlap<T> hit{-1e30, -1e30};
  T leave = 1e30;
  for (T BasicPoint<T>::*axis : {&BasicPoint<T>::x, &BasicPoint<T>::y}) {
    const T way = move.*axis;
    const T before = wall.min.*axis - box.max.*axis + slop;
    const T after = wall.max.*axis - box.min.*axis - slop;
    if (way == 0 && (before >= 0 || after <= 0)) return {};
    if (way == 0) continue;
    const T t = (way > 0 ? before : after) / way;
    hit = {std::max(t, hit.enter), std::min(t, hit.enter), t > hit.enter ? axis : hit.axis};
    leave = std::min(leave, (way > 0 ? after : before) / way);
  }
  return hit.enter < 0 || hit.enter >= leave || hit.enter > 1 ? Overlap<T>{} : hit;
}

enum class Rule : std::uint8_t { stop, slide, bounce };

template <Bug kBug, Rule kRule = Rule::slide, class T = double>
BasicBox<T> swept_box(BasicBox<T> box, BasicPoint<T> move, const std::vector<BasicBox<T>>& walls) {
  // An overlap of a few ulps is none, or a rounded landing would be inside the floor.
  const T slop = kBug == Bug::rounds_into_floor ? 0 : T(1e-7);
  const auto advance = [&](T t) {
    box = {{box.min.x + t * move.x, box.min.y + t * move.y},
           {box.max.x + t * move.x, box.max.y + t * move.y}};
    move = {(1 - t) * move.x, (1 - t) * move.y};
  };
  for (int leg = 0; leg < 8; ++leg) {
    Overlap<T> first;
    for (const BasicBox<T>& wall : walls) {
      const Overlap<T> hit = first_overlap(box, move, wall, slop);
      if (std::pair(hit.enter, hit.aside) < std::pair(first.enter, first.aside) &&
          !(kBug == Bug::slide_not_swept && leg > 0))
        first = hit;
    }
    advance(first.axis == nullptr
                ? 1
                : std::max<T>(first.enter - slop / std::abs(move.*first.axis), 0));
    if (first.axis == nullptr || kRule == Rule::stop) break;
    move.*first.axis *= kRule == Rule::bounce ? -1 : 0;
  }
  return box;
}

/// It sweeps along x and then along y.
template <Bug kBug>
Point axis_by_axis(Box box, Point move, std::span<const Box> walls) {
  constexpr double kSlop = 1e-7;
  for (const auto& [axis, other] :
       {std::pair(&Point::x, &Point::y), std::pair(&Point::y, &Point::x)}) {
    double way = move.*axis;
    const double beside = kBug == Bug::snags_on_seams && axis == &Point::x ? -kSlop : kSlop;
    for (const Box& wall : walls) {
      if (wall.min.*other >= box.max.*other - beside || wall.max.*other <= box.min.*other + beside)
        continue;
      const double ahead =
          way > 0 ? wall.min.*axis - box.max.*axis : box.min.*axis - wall.max.*axis;
      const bool passed =
          kBug == Bug::only_the_goal && std::abs(way) > ahead + (wall.max.*axis - wall.min.*axis) +
                                                            (box.max.*axis - box.min.*axis);
      // Twice, or an overlap of just the slop could be let in above and then taken for behind.
      if (ahead >= -2 * kSlop && !passed)
        way = std::copysign(std::min(std::abs(way), std::max(ahead, 0.0)), way);
    }
    box.min.*axis += way;
    box.max.*axis += way;
  }
  return box.min;
}

/// The way out of each obstacle that the circle is in.
inline std::vector<Point> pushes_on(const nearhit::Circle& c, std::span<const Box> boxes,
                                    std::span<const Segment> segments) {
  std::vector<Point> all;
  const auto add = [&](Point foot) {
    const double gap = gap_to({foot, foot}, c.center);
    const double share = (c.radius - gap) / gap;
    if (gap < c.radius - 1e-9)
      all.push_back({share * (c.center.x - foot.x), share * (c.center.y - foot.y)});
  };
  for (const Box& b : boxes)
    add({std::clamp(c.center.x, b.min.x, b.max.x), std::clamp(c.center.y, b.min.y, b.max.y)});
  for (const Segment& s : segments) add(foot_on(s, c.center));
  return all;
}

/// Short steps, each followed by pushes, the deepest first. A step that they do not free is taken
/// back.
template <Bug kBug>
Point step_and_push(nearhit::Circle c, Point move, std::span<const Box> boxes,
                    std::span<const Segment> segments) {
  const int steps = 1 + static_cast<int>(3 * std::hypot(move.x, move.y) / c.radius);
  for (int step = 0; step < steps; ++step) {
    const Point before = c.center;
    c.center = {before.x + move.x / steps, before.y + move.y / steps};
    std::vector<Point> pushes = pushes_on(c, boxes, segments);
    if (kBug == Bug::summed_pushes) {
      for (const Point push : pushes) c.center = {c.center.x + push.x, c.center.y + push.y};
      continue;
    }
    for (int round = 0; round < 6 && !pushes.empty(); ++round) {
      const Point push = *std::max_element(pushes.begin(), pushes.end(), [](Point p, Point q) {
        return std::hypot(p.x, p.y) < std::hypot(q.x, q.y);
      });
      c.center = {c.center.x + push.x, c.center.y + push.y};
      pushes = pushes_on(c, boxes, segments);
    }
    if (!pushes.empty()) return before;
  }
  return c.center;
}

}  // namespace zoo
