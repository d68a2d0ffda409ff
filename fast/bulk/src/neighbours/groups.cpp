// Grouping: a union-find over the pairs, which are never listed.
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_for_each.h>

#include "budget.hpp"
#include "by_edges.hpp"
#include "input.hpp"
#include "self_join.hpp"

namespace nearhit::detail {
namespace {

constexpr auto kRelaxed = std::memory_order_relaxed;

/// A union-find that is safe from many threads. A parent is always an earlier member of the same
/// set, and a non-root never becomes a root. So a stale read yields a member of the set, and at
/// worst a test that was not needed.
class UnionFind {
 public:
  explicit UnionFind(std::uint32_t size)
      : parents_(std::make_unique_for_overwrite<std::uint32_t[]>(size)) {
    tbb::parallel_for(std::uint32_t{0}, size, [&](std::uint32_t i) { parents_[i] = i; });
  }

  std::uint32_t root(std::uint32_t i) {
    for (std::uint32_t up = parent(i).load(kRelaxed); up != i; up = parent(i).load(kRelaxed)) {
      const std::uint32_t higher = parent(up).load(kRelaxed);
      if (higher == up) return up;
      parent(i).store(higher, kRelaxed);
      i = higher;
    }
    return i;
  }

  void unite(std::uint32_t a, std::uint32_t b) {
    for (a = root(a), b = root(b); a != b; a = root(a), b = root(b)) {
      std::uint32_t later = std::max(a, b);
      if (parent(later).compare_exchange_strong(later, std::min(a, b), kRelaxed)) return;
    }
  }

 private:
  std::atomic_ref<std::uint32_t> parent(std::uint32_t i) { return std::atomic_ref(parents_[i]); }

  std::unique_ptr<std::uint32_t[]> parents_;
};

bool items_within(const ShapeSet& set, const Item& a, const Item& b, double r) {
  if (is_segment(a) && is_segment(b)) return nearhit::within(a.segment, b.segment, r);
  return within(set.shapes[a.index], set.shapes[b.index], r);
}

/// The sink that groups. Its members are positions in the tree, which keeps neighbours together in
/// memory.
struct Components : UnionFind {
  const ShapeSet& set;
  double r;
  Budget& budget;

  void test(std::uint32_t i, std::uint32_t j) {
    const std::uint32_t a = root(i);
    const std::uint32_t b = root(j);
    if (a == b) return;
    const Item& first = set.tree.items[i];
    const Item& second = set.tree.items[j];
    if (items_within(set, first, second, r)) return unite(a, b);
    if (!is_segment(first) || !is_segment(second))
      budget.charge(i, j, Budget::of_test(set.shapes[first.index], set.shapes[second.index]));
  }

  bool is_finished(std::uint32_t i, const Node& node) {
    return node.united.load(kRelaxed) && root(i) == root(node.begin);
  }
  bool is_finished(const Node& a, const Node& b) {
    return a.united.load(kRelaxed) && is_finished(a.begin, b);
  }

