// Single casts beside b2ShapeCast, and pushes beside Box2D's manifolds.
#include "calls.hpp"

#include <nearhit/cast.hpp>
#include <nearhit/push.hpp>
#include <tuple>

#include "games.hpp"

namespace nearhit::bench {
namespace {

// A branch predictor learned 4,096 cases, and so halved the time of one manifold.
constexpr std::size_t kCases = 16'384;
constexpr int kRounds = 9;

enum class Call { cast, push };
enum Input { uniform, pixels, at_rest, misses };
constexpr std::array kInputNames{"uniform", "pixels", "at rest", "misses"};

/// A cast starts some way off and is roughly aimed. A push starts nearby.
template <class T>
Case<T> random_case(Dice& dice, Call call, ShapeKind a, ShapeKind b, bool on_pixels) {
  const double size = on_pixels ? 12 : 1;
  const auto snap = [&](Point p) { return on_pixels ? whole(size * p) : p; };
  const Point place = snap(dice.in({{-10, -10}, {10, 10}}));
  const Point away = call == Call::cast ? dice.way(dice(2, 4)) : dice.in({{-2, -2}, {2, 2}});
  return {placed<T>(random_figure(dice, a, size, on_pixels), place + snap(away)),
          placed<T>(random_figure(dice, b, size, on_pixels), place),
          in<T>(snap(-dice(0.5, 1.5) * away + dice.way(dice(0, 2))))};
}

/// Whether the case is of the wanted sort, once it has been brought to rest if need be.
template <class T>
bool settle(Case<T>& c, Call call, Input input) {
  if (call == Call::push) {
    if (input == at_rest) {
      const auto out = push(c.a.ref(), c.b.ref());
      if (out.status != HitStatus::hit) return false;
      c.a = placed<T>(c.a, out.move + T(-1e-4) * out.normal);
    }
    return push(c.a.ref(), c.b.ref()).status == HitStatus::hit;
  }
  const auto cast = shape_cast(c.a.ref(), c.move, c.b.ref());
  if (input == misses) return cast.status == HitStatus::miss;
  if (cast.status != HitStatus::hit || cast.t == 0) return false;
  if (input == at_rest) c.a = placed<T>(c.a, cast.stop);
  return input != at_rest || settle(c, call, uniform);
}

double target(Call call, Input input, bool boxes, bool floats) {
  if (input == misses) return kNoTarget;
  if (call == Call::push) return boxes ? 0.15 : input == uniform ? 1.5 : 2.2;
  return boxes ? 0.25 : !floats ? 2.5 : input == uniform ? 1.0 : 1.4;
}

/// With the shapes as their own types, as a game would hold them.
template <class A, class B, class T>
Work our_calls(Call call, const std::vector<Case<T>>& cases) {
  std::vector<std::tuple<A, BasicPoint<T>, B>> typed;
  typed.reserve(cases.size());
  for (const auto& c : cases)
    typed.emplace_back(shape_as<A>(c.a.ref()), c.move, shape_as<B>(c.b.ref()));
  if (call == Call::push) {
    return counting(
        typed, [](const auto& c) { return push(get<0>(c), get<2>(c)).status == HitStatus::hit; });
  }
  return counting(typed, [](const auto& c) {
    return shape_cast(get<0>(c), get<1>(c), get<2>(c)).status == HitStatus::hit;
  });
}

template <class T>
void race_pair(const std::string& name, ShapeKind a, ShapeKind b, Call call, unsigned seed,
               Work (*ours)(Call, const std::vector<Case<T>>&)) {
  for (const Input input : {uniform, pixels, at_rest, misses}) {
    if (call == Call::push && input == misses) continue;
    Dice dice(seed);
    std::vector<Case<T>> cases;
    std::vector<Case<float>> rounded;
    while (cases.size() < kCases) {
      Case<T> c = random_case<T>(dice, call, a, b, input == pixels);
      if (!settle(c, call, input)) continue;
      cases.push_back(c);
      rounded.push_back({placed<float>(c.a), placed<float>(c.b), in<float>(c.move)});
    }
    const Work theirs = call == Call::cast ? box2d_casts(rounded) : box2d_manifolds(rounded);
    const auto best = best_times({ours(call, cases), theirs}, kRounds);
    print_row(name + kInputNames[input], kCases, best[0], best[1],
              target(call, input, a == ShapeKind::box, std::is_same_v<T, float>), "hits");
  }
}

template <class T>
void race_pairs(Call call, unsigned seed) {
  const auto pair = [&]<class A, class B>(const char* name, A, B) {
    race_pair<T>(name + (", " + kPrecision<T>)+", ", kKindOf<A>, kKindOf<B>, call, seed,
                 our_calls<A, B, T>);
  };
  pair("Box-box", BasicBox<T>{}, BasicBox<T>{});
  pair("Circle-box", BasicCircle<T>{}, BasicBox<T>{});
  pair("Capsule-box", BasicCapsule<T>{}, BasicBox<T>{});
  pair("Capsule-segment", BasicCapsule<T>{}, BasicSegment<T>{});
  pair("Capsule-polygon", BasicCapsule<T>{}, BasicPolygon<T>{});
  pair("Polygon-polygon", BasicPolygon<T>{}, BasicPolygon<T>{});
}

void race_calls(Call call, unsigned seed) {
  print_head(call == Call::cast ? "`shape_cast`" : "`push`");
  race_pairs<float>(call, seed);
  race_pairs<double>(call, seed);
}

}  // namespace

void race_casts(unsigned seed) { race_calls(Call::cast, seed); }
void race_pushes(unsigned seed) { race_calls(Call::push, seed); }

}  // namespace nearhit::bench
