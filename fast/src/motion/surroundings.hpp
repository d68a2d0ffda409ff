// What a figure moves among: a plain list of shapes, or an index.
#pragma once

#include <nearhit/motion.hpp>

#include "piece.hpp"

namespace nearhit::detail {

/// A box, and for a long move the capsule in it that matters. All its numbers are finite.
struct Region {
  Bounds bounds;
  std::optional<Capsule> swept;
};

/// Only the shapes that pass a step's filter count.
class Surroundings {
 public:
  /// Gives at least the pieces that meet the region, with those of one shape together. It returns
  /// false only if no filled polygon meets the region.
  virtual bool find(const Region& region, PieceSink sink) const = 0;

  /// Whether test(owner) holds for some filled polygon that holds the probe.
  [[nodiscard]] virtual bool any_holder(const Probe& probe, Callback<bool, Owner> test) const = 0;

 protected:
  ~Surroundings() = default;
};

inline bool admits(const ShapeFilter& filter, std::uint32_t number, std::uint32_t layers) {
  return (layers & filter.layers) != 0 &&
         std::ranges::find(filter.skip, number) == filter.skip.end();
}

/// `Shape` is a ShapeRef or an Obstacle.
template <class Shape>
class ListedShapes final : public Surroundings {
 public:
  explicit ListedShapes(std::span<const Shape> shapes, const StepRules& rules = {})
      : shapes_(shapes), filter_(rules.filter), one_way_((rules.one_way & 1U) != 0) {}

  bool find(const Region& region, PieceSink sink) const override {
    bool filled = false;
    for (std::uint32_t i = 0; i < shapes_.size(); ++i) {
      if (admits(filter_, i, 1))
        filled |= cut_into_pieces(Ref(shapes_[i]), {i, one_way_}, region.bounds, sink);
    }
    return filled;
  }

  [[nodiscard]] bool any_holder(const Probe& probe, Callback<bool, Owner> test) const override {
    for (std::uint32_t i = 0; i < shapes_.size(); ++i) {
      const Ref shape(shapes_[i]);
      if (is_simple(shape.kind) || !admits(filter_, i, 1)) continue;
      const Edges edges(shape);
      if (edges.filled() && probe.is_inside(edges) && has_area(edges) && test({i, one_way_, true}))
        return true;
    }
    return false;
  }

 private:
  using Ref = BasicShapeRef<NumberOf<Shape>>;

  std::span<const Shape> shapes_;
  ShapeFilter filter_;
  bool one_way_;
};

/// The pieces around a figure. Most steps search their surroundings once, and keep what they find
/// here.
class Neighbourhood {
 public:
  Neighbourhood(const Figure& of, const Surroundings& among) : figure(of), surroundings(among) {}

  /// From now on it has the pieces that are within 128 ulps of the figure at a position in this
  /// range along both axes, or on this path.
  void look_around(Point position, double range);
  void look_along(const Segment& path);

  /// `visit` must not look elsewhere.
  template <class Visit>
  void for_each(const Visit& visit) const {
    if (count_ > kMostKept) [[unlikely]] {
      return search(visit);
    }
    for (std::size_t i = 0; i < count_; ++i) visit(kept_[i]);
  }

  /// Whether a filled polygon may be among them.
  [[nodiscard]] bool has_polygons() const { return has_polygons_; }

  const Figure& figure;
  const Surroundings& surroundings;

 private:
  static constexpr std::size_t kMostKept = 48;

  void look_at(const Bounds& positions, const std::optional<Segment>& path);
  void search(PieceSink visit) const;

  Bounds window_{simd::Double2(kInfinity), simd::Double2(-kInfinity)};  // of positions
  std::optional<Segment> path_;  // if it has only the pieces along that
  Region region_;
  mutable bool has_polygons_ = false;
  std::size_t count_ = 0;  // past kMostKept, each visit searches again
  std::array<Piece, kMostKept> kept_;
};

}  // namespace nearhit::detail
