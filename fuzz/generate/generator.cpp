#include "generate/generator.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cases/band.hpp"
#include "cases/complexity.hpp"
#include "cases/scene.hpp"
#include "generate/polygons.hpp"
#include "system/errors.hpp"

namespace nearhit::kit {
namespace {

/// The hardest contracts that can be met take some tens.
constexpr int kMostFamiliesTried = 10'000;

Draw start_draw(Choices& choices, const Subject& subject) {
  const Range range = range_of(without_wide_cases(subject.contract), subject.precision);
  int size = choices.among({2, 3, 4, 4, 6, 10, 10, 30, 100, 600});
  if (subject.precision == Precision::i32)
    size = std::clamp(static_cast<int>(range.most / 16), 2, size);
  return {choices,
          subject.query,
          subject.precision,
          range,
          size,
          subject.generator,
          contract_for(subject.query, subject.contract)};
}

/// Large enough for the least size. And a case no larger than a tolerance tests nothing, so half of
/// them are made about 1,024 times that.
Case enlarged_for_contract(Draw& d, Case c) {
  const Contract& contract = d.contract;
  const double slack = std::max(contract.tolerance.value_or(0), contract.skin.value_or(0));
  if ((slack == 0 && contract.min_size == 0) || !is_valid(c) || scene_extent(c) == 0) return c;
  int exponent = 0;
  if (slack > 0 && d.choices.one_in(2))
    exponent = std::ilogb(slack) + 10 - std::ilogb(scene_extent(c));
  if (const double least = contract.min_size > 0 ? least_size(c) : 0;
      0 < least && least < contract.min_size)
    exponent = std::max(exponent, std::ilogb(contract.min_size) - std::ilogb(least) + 1);
  if (exponent <= 0 || magnitude(c) == 0) return c;
  return scaled(
      c, std::max(0, std::min(exponent, std::ilogb(d.range.most) - std::ilogb(magnitude(c)) - 1)));
}

/// Stored baselines name the cases of the versions before 4 by index. Those versions had no wide
/// cases, and skipped a start from further off.
bool was_covered(Contract contract, const Case& c) {
  const double start =
      band_share(c, case_size(c)) * case_size(c) +
      8 * format_of(c.precision == Precision::i32 ? Precision::f64 : c.precision).least;
  const bool skip_start = skips(contract, Breach::start_inside);
  contract.skipped &= ~only(Breach::start_inside);
  return covers(without_wide_cases(contract), c) && !(skip_start && starts_within(c, start));
}

std::optional<Case> try_family(Choices& choices, const Subject& subject, FamilyId family) {
  Draw d = start_draw(choices, subject);
  if (!suits(families()[family], d)) return std::nullopt;
  Case c = build(d, families()[family]);
  if (is_scene(c)) {
    while (case_size(c) > d.range.most && std::isfinite(case_size(c))) c = scaled(c, -1);
    return covers(d.contract, c) ? std::optional(std::move(c)) : std::nullopt;
  }
  for (Shape* shape : {&c.a, &c.b}) {
    if (is_segment(shape->kind) && choices.one_in(2)) std::swap(first(*shape), last(*shape));
  }
  c = conformed(d.contract, c);
  // Integers cannot be halved without losing what the family is about.
  if (magnitude(c) > d.range.most && d.precision != Precision::i32 && is_valid(c)) {
    c = scaled(c, std::ilogb(d.range.most) - std::ilogb(magnitude(c)) - 1);
  }
  const bool wide = subject.generator >= kFirstWideVersion;
  if (wide) c = enlarged_for_contract(d, std::move(c));
  c = with_right_angles(d.contract, std::move(c));
  const bool covered = wide ? covers(d.contract, c) : was_covered(d.contract, c);
  return covered ? std::optional(std::move(c)) : std::nullopt;
}

void refuse_if_impossible(const Subject& subject) {
  if (const auto why = why_impossible(subject)) throw InputError(*why);
}

}  // namespace

std::optional<Case> generate(Choices& choices, const Subject& subject, FamilyId family) {
  refuse_if_impossible(subject);
  return try_family(choices, subject, family);
}

Sample generate(Choices& choices, const Subject& subject) {
  refuse_if_impossible(subject);
  for (int tried = 0; tried < kMostFamiliesTried; ++tried) {
    Draw d = start_draw(choices, subject);
    const FamilyId family = draw_family(d);
    for (int attempt = 0; attempt < 4; ++attempt) {
      if (auto c = try_family(choices, subject, family)) return {std::move(*c), family};
    }
  }
  throw InputError(fmt::format("no case of {} in {} was found that keeps to '{}'",
                               name(subject.query), name(subject.precision),
                               flags(subject.contract)));
}

Sample generate(std::uint64_t seed, std::uint64_t index, const Subject& subject) {
  // By name, so that a new shape in the table leaves the other queries' cases alone.
  std::uint64_t stream = mix(seed);
  for (const char letter : name(subject.query) + std::string(name(subject.precision))) {
    stream = mix(stream + static_cast<unsigned char>(letter));
  }
  Choices choices(mix(stream + index));
  return generate(choices, subject);
}

Case ordinary_scene(const Subject& subject, int variant) {
  std::vector<Case> scenes(64);
  for (std::size_t i = 0; i < scenes.size(); ++i) scenes[i] = generate(variant, i, subject).c;
  return std::ranges::min(scenes, {}, [](const Case& c) {
    return std::tuple(breaches(c).count(), count_of(c, adds_shape) < 3, complexity(c));
  });
}

}  // namespace nearhit::kit
