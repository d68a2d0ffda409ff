// An index whose numbers are those of features, each of which has any count of parts.
#pragma once

#include <algorithm>
#include <nearhit/index.hpp>
#include <optional>
#include <set>

namespace nearhit::python {

/// The library numbers the parts. They stay in the order of their features, so that its rule for
/// ties holds for features too. A change that throws leaves the index as it was.
class FeatureIndex {
 public:
  using Parts = std::span<const ShapeRef>;
  using Layers = std::vector<std::optional<std::uint32_t>>;  // none for a number that is not in use

  /// What makes the same index again. A number that is not in use has one part, as a stand-in.
  struct Listing {
    std::vector<ShapeRef> parts;
    std::vector<std::uint32_t> ends;  // as in bulk::Features
    Layers layers;
  };

  /// Without `ends` each part is a feature, and without `layers` all are on layer 1.
  FeatureIndex(Parts parts, std::span<const std::uint32_t> ends, const Layers& layers);

  [[nodiscard]] const Index& parts() const { return index_; }
  [[nodiscard]] double vertices() const { return vertices_; }
  [[nodiscard]] std::size_t size() const { return slots_.size() - free_.size(); }
  [[nodiscard]] bool contains(std::size_t number) const {
    return number < slots_.size() && slots_[number].layers.has_value();
  }
  [[nodiscard]] std::vector<std::uint32_t> numbers() const;
  /// It borrows the points until the next change.
  [[nodiscard]] Listing listing() const;

  /// Whether each number has one part, which then has that number too.
  [[nodiscard]] bool are_parts_features() const {
    return std::ranges::all_of(slots_, [](const Slot& slot) { return slot.count == 1; });
  }
  /// The number of the feature that has this part.
  [[nodiscard]] std::uint32_t owner(std::uint32_t part) const;
  /// The numbers of these features' parts. A number that is not in use has none.
  [[nodiscard]] std::vector<std::uint32_t> parts_of(std::span<const std::uint32_t> numbers) const;

  std::uint32_t insert(Parts parts, std::uint32_t layers);

  // These take a number that is in use.
  [[nodiscard]] std::uint32_t layers(std::uint32_t number) const { return *slots_[number].layers; }
  void set(std::uint32_t number, Parts parts, Point position);
  void set_layers(std::uint32_t number, std::uint32_t layers);
  void erase(std::uint32_t number);

 private:
  /// A run of the library's numbers. It is kept when its feature is erased, for the next one.
  struct Slot {
    std::uint32_t begin, count;
    std::optional<std::uint32_t> layers;
  };

  [[nodiscard]] double vertices_of(std::uint32_t number) const;
  /// Built anew, since the runs after this one move.
  [[nodiscard]] FeatureIndex resized(std::uint32_t number, Parts parts, std::uint32_t layers) const;
  template <class Change>
  void change_parts(std::uint32_t number, Change change);

  Index index_;
  std::vector<Slot> slots_;  // the last is in use
  std::set<std::uint32_t> free_;
  double vertices_ = 0;
};

}  // namespace nearhit::python
