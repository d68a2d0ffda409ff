// The descent of an index towards the shapes that are nearest, or hit first.
//
// It goes to the nearer child first, with rounded bounds. Each pair of pieces that it reaches gets
// an estimate with an error bound, and is offered as a contender. A piece is a small shape, or one
// edge of a large one.
//
// A Measure says what is least, in lengths of the shrunk plane. It has:
//   aim(piece)              the piece of the query that the rest is about;
//   lower(bounds, radius)   no more than the measure of any shape in there;
//   lower(oriented box)     the same;
//   measure_from(origin)    whether it takes boxes of floats that are measured from there;
//   lower(four boxes)       the same for those, in the plane itself;
//   passes(segment)         true only if it has no measure, as when a ray misses;
//   quick(segment)          an Enclosure that needs no test for contact, if it has one;
//   quick(shape)            the same for a small shape that does not collide;
//   estimate(a, b)          for pieces of the query and of a shape, which do not collide;
//   exact(vertex, edge, forward)   a Surd, where `forward` says that the vertex is the query's.
//
// A Keeper holds what is found. It has:
//   limit                   nothing that is surely above it is wanted;
//   keep(contender)         for one that is not;
//   touch(number)           for a shape that collides with the piece;
//   may_touch(number)       whether that would still matter;
//   is_settled()            whether nothing but a touch can;
//   takes_more(pile, number)   whether later copies of that shape can, with a Pile to count in;
//   in_shape(number, visit)    calls `visit`, which offers the edges of that large shape.
#pragma once

#include <limits>

#include "near.hpp"

namespace nearhit::detail {

struct Enclosure {
  double low, high;
  Point level{};  // the normal of what is surely hit, if that is a side of the shape's bounds
};

inline constexpr double kNever = std::numeric_limits<double>::infinity();
inline constexpr double kNoLimit = std::numeric_limits<double>::max();

struct Contender {
  std::uint32_t shape, edge, query_edge;  // the edges count only in large shapes
  Enclosure estimate;
  const Segment* segment;  // the piece, if it is at hand
};

inline ShapeRef piece_of(const Prepared& shape, std::uint32_t edge) {
  return shape.tree != nullptr ? BasicShapeRef(shape.tree->edge(edge)) : view_of(shape);
}

template <class Measure, class Keeper>
class Descent : public Keeper {
 public:
  template <class... Arguments>
  Descent(const World& world, const Filter& filter, Measure& measure, Arguments... for_keeper)
      : Keeper(for_keeper...), world_(world), filter_(filter), measure_(measure) {}

  /// The largest homes come first, since they are the likeliest to lower the limit.
  void search(const Prepared& piece, std::uint32_t query_edge) {
    piece_ = &piece;
    query_edge_ = query_edge;
    measure_.aim(piece);
    const Homes homes = homes_on(world_, filter_.layers);
    for (Homes left = homes >> World::kFirstLevel; left != 0; left &= left - 1) {
      level_ = std::countr_zero(left);
      takes_floats_ = measure_.measure_from(Double2(0.0));
      for (const std::uint32_t place : world_.levels[level_].batch->unbounded)
        for_copies(place, [&](std::uint32_t number) { visit_shape(number, 0); });
      if (tree().root.size > 0 && lower(tree().root) <= this->limit) visit(tree().root);
    }
    for (const int home : {World::kUnmoved, World::kMoved}) {
      if ((homes >> home & 1U) == 0) continue;
      takes_floats_ = measure_.measure_from(world_.trees[home].origin());
      visit(world_.trees[home], world_.trees[home].root());
    }
    for (const std::uint32_t number : world_.waiting) {
      if (world_.passes(number, filter_)) visit_stored(number, 0);
    }
  }

 protected:
  const World& world_;
  const Filter& filter_;
  Measure& measure_;

 private:
  [[nodiscard]] const Tree& tree() const { return world_.levels[level_].batch->tree; }

  /// Calls visit(number) for the copies that count, the lowest first, while the keeper takes them.
  template <class Visit>
  void for_copies(std::uint32_t place, const Visit& visit) {
    const Level& level = world_.levels[level_];
    for (typename Keeper::Pile pile;; place = level.batch->next_copy[place]) {
      place = world_.first_passing(level_, place, filter_);
      if (place == kNoShape) return;
      visit(level.number_at(place));
      if (!this->takes_more(pile, level.number_at(place))) return;
    }
  }

