// Finds the pairs of edges of two shapes that may matter, with no index and no allocation.
//
// Consecutive edges lie near each other, so a run of them has a tight box. Both shapes are cut into
// eight runs, and each pair of runs that is not ruled out is cut again. Boxes are worked out when
// needed. That takes time n log n for two boundaries that run side by side, and n^2 if nearly all
// boxes overlap. A million edges go seven calls deep.
#pragma once

#include "../shapes/edges.hpp"

namespace nearhit::detail {

/// The edges from `begin` up to `end`.
struct EdgeRun {
  Bounds bounds;
  std::size_t begin, end;
};

inline bool is_one_edge(const EdgeRun& run) { return run.end - run.begin == 1; }

inline EdgeRun all_edges(const Edges& edges) {
  return {edges.size() == 1 ? bounds_of(edges[0]) : edges.bounds(0, edges.size()), 0, edges.size()};
}

/// Along each axis.
inline simd::Double2 gap_of(const Bounds& a, const Bounds& b) {
  return max(max(a.low - b.high, b.low - a.high), simd::Double2(0.0));
}

/// True only for boxes that are further apart than a distance.
///
/// The gaps, their squares and the sum of the reach are good to 8 roundings between them, and the
/// limit is 32 higher. What overflows to infinity is past any finite limit. The test along each
/// axis serves where squares underflow or overflow, and is exact for a distance of zero.
class FurtherThan {
 public:
  explicit FurtherThan(double distance)
      : limit_(distance * (1 + 0x1p-48)), square_(limit_ * limit_ + simd::Double2(0x1p-1000)) {}

  bool operator()(const Bounds& a, const Bounds& b) const {
    using namespace simd;
    const Double2 gap = gap_of(a, b);
    return either((gap > limit_) | (dot(gap, gap) > square_));
  }

 private:
  simd::Double2 limit_, square_;
};

struct Parts {
  static constexpr std::size_t kMost = 8;
  std::array<EdgeRun, kMost> runs;
  std::size_t count = 0;
};

/// Cuts a run into parts, and keeps those that `keep` accepts the bounds of.
template <class Keep>
Parts split(const Edges& edges, const EdgeRun& run, Keep keep) {
  Parts parts;
  const std::size_t length = (run.end - run.begin + Parts::kMost - 1) / Parts::kMost;
  for (std::size_t i = run.begin; i < run.end; i += length) {
    const std::size_t end = std::min(i + length, run.end);
    const Bounds bounds = length == 1 ? bounds_of(edges[i]) : edges.bounds(i, end);
    parts.runs[parts.count] = {bounds, i, end};
    parts.count += keep(bounds) ? 1 : 0;
  }
  return parts;
}

/// Single edges are not worth it.
template <class Rank>
void sort_by(Parts& parts, Rank rank) {
  if (parts.count < 2 || is_one_edge(parts.runs[0])) return;
  std::array<double, Parts::kMost> ranks;
  for (std::size_t i = 0; i < parts.count; ++i) {
    ranks[i] = rank(parts.runs[i].bounds);
    for (std::size_t k = i; k > 0 && ranks[k] < ranks[k - 1]; --k) {
      std::swap(ranks[k], ranks[k - 1]);
      std::swap(parts.runs[k], parts.runs[k - 1]);
    }
  }
}

/// Whether test(i, j) holds for some edge i of the first run and j of the second. It is not asked
/// of edges inside two boxes for which ruled_out(bounds in a, bounds in b) holds.
///
/// In a search for the least of something, `test` may tighten `ruled_out` as it goes. That should
/// then have a rank(bounds in a, bounds in b), and runs of a low rank are tried first.
template <class RuledOut, class Test>
bool any_edge_pair(const Edges& a, const EdgeRun& in_a, const Edges& b, const EdgeRun& in_b,
                   const RuledOut& ruled_out, const Test& test) {
  if (is_one_edge(in_a) && is_one_edge(in_b)) {
    return !ruled_out(in_a.bounds, in_b.bounds) && test(in_a.begin, in_b.begin);
  }
  Parts of_a = split(a, in_a, [&](const Bounds& box) { return !ruled_out(box, in_b.bounds); });
  if (of_a.count == 0) return false;
  Parts of_b = split(b, in_b, [&](const Bounds& box) { return !ruled_out(in_a.bounds, box); });
  if constexpr (requires { &RuledOut::rank; }) {
    sort_by(of_a, [&](const Bounds& box) { return ruled_out.rank(box, in_b.bounds); });
    sort_by(of_b, [&](const Bounds& box) { return ruled_out.rank(in_a.bounds, box); });
  }
  for (const EdgeRun& p : std::span(of_a.runs).first(of_a.count)) {
    for (const EdgeRun& q : std::span(of_b.runs).first(of_b.count)) {
      if (ruled_out(p.bounds, q.bounds)) continue;
      const bool single_edges = is_one_edge(p) && is_one_edge(q);
      if (single_edges ? test(p.begin, q.begin) : any_edge_pair(a, p, b, q, ruled_out, test)) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace nearhit::detail
