// Each constant of the filter is needed. The formula is compiled once as it ships, and once with
// each constant taken away; the first must decide every case rightly, and each other must not.
#include "filter/one_query.hpp"
#include "support/cases.hpp"
#include "support/modes.hpp"

namespace nearhit::detail {

/// Plain doubles as lanes, which also checks the formula apart from Double2.
namespace plain_lanes {
using std::abs;
using std::max;
using std::min;
inline bool both(bool a, bool b) { return a && b; }
inline double select(bool mask, double yes, double no) { return mask ? yes : no; }
inline bool above_or_same(double a, double b) { return a >= b; }
inline bool sign_clear(double a) { return !std::signbit(a); }
}  // namespace plain_lanes

// NOLINTBEGIN(readability-duplicate-include)
namespace plain_lanes::shipped {
#include "filter/formula.hpp"
}
namespace plain_lanes::no_gap_error {
constexpr double kGapError = 0;
#include "filter/formula.hpp"
}  // namespace plain_lanes::no_gap_error
namespace plain_lanes::no_gap_floor {
constexpr double kGapFloor = 0;
#include "filter/formula.hpp"
}  // namespace plain_lanes::no_gap_floor
namespace plain_lanes::no_orientation_error {
constexpr double kOrientationError = 0;
#include "filter/formula.hpp"
}  // namespace plain_lanes::no_orientation_error
namespace plain_lanes::no_orientation_floor {
constexpr double kOrientationFloor = 0;
#include "filter/formula.hpp"
}  // namespace plain_lanes::no_orientation_floor
namespace plain_lanes::no_largest_size {
constexpr double kLargestSize = std::numeric_limits<double>::infinity();
#include "filter/formula.hpp"
}  // namespace plain_lanes::no_largest_size
// NOLINTEND(readability-duplicate-include)

}  // namespace nearhit::detail

namespace nearhit::kit {
namespace {

namespace lanes = detail::plain_lanes;

using Decision = std::optional<bool>;

struct Filter {
  Decision (*within)(const Segment&, const Segment&, double);
  Decision (*collides)(const Segment&, const Segment&);
  Decision (*is_left)(const Segment&, const Point&);
};

template <class Triage>
Decision decision(const Triage& result) {
  return result.decided ? Decision(result.hit) : std::nullopt;
}

#define NEARHIT_FILTER(name)                                                                    \
  Filter {                                                                                      \
    [](const Segment& s, const Segment& t, double r) {                                          \
      return decision(lanes::name::triage(s, t, r));                                            \
    },                                                                                          \
        [](const Segment& s, const Segment& t) { return decision(lanes::name::triage(s, t)); }, \
        [](const Segment& s, const Point& p) { return decision(lanes::name::is_left(s, p)); }   \
  }

struct Known {
  Segment s, t;
  double r;
  bool hit, meet, collinear;
};

/// Hard cases, also at the scales where products begin to underflow and to overflow.
const std::vector<Known>& known_cases() {
  static const std::vector<Known> cases = [] {
    std::vector<Known> all;
    for (std::uint64_t i = 0; i < 20000; ++i) {
      const Case c =
          generate(1, i, {{Kind::segment, Kind::segment, collision(true)}, Precision::f64, {}}).c;
      const bool hit = truth(c);
      const bool meet = oracle::Pair(view(c.a), view(c.b)).within();
      const bool collinear =
          oracle::Pair(view(c.a), BasicShapeRef(first(c.b))).relation().collinear;
      for (const int exponent : {0, -420, -515, -517, -519, -521, -525, 505, 515}) {
        const Case s = scaled(c, exponent);
        all.push_back(
            {{first(s.a), last(s.a)}, {first(s.b), last(s.b)}, s.r, hit, meet, collinear});
      }
    }
    // Three points on y = 3x, whose differences round and whose products just underflow.
    Choices choices(1);
    const auto on_line = [&](int exponent) {
      const double x =
          std::ldexp(std::floor(std::ldexp(1 + choices.fraction(), 50)), exponent - 50);
      return Point{x, 3 * x};
    };
    for (int i = 0; i < 4000; ++i) {
      const Point between = on_line(-517);
      all.push_back({{on_line(-526), on_line(-516)}, {between, between}, 0, true, true, true});
    }
    return all;
  }();
  return cases;
}

int wrong_decisions(const Filter& filter) {
  const std::vector<Known>& cases = known_cases();
  int wrong = 0;
  for (const Mode mode : all_modes()) {
    const ModeGuard guard(mode);
    for (const Known& k : cases) {
      wrong += filter.within(k.s, k.t, k.r) == !k.hit ? 1 : 0;
      wrong += filter.collides(k.s, k.t) == !k.meet ? 1 : 0;
      wrong += k.collinear && filter.is_left(k.s, k.t.a) ? 1 : 0;
    }
  }
  return wrong;
}

TEST(Bounds, AsShippedTheyNeverDecideWrongly) {
  EXPECT_EQ(wrong_decisions(NEARHIT_FILTER(shipped)), 0);
}
TEST(Bounds, TheGapErrorIsNeeded) { EXPECT_GT(wrong_decisions(NEARHIT_FILTER(no_gap_error)), 0); }
TEST(Bounds, TheGapFloorIsNeeded) { EXPECT_GT(wrong_decisions(NEARHIT_FILTER(no_gap_floor)), 0); }
TEST(Bounds, TheOrientationErrorIsNeeded) {
  EXPECT_GT(wrong_decisions(NEARHIT_FILTER(no_orientation_error)), 0);
}
TEST(Bounds, TheOrientationFloorIsNeeded) {
  EXPECT_GT(wrong_decisions(NEARHIT_FILTER(no_orientation_floor)), 0);
}
TEST(Bounds, TheLargestSizeIsNeeded) {
  EXPECT_GT(wrong_decisions(NEARHIT_FILTER(no_largest_size)), 0);
}

TEST(Bounds, OneEpsilonAtTheEndWouldNotDo) {
  // r squared underflows, and a polynomial would then multiply it by a huge length.
  EXPECT_TRUE(within(Segment{{0, 0}, {0x1p500, 0}}, Point{0x1p499, 0x1p-601}, 0x1p-600));
  EXPECT_FALSE(within(Segment{{0, 0}, {0x1p500, 0}}, Point{0x1p499, 0x1p-599}, 0x1p-600));
}

bool filter_decides(const Case& c) {
  using namespace detail::simd;
  return std::visit(
      [&](const auto& a, const auto& b) {
        return detail::simd::first(triage(to_lanes(a), to_lanes(b), to_lanes(c.r)).decided);
      },
      typed(c.a), typed(c.b));
}

TEST(Stages, TheFilterDecidesOrdinaryInputAndLeavesTies) {
  Choices choices(1);
  for (const Query& query : simple_queries()) {
    for (int i = 0; i < 200; ++i) {
      for (const bool tie : {false, true}) {
        const auto c = generate(choices, {query, Precision::f64, {}},
                                find_family(tie ? "tangent" : "uniform").value_or(0));
        ASSERT_TRUE(!c || filter_decides(*c) == !tie) << describe(*c);
      }
    }
  }
  EXPECT_TRUE(filter_decides(make_case("circle-segment", "0 0 2  1 1 1 1")));  // thanks to kPadding
}

}  // namespace
}  // namespace nearhit::kit
