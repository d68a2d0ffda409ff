// Baselines name cases by index, so the cases of each query and generator version are pinned.
//
// A new query fails the test, which prints its row for pins.inc.
// To change a query's cases, raise kGeneratorVersion, which adds a column.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>

#include "kit/samples.hpp"

namespace nearhit::kit {
namespace {

using Pin = std::array<std::uint32_t, kGeneratorVersion>;

std::uint32_t hash_of_cases(const Query& query, int version) {
  std::uint64_t hash = 0;
  const auto add = [&](Precision precision, const char* flags, std::size_t count) {
    const Subject subject = with_flags({query, precision, {}, version}, precision, flags);
    for (std::size_t i = 0; i < count && !why_impossible(subject); ++i) {
      const Case c = generate(7, i, subject).c;
      for (const double value : numbers(c)) hash = mix(hash + std::bit_cast<std::uint64_t>(value));
      if (is_scene(c)) hash = mix(hash + fingerprint(c));
      for (const Shape* shape : {&c.a, &c.b}) {
        for (const std::uint32_t end : shape->ring_ends) hash = mix(hash + end);
      }
    }
  };
  for (const Precision precision : {Precision::f64, Precision::f32, Precision::i32}) {
    const std::size_t count =
        is_collision(*query.op) && std::max(query.a, query.b) <= Kind::outline ? 200 : 12;
    add(precision, "", count);
    add(precision, "--range full --polygons any", count);
    if (is_scene(*query.op))
      add(precision, "--ops move,remove,clear,query,within,nearest,ray,pairs", 200);
    add(precision, "--polygons rectangle --winding ccw --directions unit", 4);
  }
  return static_cast<std::uint32_t>(hash);
}

Pin pin_of(const Query& query) {
  Pin pin{};
  for (int version = 1; version <= kGeneratorVersion; ++version)
    pin[version - 1] = hash_of_cases(query, version);
  return pin;
}

TEST(Pins, EachQueryYieldsTheCasesOfEachVersion) {
  struct Row {
    std::string_view query;
    Pin pin;
  };
  static constexpr auto kRows = std::to_array<Row>({
#include "kit/pins.inc"
  });
  std::vector<Query> queries = all_queries();
  queries.insert(queries.end(), scene_queries().begin(), scene_queries().end());
  EXPECT_EQ(kRows.size(), queries.size());
  for (const Query& query : queries) {
    const Pin pin = pin_of(query);
    const auto* row = std::ranges::find(kRows, name(query), &Row::query);
    EXPECT_TRUE(row != kRows.end() && row->pin == pin)
        << fmt::format("{{\"{}\", {{{:#010x}}}}},", name(query), fmt::join(pin, ", "));
  }
}

}  // namespace
}  // namespace nearhit::kit
