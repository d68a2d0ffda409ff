// The k nearest features to a query of any number of parts, in their exact order.
#include <nearhit/distance.hpp>

#include "../numeric/mode.hpp"
#include "branch_and_bound.hpp"
#include "distance_measure.hpp"
#include "ranking.hpp"

namespace nearhit::detail {
namespace {

/// Adds the plain formula for a point and a segment, which most searches spend their time on.
class QuickDistance : public Distance {
 public:
  using Distance::quick;

  /// With u = 2^-53, the two dot products are each good to 4u and their quotient to one more, which
  /// moves the foot by 9u |w|. The differences and the product add 3u size, and the root 2u size.
  /// That is 14u size, of the 128u allowed. What underflows is under 2^-500, and so far less again.
  [[nodiscard]] std::optional<Enclosure> quick(const Segment& s) const {
    if (piece_->kind != Kind::point) return std::nullopt;
    const Point w = piece_->points[0] - s.a;
    const Point e = s.b - s.a;
    const double square = dot(e, e);
    const Point rest = square > 0 ? w - std::clamp(dot(w, e) / square, 0.0, 1.0) * e : w;
    const double size = taxicab(w) + taxicab(e);
    const double gap = std::sqrt(dot(rest, rest));
    const double error = size * kSlack;
    if (!(size > 0x1p-400 && size < 0x1p400 && gap > error)) return std::nullopt;
    return {{(gap - error) * kShrink, (gap + error) * kShrink}};
  }
};

class NearestSearch : public Descent<QuickDistance, Ranking> {
 public:
  NearestSearch(const World& world, std::span<const ShapeRef> parts, const NearestWanted& wanted,
                QuickDistance& measure, FeatureOf feature_of)
      : Descent(world, wanted.filter, measure, wanted.k,
                std::min(shrunk_reach(wanted.reach), kNoLimit), feature_of),
        parts_(parts) {
    // One edge of each large part gives a limit, which spares most of them a tree.
    for (part = 0; part < parts.size() && shapes_seen <= wanted.most_work; ++part) {
      if (is_large(parts[part])) {
        search_edge(0, Edges(parts[part])[0]);
      } else {
        search(PreparedQuery(parts[part]).shape(), 0);
      }
    }
    for (part = 0; part < parts.size() && shapes_seen <= wanted.most_work; ++part) {
      if (is_large(parts[part])) search_large(parts[part]);
    }
  }

  void report(std::size_t k, Callback<void, const NearFeature&> found) {
    SmallVector<Entry, 16> entries;
    const std::span all = thinned();
    for (const Candidate& c : all) {
      if (entries.empty() || entries.end()[-1].first->feature != c.feature)
        entries.push_back({&c, &c, c.low});
      Entry& entry = entries.end()[-1];
      entry = {entry.first, &c + 1, std::min(entry.low, c.low)};
    }
    const std::span nearest = std::span(entries).first(std::min(k, entries.size()));
    std::partial_sort(entries.begin(), entries.begin() + nearest.size(), entries.end(),
                      [&](const Entry& a, const Entry& b) {
                        const int order = compare(a, b, all);
                        return order != 0 ? order < 0 : a.first->feature < b.first->feature;
                      });
    for (const Entry& entry : nearest) found(nearest_of(entry));
  }

 private:
  /// The candidates of one feature. The first has the least `high`.
  struct Entry {
    const Candidate *first, *end;
    double low;
  };

  static bool is_large(const ShapeRef& shape) { return shape.borrowed.size() > kMostSmall; }

  void search_edge(std::uint32_t i, const Segment& s) {
    const std::array ends{s.a, s.b};
    search(prepare(Kind::segment, ends, {}, 0), i);
  }

  bool is_in_reach(const Bounds& bounds) const {
    const Box box = as_box(bounds);
    const std::array corners{box.min, box.max};
    const double reach = limit / kShrink;
    return !is_finite(reach) ||
           one_within(world_, prepare(Kind::box, corners, {}, 0), reach, filter_) != kNoShape;
  }

  void search_large(const ShapeRef& shape) {
    if (!is_in_reach(all_edges(Edges(shape)).bounds)) return;
    const PreparedQuery query(shape);
    for_each_within(world_, query.shape(), 0, filter_, [&](std::uint32_t i) { touch(i); });
    thinned();
    if (!is_settled()) search_run(*query.shape().tree, query.shape().tree->root());
  }

