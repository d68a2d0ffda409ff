// The convex pieces that a figure moves among. A triangle, a polygon, a polyline and an outline are
// their edges, since what starts outside them can enter only there.
#pragma once

#include <nearhit/detail/callback.hpp>

#include "figure.hpp"

namespace nearhit::detail {

/// What the pieces of a shape share.
struct Owner {
  std::uint32_t number;
  bool one_way;
  bool is_filled = false;  // a triangle or a polygon with area
};

struct Piece {
  Kind kind;  // capsule, box, ray or line
  Owner owner;
  std::uint32_t part;  // which of its shape's edges
  Point a, b;
  double radius;
  /// Around the positions at which the figure meets it. A side is exact if no sum in it rounds.
  Bounds positions;

  [[nodiscard]] ShapeRef shape() const { return {kind, {a, b}, radius}; }
  /// For ties, so that no result depends on the order in which pieces are found.
  [[nodiscard]] std::uint64_t rank() const { return std::uint64_t{owner.number} << 32U | part; }
};

using PieceSink = Callback<void, const Piece&>;

/// The `positions` of a new piece, which rule nothing out until a Neighbourhood fills them in.
inline Bounds everywhere() { return {simd::Double2(-kInfinity), simd::Double2(kInfinity)}; }

inline Piece edge_piece(Owner owner, std::size_t part, const Segment& edge) {
  return {Kind::capsule, owner, static_cast<std::uint32_t>(part), edge.a, edge.b, 0, everywhere()};
}

/// Of a shape that is not cut into edges.
template <class T>
Piece whole_piece(const BasicShapeRef<T>& shape, Owner owner) {
  const Kind kind = shape.kind == Kind::box || !is_bounded(shape.kind) ? shape.kind : Kind::capsule;
  const Point last = in_doubles(shape.fixed[shape_info(shape.kind).points - 1]);
  return {kind, owner, 0, in_doubles(shape.fixed[0]), last, shape.radius, everywhere()};
}

/// Of its core. A ray's or a line's are infinite where it goes on.
Bounds bounds_of(const Piece& piece);

/// Whether the vertices do not all lie on one line.
bool has_area(const Edges& edges);

/// Gives the pieces of a shape, but for edges that are apart from the region. It returns whether
/// the shape is filled.
template <class T>
bool cut_into_pieces(const BasicShapeRef<T>& shape, Owner owner, const Bounds& region,
                     PieceSink sink);

/// The sum of a figure and a piece.
struct PieceSum {
  /// It serves positions up to `range` from this one.
  PieceSum(const Figure& figure, const Piece& piece, Point position, double range = 0)
      : sum(figure.reflected, hull_of(piece), position,
            lesser(range + 4 * figure.magnitude + 512 * figure.ulp_at(position),
                   std::numeric_limits<double>::max())) {}

  /// The ends of a ray or a line are only stand-ins, on which no bound rests.
  [[nodiscard]] bool is_bounded() const { return hull.far == 0; }

  Hull hull;
  Sum sum;

 private:
  const Hull& hull_of(const Piece& piece) {
    set_hull(hull, piece.shape());
    return hull;
  }
};

/// True only if the figure meets the piece at none of these positions.
inline bool is_beyond(const Figure& figure, const Piece& piece, const Bounds& positions) {
  using namespace simd;
  const Bounds& near = piece.positions;
  if (figure.may_touch) return either((positions.low >= near.high) | (near.low >= positions.high));
  return either((positions.low > near.high) | (near.low > positions.high));
}

/// Whether the figure, somewhere on a straight path, overlaps the piece or comes within a margin of
/// it. This is exact.
bool meets(const Figure& figure, const Piece& piece, const Segment& path, double margin = 0);

/// The same at one position, with a filter in front.
bool overlaps(const Figure& figure, const Piece& piece, Point position);

/// A figure's centre at a position, as an exact sum. It tells whether a polygon
/// holds a figure that overlaps none of its edges.
class Probe {
 public:
  Probe(const Figure& figure, Point position);
  explicit Probe(Point point) : position_(point), bounds_(bounds_of(point)) {}

  [[nodiscard]] const Bounds& bounds() const { return bounds_; }

  /// Whether an edge passes to the right of it. An end that is level with it counts as below.
  [[nodiscard]] bool is_left_of(const Segment& edge) const;
  [[nodiscard]] bool is_inside(const Edges& polygon) const;

 private:
  [[nodiscard]] int side_of(Point origin, const Segment& way) const;

  Point position_;
  std::array<Point, 4> reflected_{};  // it is the position, less the mean of these
  Bounds bounds_;
};

}  // namespace nearhit::detail