  void update(const Node& node) {
    if (node.united.load(kRelaxed)) return;
    if (node.children) {
      if (!is_finished((*node.children)[0], (*node.children)[1])) return;
    } else {
      const std::uint32_t first = root(node.begin);
      for (std::uint32_t i = 1; i < node.size; ++i) {
        if (root(node.begin + i) != first) return;
      }
    }
    node.united.store(true, kRelaxed);
  }
};

/// Calls found(i, j) with the numbers of each ray or line and each shape that are within r, unless
/// wanted(i, j) is false. A pair comes once, and copies are left out.
template <class Wanted, class Found>
void for_unbounded_pairs(const ShapeSet& set, double r, const Wanted& wanted, const Found& found) {
  tbb::parallel_for_each(set.unbounded, [&, stop = stop_flag()](std::uint32_t i) {
    throw_if_stopped(stop);
    any_within(
        set, set.shapes[i], r,
        [&](std::uint32_t j) { return (i < j || is_bounded(set.shapes[j].kind)) && wanted(i, j); },
        [&](std::uint32_t j) {
          found(i, j);
          return false;
        });
  });
}

/// Roots depend on the threads' timing. Numbers by first appearance do not.
std::vector<std::uint32_t> renumbered(std::vector<std::uint32_t> labels, std::size_t roots) {
  std::vector<std::uint32_t> numbers(roots, UINT32_MAX);
  std::uint32_t next = 0;
  for (std::uint32_t& label : labels) {
    std::uint32_t& number = numbers[label];
    number = std::min(number, next);
    next += number == next ? 1 : 0;
    label = number;
  }
  return labels;
}

template <class T>
std::vector<std::uint32_t> groups(std::span<const BasicSegment<T>> segments, double r) {
  require_distance(r);
  if (segments.empty()) return {};
  const auto set = set_of(segments);
  const Tree& tree = set->tree;
  Budget unlimited;
  Components components{UnionFind(tree.root.size), *set, r, unlimited};
  SelfJoin(*set, r, components).inside(tree.root);

  std::vector<std::uint32_t> labels(segments.size());
  tbb::parallel_for(std::uint32_t{0}, tree.root.size,
                    [&](std::uint32_t i) { labels[tree.items[i].index] = components.root(i); });
  return renumbered(std::move(labels), segments.size());
}

template <class T>
std::vector<std::uint32_t> groups_by_parts(const bulk::BasicFeatures<T>& features, double r,
                                           Budget&& budget) {
  const std::vector<std::uint32_t> owners = owners_of(features);
  const auto set = set_of(features);
  // Rays and lines take the positions after the tree's, and a copy shares that of its first.
  std::vector<std::uint32_t> positions(owners.size());
  std::uint32_t count = 0;
  const auto place = [&](std::uint32_t first) {
    for_copies(*set, first, [&](std::uint32_t i) { positions[i] = count; });
    ++count;
  };
  for (const Item& item : items_of(set->tree, set->tree.root)) place(item.index);
  for (const std::uint32_t i : set->unbounded) place(i);

  Components components{UnionFind(count), *set, r, budget};
  for (std::size_t i = 1; i < owners.size(); ++i) {
    if (owners[i] == owners[i - 1]) components.unite(positions[i], positions[i - 1]);
  }
  if (set->tree.root.size > 0) SelfJoin(*set, r, components).inside(set->tree.root);
  for_unbounded_pairs(
      *set, r,
      [&](std::uint32_t i, std::uint32_t j) {
        return components.root(positions[i]) != components.root(positions[j]);
      },
      [&](std::uint32_t i, std::uint32_t j) { components.unite(positions[i], positions[j]); });

  std::vector<std::uint32_t> labels(features.size(), UINT32_MAX);
  for (std::size_t i = 0; i < owners.size(); ++i) labels[owners[i]] = components.root(positions[i]);
  for (std::uint32_t& label : labels) label = label == UINT32_MAX ? count++ : label;
  return renumbered(std::move(labels), count);
}

std::vector<std::uint32_t> groups_by_edges(const bulk::Features& features, double r) {
  std::vector<std::uint32_t> labels = groups_by_parts(EdgeFeatures(features).features(), r, {});
  UnionFind groups(labels.size());
  std::uint64_t before = 0;
  walk_rings(features, features, [&](std::uint32_t i, const Holders& holders, std::uint64_t now) {
    // Those that held the last vertex too are in one group already.
    for (auto holder = holders.end(); holder != holders.begin();) {
      const auto [since, feature] = *--holder;
      groups.unite(labels[i], labels[feature]);
      if (since <= before) break;
    }
    before = now;
  });
  for (std::uint32_t& label : labels) label = groups.root(label);
  return renumbered(std::move(labels), features.size());
}

template <class T>
std::vector<std::uint32_t> groups(const bulk::BasicFeatures<T>& features, double r) {
  require_distance(r);
  require_features(features, "shapes");
  if (const auto segments = as_segments(features)) return groups(std::span(*segments), r);
  try {
    return groups_by_parts(features, r, Budget(vertices_in(features.parts)));
  } catch (const OverBudget&) {
    return with_doubles(features,
                        [&](const bulk::Features& all) { return groups_by_edges(all, r); });
  }
}

}  // namespace
}  // namespace nearhit::detail

namespace nearhit::bulk {

#define NEARHIT_GROUPS(Set)                                                                 \
  std::vector<std::uint32_t> groups_within(Set set, detail::AsDouble r, unsigned threads) { \
    return detail::on_threads(threads, [&] { return detail::groups(set, r.value); });       \
  }
NEARHIT_FOR_SETS(NEARHIT_GROUPS)

}  // namespace nearhit::bulk