  [[nodiscard]] double lower(const Node& node) const {
    const double by_bounds = measure_.lower(node.volume.bounds, node.volume.radius);
    if (by_bounds > this->limit || !is_tilted(node.volume.box)) return by_bounds;
    return std::max(by_bounds, measure_.lower(node.volume.box));
  }

  /// Calls visit(k) for the bits k of `left`, the lowest of `lows` first, up to the limit.
  template <class Visit>
  void in_order(unsigned left, const std::array<double, 8>& lows, const Visit& visit) {
    while (left != 0) {
      int next = std::countr_zero(left);
      for (unsigned rest = left & (left - 1); rest != 0; rest &= rest - 1)
        next = lows[std::countr_zero(rest)] < lows[next] ? std::countr_zero(rest) : next;
      if (lows[next] > this->limit) return;
      left ^= 1U << next;
      visit(next);
    }
  }

  /// The same for the lanes of a node, and visit(k, low). Each low, which is not negative, carries
  /// its lane in its last bits, so that finding the least takes no branch.
  template <class Visit>
  void in_order(unsigned lanes, const WideBoxes& boxes, const Visit& visit) {
    using simd::FloatMask;
    const Float4 never = Float4{} + kFloatInfinity;
    const auto keys_of = [&](int half) {
      const FloatMask lane = FloatMask{0, 1, 2, 3} + 4 * half;
      const Float4 lows = measure_.lower(boxes[half]);
      const FloatMask counts =
          ((FloatMask{1, 2, 4, 8} << 4 * half) & static_cast<std::int32_t>(lanes)) != 0;
      return simd::select(counts & (lows < never),
                          std::bit_cast<Float4>((simd::bits(lows) & 0x7FFFFFF8) | lane), never);
    };
    for (std::array keys{keys_of(0), keys_of(1)};;) {
      Float4 least = simd::min(keys[0], keys[1]);
      least = simd::min(least, simd::picked<2, 3, 0, 1>(least, least));
      least = simd::min(least, simd::picked<1, 0, 3, 2>(least, least));
      const std::int32_t key = simd::bits(least)[0];
      const double low = std::bit_cast<float>(key & ~7) * kShrink;
      if (low > this->limit) return;
      keys = {simd::select(keys[0] == least, never, keys[0]),
              simd::select(keys[1] == least, never, keys[1])};
      visit(key & 7, low);
    }
  }

  void visit(const LooseTree& loose, const LooseNode& node) {
    const auto visit_lane = [&](int k, double low) {
      if (node.height > 0) return visit(loose, loose.child(node, k));
      if (world_.passes(node.below[k], filter_)) visit_stored(node.below[k], low);
    };
    unsigned lanes = node.lanes_on(filter_.layers);
    if (takes_floats_) return in_order(lanes, node.boxes, visit_lane);
    // A leaf that has lost all its shapes has no box.
    lanes &= lanes_meeting(node.boxes, four_times(kWideBox));
    std::array<double, 8> lows{};
    for (unsigned left = lanes; left != 0; left &= left - 1)
      lows[std::countr_zero(left)] =
          measure_.lower(loose.bounds_of(node, std::countr_zero(left)), 0);
    in_order(lanes, lows, [&](int k) { visit_lane(k, 0); });
  }

  void visit(const WideNode& wide) {
    in_order(wide.used, wide.boxes, [&](int k, double low) {
      if (wide.leaf_sizes[k] == 1) {
        visit_item(tree().items[wide.below[k]], low);
      } else if (wide.leaf_sizes[k] > 0) {
        visit_leaf({&tree().items[wide.below[k]], wide.leaf_sizes[k]});
      } else if (wide.below[k] != kNoWideNode) {
        visit(tree().wide_nodes[wide.below[k]]);
      } else if (lower(*wide.nodes[k]) <= this->limit) {
        visit(*wide.nodes[k]);
      }
    });
  }

  void visit(const Node& node) {
    if (!node.children) return visit_leaf(items_of(tree(), node));
    if (node.wide != kNoWideNode && takes_floats_) return visit(tree().wide_nodes[node.wide]);
    const auto& children = *node.children;
    const std::array lows{lower(children[0]), lower(children[1])};
    const std::size_t first = lows[1] < lows[0] ? 1 : 0;
    if (lows[first] > this->limit) return;
    visit(children[first]);
    if (lows[1 - first] <= this->limit) visit(children[1 - first]);
  }

