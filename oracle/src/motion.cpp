// Casts and sweeps. A cast is the sweep of a ray's origin, with no end to the move.
#include "first_contact.hpp"
#include "oracle/residuals.hpp"
#include "pair_state.hpp"

namespace nearhit::oracle {
namespace {

struct Motion {
  ExactShape mover;
  Vector2 step;  // from t = 0 to t = 1
};

Motion motion_of(const Pair::State& s) {
  if (s.move) return {s.a, *s.move};
  if (s.a.kind != Kind::ray) throw std::invalid_argument("the pair has neither a ray nor a move");
  return {exact_point(s.a.vertices[0]), s.a.direction.value_or(Vector2(0, 0))};
}

Pair::State& state_of_motion(const Pair& pair, bool has_move) {
  if (pair.state().move.has_value() != has_move) {
    throw std::invalid_argument("a sweep needs a move, and a cast takes none");
  }
  return pair.state();
}

std::optional<Hit> first_hit(Pair::State& s) {
  const auto [mover, step] = motion_of(s);
  if (!s.path_cores().within(s.radii())) return std::nullopt;
  if (Cores(mover, s.b).within(s.radii())) return Hit{};
  const FirstContact contact = first_contact(mover, step, s.b).value();
  const double t = nearest_double(contact.t);
  if (t == 0) return Hit{};
  const Vector2& n = contact.normal;
  return Hit{t, nearest_doubles(CGAL::ORIGIN + n / root(n.squared_length()))};
}

/// A ray or a line must go on past the place where the mover stops.
ExactShape obstacle_for(const Pair::State& s, const ExactShape& moved) {
  return s.b.direction ? clipped_past(s.b, moved.vertices[0].exact(), s.magnitude) : s.b;
}

/// The two ways in which a time can be wrong.
struct TimeError {
  Rational gap;      // that is left
  Rational overrun;  // into the obstacle, backward, or past the end of the move
};

TimeError time_error(const Pair::State& s, double given) {
  const auto [mover, step] = motion_of(s);
  const Rational t = exact(given);
  const Vector2 travel = t * step;
  const ExactShape moved = translated(mover, travel);
  const ExactShape obstacle = obstacle_for(s, moved);
  const Rational speed = root(step.squared_length());
  const Rational way = t * speed;
  Rational overrun = std::max<Rational>(0, -way);
  if (s.move && t > 1) overrun = (t - 1) * speed;
  if (way > overrun) {
    SweptPair path(mover, obstacle, travel);
    if (path.cores().within(s.radii())) {
      const Rational depth = -root_minus(path.cores().separation(), s.radii());
      overrun = std::max(overrun, std::min(way, depth));
    }
  }
  return {root_minus(squared_gap(moved, obstacle), s.radii()), overrun};
}

double larger_error(const Pair::State& s, double t) {
  const TimeError error = time_error(s, t);
  return s.length(std::max(error.gap, error.overrun));
}

bool vertices_within(const ExactShape& a, const ExactShape& b, const Rational& distance) {
  if (b.is_line()) return false;
  const Rational square = distance * distance;
  const double limit = enclose(square).sup();
  return std::ranges::any_of(a.vertices, [&](const Vertex& p) {
    return std::ranges::any_of(b.vertices, [&](const Vertex& q) {
      return !surely_beyond(p.box(), q.box(), limit) &&
             CGAL::squared_distance(p.exact(), q.exact()) <= square;
    });
  });
}

/// The corners of a convex part of the shape that lies wholly behind any right normal.
std::vector<Vertex> contact_part(const ExactShape& shape, const ExactShape& other,
                                 const Rational& distance) {
  if (shape.is_convex()) return shape.hull;
  std::optional<std::vector<Vertex>> common;
  for (const Edge& e : shape.edges) {
    const ExactShape edge = exact_segment(e.a, e.b);
    if (!Cores(edge, other).within(distance)) continue;
    if (!common) common = edge.vertices;
    std::erase_if(*common, [&](const Vertex& v) { return v != e.a && v != e.b; });
  }
  return common.value_or(std::vector<Vertex>());
}

/// Along all of a line, the least tilt would reach infinitely far. This is as long as the case.
std::vector<Vertex> stretch_near(const Vertex& p, const ExactShape& line, const Rational& length) {
  const Point2 foot = nearest_point(p, line.edges[0]);
  const Vector2 half =
      Rational(length / (2 * largest_coordinate(*line.direction))) * *line.direction;
  return {Vertex(foot - half), Vertex(foot + half)};
}

bool has_no_width(const std::vector<Vertex>& p, const std::vector<Vertex>& q) {
  return p.size() <= 2 && q.size() <= 2 && cross_sign(p[0], p.back(), q[0], q.back()) == 0;
}

/// A round shape of next to no radius has no normal at its centre, and nor have two points.
bool is_speck(const Pair::State& s, const ExactShape& mover, const Rational& size) {
  if (shape_info(s.a.kind).round || shape_info(s.b.kind).round) return s.radii() <= size;
  const auto is_small = [&](const ExactShape& shape) {
    return !shape.direction && std::ranges::all_of(shape.vertices, [&](const Vertex& v) {
      return CGAL::squared_distance(v.exact(), shape.vertices[0].exact()) <= size * size;
    });
  };
  return is_small(mover) && is_small(s.b);
}

/// False if intervals show that no vertex passes one of b at just the radii's distance, up to t.
bool may_graze(const Motion& motion, const ExactShape& b, const Rational& radii, double t) {
  const Vertex step(CGAL::ORIGIN + motion.step);
  const Interval reach = enclose(radii);
  const RoundUpward upward;
  const Interval squared_speed = square(step.x()) + square(step.y());
  const Interval aside = square(reach) * squared_speed;
  const double furthest = (Interval(t) * squared_speed).sup();
  for (const Vertex& p : motion.mover.vertices) {
    for (const Vertex& q : b.vertices) {
      const Interval x = q.x() - p.x();
      const Interval y = q.y() - p.y();
      if (square(step.x() * y - step.y() * x).do_overlap(aside) &&
          !((step.x() * x + step.y() * y).inf() > furthest))
        return true;
    }
  }
  return false;
}

}  // namespace

std::optional<Hit> cast(const Pair& pair) { return first_hit(state_of_motion(pair, false)); }
std::optional<Hit> sweep(const Pair& pair) { return first_hit(state_of_motion(pair, true)); }

double cast_error(const Pair& pair, double t) {
  return larger_error(state_of_motion(pair, false), t);
}
double sweep_error(const Pair& pair, double t) {
  return larger_error(state_of_motion(pair, true), t);
}

double overrun(const Pair& pair, double t) {
  return pair.state().length(time_error(pair.state(), t).overrun);
}

bool passes_touch(const Pair& pair, double t) {
  const Pair::State& s = pair.state();
  const Motion motion = motion_of(s);
  const auto& [mover, step] = motion;
  // A touch that leads to no overlap begins at the start, or as two vertices pass.
  if (!may_graze(motion, s.b, s.radii(), t) && !Cores(mover, s.b).within(s.radii())) return false;
  const Vector2 travel = exact(t) * step;
  const ExactShape obstacle = s.b.direction ? obstacle_for(s, translated(mover, travel)) : s.b;
  SweptPair path(mover, obstacle, travel);
  return path.cores().within(s.radii()) && path.cores().separation() == signed_square(s.radii());
}

double normal_error(const Pair& pair, double t, Point normal, Blur blur) {
  const Pair::State& s = pair.state();
  const auto [mover, step] = motion_of(s);
  const Rational band = s.unit.in(exact_length(blur.band));
  const Rational slack = s.unit.in(exact_length(blur.slack));
  const Rational width = band + slack;
  // A skin with square corners is 1.42 times as thick there.
  const Rational corner = 4 * band + 3 * slack / 2;
  const Rational radii = s.radii();
  const Vector2 travel = exact(t) * step;
  const Vector2 n = exact(normal) - CGAL::ORIGIN;
  if (t <= 0 || step == CGAL::NULL_VECTOR) return 0;
  const bool short_way = travel.squared_length() <= width * width;
  if (short_way &&
      Cores(mover, s.b).within(radii + s.unit.in(exact_length(blur.floor)) + 3 * slack / 2))
    return 0;
  const ExactShape moved = translated(mover, travel);
  const ExactShape obstacle = obstacle_for(s, moved);
  const bool at_corner = vertices_within(moved, obstacle, corner);
  const bool lenient = at_corner || Cores(mover, s.b).within(radii + width);
  if (lenient && is_speck(s, mover, corner)) return 0;
  if (n == CGAL::NULL_VECTOR) return s.length(4 * s.magnitude);
  // A short way counts as four bands, or no normal could err by one.
  const Rational ahead =
      short_way ? Rational(4 * width * (step * n) / root(step.squared_length())) : travel * n;
  if (lenient && ahead <= 0) return 0;
  const std::vector<Vertex> of_a = contact_part(moved, obstacle, radii + 2 * width);
  const std::vector<Vertex> of_b = obstacle.direction
                                       ? stretch_near(moved.vertices[0], obstacle, s.magnitude)
                                       : contact_part(obstacle, moved, radii + 2 * width);
  if (of_a.empty() || of_b.empty()) return 0;
  Rational past = project(of_b, n).high - project(of_a, n).low;
  if (radii == 0 && !at_corner && has_no_width(of_a, of_b)) past = std::max(past, ahead);
  Rational error = root_minus(signed_square(past) / n.squared_length(), -radii);
  if (lenient) error = std::min(error, root(ahead * ahead / n.squared_length()));
  return error > 0 ? s.length(error) : 0;
}

double contact_error(const Pair& pair, double t, Point contact) {
  if (t <= 0) return 0;
  const Pair::State& s = pair.state();
  const auto [mover, step] = motion_of(s);
  const Vertex p = vertex(contact, s.unit);
  const ExactShape point = exact_point(p);
  const ExactShape moved = translated(mover, exact(t) * step);
  Rational off = distance_to(s, p, moved);
  if (off > 0 && step != CGAL::NULL_VECTOR) {
    const Vector2 to_p = nearest_features(moved, point).ties.front().witness().to_vector();
    const Rational share = off / root(to_p.squared_length());
    const double other = rounded(exact(t) + share * (to_p * step) / step.squared_length());
    const Rational then = distance_to(s, p, translated(mover, exact(other) * step));
    if (2 * then < off) {
      const TimeError error = time_error(s, other);
      off = std::min(off, std::max({then, error.gap, error.overrun}));
    }
  }
  return s.length(std::max(off, distance_to(s, p, s.b)));
}

double clearance_at(const Pair& pair, double t) {
  const Pair::State& s = pair.state();
  const auto [mover, step] = motion_of(s);
  const ExactShape moved = t == 0 ? mover : translated(mover, exact(t) * step);
  return s.length(root_minus(separation(moved, s.b), s.radii()));
}

}  // namespace nearhit::oracle
