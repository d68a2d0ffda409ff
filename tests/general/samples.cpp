#include "samples.hpp"

#include <algorithm>
#include <cmath>
#include <nearhit/locate.hpp>
#include <sstream>

namespace nearhit::general {

Owned<float> narrowed(const Sample& sample) {
  Owned<float> result{sample.kind, {}, static_cast<float>(sample.radius), sample.ring_ends};
  for (const auto [x, y] : sample.points) {
    result.points.push_back({static_cast<float>(x), static_cast<float>(y)});
  }
  return result;
}

std::ostream& operator<<(std::ostream& out, const Sample& sample) {
  out.precision(17);
  out << shape_info(sample.kind).name;
  for (const auto [x, y] : sample.points) out << " (" << x << ", " << y << ')';
  if (shape_info(sample.kind).round) out << " radius " << sample.radius;
  for (const std::uint32_t end : sample.ring_ends) out << " |" << end;
  return out << '\n';
}

Random::Random(std::uint64_t seed, std::span<const std::uint64_t> tape)
    : engine_(seed), tape_(tape) {
  floats_ = below(3) == 0;
  wild_ = below(6) == 0;
  nudging_ = below(4) == 0;
  on_grid_ = below(5) != 0;
  size_ = std::array{2, 4, 9, 1000}[below(4)];
  step_ = below(3) == 0 ? 0.1 : 1;
  offset_ = below(6) == 0 ? std::ldexp(1, below(floats_ ? 22 : 51)) : 0;
  const int least = floats_ ? -149 : -1074;
  const int most = (floats_ ? 127 : 1023) - std::ilogb(size_ * step_ + offset_);
  exponent_ = std::array{0, 0, 0, least + below(4), most, least + below(most - least)}[below(6)];
}

double Random::rounded(double value) const {
  const double most =
      floats_ ? std::numeric_limits<float>::max() : std::numeric_limits<double>::max();
  const double finite = std::isnan(value) ? 0 : std::clamp(value, -most, most);
  const volatile auto narrow = static_cast<float>(floats_ ? finite : 0);
  return floats_ ? narrow : finite;
}

double Random::nudged(double value) {
  const float way = below(2) == 0 ? INFINITY : -INFINITY;
  value = rounded(value);
  for (int steps = below(3); steps > 0; --steps) {
    value = rounded(floats_ ? std::nextafter(static_cast<float>(value), way)
                            : std::nextafter(value, double{way}));
  }
  return value;
}

double Random::any_magnitude() {
  return std::ldexp(2 * uniform() - 1, floats_ ? below(280) - 150 : below(2102) - 1076);
}

double Random::number(double offset) {
  if (wild_ && below(4) == 0) return rounded(any_magnitude());
  const double cell = on_grid_ ? below(2 * size_ + 1) - size_ : (2 * uniform() - 1) * size_;
  const double value = std::ldexp(cell * step_ + offset, exponent_);
  return nudging_ && below(4) == 0 ? nudged(value) : rounded(value);
}

double Random::length() {
  return below(4) == 0 ? 0 : rounded(std::abs(number(0)) / (1 + below(2)));
}

Point Random::point() {
  Point p{number(offset_), number(offset_)};
  if (const int count = static_cast<int>(used_.size()); count > 0 && below(4) == 0) {
    // An earlier point, or one on the line to the point after it.
    const int i = below(count);
    const Point a = used_[i];
    const Point b = used_[(i + 1) % count];
    const double t = std::array{0.0, 0.0, 0.5, 2.0, uniform()}[below(5)];
    p = {rounded(a.x + t * (b.x - a.x)), rounded(a.y + t * (b.y - a.y))};
    if (nudging_) p = {nudged(p.x), nudged(p.y)};
  }
  return used_.emplace_back(p);
}

Point Random::vector(Point from) {
  if (used_.empty() || below(2) == 0) return {number(0), number(0)};
  const Point to = used_[below(static_cast<int>(used_.size()))];
  const double k = 1 + below(2);
  return {rounded(k * (to.x - from.x)), rounded(k * (to.y - from.y))};
}

Sample Random::shape(Kind kind) {
  Sample s{kind, std::vector<Point>(shape_info(kind).points),
           shape_info(kind).round ? length() : 0};
  if (s.points.empty()) s.points.resize(1 + below(below(8) == 0 ? 80 : 7));
  for (Point& p : s.points) p = point();
  const auto size = static_cast<std::uint32_t>(s.points.size());
  if (size > 8) {
    // Small steps, so that runs of edges have boxes that can be ruled out.
    const auto towards = [&](double from, double to) {
      return rounded(from + (to / 4 - from / 4));
    };
    for (std::size_t i = 1; i < size; ++i) {
      s.points[i] = {towards(s.points[i - 1].x, s.points[i].x),
                     towards(s.points[i - 1].y, s.points[i].y)};
    }
  }
  if (kind == Kind::polygon && below(2) == 0) {
    for (std::uint32_t end = 0; end < size;) {
      s.ring_ends.push_back(end = std::min(size, end + 1 + below(4 + static_cast<int>(size) / 2)));
    }
  }
  if (kind == Kind::box || kind == Kind::outline) {
    const Box box = Box::from_corners(s.points[0], s.points[1]);
    s.points = {box.min, box.max};
  }
  if (kind == Kind::ray) {
    used_.pop_back();
    const Point d = vector(s.points[0]);
    const int shift = std::array{0, 0, -exponent_,
                                 below(floats_ ? 200 : 2000) - (floats_ ? 100 : 1000)}[below(4)];
    s.points[1] = {rounded(std::ldexp(d.x, shift)), rounded(std::ldexp(d.y, shift))};
  }
  return s;
}

Sample Random::convex_polygon() {
  std::vector<Point> points = shape(Kind::polygon).points;
  std::sort(points.begin(), points.end(),
            [](Point p, Point q) { return std::tie(p.x, p.y) < std::tie(q.x, q.y); });
  // Andrew's monotone chain, which here keeps collinear points.
  std::vector<Point> ring;
  for (int half = 0; half < 2; ++half, std::reverse(points.begin(), points.end())) {
    const std::size_t floor = ring.size() + 2;
    for (const Point p : points) {
      if (ring.size() + 1 >= floor && collides(ring.back(), p)) continue;
      while (ring.size() >= floor && orientation(ring.end()[-2], ring.back(), p) == Side::right) {
        ring.pop_back();
      }
      ring.push_back(p);
    }
    if (below(2) == 0 && ring.size() > 1) ring.pop_back();
  }
  std::rotate(ring.begin(), ring.begin() + below(static_cast<int>(ring.size())), ring.end());
  if (below(2) == 0) std::reverse(ring.begin(), ring.end());
  return {Kind::polygon, ring};
}

void for_all(int tries, const std::function<void(Random&)>& property) {
  rc::detail::TestParams params = rc::detail::configuration().testParams;
  params.maxSuccess = std::max(params.maxSuccess, tries);
  const auto seed =
      rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>()));
  const auto run = [&] {
    Random random(*seed);
    property(random);
  };
  const auto result = rc::detail::checkTestable(run, rc::detail::TestMetadata{}, params);
  if (result.is<rc::detail::SuccessResult>()) return;
  std::ostringstream text;
  rc::detail::printResultMessage(result, text);
  ADD_FAILURE() << text.str() << "\nReplay with RC_PARAMS=seed=" << params.seed;
}

}  // namespace nearhit::general
