#include "oracle/oracle.hpp"

#include <malloc.h>

#include <cstdlib>
#include <new>

#include "pair_state.hpp"

namespace nearhit::oracle {
namespace {

bool is_less(const Margin& x, const Margin& y) { return x.value() < y.value(); }

/// Between two rays or lines, a turn by their angle can bring a crossing in from afar, or send it
/// away. Within the case, that turn is a move of only M sin(angle).
Margin unbounded_margin(Pair::State& s, bool within) {
  const Vector2& u = *s.a.direction;
  const Vector2& v = *s.b.direction;
  const Rational area = s.magnitude * CGAL::determinant(u, v);
  // The least keeps the sign of parallel lines' margin.
  const Rational turn = std::max<Rational>(area * area / (u.squared_length() * v.squared_length()),
                                           s.least() * s.least());
  Margin nearby{s.cores.nearest().squared_distance, s.reach};
  if (!within) {
    const bool opposed = s.a.is_ray() && s.b.is_ray() && u * v < 0;
    return opposed ? nearby : std::min(nearby, Margin{turn, 0}, is_less);
  }
  if (area == 0 || !s.cores.meet()) return nearby;
  // Otherwise a crossing ends only when an origin passes over the other shape.
  Margin crossing{-turn, 0};
  for (const auto& [ray, other] : {std::pair(&s.a, &s.b), std::pair(&s.b, &s.a)}) {
    if (!ray->is_ray()) continue;
    const Margin origin{-squared_distance(ray->vertices[0], other->edges[0]), s.reach};
    crossing = std::max(crossing, origin, is_less);
  }
  return std::min(crossing, nearby, is_less);
}

/// With a bound, the result may be any lesser margin that exceeds it.
Margin margin_of(const Pair& pair, const std::optional<Rational>& bound) {
  Pair::State& s = pair.state();
  if (s.a.direction && s.b.direction) return unbounded_margin(s, pair.within());
  Cores& cores = s.path_cores();
  if (!cores.meet()) return {cores.squared_gap(), s.reach};
  if (!bound) return {-cores.squared_depth(), s.reach};
  if (s.reach > *bound) return {0, s.reach};
  return {-cores.squared_depth(signed_square(*bound - s.reach)), s.reach};
}

Overlap overlap_of(Cores& cores, const Rational& reach) {
  const bool deep = reach > 0 ? cores.squared_gap() < reach * reach : cores.squared_depth(0) > 0;
  if (deep) return Overlap::overlapping;
  return translation_parts(cores.a, cores.b, reach) ? Overlap::touching : Overlap::undecided;
}

}  // namespace

void throw_when_out_of_memory() {
  static constexpr auto checked = [](void* block) {
    return block != nullptr ? block : throw std::bad_alloc();
  };
  // GMP starts each number at one limb and then grows it, so a little room saves most
  // reallocations.
  mp_set_memory_functions(
      [](std::size_t size) { return checked(std::malloc(std::max<std::size_t>(size, 72))); },
      [](void* block, std::size_t /*old*/, std::size_t size) {
        return size <= malloc_usable_size(block) ? block : checked(std::realloc(block, size));
      },
      nullptr);
}

bool Cores::meet() {
  if (!meet_) meet_ = cores_meet(a, b);
  return *meet_;
}

bool Cores::within(const Rational& distance) {
  return meet() || (distance > 0 && features_within(a, b, distance));
}

const NearestFeatures& Cores::nearest() {
  if (!nearest_) nearest_ = nearest_features(a, b);
  return *nearest_;
}

Rational Cores::squared_gap() { return meet() ? Rational(0) : nearest().squared_distance; }

const Rational& Cores::squared_depth(const std::optional<Rational>& enough) {
  const auto suffices = [&] { return enough && depth_ && *depth_ > *enough; };
  if (!depth_is_final_ && !suffices()) {
    depth_ = oracle::squared_depth(a, b, enough);
    depth_is_final_ = has_exact_depth(a, b) || !suffices();
  }
  return *depth_;
}

SweptPair::SweptPair(const ExactShape& a, const ExactShape& b, const Vector2& move)
    : backward_(!a.is_convex() && b.is_convex()),
      path_(backward_ ? swept(b, -move) : swept(a, move)),
      cores_(path_, backward_ ? a : b) {}

Cores& Pair::State::path_cores() {
  if (!move) return cores;
  if (!path) path.emplace(a, b, *move);
  return path->cores();
}

Pair::State::State(const ShapeRef& first, const ShapeRef& second, double r, double largest)
    : unit(unit_for(largest)),
      a(exact_shape(first, unit)),
      b(exact_shape(second, unit)),
      reach(unit.in(exact_length(r)) + a.radius + b.radius),
      magnitude(unit.in(exact(largest))) {
  clip_pair(a, b, magnitude);
}

Pair::Pair(const ShapeRef& a, const ShapeRef& b, double r)
    : state_(std::make_shared<State>(a, b, r, std::max({magnitude(a), magnitude(b), r}))) {}

Pair::Pair(const ShapeRef& a, const ShapeRef& b, Point move)
    : state_(std::make_shared<State>(
          a, b, 0, std::max({magnitude(a), magnitude(b), std::abs(move.x), std::abs(move.y)}))) {
  if (state_->a.direction || state_->b.direction) {
    throw std::invalid_argument("the oracle sweeps only bounded shapes");
  }
  state_->move = state_->unit.in(move);
}

bool Pair::within() const {
  State& s = *state_;
  if (!s.within) s.within = s.path_cores().within(s.reach);
  return *s.within;
}

Overlap Pair::overlap() const {
  State& s = *state_;
  if (!s.overlap) s.overlap = within() ? overlap_of(s.path_cores(), s.reach) : Overlap::apart;
  return *s.overlap;
}

double Pair::margin() const { return state_->length(margin_of(*this, {}).value()); }

bool Pair::margin_exceeds(double limit, double extra) const {
  const Rational bound = state_->unit.in(exact_length(limit) + exact_length(extra));
  return margin_of(*this, bound).exceeds(bound);
}

Closest Pair::closest() const {
  State& s = *state_;
  const NearestFeatures& nearest = s.cores.nearest();
  const Segment2 witness = nearest.ties.front().witness();
  const Rational length = root(nearest.squared_distance);
  const Vector2 direction = length == 0 ? Vector2(0, 0) : witness.to_vector() / length;
  return {rounded(s.unit.out(witness.source())), rounded(s.unit.out(witness.target())),
          rounded(CGAL::ORIGIN + direction), s.length(length), s.cores.meet()};
}

}  // namespace nearhit::oracle
