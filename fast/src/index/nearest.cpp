// The nearest shape: the search finds the piece, and the single call gives the distance.
#include "../numeric/mode.hpp"
#include "branch_and_bound.hpp"
#include "distance_measure.hpp"

namespace nearhit::detail {
namespace {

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
