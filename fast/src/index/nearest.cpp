// The nearest shape: the search finds the piece, and the single call gives the distance.
#include "../distance/witness.hpp"
#include "../numeric/mode.hpp"
#include "../numeric/vectors.hpp"
#include "branch_and_bound.hpp"

namespace nearhit::detail {
namespace {

/// The Measure of `nearest`. See branch_and_bound.hpp.
class Distance {
 public:
  void aim(const Prepared& piece) {
    piece_ = &piece;
    if (is_bounded(piece.kind)) box_ = volume_of(piece).box;
  }

  bool measure_from(Double2 origin) {
    floats_ =
        float_box({piece_->bounds.low - origin, piece_->bounds.high - origin}, piece_->radius);
    return is_bounded(piece_->kind) && !is_tilted(box_) && in_wide_range(floats_);
  }

  /// Good to four roundings, unless a square underflows.
  [[nodiscard]] Float4 lower(const FourBoxes& boxes) const {
    Float4 square{};
    for (const int axis : {0, 1}) {
      const Float4 gap =
          max(max(boxes[axis] - floats_[2 + axis], floats_[axis] - boxes[2 + axis]), Float4{});
      square += gap * gap;
    }
    for (int k = 0; k < 4; ++k) square[k] = std::sqrt(square[k]);
    return max(square * (1 - 0x1p-20F) - 0x1p-60F, Float4{});
  }

  [[nodiscard]] double lower(const Bounds& bounds, double radius) const {
    const double reach = shrunk_reach(radius) + shrunk_reach(piece_->radius);
    if (!is_bounded(piece_->kind)) {
      const Box box = as_box(bounds);
      if (within(view_of(*piece_), BasicShapeRef(box), 0)) return 0;
      return estimate(Edges(view_of(*piece_)), Edges(ShapeRef(box))).low - reach;
    }
    const Double2 k(kShrink);
    const Double2 gap = gap_of({bounds.low * k, bounds.high * k},
                               {piece_->bounds.low * k, piece_->bounds.high * k});
    const double by_bounds = at_most_length(as_point(gap)) - reach;
    if (!is_tilted(box_)) return by_bounds;
    return std::max(by_bounds, at_most_length(gaps_in_frame(box_, box_around(bounds, radius))));
  }

  [[nodiscard]] double lower(const OrientedBox& box) const {
    return is_bounded(piece_->kind) ? at_most_length(gaps_in_frame(box, box_)) : 0;
  }

  static bool passes(const Segment& /*s*/) { return false; }
  static std::optional<Enclosure> quick(const auto& /*piece*/) { return std::nullopt; }

  static Enclosure estimate(const Edges& a, const Edges& b) {
    const double gap = gap_between(a, b);
    const double error =
        shrunk_reach(kUlps * ulp<double>(std::max(largest_number(a), largest_number(b))));
    return {std::min(gap, kNoLimit) * (kShrink * (1 - kSlack)) - error, shrunk_reach(gap) + error};
  }

  static std::optional<Surd> exact(const Edges& vertex, const Edges& edge, bool /*forward*/) {
    return exact_distance(vertex, edge);
  }

 private:
  /// No more than the length of a pair of gaps, of which a negative one counts as none.
  static double at_most_length(Point gaps) {
    const Point v{std::max(gaps.x, 0.0), std::max(gaps.y, 0.0)};
    const double square = dot(v, v);
    const bool in_range = square > 0x1p-1000 && square < 0x1p1000;
    return (in_range ? std::sqrt(square) : polar(v).length) * (1 - kSlack) - kTiny;
  }

  const Prepared* piece_ = nullptr;
  OrientedBox box_{};
  FloatBox floats_{};
};

template <class T>
std::optional<BasicNearest<T>> find_nearest(const World& world, const BasicShapeRef<T>& shape,
                                            const Filter& filter) {
  if (!is_valid(shape)) return std::nullopt;
  const PreparedQuery query(shape);
  Distance measure;
  const BranchAndBound search(world, query.shape(), filter, measure, kNoLimit);
  if (search.touched() != kNoShape) return {{search.touched(), 0}};
  if (search.contenders().empty()) return std::nullopt;

  const auto distance_of = [&](const Contender& c) {
    const bool is_whole = query.shape().tree == nullptr;
    return general_distance(is_whole ? shape : narrowed<T>(piece_of(query.shape(), c.query_edge)),
                            piece_in<T>(world, c));
  };
  // Two edges of one shape tie at each vertex, and either gives the distance.
  const std::span contenders = search.contenders();
  const std::uint32_t first = contenders[0].shape;
  if (std::ranges::all_of(contenders, [&](const Contender& c) { return c.shape == first; })) {
    T nearest = std::numeric_limits<T>::infinity();
    for (const Contender& c : contenders) nearest = std::min(nearest, distance_of(c));
    return {{first, nearest}};
  }
  const Contender winner = search.winner();
  return {{winner.shape, distance_of(winner)}};
}

}  // namespace

template <class T>
std::optional<BasicNearest<T>> index_nearest(const World& world, const BasicShapeRef<T>& shape,
                                             const Filter& filter) {
  return with_default_mode([&] { return find_nearest(world, shape, filter); });
}
NEARHIT_INSTANTIATE(index_nearest);

}  // namespace nearhit::detail
