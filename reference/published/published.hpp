// Recipes that circulate in forum answers and course notes, with their faults kept on purpose.
// They are here for the kit to find fault with. Do not use them.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include <nearhit/shapes.hpp>

namespace nearhit::published {

/// Coordinates along and across a segment.
template <class T>
struct Frame {
  BasicPoint<T> origin, unit;
  T length;
};

template <class T>
Frame<T> frame_of(const BasicSegment<T>& s) {
  const T dx = s.b.x - s.a.x;
  const T dy = s.b.y - s.a.y;
  const T length = std::hypot(dx, dy);
  return {s.a, length > 0 ? BasicPoint<T>{dx / length, dy / length} : BasicPoint<T>{0, 0}, length};
}

template <class T>
BasicPoint<T> in_frame(const Frame<T>& frame, const BasicPoint<T>& p) {
  const T x = p.x - frame.origin.x;
  const T y = p.y - frame.origin.y;
  return {x * frame.unit.x + y * frame.unit.y, y * frame.unit.x - x * frame.unit.y};
}

/// Segment within r of segment, by rotating each onto the x axis.
template <class T>
bool rotated_frame(const BasicSegment<T>& s, const BasicSegment<T>& t, T r) {
  const auto rotate = [](const BasicSegment<T>& segment) {
    Frame<T> frame = frame_of(segment);
    // Fault: every segment shorter than 1e-8 is taken to point along x.
    if (frame.length * frame.length < T(1e-16)) frame.unit = {1, 0};
    return frame;
  };
  const Frame<T> along_s = rotate(s);
  const BasicPoint<T> first = in_frame(along_s, t.a);
  const BasicPoint<T> last = in_frame(along_s, t.b);
  for (const BasicPoint<T>& end : {first, last}) {
    if (std::abs(end.y) > r || end.x < -r || end.x > along_s.length + r) continue;
    // Fault: an end in a corner of the padded box ends the search, though more may be near.
    const T overhang = end.x > along_s.length ? end.x - along_s.length : end.x;
    const bool alongside = 0 <= end.x && end.x <= along_s.length;
    return alongside || overhang * overhang + end.y * end.y <= r * r;
  }
  if (first.y * last.y < T(-0.9) * r * r) {
    const T intercept = first.x - first.y * (last.x - first.x) / (last.y - first.y);
    if (0 <= intercept && intercept <= along_s.length) return true;
  }
  const Frame<T> along_t = rotate(t);
  const auto beside_t = [&](const BasicPoint<T>& p) {
    const BasicPoint<T> end = in_frame(along_t, p);
    return 0 <= end.x && end.x <= along_t.length && std::abs(end.y) <= r;
  };
  return beside_t(s.a) || beside_t(s.b);
}

template <class T>
T distance(const BasicPoint<T>& p, const BasicPoint<T>& q) {
  return std::hypot(p.x - q.x, p.y - q.y);
}

/// Whether the point that lies `along` the frame's axis is in the circle.
template <class T>
bool foot_in_circle(const BasicCircle<T>& circle, const Frame<T>& frame, T along) {
  const BasicPoint<T> foot{frame.origin.x + along * frame.unit.x,
                           frame.origin.y + along * frame.unit.y};
  // Fault: a fixed margin, whatever the scale.
  return distance(foot, circle.center) <= circle.radius + T(0.001);
}

/// Circle against segment in its first form. Fault: the foot may be anywhere on the infinite line.
template <class T>
bool projection_on_line(const BasicCircle<T>& circle, const BasicSegment<T>& s) {
  const Frame<T> frame = frame_of(s);
  return foot_in_circle(circle, frame, in_frame(frame, circle.center).x);
}

/// Circle against segment: the two ends, then the foot if it is on the segment.
template <class T>
bool projection(const BasicCircle<T>& circle, const BasicSegment<T>& s) {
  if (distance(s.a, circle.center) <= circle.radius) return true;
  if (distance(s.b, circle.center) <= circle.radius) return true;
  const Frame<T> frame = frame_of(s);
  const T along = in_frame(frame, circle.center).x;
  return 0 <= along && along <= frame.length && foot_in_circle(circle, frame, along);
}

/// Circle against box. Fault: a circle inside the box touches no edge.
template <class T>
bool four_edges(const BasicCircle<T>& circle, const BasicBox<T>& box) {
  const BasicPoint<T> right{box.max.x, box.min.y};
  const BasicPoint<T> left{box.min.x, box.max.y};
  return projection(circle, {box.min, right}) || projection(circle, {right, box.max}) ||
         projection(circle, {box.max, left}) || projection(circle, {left, box.min});
}

/// A circle moves, and is then bumped back from each edge that it is on. Faults: only the goal is
/// tested, so it jumps thin walls, is bumped to the far side of an edge that its centre has passed,
/// and stays inside a box. And one bump can undo another.
template <class T>
BasicPoint<T> move_then_bump(BasicCircle<T> circle, BasicPoint<T> move,
                             std::span<const BasicBox<T>> boxes) {
  BasicPoint<T>& centre = circle.center;
  centre = {centre.x + move.x, centre.y + move.y};
  for (const BasicBox<T>& box : boxes) {
    const BasicPoint<T> right{box.max.x, box.min.y};
    const BasicPoint<T> left{box.min.x, box.max.y};
    for (const BasicSegment<T>& edge :
         {BasicSegment<T>{box.min, right}, {right, box.max}, {box.max, left}, {left, box.min}}) {
      if (!projection(circle, edge)) continue;
      const Frame<T> frame = frame_of(edge);
      const T along = std::clamp<T>(in_frame(frame, centre).x, 0, frame.length);
      const BasicPoint<T> foot{frame.origin.x + along * frame.unit.x,
                               frame.origin.y + along * frame.unit.y};
      const T stretch = circle.radius / published::distance(foot, centre);
      centre = {foot.x + stretch * (centre.x - foot.x), foot.y + stretch * (centre.y - foot.y)};
    }
  }
  return centre;
}

}  // namespace nearhit::published
