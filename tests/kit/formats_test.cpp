#include "campaign/entry.hpp"
#include "campaign/instrument.hpp"
#include "cases/case_file.hpp"
#include "generate/generator.hpp"
#include "report/drawing.hpp"
#include "store/ledger_json.hpp"
#include "support/cases.hpp"
#include "system/errors.hpp"

namespace nearhit::kit {
namespace {

TEST(Formats, EveryNumberReadsBackTheSame) {
  for (const Case& c : seeded_cases(100)) {
    const Case from_json = parse_cases(case_line(c, exact(c), "note", "any"), "test").at(0).c;
    const Case from_entry = parse_entry(entry_text({c, 0})).c;
    for (const Case& read : {from_json, from_entry}) {
      ASSERT_TRUE(numbers(read) == numbers(c) && query_of(read) == query_of(c) &&
                  read.precision == c.precision)
          << describe(c);
    }
  }
}

TEST(Formats, IndicesReadBackTheSameAtAnyDensity) {
  Choices choices(1);
  for (const std::size_t odds : {1, 2, 30, 5000, 1000000}) {
    std::vector<std::uint64_t> indices;
    for (std::uint64_t i = 0; i < 100000; ++i) {
      if (choices.one_in(odds)) indices.push_back(i);
    }
    const std::string code = encode_indices(indices);
    EXPECT_EQ(decode_indices(code, indices.size()), indices);
    EXPECT_LT(code.size(), std::min<std::size_t>(17000, 3 * indices.size() + 2));
    EXPECT_THROW(decode_indices(code, indices.size() + 7), InputError);
  }
}

TEST(Formats, ContractsReadBackTheSame) {
  const Contract contract = with_flags(
      {}, "--skip=flat-box,zero-length --strict --range 100 --tolerance 1e-3 --touching miss");
  EXPECT_EQ(flags(contract),
            "--touching miss --tolerance 0.001 --range 100 --skip zero-length,flat-box --strict");
  EXPECT_EQ(with_flags({}, flags(contract)), contract);
  for (const char* bad :
       {"--range 0", "--range", "--tolerance -1", "--tolerance nan", "--skip all", "--touch hit"}) {
    EXPECT_THROW(with_flags({}, bad), InputError) << bad;
  }
}

TEST(Formats, ForeignTextIsMadePrintable) {
  EXPECT_EQ(printable("a\x1B[31m\xFF\r\n\xC3\xA9"), "a\uFFFD[31m\uFFFD\n\xC3\xA9");
  EXPECT_EQ(shell_word("it's $(x)"), "'it'\\''s $(x)'");
}

TEST(Drawing, HoldsOnlyFiniteNumbersAtAnyMagnitude) {
  for (const Case& c : seeded_cases(20)) {
    const std::string svg = draw_case(c, exact(c), {}).svg;
    ASSERT_TRUE(svg.find("nan") == std::string::npos && svg.find("inf") == std::string::npos)
        << describe(c);
  }
}

TEST(Drawing, HasAnInsetOnlyWhenTheGapCannotBeSeen) {
  const auto drawn = [](const Case& c) { return draw_case(c, exact(c), {}).svg; };
  EXPECT_EQ(drawn(make_case("circle-box", "7 8 4  0 0 4 4")).find("zoomed"), std::string::npos);
  EXPECT_NE(
      drawn(make_case("circle-box", "7 8 4.999999999999999  0 0 4 4")).find("zoomed: gap 8.88e-16"),
      std::string::npos);
}

TEST(Mutator, KeepsToTheContractAndUsesTheConstants) {
  const std::array constants{300.0, 200.0};
  const Subject subject{parse_query("segment-segment"), Precision::f32,
                        with_flags({}, "--skip zero-length")};
  Choices choices(1);
  int both = 0;
  for (int i = 0; i < 20000; ++i) {
    const Case c = mutate(choices, generate(choices, subject).c, subject.contract, constants);
    ASSERT_TRUE(covers(subject, c)) << describe(c);
    both +=
        std::abs(last(c.a).x - first(c.a).x) == 300 && std::abs(last(c.b).y - first(c.b).y) == 200
            ? 1
            : 0;
  }
  EXPECT_GT(both, 50);
}

TEST(Mutator, HarvestsConstantsButNotOffsets) {
  EXPECT_EQ(harvest_constants(
                "%1 = fcmp oeq double %0, 9.000000e+04\n%2 = fmul double %0, 0x3FB999999999999A\n"
                "%3 = load double, double* %p, align 8\n%4 = icmp eq i32 %n, -77\n"),
            (std::vector<double>{0.1, 77, 300, 90000}));
}

}  // namespace
}  // namespace nearhit::kit
