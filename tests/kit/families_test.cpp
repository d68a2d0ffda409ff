// Each family of the simple queries must really make what its name says, by exact tests.
#include <map>

#include "judge/traits.hpp"
#include "kit/samples.hpp"

namespace nearhit::kit {
namespace {

template <class Test>
bool some_segment(const Case& c, Test test) {
  return std::ranges::any_of(std::array{c.a, c.b},
                             [&](const Shape& s) { return is_segment(s.kind) && test(s); });
}

bool shares_an_end(const Case& c) {
  const auto ends = [](const Shape& s) {
    return is_box(s.kind) ? std::vector<Point>{first(s),
                                               last(s),
                                               {first(s).x, last(s).y},
                                               {last(s).x, first(s).y}}
                          : std::vector{first(s), last(s)};
  };
  return std::ranges::any_of(ends(c.a), [&](Point p) {
    return std::ranges::any_of(ends(c.b), [&](Point q) { return same(p, q); });
  });
}

/// For collinear shapes: whether they have only an end in common.
bool end_to_end(const Case& c) {
  const auto inner = [](const Shape& s, const Shape& other) {
    return !same(first(s), last(s)) &&
           (truly_within(0.5 * (first(s) + last(s)), Segment{first(other), last(other)}, 0));
  };
  return shares_an_end(c) && !inner(c.a, c.b) && !inner(c.b, c.a);
}

Case in_tenths(const Case& c) {
  return map_numbers(c, [](double v) { return std::round(10 * v); });
}
bool is_decimal(const Case& c) {
  return numbers(map_numbers(in_tenths(c), [](double v) { return v / 10; })) == numbers(c);
}

bool near_the_line(const Case& c) {
  return some_segment(c, [&](const Shape& s) {
    const Segment line{first(s) - 1e4 * (last(s) - first(s)),
                       first(s) + 1e4 * (last(s) - first(s))};
    const double slack = 0.1 + magnitude(c) * magnitude(c) * format_of(c.precision).epsilon;
    return std::ranges::all_of(std::array{first(c.a), last(c.a), first(c.b), last(c.b)},
                               [&](Point p) { return truly_within(p, line, slack); });
  });
}

double slope(Point d) {
  return std::min(std::abs(d.x), std::abs(d.y)) / std::max(std::abs(d.x), std::abs(d.y));
}

int exponent_spread(const Case& c) {
  int spread = 0;
  for (const double v : numbers(c))
    spread = std::max(spread, v == 0 ? 0 : std::ilogb(magnitude(c)) - std::ilogb(v));
  return spread;
}

const Promises& promises() {
  static const Promises table{
      {"grid", {1, [](const Case& c) { return every_number(c, whole); }}},
      {"uniform",
       {0.98,
        [](const Case& c) {
          return exact(c).margin() != 0 && !relation(c).contact && !relation(c).collinear;
        }}},
      {"square",
       {1,
        [](const Case& c) {
          return exact(c).margin() == 0 &&
                 !some_segment(c, [](const Shape& s) { return slope(last(s) - first(s)) != 0; });
        }}},
      {"shared-end", {1, shares_an_end}},
      {"t-contact",
       {1,
        [](const Case& c) {
          return exact(cores(c)).margin() == 0 && relation(c).contact && !shares_an_end(c);
        }}},
      {"crossing", {1, [](const Case& c) { return relation(c).crossing; }}},
      {"collinear-overlap",
       {1,
        [](const Case& c) { return relation(c).collinear && truth(cores(c)) && !end_to_end(c); }}},
      {"collinear-touch",
       {1, [](const Case& c) { return relation(c).collinear && end_to_end(c); }}},
      {"collinear-gap",
       {1, [](const Case& c) { return relation(c).collinear && !truth(cores(c)); }}},
      {"collinear-decimal",
       {1, [](const Case& c) { return is_decimal(c) && relation(in_tenths(c)).collinear; }}},
      {"collinear-dense",
       {1, [](const Case& c) { return relation(c).collinear && !every_number(c, whole); }}},
      {"nearly-collinear",
       {0.7, [](const Case& c) { return near_the_line(c) && !relation(c).collinear; }}},
      {"collinear-noise", {1, [](const Case& c) { return near_the_line(c) && !truth(c); }}},
      {"parallel",
       {1, [](const Case& c) { return relation(c).parallel && !relation(c).collinear; }}},
      {"nearly-parallel",
       {0.45, [](const Case& c) { return relation(c).nearly_parallel && !relation(c).parallel; }}},
      {"axis-parallel",
       {1,
        [](const Case& c) {
          return traits_of(c, exact(c)).test(kAxisParallel) && !every_number(c, whole);
        }}},
      {"nearly-axis-parallel",
       {0.85,
        [](const Case& c) {
          return some_segment(c, [](const Shape& s) {
            return slope(last(s) - first(s)) > 0 && slope(last(s) - first(s)) < 0.11;
          });
        }}},
      {"zero-length", {1, breaks<Breach::zero_length>}},
      {"nearly-zero-length",
       {0.7,
        [](const Case& c) {
          return some_segment(c, [](const Shape& s) {
            return !same(first(s), last(s)) && truly_within(first(s), last(s), 0.11);
          });
        }}},
      {"zero-radius", {1, [](const Case& c) { return has(c, Breach::zero_radius); }}},
      {"flat-box", {1, breaks<Breach::flat_box>}},
      {"containment", {1, [](const Case& c) { return relation(c).containment; }}},
      {"inner-tangent",
       {1,
        [](const Case& c) {
          const auto touches = [&](Shape Case::*outer) {
            Case hollow = c;
            (hollow.*outer).kind = Kind::outline;
            return is_box((c.*outer).kind) && exact(hollow).margin() == 0;
          };
          return relation(c).containment &&
                 (touches(&Case::a) || touches(&Case::b) || has(c, Breach::flat_box));
        }}},
      {"corner",
       {1,
        [](const Case& c) {
          const oracle::Closest k = exact(c).closest();
          return slope(k.direction) > 0 && shares_an_end({c.a, moved(c.b, k.on_a - k.on_b)});
        }}},
      {"tangent", {1, [](const Case& c) { return exact(c).margin() == 0; }}},
      {"nearly-tangent",
       {0.4,
        [](const Case& c) { return exact(c).margin() != 0 && !exact(c).margin_exceeds(0.1); }}},
      {"decimal", {1, is_decimal}},
      {"ulp-nudge",
       {0.05,
        [](const Case& c) {
          return exact(c).margin() != 0 &&
                 !exact(c).margin_exceeds(8 * format_of(c.precision).epsilon * magnitude(c));
        }}},
      {"offset",
       {0.8,
        [](const Case& c) { return magnitude(c) > 8 * magnitude(moved(c, -1 * first(c.a))); }}},
      {"scaled",
       {0.4, [](const Case& c) { return magnitude(c) > 0x1p30 || magnitude(c) < 0x1p-30; }}},
      {"dense-contact",
       {0.4,
        [](const Case& c) {
          const auto dense = [&](double v) {
            const int half = format_of(c.precision).digits / 2;
            return v == 0 || !whole(std::ldexp(v, half - std::ilogb(v)));
          };
          return every_number(c, dense) && !exact(c).margin_exceeds(1e-3 * magnitude(c));
        }}},
      {"collapsed-contact",
       {0.8,
        [](const Case& c) {
          return same(first(c.a), last(c.a)) && same(first(c.b), last(c.b)) &&
                 !exact(c).margin_exceeds(0.2 * std::max(magnitude(c), 1.0));
        }}},
      {"smallest",
       {1, [](const Case& c) { return magnitude(c) <= 16 * format_of(c.precision).least; }}},
      {"mixed-exponents", {0.3, [](const Case& c) { return exponent_spread(c) > 30; }}},
  };
  return table;
}

TEST(Families, EachMakesItsDegeneracyForEveryQuery) {
  ASSERT_EQ(promises().size() + general_promises().size() + inner_promises().size() +
                kWiderFamilies.size() +
                std::ranges::count(families(), Stage::scene, &Family::stage),
            families().size());
  Choices choices(1);
  for (std::size_t id = 0; id < families().size(); ++id) {
    const Family& family = families()[id];
    if (family.stage == Stage::scene || general_promises().contains(family.name) ||
        inner_promises().contains(family.name) ||
        std::ranges::count(kWiderFamilies, family.name) > 0)
      continue;
    const Promise promise = promises().at(family.name);
    for (const Query& query : simple_queries()) {
      if (!family.applies(query)) continue;
      int made = 0;
      int kept = 0;
      std::string broken;
      for (int i = 0; i < (promise.share == 1 ? 100 : 400); ++i) {
        const auto c =
            generate(choices, {query, i % 2 == 0 ? Precision::f64 : Precision::f32, kEverything},
                     static_cast<FamilyId>(id));
        if (!c) continue;
        ++made;
        if (promise.holds(*c)) {
          ++kept;
        } else {
          broken = describe(*c);
        }
      }
      EXPECT_GE(made, 75) << family.name << ' ' << name(query);
      EXPECT_GE(kept, promise.share * made) << family.name << ' ' << name(query) << ": " << broken;
    }
  }
}

TEST(Families, NearlyRunsFromATenthDownToEpsilon) {
  Choices choices(1);
  Draw d{choices, {}, Precision::f64, {}, 1};
  std::map<int, int> by_decade;
  for (int i = 0; i < 16000; ++i)
    ++by_decade[static_cast<int>(std::floor(std::log10(std::abs(nearly(d)))))];
  for (int decade = -15; decade <= -2; ++decade) EXPECT_GT(by_decade[decade], 800) << decade;
  EXPECT_EQ(by_decade.rbegin()->first, -2);
}

TEST(Generator, KeepsToTheContract) {
  for (const char* flags : {"--range 1048576", "--range 1", "--range 1e-9", "--range 1e300",
                            "--range 1e6 --skip zero-length,zero-radius,flat-box"}) {
    const Contract contract = with_flags({}, flags);
    for (const Case& c : seeded_cases(100, contract)) {
      ASSERT_TRUE(is_valid(c) && magnitude(c) <= contract.range) << flags << describe(c);
      ASSERT_TRUE(every_number(c, [&](double v) {
        return v == round_to(c.precision, v) &&
               (v == 0 || std::abs(v) >= std::min(contract.range, 1.0) * 0x1p-20);
      }));
      ASSERT_FALSE(
          skips(contract, Breach::flat_box) &&
          (has(c, Breach::zero_length) || has(c, Breach::zero_radius) || has(c, Breach::flat_box)));
    }
  }
}

TEST(Generator, TheFullRangeReachesBothEnds) {
  std::map<double, int> seen;
  for (const Case& c : seeded_cases(300)) {
    for (const double value : numbers(c)) ++seen[std::abs(value)];
  }
  for (const Precision precision : {Precision::f64, Precision::f32}) {
    EXPECT_GT(seen[format_of(precision).least], 0);
    EXPECT_GT(seen[format_of(precision).most], 0);
  }
}

}  // namespace
}  // namespace nearhit::kit
