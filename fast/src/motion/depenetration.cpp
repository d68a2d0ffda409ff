// Each way out is a guess, which the exact tests then confirm.
#include "depenetration.hpp"

#include <utility>

#include "../distance/separation.hpp"
#include "first_stop.hpp"
#include "flush.hpp"

namespace nearhit::detail {
namespace {

/// The shortest way off one piece.
struct Overlap {
  Piece piece;
  Point normal;
  double depth;
  bool is_face;
  bool is_on_edge;  // of the piece, and not at one of its corners
};

/// A clear place, and the direction of the move there, which a short move would have lost to
/// rounding.
struct Room {
  Point place, way;
};

bool is_deeper(const Overlap& a, const Overlap& b) {
  return std::pair(-a.depth, a.piece.rank()) < std::pair(-b.depth, b.piece.rank());
}

/// Calls visit(overlap) for each piece that the figure is on.
template <class Visit>
void for_each_overlap(Neighbourhood& near, Point position, const Visit& visit) {
  near.look_around(position, 0);
  near.for_each([&](const Piece& piece) {
    if (piece.owner.one_way || !overlaps(near.figure, piece, position)) return;
    const PieceSum pair(near.figure, piece, position);
    const Gap gap = gap_from(pair.sum);
    visit(Overlap{piece, gap.normal, std::max(-gap.length / pair.sum.scale, 0.0), !gap.at.is_corner,
                  !gap.at.is_corner && pair.sum.is_edge_of_still(gap.at.index)});
  });
}

bool is_held_by(const Neighbourhood& near, Point position, Owner owner) {
  return owner.is_filled &&
         near.surroundings.any_holder(Probe(near.figure, position),
                                      [&](Owner holder) { return holder.number == owner.number; });
}

/// From inside a polygon, through the edge that is nearest to the figure's centre.
std::optional<Overlap> way_out_of(Neighbourhood& near, Point position, std::uint32_t polygon) {
  const Point centre = position + near.figure.centre;
  if (!is_finite(centre)) return std::nullopt;
  std::optional<Piece> edge;
  Separation nearest{{}, kInfinity, false};
  for (double range = near.figure.size + near.figure.ulp_at(position); is_finite(range);
       range *= 256) {
    near.look_around(position, range);
    near.for_each([&](const Piece& piece) {
      if (piece.owner.number != polygon) return;
      const Separation own = from_surface(centre, Segment{piece.a, piece.b});
      if (edge && std::pair(own.gap, piece.part) >= std::pair(nearest.gap, edge->part)) return;
      edge = piece;
      nearest = own;
    });
    if (nearest.gap <= range) break;
  }
  if (!edge) return std::nullopt;
  const PieceSum pair(near.figure, *edge, position);
  const Entry exit = entry_into(pair.sum, nearest.normal, pair.sum.reach);
  return {{*edge, Point{0, 0} - nearest.normal, std::max(-exit.distance / pair.sum.scale, 0.0),
           !nearest.corner, !nearest.corner}};
}

/// The lowest polygon that holds the figure's centre.
std::optional<std::uint32_t> holder_of(const Neighbourhood& near, Point position) {
  std::optional<std::uint32_t> lowest;
  const auto note = [&](Owner holder) {
    if (!holder.one_way) lowest = std::min(holder.number, lowest.value_or(holder.number));
    return false;
  };
  if (near.has_polygons())
    static_cast<void>(near.surroundings.any_holder(Probe(near.figure, position), note));
  return lowest;
}

std::optional<Overlap> deepest_overlap(Neighbourhood& near, Point position) {
  std::optional<Overlap> deepest;
  for_each_overlap(near, position, [&](const Overlap& overlap) {
    if (!deepest || is_deeper(overlap, *deepest)) deepest = overlap;
  });
  const std::optional<std::uint32_t> holder = holder_of(near, position);
  return holder ? way_out_of(near, position, *holder) : deepest;
}

/// Tries ever wider margins until the exact test agrees. The first are narrow, for a gap that
/// barely fits. The result is infinite if none does.
Point pushed_off(const Figure& figure, const Overlap& overlap, Point position) {
  if (const auto level = flush_level(figure, overlap.piece, overlap.normal);
      level && overlap.is_face) {
    position.*axis_of(overlap.normal) = *level;
    return position;
  }
  for (double margin = figure.ulp_at(position);; margin *= 2) {
    const Point place =
        figure.precision.rounded(position + (overlap.depth + margin / 2) * overlap.normal);
    if (!is_finite(place) || !overlaps(figure, overlap.piece, place)) return place;
  }
}

/// Pushes the figure off one piece after another. A push that would undo the one before goes along
/// that piece's surface instead, or a wedge would take a round for each of its reflections.
std::optional<Point> push_in_turn(Neighbourhood& near, Point position, Overlap overlap) {
  Point last{};
  for (int round = 0; round < 32; ++round) {
    Point next = pushed_off(near.figure, overlap, position);
    const double across = dot(left_of(last), overlap.normal);
    if (dot(overlap.normal, last) < 0 && across != 0) {
      next = near.figure.precision.rounded(position + (polar(next - position).length / across) *
                                                          left_of(last));
    }
    if (!is_finite(next)) break;
    position = next;
    last = overlap.normal;
    const std::optional<Overlap> deepest = deepest_overlap(near, position);
    if (!deepest) return is_clear(near, position) ? std::optional(position) : std::nullopt;
    overlap = *deepest;
  }
  return std::nullopt;
}

/// What the figure's centre may not pass through on its way out.
enum class Walls : std::uint8_t { all, those_with_no_area, none };

bool has_area(const Piece& piece) {
  return piece.radius > 0 || piece.owner.is_filled ||
         (piece.kind == Kind::box && piece.a.x < piece.b.x && piece.a.y < piece.b.y);
}

struct Search {
  Neighbourhood& near;
  Point start;
  double depth;  // the longest move that any one piece asks for
  double limit;  // on the length of the move; about that of `best`, once there is one
  Walls walls;
  std::optional<Room> best{};
};

/// What the centre starts in is no wall.
bool is_walled_off(const Search& search, Point place) {
  if (search.walls == Walls::none) return false;
  Neighbourhood& near = search.near;
  const Segment way{search.start + near.figure.centre, place + near.figure.centre};
  near.look_along({search.start, place});
  bool walled = false;
  near.for_each([&](const Piece& piece) {
    if (walled || piece.owner.one_way || (search.walls != Walls::all && has_area(piece))) return;
    walled = collides(way, piece.shape()) && !collides(way.a, piece.shape()) &&
             !is_held_by(near, search.start, piece.owner);
  });
  return walled;
}

/// `place` must be clear. A later one must be plainly nearer.
void consider(Search& search, Point place, Point way) {
  const double length = distance(search.start, place);
  if (length > search.limit || is_walled_off(search, place)) return;
  search.best = {place, way};
  search.limit = length * (1 - 0x1p-20);
}

void try_push(Search& search, const Overlap& overlap) {
  const Point place = pushed_off(search.near.figure, overlap, search.start);
  if (!is_finite(place)) return;
  search.near.look_around(place, 0);
  if (is_clear(search.near, place)) consider(search, place, overlap.normal);
}

/// Flush on each side of a piece's bounds. An exact fit there has no width, so a walk strides over
/// it.
void try_sides(Search& search, const Piece& piece) {
  for (const Point normal : {Point{0, 1}, Point{1, 0}, Point{-1, 0}, Point{0, -1}}) {
    const std::optional<double> level = flush_level(search.near.figure, piece, normal);
    if (!level) continue;
    Point place = search.start;
    place.*axis_of(normal) = *level;
    if (distance(search.start, place) > search.limit) continue;
    search.near.look_around(place, 0);
    if (is_clear(search.near, place)) consider(search, place, normal);
  }
}

/// Finds the first clear place that growing strides reach in one direction, and casts back from
/// there.
void walk(Search& search, Point way) {
  const Figure& figure = search.near.figure;
  const auto after = [&](double length) {
    return figure.precision.rounded(search.start + length * way);
  };
  const auto is_blocked = [&](double length) {
    if (!is_finite(after(length))) return false;
    search.near.look_around(after(length), 0);
    return !is_clear(search.near, after(length));
  };
  if (search.best && is_blocked(search.limit)) return;
  const double least = std::max({figure.ulp_at(search.start), figure.size / 16, search.depth / 16});
  double blocked = 0;
  double clear = least;
  while (is_blocked(clear)) {
    if (clear > search.limit || is_walled_off(search, after(clear))) return;
    blocked = std::exchange(clear, clear + std::max(least, clear / 16));
  }
  if (!is_finite(after(clear))) return;
  const std::optional<Blocked> back = first_stop(search.near, {{after(clear), after(blocked)}});
  const Point place = back ? back->stop.position : after(clear);
  // Rounding may have made it a walk along an axis.
  const bool is_straight = place.x == search.start.x || place.y == search.start.y;
  consider(search, place, is_straight ? direction_of(search.start, place) : way);
}

/// Walks across and along the deepest edges that the figure is on, which finds a floor's normal and
/// the ends of a corridor. Then it walks from the corners that it is on, and in 32 fixed
/// directions.
void walk_everywhere(Search& search, const Overlap& deepest) {
  const auto four_ways = [&](Point way) {
    for (int quarter = 0; quarter < 4; ++quarter, way = left_of(way) + Point{0, 0})
      walk(search, way);
  };
  constexpr std::size_t kMost = 8;
  std::array<Overlap, kMost + 1> surfaces{deepest};
  std::size_t count = 1;
  for_each_overlap(search.near, search.start, [&](const Overlap& overlap) {
    if (overlap.piece.rank() == deepest.piece.rank()) return;
    std::size_t i = count;
    for (; i > 1 && is_deeper(overlap, surfaces[i - 1]); --i) surfaces[i] = surfaces[i - 1];
    surfaces[i] = overlap;
    count = std::min(count + 1, kMost);
  });
  for (const auto& [piece, normal, depth, is_face, is_on_edge] :
       std::span(surfaces.data(), count)) {
    const bool is_slanted = piece.kind == Kind::capsule || piece.kind == Kind::line;
    four_ways(is_on_edge ? normal : is_slanted ? direction_of(piece.a, piece.b) : Point{0, 1});
  }
  for (const Overlap& overlap : std::span(surfaces.data(), count)) {
    try_push(search, overlap);
    if (!overlap.is_on_edge) four_ways(overlap.normal);
  }
  for (int i = -4; i < 4; ++i) four_ways(polar({4, static_cast<double>(i)}).unit);
  for (const Overlap& overlap : std::span(surfaces.data(), count)) try_sides(search, overlap.piece);
}

/// A wedge needs a move of many times the depth, and a corridor that is too narrow has room only at
/// its mouth. Past this limit the move would be a jump.
double longest_move(double radius, double depth) {
  return depth <= radius / 4 ? 2 * radius : 32 * depth;
}

bool is_centre_in_solid(Neighbourhood& near, Point position) {
  near.look_around(position, 0);
  bool inside = holder_of(near, position).has_value();
  near.for_each([&](const Piece& piece) {
    inside |= !piece.owner.one_way && has_area(piece) &&
              collides(position + near.figure.centre, piece.shape());
  });
  return inside;
}

std::optional<Room> find_room(Neighbourhood& near, Point start, Walls walls) {
  const std::optional<Overlap> deepest = deepest_overlap(near, start);
  if (!deepest) return std::nullopt;
  const double depth = std::max(deepest->depth, near.figure.ulp_at(start));
  // No one tile tells how deep a centre lies in a block of them, so that move has no limit.
  const bool in_solid = walls == Walls::none || is_centre_in_solid(near, start);
  const double limit = in_solid ? kInfinity : longest_move(near.figure.size, depth);
  Search search{near, start, depth, limit, walls};
  // No way out is shorter than that of the deepest piece.
  try_push(search, *deepest);
  if (search.best && deepest->is_on_edge) return search.best;
  if (const auto pushed = search.best ? std::nullopt : push_in_turn(near, start, *deepest))
    consider(search, *pushed, direction_of(start, *pushed));
  // Off a corner, the push may go a little sideways, so a straight walk that is as short beats it.
  if (search.best)
    search.limit = std::min(limit, search.limit * (1 + 0x1p-18) + 4 * near.figure.ulp_at(start));
  walk_everywhere(search, *deepest);
  if (!search.best && in_solid && walls == Walls::all) {
    search.walls = Walls::those_with_no_area;
    walk_everywhere(search, *deepest);
  }
  return search.best;
}

/// The same shapes, but the one-way pieces that a figure is above are solid.
class WithFloors final : public Surroundings {
 public:
  WithFloors(const Neighbourhood& near, Point start, Point up)
      : near_(near), start_(start), up_(up) {}

