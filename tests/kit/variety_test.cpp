// What the families add up to: the cases of a whole run must be hard in every way that matters.
#include <set>

#include "kit/samples.hpp"

namespace nearhit::kit {
namespace {

bool is_hit(const Case& c) { return exact(c).within(); }

TEST(Variety, HitsAndMissesAreBothCommon) {
  for (const Precision precision : {Precision::f64, Precision::i32}) {
    for (const Subject& subject : some_subjects(precision, "", 5)) {
      const double hits = share_of(first_cases(subject, 200), is_hit);
      EXPECT_GT(hits, 0.15) << name(subject.query) << ' ' << name(precision);
      EXPECT_LT(hits, 0.9) << name(subject.query) << ' ' << name(precision);
    }
  }
}

TEST(Variety, NumbersAreMostlyAskedOfPlainHits) {
  for (const char* query :
       {"ray-circle-cast", "ray-polygon-cast", "box-box-sweep", "circle-segment-sweep",
        "polygon-polygon-push", "circle-box-push", "segment-segment-intersection"}) {
    EXPECT_GT(share_of(first_cases(query, "", 4000),
                       [](const Case& c) { return exact(c).margin() < -1e-6 * case_size(c); }),
              0.5)
        << query;
  }
}

TEST(Variety, APointIsOftenInEachPlace) {
  for (const char* query : {"point-polygon-locate", "point-triangle-locate", "point-circle-locate",
                            "point-box-locate", "line-point-side"}) {
    const std::vector<Case> cases = first_cases(query, "", 4000);
    for (const double word : {1, 0, -1}) {
      EXPECT_GT(
          share_of(cases,
                   [&](const Case& c) { return true_answer(*c.op, exact(c)).numbers[0] == word; }),
          0.15)
          << query << ' ' << word;
    }
  }
}

TEST(Variety, DegenerateShapesAreAMinority) {
  for (const char* query : {"polygon-polygon", "polygon-point", "polygon-ray"}) {
    const std::vector<Case> cases = first_cases(query, "");
    for (const auto fact : {&oracle::RingFacts::repeated_vertex,
                            &oracle::RingFacts::collinear_vertex, &oracle::RingFacts::zero_area}) {
      const double share = share_of(cases, [&](const Case& c) { return facts_of(c.a).*fact; });
      EXPECT_GT(share, 0.03) << query;
      EXPECT_LT(share, 0.1) << query;
    }
  }
}

TEST(Variety, EachEdgeIsTouchedInEachWinding) {
  std::set<std::tuple<std::size_t, std::size_t, int>> seen;
  for (const Case& c : first_cases("polygon-point", "--max-vertices 6", 15000)) {
    const std::vector<plane::Edge> all = plane::edges(c.a);
    std::vector<std::size_t> touched;
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (shapes_meet({Kind::segment, {all[i].from, all[i].to}}, c.b)) touched.push_back(i);
    }
    if (touched.size() == 1 && facts_of(c.a).winding != 0)
      seen.emplace(all.size(), touched[0], facts_of(c.a).winding);
  }
  EXPECT_EQ(seen.size(), 2U * (3 + 4 + 5 + 6));
}

TEST(Variety, APointIsLevelWithEachKindOfVertex) {
  // By the sides of the level on which the neighbours lie, and by the answer.
  std::map<std::pair<int, bool>, int> seen;
  for (const Case& c : first_cases("polygon-point", "")) {
    const Vertices& v = c.a.vertices;
    const Point p = first(c.b);
    const auto side = [&](std::size_t i) {
      return (v[i % v.size()].y > p.y ? 1 : 0) - (v[i % v.size()].y < p.y ? 1 : 0);
    };
    for (std::size_t i = 1; i <= v.size(); ++i) {
      if (side(i) == 0 && exact(c).margin() != 0) ++seen[{side(i - 1) * side(i + 1), is_hit(c)}];
    }
  }
  EXPECT_EQ(seen.size(), 6U);
  for (const auto& [kind, count] : seen) EXPECT_GE(count, 5) << kind.first << ' ' << kind.second;
}

TEST(Variety, RaysHaveEveryKindOfDirection) {
  const std::vector<Case> cases = first_cases("ray-box", "", 4000);
  const auto expect_some = [&](const char* what, auto test) {
    EXPECT_GT(share_of(cases, test), 0.004) << what;
  };
  const auto size = [](const Case& c) { return plane::max_norm(last(c.a)) / case_size(c); };
  expect_some("zero", breaks<Breach::zero_length>);
  expect_some("short", [&](const Case& c) { return size(c) > 0 && size(c) < 1e-4; });
  expect_some("long", [&](const Case& c) { return size(c) > 1e3; });
  expect_some("on a side",
              [](const Case& c) { return last(c.a).x == 0 && relation(c).collinear_overlap; });
  expect_some("behind", [](const Case& c) { return relation(c).behind_origin; });
  EXPECT_GT(
      share_of(first_cases("ray-line", ""),
               [](const Case& c) { return relation(c).nearly_parallel && !relation(c).parallel; }),
      0.03);
}

TEST(Variety, MovesMeetAtEveryMoment) {
  for (const char* query : {"circle-segment-sweep", "box-box-sweep", "polygon-triangle-sweep"}) {
    const std::vector<Case> cases = first_cases(query, "");
    const auto expect_some = [&](const char* what, auto test) {
      EXPECT_GT(share_of(cases, test), 0.003) << query << ' ' << what;
    };
    const auto gap_at = [](const Case& c, double t) {
      return exact({moved(c.a, t * c.move), c.b}).margin();
    };
    expect_some("at the start", [&](const Case& c) { return gap_at(c, 0) == 0; });
    expect_some("at the end",
                [&](const Case& c) { return gap_at(c, 0.99) > 0 && gap_at(c, 1) == 0; });
    expect_some("past the end",
                [&](const Case& c) { return gap_at(c, 1) > 0 && gap_at(c, 1.001) <= 0; });
    expect_some("behind", [&](const Case& c) { return !is_hit(c) && gap_at(c, -0.25) <= 0; });
    expect_some("grazing", [&](const Case& c) {
      return exact(c).margin() == 0 && gap_at(c, 0) > 0 && gap_at(c, 1) > 0;
    });
    expect_some("tunnelling", [&](const Case& c) {
      return exact(c).margin() < 0 && gap_at(c, 0) > 0 && gap_at(c, 1) > 0;
    });
    expect_some("zero", [](const Case& c) { return same(c.move, {}); });
    expect_some("along an axis", [](const Case& c) { return c.move.x != 0 && c.move.y == 0; });
  }
}

TEST(Variety, IntegersOverflowNarrowProducts) {
  for (const char* query : {"segment-segment", "circle-segment", "polygon-point", "ray-box"}) {
    for (const auto& [range, factors] : {std::pair{"10000", 3}, {"100000", 2}, {"full", 2}}) {
      const auto cases = first_cases(query, std::string("--precision i32 --range ") + range, 600);
      const auto overflows = [count = factors](const Case& c) {
        const double size = std::max(plane::max_norm(first(c.a) - first(c.b)),
                                     plane::max_norm(first(c.a) - last(c.b)));
        return std::pow(size, count) > INT32_MAX;
      };
      EXPECT_GT(share_of(cases, overflows), 0.1) << query << ' ' << range;
      EXPECT_GT(
          share_of(cases, [&](const Case& c) { return overflows(c) && exact(c).margin() == 0; }),
          0.01)
          << query << ' ' << range;
    }
  }
}

}  // namespace
}  // namespace nearhit::kit
