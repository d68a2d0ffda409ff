// How two shapes lie on each other. These are wrong only by rounding, overflow and underflow.
#pragma once

#include <tuple>

#include "textbook/general.hpp"

namespace nearhit::textbook {

/// Of bounded convex shapes, or of a point and any polygon.
template <class T>
T separation(const Body<T>& a, const Body<T>& b) {
  if (!within(a, b, T(0))) return distance(a, b);
  const bool has_point = a.edges.size() == 1 || b.edges.size() == 1;
  if (!has_point || a.radius + b.radius > 0) return -way_out(a, b).depth;
  return -std::sqrt(squared_length(between_edges(a, b)));
}

/// The normal, a point on b and its depth. The point is where the cores would touch after a push.
template <class T>
std::optional<std::tuple<BasicPoint<T>, BasicPoint<T>, T>> manifold(Body<T> a, const Body<T>& b) {
  if (!within(a, b, T(0))) return std::nullopt;
  const auto [unit, depth] = way_out(a, b);
  const T shift = depth - a.radius - b.radius;
  for (Edge<T>& e : a.edges)
    e = edge_between(advanced(e.a, shift, unit), advanced(e.b, shift, unit));
  return {{unit, advanced(between_edges(a, b).b, b.radius, unit), depth}};
}

template <class T>
std::optional<BasicSegment<T>> clip_boxes(BasicPoint<T> low, BasicPoint<T> high,
                                          BasicPoint<T> other_low, BasicPoint<T> other_high) {
  low = {std::max(low.x, other_low.x), std::max(low.y, other_low.y)};
  high = {std::min(high.x, other_high.x), std::min(high.y, other_high.y)};
  if (low.x > high.x || low.y > high.y) return std::nullopt;
  return {{low, high}};
}

/// Adds the t at which the path meets the body's core, with both ends of any run along an edge.
template <class T>
void add_meetings(const Edge<T>& path, const Body<T>& body, std::vector<T>& times) {
  for (const Edge<T>& e : body.edges) {
    if (!meet(path, e)) continue;
    times.push_back(foot(path, common_point(path, e)));
    for (const BasicPoint<T> end : {e.a, e.b}) {
      if (side_of(path, end) == 0 && rise(e, path) == 0) times.push_back(foot(path, end));
    }
  }
}

/// The same, and those of its ends that are inside.
template <class T>
void add_chord(const Edge<T>& path, const Body<T>& body, std::vector<T>& times) {
  add_meetings(path, body, times);
  for (const T end : {path.low, path.high}) {
    if (std::isfinite(end) && encloses(body, point_at(path, end))) times.push_back(end);
  }
}

/// The same for the rim around an edge: a disc at its start, and a rectangle along it.
template <class T>
void add_rim(const Edge<T>& path, const Edge<T>& e, T radius, std::vector<T>& times) {
  const T squared = dot(path.way, path.way);
  const T across = cross(path.way, e.a - path.a);
  if (const T room = radius * radius * squared - across * across; room >= 0) {
    const T low = foot(path, e.a) - std::sqrt(room) / squared;
    const T high = foot(path, e.a) + std::sqrt(room) / squared;
    if (low <= path.high && high >= path.low) times.insert(times.end(), {low, high});
  }
  if (length(e.way) == 0) return;
  const auto beside = [&](BasicPoint<T> p, T shift) {
    return advanced(p, shift / length(e.way), left_of(e.way));
  };
  const std::array corners{beside(e.a, radius), beside(e.a, -radius), beside(e.b, -radius),
                           beside(e.b, radius)};
  add_chord(path, {ring_edges<T>({corners}), true}, times);
}

/// Of a segment, a ray or a line and a convex shape: from the first meeting to the last.
template <class T>
std::optional<BasicSegment<T>> clip(const Body<T>& a, const Body<T>& b) {
  if (!within(a, b, T(0))) return std::nullopt;
  const Edge<T>& path = a.edges[0];
  if (length(path.way) == 0) return {{path.a, path.a}};
  std::vector<T> times{foot(path, between_cores(a, b).a)};
  add_chord(path, b, times);
  for (const Edge<T>& e : b.edges) {
    if (b.radius > 0) add_rim(path, e, b.radius, times);
  }
  const auto [first, last] = std::minmax_element(times.begin(), times.end());
  return {{point_at(path, *first), point_at(path, *last)}};
}

/// Cuts two filled shapes into level strips in which no edges cross, and those into trapezoids.
/// visit(middle, width, height, in_a, in_b) gets each, with its middle measured from `origin`.
template <class T, class Visit>
void each_trapezoid(const Body<T>& a, const Body<T>& b, BasicPoint<T> origin, Visit visit) {
  std::vector<std::pair<Edge<T>, unsigned>> edges;  // with a bit for the shape
  std::vector<T> heights;
  for (const Body<T>* body : {&a, &b}) {
    for (const Edge<T>& given : body->edges) {
      const Edge<T> e = edge_between(given.a - origin, given.b - origin);
      heights.push_back(e.a.y);
      for (std::size_t i = 0; body == &b && i < a.edges.size(); ++i) {
        if (meet(e, edges[i].first)) heights.push_back(common_point(e, edges[i].first).y);
      }
      edges.emplace_back(e, body == &a ? 1 : 2);
    }
  }
  std::sort(heights.begin(), heights.end());
  std::vector<std::pair<T, unsigned>> cuts;
  for (std::size_t i = 1; i < heights.size(); ++i) {
    const T height = heights[i] - heights[i - 1];
    if (height == 0) continue;
    cuts.clear();
    for (const auto& [e, bit] : edges) {
      if ((e.a.y > heights[i - 1]) == (e.b.y > heights[i - 1])) continue;
      cuts.emplace_back(e.a.x + e.way.x * ((heights[i - 1] - e.a.y + height / 2) / e.way.y), bit);
    }
    std::sort(cuts.begin(), cuts.end());
    unsigned inside = 0;
    for (std::size_t k = 1; k < cuts.size(); ++k) {
      inside ^= cuts[k - 1].second;
      const T width = cuts[k].first - cuts[k - 1].first;
      visit(BasicPoint<T>{cuts[k].first - width / 2, heights[i] - height / 2}, width, height,
            (inside & 1U) != 0, (inside & 2U) != 0);
    }
  }
}

template <class T>
T overlap_area(const Body<T>& a, const Body<T>& b) {
  T area = 0;
  each_trapezoid(a, b, a.edges[0].a,
                 [&](BasicPoint<T> /*middle*/, T width, T height, bool in_a, bool in_b) {
                   if (in_a && in_b) area += width * height;
                 });
  return area;
}

/// A round shape must hold each vertex's disc. A polygon must hold each piece of an edge between
/// two meetings, keep its edges out of any rim, and have no hole in the other shape.
template <class T>
bool covers(const Body<T>& a, const Body<T>& b) {
  if (!a.filled) {
    return a.radius >= b.radius &&
           std::all_of(b.edges.begin(), b.edges.end(), [&](const Edge<T>& e) {
             return within(point_body(e.a), {a.edges}, a.radius - b.radius);
           });
  }
  const auto holds = [&](BasicPoint<T> p) { return within(point_body(p), a, T(0)); };
  for (const Edge<T>& e : b.edges) {
    if (!holds(e.a)) return false;
    std::vector<T> times{0, 1};
    add_meetings(e, a, times);
    std::sort(times.begin(), times.end());
    for (std::size_t i = 1; i < times.size(); ++i) {
      if (!holds(point_at(e, (times[i - 1] + times[i]) / 2))) return false;
    }
  }
  if (b.radius > 0) return squared_length(between_edges(a, b)) >= b.radius * b.radius;
  if (!b.filled) return true;
  bool bare = false;
  each_trapezoid(a, b, {},
                 [&](BasicPoint<T> middle, T /*width*/, T /*height*/, bool in_a, bool in_b) {
                   bare = bare || (in_b && !in_a && !holds(middle));
                 });
  return !bare;
}

}  // namespace nearhit::textbook