  [[nodiscard]] bool find(const Region& region, PieceSink sink) const override {
    return near_.surroundings.find(region, [&](Piece piece) {
      piece.owner.one_way = piece.owner.one_way && !is_floor(piece);
      sink(piece);
    });
  }
  [[nodiscard]] bool any_holder(const Probe& probe, Callback<bool, Owner> test) const override {
    return near_.surroundings.any_holder(probe, test);
  }

 private:
  [[nodiscard]] bool is_floor(const Piece& piece) const {
    return points_up(gap_from(PieceSum(near_.figure, piece, start_).sum).normal, up_) &&
           !overlaps(near_.figure, piece, start_) && !is_held_by(near_, start_, piece.owner);
  }

  const Neighbourhood& near_;
  Point start_, up_;
};

/// A shape's own way out may lead into its neighbour. It is the normal only if the move ends on
/// that edge of it, as at a floor and a wall. Otherwise the move's direction is.
void tell_touches(Neighbourhood& near, Point start, const std::optional<Room>& room,
                  TouchSink touched) {
  const Figure& figure = near.figure;
  const auto ends_on = [&](const Overlap& own) {
    const double slack = 16 * std::max(figure.ulp_at(start), figure.ulp_at(room->place));
    return own.is_on_edge && dot(own.normal, room->way) > 0x1p-10 &&
           std::abs(dot(room->place - start, own.normal) - own.depth) <= slack;
  };
  const auto tell = [&](std::uint32_t shape, const std::optional<Overlap>& own) {
    touched(shape,
            own && (!room || ends_on(*own)) ? own->normal
            : room                          ? room->way
                                            : Point{0, 1},
            start);
  };
  static_cast<void>(near.surroundings.any_holder(Probe(figure, start), [&](Owner holder) {
    if (!holder.one_way) tell(holder.number, way_out_of(near, start, holder.number));
    return false;
  }));
  std::optional<Overlap> deepest;  // of the edges of one shape
  const auto finish_shape = [&] {
    if (deepest && !is_held_by(near, start, deepest->piece.owner))
      tell(deepest->piece.owner.number, deepest);
    deepest.reset();
  };
  for_each_overlap(near, start, [&](const Overlap& overlap) {
    if (deepest && deepest->piece.owner.number != overlap.piece.owner.number) finish_shape();
    if (!deepest || is_deeper(overlap, *deepest)) deepest = overlap;
  });
  finish_shape();
}

}  // namespace

bool is_clear(const Neighbourhood& near, Point position) {
  const Bounds at = bounds_of(position);
  bool clear = true;
  near.for_each([&](const Piece& piece) {
    if (is_beyond(near.figure, piece, at) || piece.owner.one_way) return;
    clear = clear && !overlaps(near.figure, piece, position);
  });
  return clear && !(near.has_polygons() && holder_of(near, position));
}

std::optional<Point> depenetrate(Neighbourhood& near, Point start, Point up,
                                 const TouchSink* touched) {
  std::optional<Room> room;
  if (!same_point(up, {0, 0})) {
    const WithFloors floors(near, start, up);
    Neighbourhood with_floors(near.figure, floors);
    room = find_room(with_floors, start, Walls::all);
  }
  if (!room) room = find_room(near, start, Walls::all);
  if (touched != nullptr) tell_touches(near, start, room, *touched);
  return room ? std::optional(room->place) : std::nullopt;
}

std::optional<Point> any_clear_position(Neighbourhood& near, Point start) {
  const std::optional<Room> room = find_room(near, start, Walls::none);
  return room ? std::optional(room->place) : std::nullopt;
}

}  // namespace nearhit::detail
