// Other well-known ways to answer some queries, done right, over any number type.
#pragma once

#include "textbook/textbook.hpp"

namespace nearhit::textbook {

/// On the line, and between the ends.
template <class T>
bool point_on_segment(const BasicPoint<T>& p, const BasicSegment<T>& s) {
  return cross(s.b - s.a, p - s.a) == 0 && contains(bounds(s), p);
}

/// The edges alone miss a circle that lies inside.
template <class T>
bool four_edges(const BasicCircle<T>& circle, const BasicBox<T>& box) {
  return contains(box, circle.center) || textbook::collides(circle, BasicOutline<T>{box});
}

/// p in the frame where s starts at the origin and runs along the x axis. The frame is left
/// stretched by the length of s, which saves a square root.
template <class T>
BasicPoint<T> in_frame(const BasicPoint<T>& p, const BasicSegment<T>& s) {
  return {dot(s.b - s.a, p - s.a), cross(s.b - s.a, p - s.a)};
}

/// Each segment in the frame of the other: there, y is the distance from the line.
template <class T>
bool rotated_frame(const BasicSegment<T>& s, const BasicSegment<T>& t, const T& r) {
  const auto reaches = [&](const BasicPoint<T>& p, const BasicSegment<T>& base) {
    const BasicPoint<T> q = in_frame(p, base);
    const T far_end = in_frame(base.b, base).x;
    const bool alongside = 0 < q.x && q.x < far_end;
    return near(p, base.a, r) || near(p, base.b, r) || (alongside && q.y * q.y <= r * r * far_end);
  };
  return reaches(t.a, s) || reaches(t.b, s) || reaches(s.a, t) || reaches(s.b, t) || meet(s, t);
}

}  // namespace nearhit::textbook
