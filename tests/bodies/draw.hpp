// Random numbers, frames and bodies of one precision.
#pragma once

#include "general/samples.hpp"

namespace nearhit::bodies {

using general::Kind;
using general::Sample;

inline constexpr std::array kBodyKinds{Kind::circle, Kind::capsule, Kind::box, Kind::triangle,
                                       Kind::polygon};

inline Point operator+(Point p, Point q) { return {p.x + q.x, p.y + q.y}; }
inline Point operator-(Point p, Point q) { return {p.x - q.x, p.y - q.y}; }
inline Point operator*(double k, Point p) { return {k * p.x, k * p.y}; }
inline double dot(Point p, Point q) { return p.x * q.x + p.y * q.y; }

/// The choices of one scene. It is laid out in a frame of its own, in which y is up and a body is 1
/// to 40 across. So a floor may as well be a wall or a ceiling, far off and of any size.
class Draw {
 public:
  Draw(std::uint64_t seed, bool floats, Kind body);

  int below(int n) { return random.below(n); }
  bool one_in(int n) { return below(n) == 0; }
  double sign() { return one_in(2) ? 1 : -1; }
  double between(double low, double high);
  template <class T = double>
  T among(std::initializer_list<std::type_identity_t<T>> choices) {
    return choices.begin()[below(static_cast<int>(choices.size()))];
  }
  /// As `between`, in the scene's whole numbers or tenths if it has them.
  double number(double low, double high);
  Point direction();

  /// Turns the frame by any angle. It starts parallel to the axes.
  void turn();

  // From the frame to values of the precision.
  [[nodiscard]] Point rounded(Point p) const { return {random.rounded(p.x), random.rounded(p.y)}; }
  [[nodiscard]] Point vector(Point v) const { return rounded(unit * (v.x * forward + v.y * up)); }
  [[nodiscard]] Point place(Point p) const;
  [[nodiscard]] Sample shape(Kind kind, std::vector<Point> points, double radius = 0) const;

  /// Call it before `turn`.
  Sample body();

  general::Random random;
  Kind body_kind;
  bool whole;  // then sums are exact
  Point origin{}, forward{}, up{};
  double unit = 1;  // a power of two

 private:
  std::vector<Point> convex_ring();

  bool tenths_;
};

/// The vertex of a body's core that lies furthest along `way`, plus the radius.
Point furthest(const Sample& body, Point way);

/// The body's bounds in the frame.
Box extent(const Draw& draw, const Sample& body);

}  // namespace nearhit::bodies
