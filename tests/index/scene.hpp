// Random shapes with an index over them, and random queries that come near them.
#pragma once

#include <deque>
#include <map>
#include <nearhit/index.hpp>

#include "general/samples.hpp"

namespace nearhit::general {

Sample shifted(Random& random, Sample s, Point by);

/// Shapes of the first `kinds` kinds, with copies, near copies and rows of them, so that the tree
/// has several levels, and not everything overlaps.
std::vector<Sample> draw_samples(Random& random, int kinds);

/// An index, and by number what it ought to hold.
template <class T>
struct Contents {
  std::vector<Sample> samples;
  std::vector<BasicShapeRef<T>> refs;
  std::map<std::uint32_t, std::uint32_t> layers;  // of the numbers in use
  BasicIndex<T> index;
};

/// The log gets all that is drawn, so that a failure can be read.
template <class T>
struct Scene : Contents<T> {
  using View = BasicShapeRef<T>;
  using Contents<T>::samples, Contents<T>::refs, Contents<T>::layers, Contents<T>::index;

  Scene(Random& source, int kinds, std::ostream& out)
      : random(source), log(out), mode(source.mode()) {
    samples = draw_samples(source, kinds);
    log << sizeof(T) << " bytes, " << describe(mode) << '\n';
    for (const Sample& s : samples) {
      log << refs.size() << ": " << s;
      seen.push_back(size());
      layers[size()] = 1;
      refs.emplace_back(own(s));
    }
    index = in_mode(mode, [&] { return BasicIndex<T>(refs); });
  }

  [[nodiscard]] std::uint32_t size() const { return refs.size(); }
  [[nodiscard]] const View& at(std::uint32_t i) const { return refs[i]; }

  /// In the scene's precision, and alive for as long as the scene is.
  View own(const Sample& s) {
    if constexpr (std::same_as<T, float>) {
      return owned.emplace_back(narrowed(s));
    } else {
      return owned.emplace_back(s);
    }
  }
  View moved(const Sample& s, BasicPoint<T> by) {
    own(s);
    for (BasicPoint<T>& p : owned.back().points) p = {p.x + by.x, p.y + by.y};
    return owned.back();
  }
  Sample ask(const Sample& s) {
    log << "asked: " << s;
    return s;
  }

  /// Often out of the crowd, so that it starts clear.
  Sample away(const Sample& s) {
    if (random.below(4) == 0) return s;
    return shifted(
        random, s,
        {random.length() * (random.below(13) - 6), random.length() * (random.below(13) - 6)});
  }
  /// Often to or through a vertex of the scene.
  Point towards(Point from) {
    if (samples.empty() || random.below(4) == 0) return random.vector(from);
    const Point to = samples[random.below(static_cast<int>(size()))].points[0];
    const double k = 1 + random.below(2);
    return {random.rounded(k * (to.x - from.x)), random.rounded(k * (to.y - from.y))};
  }
  Sample aimed(Sample ray) {
    if (random.below(3) != 0) ray.points[1] = towards(ray.points[0]);
    return ray;
  }

  /// Often within an ulp or two of a tie.
  double draw_distance(const View& from) {
    double r = random.length();
    if (size() > 0 && random.below(2) == 0)
      r = std::abs(
          random.nudged(nearhit::distance(from, at(random.below(static_cast<int>(size()))))));
    if (random.below(16) == 0) r = INFINITY;
    log << "r = " << r << '\n';
    return r;
  }

  [[nodiscard]] std::uint32_t first_touched(const View& shape) const {
    for (const std::uint32_t i : seen) {
      if (nearhit::within(shape, at(i), 0)) return i;
    }
    return kNoShape;
  }

  Random& random;
  std::ostream& log;
  kit::Mode mode;
  std::deque<Owned<T>> owned;
  Filter filter;                    // of every query
  std::vector<std::uint32_t> seen;  // the numbers that pass it
};

}  // namespace nearhit::general
