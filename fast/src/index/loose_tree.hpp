// A tree that changes: eight boxes to a node, in floats that are measured from an origin of its
// own.
//
// A shape that moves a little only makes the boxes above it grow. One that would stretch its leaf
// too far is taken out and put in again, as in an R-tree. When enough of that has happened, the
// tree is packed anew. These choices affect only speed. All that results rest on is that boxes are
// rounded outward.
#pragma once

#include <vector>

#include "prepared.hpp"
#include "wide_node.hpp"

namespace nearhit::detail {

/// Where a shape is kept.
struct Slot {
  std::uint32_t layers;
  std::uint32_t place;  // in a LooseTree, eight times its leaf plus its lane
  std::uint8_t home;
};

struct LooseNode {
  static constexpr std::uint32_t kLanes = 8;
  using Words = std::array<std::uint32_t, kLanes>;

  WideBoxes boxes;
  FloatBox box;         // as its parent has it
  Words below;          // nodes, or in a leaf the numbers of shapes
  Words layers;         // of any shape under the lane, and 0 if it is unused
  std::uint32_t place;  // as in a Slot, in its parent
  float limit;          // on a leaf's half perimeter
  std::uint8_t count;
  std::uint8_t height;  // 0 for a leaf

  /// A bit for each lane that has a shape on any of these layers.
  [[nodiscard]] unsigned lanes_on(std::uint32_t wanted) const {
    const auto halves = std::bit_cast<std::array<simd::FloatMask, 2>>(layers);
    const auto on = [&](int half) {
      return lane_bits((halves[half] & static_cast<std::int32_t>(wanted)) == 0);
    };
    return 0xFFU ^ (on(0) | on(1) << 4U);
  }
};

/// The slots of its shapes are passed to each change, which keeps their `place` true.
class LooseTree {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }
  /// Those of all its shapes, and perhaps of some that it had.
  [[nodiscard]] std::uint32_t layers() const { return layers_; }
  /// It must have shapes.
  [[nodiscard]] const LooseNode& root() const { return nodes_[root_]; }
  [[nodiscard]] const LooseNode& child(const LooseNode& node, int lane) const {
    return nodes_[node.below[lane]];
  }
  [[nodiscard]] Double2 origin() const { return origin_; }

  [[nodiscard]] FloatBox box_of(const Bounds& bounds, double radius) const {
    return float_box({bounds.low - origin_, bounds.high - origin_}, radius);
  }
  /// In the plane, and rounded outward.
  [[nodiscard]] Bounds bounds_of(const LooseNode& node, int lane) const;

  /// Whether it has changed so much that it should be packed.
  [[nodiscard]] bool is_worn() const { return wear_ > size_ / 2 + 8; }
  void pack(std::span<const Prepared> shapes, std::span<Slot> slots);

  /// Makes room for one insertion. Only this and `pack` can throw.
  void reserve();
  /// The box must be in the wide range.
  void insert(std::uint32_t number, FloatBox box, std::span<Slot> slots) noexcept;
  void erase(std::uint32_t place, std::span<Slot> slots) noexcept;
  /// Gives a shape a new box, unless that is too far from the rest of its leaf.
  bool try_move(std::uint32_t place, FloatBox box) noexcept;
  void set_layers(std::uint32_t place, std::uint32_t layers) noexcept;

 private:
  /// What a lane holds.
  struct Entry {
    FloatBox box;
    std::uint32_t below, layers;
  };

  [[nodiscard]] Entry entry_of(std::uint32_t node) const;
  [[nodiscard]] std::uint32_t best_leaf(FloatBox box) const;
  std::uint32_t add_node(std::span<const Entry> entries, std::uint8_t height,
                         std::span<Slot> slots);
  void fill(std::uint32_t node, std::span<const Entry> entries, std::span<Slot> slots);
  void add_lane(std::uint32_t node, const Entry& entry, std::span<Slot> slots);
  void split(std::uint32_t node, const Entry& entry, std::span<Slot> slots);
  void set_box(std::uint32_t node, FloatBox box);
  void grow_from(std::uint32_t node, FloatBox box, std::uint32_t layers);
  void order(std::size_t begin, std::size_t end);

  std::vector<LooseNode> nodes_;
  std::vector<Entry> scratch_;  // kept, so that packing does not allocate
  Double2 origin_{0.0};
  std::uint32_t root_ = 0;
  std::uint32_t layers_ = 0;
  std::size_t size_ = 0;
  std::size_t wear_ = 0;
};

}  // namespace nearhit::detail