  /// The first edge of each child is tried before any child is opened, or a boundary that draws
  /// nearer edge by edge would be searched for whole.
  void search_run(const EdgeTree& tree, EdgeTree::Subtree run) {
    const auto search_leaf = [&](std::uint32_t leaf, bool only_first) {
      tree.any_in_leaf(leaf, [&](std::uint32_t i, const Segment& s) {
        search_edge(i, s);
        return only_first;
      });
    };
    if (run.level == 0) return search_leaf(run.index, false);
    for (std::uint32_t k = 0; k < tree.child_count(run); ++k) {
      const EdgeTree::Subtree child = EdgeTree::child(run, k);
      if (is_in_reach(tree.bounds(child))) search_leaf(child.index << (3 * child.level), true);
    }
    for (std::uint32_t k = 0; k < tree.child_count(run); ++k) {
      const EdgeTree::Subtree child = EdgeTree::child(run, k);
      if (is_in_reach(tree.bounds(child))) search_run(tree, child);
    }
  }

  [[nodiscard]] ShapeRef own_piece(const Candidate& c) const {
    const ShapeRef& shape = parts_[c.part];
    return is_large(shape) ? BasicShapeRef(Edges(shape)[c.query_edge]) : shape;
  }
  [[nodiscard]] ShapeRef other_piece(const Candidate& c) const {
    return piece_of(world_.shapes[c.shape], c.edge);
  }

  const Surd& exact_of(const Entry& entry, std::span<const Candidate> all) {
    exact_.resize(all.size());
    std::optional<Surd>& least = exact_[entry.first - all.data()];
    if (least) return *least;
    for (const Candidate& c : std::span(entry.first, entry.end)) {
      std::optional<Surd> value =
          exact_measure(measure_, own_piece(c), other_piece(c), entry.first->high);
      if (value && (!least || detail::compare(*value, *least) < 0)) least = std::move(value);
    }
    return least.value();
  }

  int compare(const Entry& a, const Entry& b, std::span<const Candidate> all) {
    const auto sign_of = [](double x, double y) { return (x > y ? 1 : 0) - (x < y ? 1 : 0); };
    if (a.first->high == 0 || b.first->high == 0 || a.first->high < b.low ||
        b.first->high < a.low || a.first == b.first)
      return sign_of(a.first->high, b.first->high);
    const Surd& first = exact_of(a, all);
    return detail::compare(first, exact_of(b, all));
  }

  /// Each distance is measured as the single call on the whole shapes measures it.
  [[nodiscard]] NearFeature nearest_of(const Entry& entry) const {
    NearFeature best{
        entry.first->feature, entry.first->shape, entry.first->part, kNoShape, kNoShape, 0};
    if (entry.first->high == 0) return best;
    best.distance = kInfinity;
    for (const Candidate& c : std::span(entry.first, entry.end)) {
      const std::uint32_t edge = world_.shapes[c.shape].tree != nullptr ? c.edge : kNoShape;
      const std::uint32_t query_edge = is_large(parts_[c.part]) ? c.query_edge : kNoShape;
      const double gap = edge == kNoShape && query_edge == kNoShape
                             ? distance(own_piece(c), other_piece(c))
                             : general_distance(own_piece(c), other_piece(c));
      if (gap < best.distance) best = {c.feature, c.shape, c.part, edge, query_edge, gap};
    }
    return best;
  }

  std::span<const ShapeRef> parts_;
  std::vector<std::optional<Surd>> exact_;  // by each feature's first candidate
};

}  // namespace

std::size_t nearest_features(const World& world, std::span<const ShapeRef> parts,
                             const NearestWanted& wanted, FeatureOf feature_of,
                             Callback<void, const NearFeature&> found) {
  if (wanted.k == 0) return 0;
  return with_default_mode([&] {
    QuickDistance measure;
    NearestSearch search(world, parts, wanted, measure, feature_of);
    if (search.shapes_seen <= wanted.most_work) search.report(wanted.k, found);
    return search.shapes_seen;
  });
}

template <class T>
std::vector<BasicNearest<T>> index_k_nearest(const World& world, const BasicShapeRef<T>& shape,
                                             std::size_t k, const Filter& filter) {
  std::vector<BasicNearest<T>> nearest;
  if (!is_valid(shape)) return nearest;
  nearest_features(
      world, ShapeList<double>(shape), {k, filter}, [](std::uint32_t number) { return number; },
      [&](const NearFeature& near) {
        nearest.push_back({near.shape, narrow_distance<T>(near.distance)});
      });
  return nearest;
}
NEARHIT_INSTANTIATE(index_k_nearest);

}  // namespace nearhit::detail
