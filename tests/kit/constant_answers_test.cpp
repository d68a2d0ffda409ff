// No contract lets "always yes" or "always no" pass.
#include "check/block.hpp"
#include "check/search.hpp"
#include "support/cases.hpp"
#include "system/errors.hpp"

namespace nearhit::kit {
namespace {

constexpr std::array kSingleFlags{"",
                                  "--touching miss",
                                  "--touching either",
                                  "--tolerance 0",
                                  "--tolerance 1e-9",
                                  "--tolerance 100",
                                  "--tolerance 1e30",
                                  "--relative-tolerance 0.01",
                                  "--relative-tolerance 0.9",
                                  "--skin 0.01",
                                  "--skin 1e30",
                                  "--min-size 100",
                                  "--start-inside miss",
                                  "--strict",
                                  "--range 1e-20",
                                  "--range 1",
                                  "--range full",
                                  "--polygons rectangle",
                                  "--polygons convex",
                                  "--polygons holes",
                                  "--polygons any",
                                  "--winding cw",
                                  "--max-vertices 1",
                                  "--max-vertices 3",
                                  "--directions unit",
                                  "--precision f32",
                                  "--precision i32",
                                  "--skip zero-length",
                                  "--skip zero-radius",
                                  "--skip flat-box",
                                  "--skip repeated-vertex",
                                  "--skip collinear-vertex",
                                  "--skip zero-area",
                                  "--skip sliver",
                                  "--skip start-inside",
                                  "--skip parallel"};

const bool kFull = std::getenv("NEARHIT_FULL") != nullptr;

/// As a program, which has no flags to give it away.
bool constant_passes(const Query& query, const char* flags, Outcome outcome) {
  const Ask ask = [outcome](const Function& /*only*/, std::span<const Case> cases,
                            CallOptions /*plain*/) {
    return std::vector<Answer>(cases.size(), {outcome});
  };
  try {
    const Function function{"constant", make_subject(query, Precision::f64, flags)};
    refuse_if_vacuous(function);
    // A longer run has these cases too, and so their failures.
    const std::uint64_t cases = kFull ? kBlock : 100;
    const Evidence evidence = run_block(ask, function, {kDefaultSeed, 0, cases, cases});
    return !has_failing(evidence, function.subject.contract) &&
           !why_vacuous(function, evidence.coverage);
  } catch (const InputError&) {
    return false;
  }
}

TEST(ConstantAnswers, FailOrAreRefusedForEveryQueryUnderEachFlag) {
  // Unless all the tests are asked for, the flags take turns. Those come oftener where a hit or a
  // miss has no depth.
  std::size_t turn = 0;
  for (const Query& query : all_queries()) {
    if (!is_yes_or_no(*query.op)) continue;
    const bool thin = has_no_depth(query) || (is_unbounded(query.a) && is_unbounded(query.b));
    const std::size_t stride = kFull ? 1 : (thin ? 5 : 35);
    for (const char* flags : kSingleFlags) {
      if (++turn % stride != 0) continue;
      EXPECT_FALSE(constant_passes(query, flags, Outcome::hit)) << name(query) << ' ' << flags;
      EXPECT_FALSE(constant_passes(query, flags, Outcome::miss)) << name(query) << ' ' << flags;
    }
  }
}

}  // namespace
}  // namespace nearhit::kit
