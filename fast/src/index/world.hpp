// All that an Index holds. Each shape has one home.
//
// The constructor's shapes are one batch. Most that come later go into one of two loose trees, for
// those that have moved and those that have not. A shape that a box of floats fits badly, in a
// crowd of such boxes, goes to a batch too: it waits in a short list, which then becomes a batch,
// with any smaller ones merged into it. A shape that leaves a batch stays in its tree, but is
// passed over.
#pragma once

#include "../motion/surroundings.hpp"
#include "batch.hpp"
#include "loose_tree.hpp"
#include "shape_store.hpp"

namespace nearhit::detail {

/// A batch, and which of its shapes are still there.
struct Level {
  struct Numbered : Batch {
    std::vector<std::uint32_t> numbers;  // by place, in order; none if they are the places
  };

  [[nodiscard]] std::uint32_t size() const {
    return static_cast<std::uint32_t>(batch->next_copy.size());
  }
  [[nodiscard]] std::uint32_t number_at(std::uint32_t place) const {
    return batch->numbers.empty() ? place : batch->numbers[place];
  }

  std::shared_ptr<const Numbered> batch;
  std::uint32_t live;
  std::uint32_t layers;  // as in a LooseTree
  std::size_t bulk;      // what its large shapes add to the cost of a merge, in small shapes
};

struct World {
  /// Level k is the home kFirstLevel + k.
  enum Home : std::uint8_t { kMoved, kUnmoved, kWaiting, kFirstLevel, kNowhere = 255 };

  template <class T>
  World(std::span<const BasicShapeRef<T>> given, std::span<const std::uint32_t> earlier);

  [[nodiscard]] bool contains(std::uint32_t number) const {
    return number < slots.size() && slots[number].home != kNowhere;
  }
  [[nodiscard]] bool is_at(std::uint32_t number, std::size_t home) const {
    return number < slots.size() && slots[number].home == home;
  }
  [[nodiscard]] bool passes(std::uint32_t number, const Filter& filter) const {
    return admits(filter, number, slots[number].layers);
  }

  /// The first place, from this one on through its copies, whose shape is still in the level and
  /// passes the filter. kNoShape if there is none.
  [[nodiscard]] std::uint32_t first_passing(std::size_t level, std::uint32_t place,
                                            const Filter& filter) const {
    for (; place != kNoShape; place = levels[level].batch->next_copy[place]) {
      const std::uint32_t number = levels[level].number_at(place);
      if (is_at(number, kFirstLevel + level) && passes(number, filter)) break;
    }
    return place;
  }

  ShapeStore shapes;
  std::vector<Slot> slots;  // by number
  std::size_t live = 0;
  std::vector<std::uint32_t>
      unused;  // a heap of numbers, the lowest first. Some may be past the slots.
  std::array<LooseTree, 2> trees;  // by home
  std::vector<std::uint32_t> waiting;
  std::vector<Level> levels;  // the largest first
};

// Each of these either throws and changes nothing that a query could see, or does all its work. The
// numbers must be in use.

std::uint32_t insert(World& world, const Arrival& arrival, std::uint32_t layers);
void replace(World& world, std::uint32_t number, const Arrival& arrival);
void erase(World& world, std::uint32_t number);
void set_layers(World& world, std::uint32_t number, std::uint32_t layers) noexcept;

}  // namespace nearhit::detail
