// The shapes of an index by number, checked and copied.
#pragma once

#include <string_view>
#include <unordered_map>

#include "prepared.hpp"

namespace nearhit::detail {

/// Throws InvalidShape for the first that is invalid, or std::length_error. `name` is the list's.
template <class T>
void require_valid(std::span<const BasicShapeRef<T>> shapes, std::string_view name);

/// The same for one shape. `place` goes into the exception.
template <class T>
void require_valid(const BasicShapeRef<T>& shape, std::string_view name, std::size_t place);

/// A polyline or a polygon that has a tree. It never changes, so copies share it.
struct LargeShape {
  template <class T>
  explicit LargeShape(const BasicShapeRef<T>& shape);

  EdgeTree tree;
  std::vector<Pointf> floats;  // its points, if it came in floats
};

/// A shape on its way into a store. It points into no other, so it may have come from that store.
class Arrival {
 public:
  /// The position is added to a valid shape, which may then overflow.
  template <class T>
  Arrival(const BasicShapeRef<T>& given, BasicPoint<T> position);
  Arrival(const Arrival&) = delete;
  Arrival& operator=(const Arrival&) = delete;

  Prepared shape;
  std::shared_ptr<const LargeShape> large;
  bool overflows;

 private:
  std::array<Point, kMostSmall> points_;
  std::array<std::uint32_t, kMostSmall> ring_ends_;
};

/// Small shapes have their points in one pool, which is packed again when it is full or mostly
/// unused.
class ShapeStore {
 public:
  ShapeStore() = default;
  /// The shapes must be valid. `earlier` is from earlier_copies.
  template <class T>
  ShapeStore(std::span<const BasicShapeRef<T>> shapes, std::span<const std::uint32_t> earlier);
  ShapeStore(const ShapeStore& other);
  ShapeStore& operator=(const ShapeStore&) = delete;

  /// By number. One that is not in use has no points.
  [[nodiscard]] std::span<const Prepared> all() const { return shapes_; }
  const Prepared& operator[](std::size_t number) const { return shapes_[number]; }

  /// T may be float only if the store was made from floats.
  template <class T>
  [[nodiscard]] BasicShapeRef<T> view(std::uint32_t number) const;

  /// Whether `put` needs no `reserve`.
  [[nodiscard]] bool fits_in_place(std::uint32_t number, const Prepared& shape) const {
    const Prepared& old = shapes_[number];
    return old.points.size() == shape.points.size() && old.tree == nullptr &&
           old.ring_ends.size() == shape.ring_ends.size();
  }

  /// Makes room to put a shape at a number, which may be the next one. Only this can throw.
  void reserve(std::uint32_t number, const Arrival& arrival);
  void put(std::uint32_t number, const Arrival& arrival) noexcept;
  /// The last number is then one that is in use.
  void erase(std::uint32_t number) noexcept;

  /// Gives back memory if most of it is unused.
  void shrink();

 private:
  struct Pool {
    std::vector<Point> points;
    std::vector<Pointf> floats;  // at the same places, for polylines and polygons of floats
    std::vector<std::uint32_t> ring_ends;
  };

  void repack(std::size_t spare);
  void append(Prepared& shape) noexcept;
  void copy_to_floats(const Prepared& shape) noexcept;

  std::vector<Prepared> shapes_;
  Pool pool_;
  std::size_t live_points_ = 0;  // in the pool
  std::unordered_map<std::uint32_t, std::shared_ptr<const LargeShape>> large_;
  bool has_floats_ = false;
};

/// Makes room for one more, so that push_back cannot throw.
template <class T>
void reserve_one(std::vector<T>& list) {
  if (list.size() == list.capacity()) list.reserve(2 * list.size() + 4);
}

template <class T>
void shrink_if_sparse(std::vector<T>& list) {
  if (list.capacity() > 4 * list.size() + 256) list = std::vector<T>(list);
}

}  // namespace nearhit::detail
