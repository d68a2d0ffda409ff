// Times covers and clip beside their plain formulas, which are inlined into the loop. Each figure
// is the least CPU time of 15 interleaved runs over the same 65,536 random pairs.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <nearhit/nearhit.hpp>
#include <random>
#include <vector>

namespace nearhit::bench {
namespace {

using Quad = std::array<Point, 4>;

Point minus(Point p, Point q) { return {p.x - q.x, p.y - q.y}; }
double dot(Point v, Point w) { return v.x * w.x + v.y * w.y; }
double cross(Point v, Point w) { return v.x * w.y - v.y * w.x; }

bool plain_covers(const Circle& a, const Circle& b) {
  const Point w = minus(b.center, a.center);
  return b.radius <= a.radius && dot(w, w) <= (a.radius - b.radius) * (a.radius - b.radius);
}
bool plain_covers(const Box& a, const Box& b) {
  return a.min.x <= b.min.x && a.min.y <= b.min.y && b.max.x <= a.max.x && b.max.y <= a.max.y;
}
bool plain_covers(const Box& a, const Circle& b) {
  const auto [x, y] = b.center;
  return plain_covers(a, Box{{x - b.radius, y - b.radius}, {x + b.radius, y + b.radius}});
}
bool plain_covers(const Circle& a, const Box& b) {
  const Point w{std::max(a.center.x - b.min.x, b.max.x - a.center.x),
                std::max(a.center.y - b.min.y, b.max.y - a.center.y)};
  return dot(w, w) <= a.radius * a.radius;
}
bool plain_covers(const Quad& a, const Quad& b) {
  for (int i = 0; i < 4; ++i) {
    for (const Point p : b) {
      if (cross(minus(a[(i + 1) % 4], a[i]), minus(p, a[i])) < 0) return false;
    }
  }
  return true;
}
bool plain_covers(const Quad& a, const Circle& b) {
  for (int i = 0; i < 4; ++i) {
    const Point e = minus(a[(i + 1) % 4], a[i]);
    if (cross(e, minus(b.center, a[i])) < b.radius * std::sqrt(dot(e, e))) return false;
  }
  return true;
}

/// The fractions of a segment that are left, as in the methods of Liang-Barsky and Cyrus-Beck.
struct Stretch {
  double from = 0, to = 1;
  bool keep(double height, double rise) {
    if (rise == 0) return height >= 0;
    if (rise > 0) from = std::max(from, -height / rise);
    if (rise < 0) to = std::min(to, -height / rise);
    return from <= to;
  }
  [[nodiscard]] Clip of(const Segment& s) const {
    const Point d = minus(s.b, s.a);
    return {HitStatus::hit,
            {s.a.x + from * d.x, s.a.y + from * d.y},
            {s.a.x + to * d.x, s.a.y + to * d.y}};
  }
};

Clip plain_clip(const Segment& s, const Box& b) {
  const Point d = minus(s.b, s.a);
  Stretch left;
  const bool hit = left.keep(s.a.x - b.min.x, d.x) && left.keep(b.max.x - s.a.x, -d.x) &&
                   left.keep(s.a.y - b.min.y, d.y) && left.keep(b.max.y - s.a.y, -d.y);
  return hit ? left.of(s) : Clip{};
}
Clip plain_clip(const Segment& s, const Quad& b) {
  Stretch left;
  for (int i = 0; i < 4; ++i) {
    const Point e = minus(b[(i + 1) % 4], b[i]);
    if (!left.keep(cross(e, minus(s.a, b[i])), cross(e, minus(s.b, s.a)))) return {};
  }
  return left.of(s);
}
Clip plain_clip(const Segment& s, const Circle& b) {
  const Point d = minus(s.b, s.a);
  const Point w = minus(b.center, s.a);
  const double room = dot(w, d) * dot(w, d) - dot(d, d) * (dot(w, w) - b.radius * b.radius);
  if (room < 0) return {};
  const Stretch left{std::max((dot(w, d) - std::sqrt(room)) / dot(d, d), 0.0),
                     std::min((dot(w, d) + std::sqrt(room)) / dot(d, d), 1.0)};
  return left.from <= left.to ? left.of(s) : Clip{};
}
Clip plain_clip(const Box& a, const Box& b) {
  const Point low{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)};
  const Point high{std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)};
  return low.x <= high.x && low.y <= high.y ? Clip{HitStatus::hit, low, high} : Clip{};
}

