// A convex shape covers another if it covers the disc at each vertex. Any other must hold each
// piece of the other's edges, and no piece of its own may have the outside within the other shape.
#include "oracle/covering.hpp"

#include "pair_state.hpp"
#include "pieces.hpp"

namespace nearhit::oracle {
namespace {

Pair::State& bounded_state(const Pair& pair) {
  Pair::State& s = pair.state();
  if (s.a.direction || s.b.direction) throw std::invalid_argument("covering needs bounded shapes");
  return s;
}

Margin convex_covering(const ExactShape& a, const ExactShape& b) {
  std::optional<Rational> furthest;
  for (const Vertex& v : b.is_convex() ? b.hull : b.vertices) {
    const int place = locate(v, a);
    if (place >= 0 && furthest && *furthest >= 0) continue;
    Rational square = place == 0 ? 0 : nearest_features(exact_point(v), a).squared_distance;
    if (place > 0) square = -square;
    if (!furthest || square > *furthest) furthest = std::move(square);
  }
  return {*furthest, a.radius - b.radius};
}

/// A piece of an edge of a, with the outside of a on one side of it.
struct Shore {
  Piece piece;
  bool outside_left;
};

/// How b lies to a shape that is not convex.
struct Survey {
  std::vector<Vertex> outside{};  // points of b
  std::vector<Shore> bare{};      // where b reaches over the shore
  bool meets_edge = false, meets_shore = false;