  void visit_leaf(std::span<const Item> items) {
    unsigned left = 0;
    for (std::uint32_t k = 0; k < items.size(); ++k) {
      const bool passed = measure_.passes(items[k].segment);
      left |= ((is_segment(items[k]) & passed) ? 0U : 1U) << k;
    }
    for (; left != 0; left &= left - 1) visit_item(items[std::countr_zero(left)], 0);
  }

  /// `low` is a bound that is known already, or 0.
  void visit_item(const Item& item, double low) {
    std::optional<Enclosure> estimate;
    if (is_segment(item)) {
      if (measure_.passes(item.segment)) return;
      estimate = measure_.quick(item.segment);
      if ((estimate ? estimate->low : measure_.lower(bounds_of(item.segment), 0)) > this->limit)
        return;
    }
    for_copies(item.index, [&](std::uint32_t number) {
      estimate ? offer(number, 0, *estimate, &item.segment) : visit_stored(number, low);
    });
  }

  void visit_stored(std::uint32_t number, double low) {
    const Prepared& shape = world_.shapes[number];
    if (shape.kind == Kind::segment) {
      const Segment segment{shape.points[0], shape.points[1]};
      if (measure_.passes(segment)) return;
      if (const auto estimate = measure_.quick(segment)) return offer(number, 0, *estimate);
    }
    visit_shape(number, low > 0 || !is_bounded(shape.kind)
                            ? low
                            : measure_.lower(shape.bounds, shape.radius));
  }

  void visit_shape(std::uint32_t number, double low) {
    if (low > this->limit || !this->may_touch(number)) return;
    const Prepared& shape = world_.shapes[number];
    // A point touches a large shape if it is inside, or on one of the edges that are visited.
    const bool by_edges = shape.tree != nullptr && piece_->kind == Kind::point;
    if (low <= 0 && (by_edges ? shape.kind == Kind::polygon && holds(shape, piece_->points[0])
                              : within(*piece_, shape, 0))) {
      this->touch(number);
    } else if (shape.tree != nullptr) {
      this->in_shape(number, [&] { visit_subtree(number, *shape.tree, shape.tree->root()); });
    } else if (!this->is_settled()) {
      const std::optional<Enclosure> quick = measure_.quick(shape);
      offer(number, 0,
            quick ? *quick : measure_.estimate(Edges(view_of(*piece_)), Edges(view_of(shape))));
    }
  }

  void visit_edge(std::uint32_t number, std::uint32_t i, const Segment& s) {
    if (const auto estimate = measure_.quick(s)) return offer(number, i, *estimate);
    const double low = measure_.lower(bounds_of(s), 0);
    if (low > this->limit) return;
    if (low <= 0 && piece_->kind == Kind::point && collides(piece_->points[0], s))
      return this->touch(number);
    offer(number, i, measure_.estimate(Edges(view_of(*piece_)), Edges(ShapeRef(s))));
  }

  void visit_subtree(std::uint32_t number, const EdgeTree& tree, EdgeTree::Subtree subtree) {
    if (subtree.level == 0) {
      tree.any_in_leaf(subtree.index, [&](std::uint32_t i, const Segment& s) {
        if (!measure_.passes(s)) visit_edge(number, i, s);
        return false;
      });
      return;
    }
    std::array<double, EdgeTree::kFanOut> lows;
    unsigned left = 0;
    for (std::uint32_t k = 0, count = tree.child_count(subtree); k < count; ++k) {
      lows[k] = measure_.lower(tree.bounds(EdgeTree::child(subtree, k)), 0);
      left |= (lows[k] <= this->limit ? 1U : 0U) << k;
    }
    in_order(left, lows, [&](int k) { visit_subtree(number, tree, EdgeTree::child(subtree, k)); });
  }

  void offer(std::uint32_t number, std::uint32_t edge, Enclosure estimate,
             const Segment* segment = nullptr) {
    if (!(estimate.low > this->limit)) this->keep({number, edge, query_edge_, estimate, segment});
  }

  const Prepared* piece_ = nullptr;
  std::uint32_t query_edge_ = 0;
  std::size_t level_ = 0;  // that is being searched
  bool takes_floats_ = false;
};

}  // namespace nearhit::detail
