// The search for the one shape that is nearest, or hit first. A contender stays unless another is
// surely less. If more than one is left, exact numbers decide.
#pragma once

#include "../numeric/small_vector.hpp"
#include "descent.hpp"
#include "surd.hpp"

namespace nearhit::detail {

/// Whether both are hit on a side of their bounds, and those lie on one line, as the tops of tiles
/// do.
inline bool are_level(const World& world, const Contender& a, const Contender& b) {
  const Point normal = a.estimate.level;
  if (same_point(normal, {0, 0}) || !same_point(normal, b.estimate.level)) return false;
  const auto side = [&](const Contender& c) {
    const Prepared& shape = world.shapes[c.shape];
    const Double2 corner = normal.x + normal.y > 0 ? shape.bounds.high : shape.bounds.low;
    return std::pair(corner.lanes[normal.x != 0 ? 0 : 1], shape.radius);
  };
  return a.query_edge == b.query_edge && side(a) == side(b);
}

/// A contender's piece of its shape, in the precision of the query.
template <class T>
BasicShapeRef<T> piece_in(const World& world, const Contender& c) {
  if (c.segment != nullptr) return narrowed<T>(*c.segment);
  const Prepared& shape = world.shapes[c.shape];
  return shape.tree != nullptr ? narrowed<T>(piece_of(shape, c.edge))
                               : world.shapes.view<T>(c.shape);
}

/// Pieces that are apart are closest, and first touch, at a vertex of one of them. Nothing if it
/// turns out to be above the limit. `a` is the query's.
template <class Measure>
std::optional<Surd> exact_measure(const Measure& measure, const ShapeRef& a, const ShapeRef& b,
                                  double limit) {
  std::optional<Surd> least;
  const auto vertices_against = [&](const ShapeRef& from, const ShapeRef& onto, bool forward) {
    const Edges vertices(from);
    const Edges edges(onto);
    for (std::size_t v = 0; v < vertices.vertex_count(); ++v) {
      const Edges vertex(BasicShapeRef(Circle{vertices.vertex(v), from.radius}));
      for (std::size_t i = 0; i < edges.size(); ++i) {
        const Edges edge(
            edges.unbounded() ? onto : BasicShapeRef(Capsule{edges[i].a, edges[i].b, onto.radius}));
        if (measure.estimate(forward ? vertex : edge, forward ? edge : vertex).low > limit)
          continue;
        std::optional<Surd> value = measure.exact(vertex, edge, forward);
        if (value && (!least || compare(*value, *least) < 0)) least = std::move(value);
      }
    }
  };
  vertices_against(a, b, true);
  if (a.points().size() > 1) vertices_against(b, a, false);
  return least;
}

/// The Keeper of the least. See descent.hpp.
class Least {
 public:
  /// The lowest shape that collides with the query, or kNoShape. It overrules any contender.
  [[nodiscard]] std::uint32_t touched() const { return touched_; }
  [[nodiscard]] std::span<const Contender> contenders() const {
    return {contenders_.begin(), contenders_.size()};
  }

 protected:
  explicit Least(double most) : limit(most) {}

  void keep(const Contender& contender) {
    if (contender.estimate.high < limit) {
      limit = contender.estimate.high;
      const auto is_beaten = [&](const Contender& c) { return c.estimate.low > limit; };
      contenders_.resize(std::remove_if(contenders_.begin(), contenders_.end(), is_beaten) -
                         contenders_.begin());
    }
    contenders_.push_back(contender);
  }
  void touch(std::uint32_t number) {
    touched_ = std::min(touched_, number);
    limit = 0;
  }
  [[nodiscard]] bool may_touch(std::uint32_t number) const { return number <= touched_; }
  [[nodiscard]] bool is_settled() const { return touched_ != kNoShape; }
  struct Pile {};
  static bool takes_more(Pile /*pile*/, std::uint32_t /*number*/) { return false; }
  static void in_shape(std::uint32_t /*number*/, const auto& visit) { visit(); }

  double limit;  // no less than the least measure so far

 private:
  std::uint32_t touched_ = kNoShape;
  SmallVector<Contender, 8> contenders_;
};

template <class Measure>
class BranchAndBound : public Descent<Measure, Least> {
 public:
  /// Nothing that is surely above `most` is found.
  BranchAndBound(const World& world, const Prepared& query, const Filter& filter, Measure& measure,
                 double most)
      : Descent<Measure, Least>(world, filter, measure, most), query_(query) {
    if (query.tree == nullptr) {
      this->search(query, 0);
      return;
    }
    for_each_within(world, query, 0, filter, [&](std::uint32_t i) { this->touch(i); });
    if (this->is_settled()) return;
    query.tree->any_edge(
        query.tree->root(), [](const Bounds&) { return true; },
        [&](std::uint32_t i, const Segment& s) {
          const std::array ends{s.a, s.b};
          this->search(prepare(Kind::segment, ends, {}, 0), i);
          return false;
        });
  }

  /// The least of the contenders, of which there must be some. A tie goes to the lowest number.
  [[nodiscard]] Contender winner() const {
    const std::span all = this->contenders();
    const Contender* best = all.data();
    if (all.size() == 1) return *best;
    if (std::ranges::all_of(all, [&](const Contender& c) { return is_tied(*best, c); }))
      return std::ranges::min(all, {}, &Contender::shape);
    std::optional<Surd> least;
    for (const Contender& contender : all) {
      std::optional<Surd> value = exact(contender);
      if (!value) continue;
      const int order = least ? compare(*value, *least) : -1;
      if (order > 0 || (order == 0 && contender.shape >= best->shape)) continue;
      best = &contender;
      least = std::move(value);
    }
    return *best;
  }

  [[nodiscard]] std::optional<Surd> exact(const Contender& c) const {
    return exact_measure(this->measure_, piece_of(query_, c.query_edge),
                         piece_of(this->world_.shapes[c.shape], c.edge), this->limit);
  }

 private:
  /// Whether two are plainly equal, which spares the exact numbers.
  [[nodiscard]] bool is_tied(const Contender& a, const Contender& b) const {
    const Prepared& first = this->world_.shapes[a.shape];
    return are_level(this->world_, a, b) ||
           (a.query_edge == b.query_edge && first.tree == nullptr &&
            same_shape(view_of(first), view_of(this->world_.shapes[b.shape])));
  }

  const Prepared& query_;
};

}  // namespace nearhit::detail
