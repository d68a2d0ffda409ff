// The families that put one shape in the other must make what their names say.
#include "kit/samples.hpp"
#include "oracle/covering.hpp"

namespace nearhit::kit {
namespace {

oracle::Overlap covering_of(const Case& c) { return oracle::covering(exact(c)); }

bool shares_the_boundary(const Case& c) {
  return is_round(c.b.kind) || std::ranges::any_of(plane::corners(c.b), [&](Point p) {
           const Shape corner{Kind::point, {p}};
           return oracle::locate({view(corner), view(c.a)}) == 0;
         });
}

bool covers_the_hole(const Case& c) {
  const Rings all = rings(c.a);
  return all.size() == 2 && shapes_meet({Kind::polyline, all[1]}, c.b) &&
         !shapes_meet({Kind::polyline, all[0]}, c.b);
}

bool is_near_a_covering_tie(const Case& c) {
  const Box box = bounds(c.b);
  const double size = plane::max_norm(box.max - box.min) + c.b.radius + 1;
  return !oracle::covering_margin_exceeds(exact(c), 0.5 * size, 0);
}

}  // namespace

const Promises& inner_promises() {
  static const Promises table{
      {"inner-touch",
       {0.5, [](const Case& c) { return covering_of(c) == oracle::Overlap::touching; }}},
      {"nearly-inner-touch",
       {0.4,
        [](const Case& c) {
          return covering_of(c) != oracle::Overlap::touching && is_near_a_covering_tie(c);
        }}},
      {"mostly-inside",
       {0.3, [](const Case& c) { return covering_of(c) == oracle::Overlap::overlapping; }}},
      {"inscribed", {0.8, shares_the_boundary}},
      {"around-hole", {0.8, covers_the_hole}},
      {"nearly-identical",
       {0.8, [](const Case& c) { return exact(c).within() && is_near_a_covering_tie(c); }}},
  };
  return table;
}

namespace {

TEST(InnerFamilies, EachMakesItsDegeneracy) {
  Choices choices(1);
  for (const auto& [family_name, promise] : inner_promises()) {
    const std::size_t id =
        std::ranges::find(families(), family_name, &Family::name) - families().begin();
    int made = 0;
    int kept = 0;
    for (const Subject& subject : some_subjects(Precision::f64, "--polygons holes", 1)) {
      if (!is_covering(*subject.query.op) || !families()[id].applies(subject.query)) continue;
      for (int i = 0; i < 60; ++i) {
        const auto c = generate(choices, subject, id);
        made += c ? 1 : 0;
        kept += c && promise.holds(*c) ? 1 : 0;
      }
    }
    EXPECT_GE(made, 400) << family_name;
    EXPECT_GE(kept, promise.share * made) << family_name << ": " << kept << " of " << made;
  }
}

TEST(InnerFamilies, MakeEachCoveringQueryHitAndTieOften) {
  for (const Subject& subject : some_subjects(Precision::f64, "", 1)) {
    if (!is_covering(*subject.query.op)) continue;
    const std::vector<Case> cases = first_cases(subject, 400);
    for (const auto standing :
         {oracle::Overlap::apart, oracle::Overlap::touching, oracle::Overlap::overlapping}) {
      EXPECT_GT(share_of(cases, [&](const Case& c) { return covering_of(c) == standing; }), 0.05)
          << name(subject.query) << ' ' << static_cast<int>(standing);
    }
  }
}

}  // namespace
}  // namespace nearhit::kit