class Source {
 public:
  template <class S>
  std::vector<S> many(double size) {
    std::vector<S> shapes(1U << 16U);
    for (S& shape : shapes) {
      const Point c{between(-1, 1), between(-1, 1)};
      const Point half{size * between(0.5, 1), size * between(0.5, 1)};
      if constexpr (std::same_as<S, Circle>) shape = {c, half.x};
      if constexpr (std::same_as<S, Box>) shape = {minus(c, half), {c.x + half.x, c.y + half.y}};
      if constexpr (std::same_as<S, Quad>) shape = rotated_box(c, half, between(0, 7));
      if constexpr (std::same_as<S, Segment>) shape = {c, {between(-2, 2), between(-2, 2)}};
    }
    return shapes;
  }

 private:
  double between(double low, double high) {
    return std::uniform_real_distribution(low, high)(engine_);
  }
  std::mt19937 engine_;
};

const auto& shape_of(const auto& shape) { return shape; }
Polygon shape_of(const Quad& quad) { return {quad}; }
bool is_yes(bool answer) { return answer; }
bool is_yes(const Clip& answer) { return answer.status == HitStatus::hit; }

template <class A, class B>
void race(const char* name, double size_of_a, double size_of_b, auto ours, auto plain) {
  Source source;
  const std::vector<A> a = source.many<A>(size_of_a);
  const std::vector<B> b = source.many<B>(size_of_b);
  const auto run = [&](auto call, double& best) __attribute__((flatten)) {
    std::size_t hits = 0;
    const std::clock_t start = std::clock();
    for (std::size_t i = 0; i < a.size(); ++i) {
      const auto answer = call(a[i], b[i]);
      asm volatile("" : : "m"(answer));
      hits += static_cast<std::size_t>(is_yes(answer));
    }
    best = std::min(best, 1e9 * (std::clock() - start) / CLOCKS_PER_SEC / a.size());
    return 100.0 * hits / a.size();
  };
  std::array best{1e9, 1e9};
  std::array<double, 2> hits{};
  for (int i = 0; i < 15; ++i) hits = {run(ours, best[0]), run(plain, best[1])};
  std::printf("%-36s %6.1f ns, plain %5.1f ns, %4.1f times; yes for %.1f%% and %.1f%%\n", name,
              best[0], best[1], best[0] / best[1], hits[0], hits[1]);
}

void race_all() {
  const auto cover = [](const auto& a, const auto& b) { return covers(shape_of(a), shape_of(b)); };
  const auto plain_cover = [](const auto& a, const auto& b) { return plain_covers(a, b); };
  race<Circle, Circle>("covers(circle, circle)", 1.8, 0.4, cover, plain_cover);
  race<Circle, Box>("covers(circle, box)", 1.8, 0.4, cover, plain_cover);
  race<Box, Box>("covers(box, box)", 1.6, 0.4, cover, plain_cover);
  race<Box, Circle>("covers(box, circle)", 1.6, 0.4, cover, plain_cover);
  race<Quad, Quad>("covers(rotated box, rotated box)", 1.8, 0.4, cover, plain_cover);
  race<Quad, Circle>("covers(rotated box, circle)", 1.6, 0.4, cover, plain_cover);
  const auto cut = [](const auto& a, const auto& b) { return clip(a, shape_of(b)); };
  const auto plain_cut = [](const auto& a, const auto& b) { return plain_clip(a, b); };
  race<Segment, Box>("clip(segment, box)", 1, 0.8, cut, plain_cut);
  race<Segment, Circle>("clip(segment, circle)", 1, 0.9, cut, plain_cut);
  race<Segment, Quad>("clip(segment, rotated box)", 1, 0.8, cut, plain_cut);
  race<Box, Box>("clip(box, box)", 0.6, 0.6, cut, plain_cut);
}

}  // namespace
}  // namespace nearhit::bench

int main() { nearhit::bench::race_all(); }