  [[nodiscard]] bool is_covered() const { return outside.empty() && bare.empty(); }
};

void survey_shores(const Edge& edge, const ExactShape& a, const ExactShape& b, Survey& found) {
  for (const Piece& piece : pieces_of(edge, a, b)) {
    const Sides of_a = sides_of(piece, a);
    if (of_a.left && of_a.right) continue;
    const ExactShape stretch = exact_segment(piece.from, piece.to);
    Cores cores(stretch, b);
    if (!cores.within(b.radius)) continue;
    found.meets_shore = true;
    const bool cuts_in = b.radius > 0 && cores.squared_gap() < b.radius * b.radius;
    const Sides of_b = b.radius > 0 ? Sides{cuts_in, cuts_in, 0} : sides_of(piece, b);
    if (of_b.left && !of_a.left) found.bare.push_back({piece, true});
    if (of_b.right && !of_a.right) found.bare.push_back({piece, false});
  }
}

/// Unless it is `thorough`, it stops once b is known not to be covered.
Survey survey(const ExactShape& a, const ExactShape& b, bool thorough) {
  Survey found;
  const auto is_done = [&] { return !thorough && !found.is_covered(); };
  for (const Vertex& v : b.vertices) {
    if (locate(v, a) < 0) found.outside.push_back(v);
    if (is_done()) return found;
  }
  for (const Edge& edge : b.edges) {
    if (std::ranges::none_of(a.edges, [&](const Edge& e) { return edges_meet(edge, e); })) continue;
    for (const Piece& piece : pieces_of(edge, a, b)) {
      if (!sides_of(piece, a).holds_piece()) found.outside.push_back(piece.middle);
    }
    if (is_done()) return found;
  }
  const double reach = enclose(b.radius * b.radius).sup();
  for (const Edge& edge : a.edges) {
    if (surely_beyond(edge.box, b.box, reach)) continue;
    const ExactShape whole = exact_segment(edge.a, edge.b);
    if (!Cores(whole, b).within(b.radius)) continue;
    found.meets_edge = true;
    survey_shores(edge, a, b, found);
    if (is_done()) return found;
  }
  return found;
}

/// Looks from a point on the shore along ever shorter parts of `way`, for one in b and out of a.
void look_off_shore(const Point2& from, Vector2 way, const ExactShape& a, const ExactShape& b,
                    std::vector<Vertex>& outside) {
  for (int tries = 0, wanted = 2; tries < 64 && wanted > 0; ++tries) {
    const Vertex p(from + way);
    const ExactShape point = exact_point(p);
    const bool is_bare = locate(p, a) < 0 && Cores(point, b).within(b.radius);
    if (is_bare) outside.push_back(p);
    wanted -= is_bare ? 1 : 0;
    way = way / (tries < 8 ? 2 : 16);
  }
}

void look_off_shore(const Shore& shore, const ExactShape& a, const ExactShape& b,
                    std::vector<Vertex>& outside) {
  const Edge edge(shore.piece.from, shore.piece.to);
  const Vector2 along = edge.is_point() ? Vector2(1, 0) : edge.vector();
  const Vector2 off = along.perpendicular(shore.outside_left ? CGAL::LEFT_TURN : CGAL::RIGHT_TURN);
  if (b.radius == 0) return look_off_shore(shore.piece.middle.exact(), off / 2, a, b, outside);
  const ExactShape stretch = exact_segment(edge.a, edge.b);
  const NearestFeatures nearest = nearest_features(stretch, b);
  const Point2 deepest = nearest.ties.front().witness().source();
  // A little short of the rim, since the roots round.
  const Rational share = -root_minus(nearest.squared_distance, b.radius) /
                         root(along.squared_length()) * exact(1 - 0x1p-53);
  look_off_shore(deepest, share * off, a, b, outside);
  // At an end of the piece, the outside may turn away.
  const Vector2 inward = shore.piece.middle.exact() - deepest;
  look_off_shore(deepest + std::min<Rational>(share, 1) * inward, share * off / 2, a, b, outside);
}

/// By the furthest from a of some points of b. It is zero if none was found.
Rational squared_reach_bound(const ExactShape& a, const ExactShape& b) {
  constexpr std::size_t kMostShores = 4;
  Survey found = survey(a, b, true);
  std::ranges::stable_sort(found.bare, std::greater(), [](const Shore& shore) {
    const CGAL::Bbox_2 box = shore.piece.from.box() + shore.piece.to.box();
    return (box.xmax() - box.xmin()) + (box.ymax() - box.ymin());
  });
  for (std::size_t i = 0; i < std::min(found.bare.size(), kMostShores); ++i)
    look_off_shore(found.bare[i], a, b, found.outside);
  Rational furthest = 0;
  for (const Vertex& p : found.outside)
    furthest = std::max(furthest, nearest_features(exact_point(p), a).squared_distance);
  return furthest;
}

const Margin& covering_of(const Pair& pair) {
  Pair::State& s = bounded_state(pair);
  if (s.covering_margin) return *s.covering_margin;
  if (s.a.is_convex()) return s.covering_margin.emplace(convex_covering(s.a, s.b));
  switch (covering(pair)) {
    case Overlap::apart:
      return s.covering_margin.emplace(
          Margin{std::max<Rational>(squared_reach_bound(s.a, s.b), s.least() * s.least()), 0});
    case Overlap::overlapping:
      return s.covering_margin.emplace(Margin{-s.cores.nearest().squared_distance, -s.b.radius});
    case Overlap::touching:
    case Overlap::undecided: break;
  }
  return s.covering_margin.emplace();
}

Overlap standing_of(const Pair& pair) {
  const Pair::State& s = bounded_state(pair);
  if (!s.a.is_convex()) {
    const Survey found = survey(s.a, s.b, false);
    if (!found.is_covered()) return Overlap::apart;
    if (found.meets_shore) return Overlap::touching;
    return found.meets_edge ? Overlap::undecided : Overlap::overlapping;
  }
  int room = 1;
  if (s.radii() == 0) {
    for (const Vertex& v : s.b.vertices) room = room < 0 ? room : std::min(room, locate(v, s.a));
  } else {
    const Margin& margin = covering_of(pair);
    room = CGAL::compare(signed_square(margin.reach), margin.separation);
  }
  if (room == 0) return Overlap::touching;
  return room < 0 ? Overlap::apart : Overlap::overlapping;
}

}  // namespace

Overlap covering(const Pair& pair) {
  Pair::State& s = pair.state();
  if (!s.covering) s.covering = standing_of(pair);
  return *s.covering;
}

double covering_margin(const Pair& pair) { return pair.state().length(covering_of(pair).value()); }

bool covering_margin_exceeds(const Pair& pair, double limit, double extra) {
  return covering_of(pair).exceeds(pair.state().unit.in(exact_length(limit) + exact_length(extra)));
}

}  // namespace nearhit::oracle
