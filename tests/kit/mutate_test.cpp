#include "generate/generator.hpp"
#include "kit/keeps.hpp"

namespace nearhit::kit {
namespace {

TEST(Mutator, KeepsEachContractOverGenerations) {
  Choices choices(1);
  for (const char* flags : keeps::kContracts) {
    for (const Precision precision : {Precision::f64, Precision::f32, Precision::i32}) {
      int changed = 0;
      int tried = 0;
      for (const Subject& subject : some_subjects(precision, flags, 23)) {
        Case c = generate(choices, subject).c;
        for (int i = 0; i < 20; ++i, ++tried) {
          const Case next = mutate(choices, c, subject.contract, {});
          ASSERT_EQ(keeps::fault(subject, next), "") << flags << ' ' << describe(next);
          changed += numbers(next) != numbers(c) ? 1 : 0;
          c = next;
        }
      }
      EXPECT_GE(changed, 0.7 * tried) << flags << ' ' << name(precision);
    }
  }
}

/// How many of 2,000 children of the case pass the test.
template <class Test>
int children_that(const Case& parent, const char* flags, Test test) {
  Choices choices(1);
  int count = 0;
  for (int i = 0; i < 2000; ++i)
    count += test(mutate(choices, parent, with_flags({}, flags), {})) ? 1 : 0;
  return count;
}

TEST(Mutator, AddsDropsAndSnapsVerticesAndHoles) {
  const Case parent = make_case("polygon-point", "2  4 0 0 40 1 41 39 -1 40  3 5 5 6 9 9 6  61 53");
  const auto expect_some = [&](const char* what, auto test) {
    EXPECT_GT(children_that(parent, "--polygons holes", test), 20) << what;
  };
  expect_some("a new vertex", [](const Case& c) { return c.a.ring_ends[0] == 5; });
  expect_some("a lost vertex", [](const Case& c) { return c.a.ring_ends[0] == 3; });
  expect_some("a new hole", [](const Case& c) { return c.a.ring_ends.size() == 3; });
  expect_some("a lost hole", [](const Case& c) { return c.a.ring_ends.size() == 1; });
  expect_some("a shared vertex", [](const Case& c) { return relation(c).shared_vertex; });
  expect_some("a level vertex", [](const Case& c) { return relation(c).level_with_vertex; });
}

TEST(Mutator, AimsMovesAndRays) {
  const Case sweep = make_case("point-point-sweep", "0 0  7 3  -2 5");
  EXPECT_GT(
      children_that(sweep, "",
                    [](const Case& c) { return exact(c).within() && !shapes_meet(c.a, c.b); }),
      20);
  EXPECT_GT(children_that(sweep, "", [](const Case& c) { return c.move.x == 0; }), 20);
  const Case ray = make_case("ray-point", "0 0 -2 5  7 3");
  EXPECT_GT(children_that(
                ray, "",
                [](const Case& c) { return exact(c).within() && !same(first(c.a), first(c.b)); }),
            20);
}

}  // namespace
}  // namespace nearhit::kit
