#include "surroundings.hpp"

#include "../filter/one_query.hpp"

namespace nearhit::detail {
namespace {

using simd::both_axes;
using simd::Double2;

bool holds(const Bounds& outer, const Bounds& inner) {
  return simd::all(simd::both(inner.low >= outer.low, outer.high >= inner.high));
}

}  // namespace

void Neighbourhood::look_around(Point position, double range) {
  const Bounds wanted{both_axes(position) - Double2(range), both_axes(position) + Double2(range)};
  if (!path_ && holds(window_, wanted)) return;
  const Double2 spare(figure.size);
  look_at({wanted.low - spare, wanted.high + spare}, std::nullopt);
}

/// A short move's later legs turn, but go no further than it would have.
void Neighbourhood::look_along(const Segment& path) {
  if (path_ ? same_point(path_->a, path.a) && same_point(path_->b, path.b)
            : holds(window_, bounds_of(path))) {
    return;
  }
  const Double2 range(taxicab(path.b - path.a));
  if (range.lanes[0] > 4 * figure.size) return look_at(bounds_of(path), path);
  look_at({both_axes(path.a) - range, both_axes(path.a) + range}, std::nullopt);
}

void Neighbourhood::look_at(const Bounds& positions, const std::optional<Segment>& path) {
  window_ = positions;
  path_ = path;
  // Every core is within the range of doubles, so cutting the region there loses nothing.
  const Double2 most(std::numeric_limits<double>::max());
  const auto in_range = [&](Double2 v) { return min(max(v, -most), most); };
  const Double2 furthest = in_range(greater_lane(max(-positions.low, positions.high)));
  const Double2 pad(256 * figure.ulp_at({furthest.lanes[0], 0}));
  region_.bounds = {in_range(positions.low - figure.extent.high - pad),
                    in_range(positions.high - figure.extent.low + pad)};
  region_.swept.reset();
  if (path) {
    const Capsule swept{path->a + figure.centre, path->b + figure.centre,
                        1.5 * figure.size + pad.lanes[0]};
    if (is_valid(swept)) region_.swept = swept;
  }
  count_ = 0;
  search([&](const Piece& piece) {
    if (count_ < kMostKept) kept_[count_] = piece;
    ++count_;
  });
}

NEARHIT_FLATTEN void Neighbourhood::search(PieceSink visit) const {
  has_polygons_ = surroundings.find(region_, [&](const Piece& found) {
    const Bounds bounds = grown(bounds_of(found), found.radius);
    if (apart(bounds, region_.bounds)) return;
    Piece piece = found;
    piece.positions = sum_of(bounds, figure.extent);
    visit(piece);
  });
}

}  // namespace nearhit::detail
