#include "check/remedy_table.hpp"

#include "cases/scene_contract.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "system/text.hpp"

namespace nearhit::kit {
namespace {

/// An error beyond these is a cast or a slip, and no deliberate epsilon.
constexpr double kLargestOneSided = 0.5;
constexpr double kLargestTwoSided = 0.01;
constexpr double kLargestShare = 0.01;
constexpr double kLargestMinSize = 0.1;

bool is_beyond_integers(const Diagnosis& d, const Contract& /*contract*/) {
  return d.c.precision != Precision::i32 && std::ranges::any_of(numbers(d.c), [](double value) {
           return value != std::trunc(value) || std::abs(value) > kIntegerRange;
         });
}

/// A lost or a false item as the miss or the hit that it is.
Mistake as_of_a_pair(Mistake mistake) {
  if (mistake == Mistake::lost_item || mistake == Mistake::split_group) return Mistake::false_miss;
  return mistake == Mistake::false_item || mistake == Mistake::merged_groups ? Mistake::false_hit
                                                                             : mistake;
}

template <Mistake Said, Touching Under>
bool is_touch_under(const Diagnosis& d, const Contract& contract) {
  return contract.touching == Under && as_of_a_pair(d.failure.mistake) == Said &&
         (is_scene(d.c) ? d.failure.error == 0 : d.traits[kTouching]) &&
         !has_no_depth(query_of(d.c));
}

template <Mistake Said>
bool is_mistake(const Diagnosis& d, const Contract& /*contract*/) {
  return d.failure.mistake == Said;
}

bool is_touch(const Diagnosis& d, const Contract& /*contract*/) {
  return is_answer(d.failure.mistake) && d.failure.error == 0 && !has_no_depth(query_of(d.c));
}

bool misses_inside(const Diagnosis& d, const Contract& contract) {
  return !contract.start_inside_misses && is_motion(*d.c.op) &&
         d.failure.mistake == Mistake::false_miss &&
         starts_within(d.c, noise_floor(d.c) + kLargestOneSided);  // which a skin may cover
}

bool is_within_floats(const Diagnosis& d, const Contract& /*contract*/) {
  Case narrow = d.c;
  narrow.precision = Precision::f32;
  return d.c.precision == Precision::f64 && is_answer(d.failure.mistake) &&
         d.failure.excess <= rounding_band(narrow);
}

std::uint64_t most_vertices_in(const Case& c) {
  return std::max(c.a.vertices.size(), c.b.vertices.size());
}

/// No tolerance forgives a miss where every hit is a touch, or a hit of parallel lines.
bool can_be_forgiven(const Diagnosis& d) {
  if (d.failure.mistake == Mistake::false_miss) return !has_no_depth(query_of(d.c));
  return is_answer(d.failure.mistake) && !(is_lost_tie(d.failure) && d.failure.error > 0);
}

bool is_under(const Diagnosis& d, const Contract& contract, double most) {
  // An epsilon of just that size errs by a little more, where the gap rounds.
  return can_be_forgiven(d) && d.failure.error <= std::min(1.001 * most, contract.range / 64);
}

/// If it is a miss that a skin around the start would make right: the gap at the start.
std::optional<double> gap_at_start(const Diagnosis& d, const Contract& contract) {
  if (!contract.start_inside_misses || !is_motion(*d.c.op) ||
      d.failure.mistake != Mistake::false_miss)
    return std::nullopt;
  const double gap = d.c.op->start_clearance(d.pair);
  return gap <= kLargestOneSided ? std::optional(gap) : std::nullopt;
}

bool is_under_skin(const Diagnosis& d, const Contract& contract) {
  if (gap_at_start(d, contract)) return true;
  if (!is_under(d, contract, kLargestOneSided)) return false;
  if (d.failure.mistake < Mistake::value || is_scene(d.c))
    return as_of_a_pair(d.failure.mistake) == Mistake::false_hit;
  return !is_lost_tie(d.failure) && d.failure.mistake < Mistake::negated_normal &&
         d.c.op->beyond_skin(question(d.c, d.pair), d.answer.numbers) <= d.failure.error / 16;
}

bool is_under_tolerance(const Diagnosis& d, const Contract& contract) {
  const bool miss = d.failure.mistake == Mistake::false_miss;
  return is_under(d, contract, miss ? kLargestOneSided : kLargestTwoSided);
}

/// The roundest number that is `value` or a little more. A sample falls short of the worst, so
/// unless it comes very near a round number, there is room to spare.
double round_up(double value) {
  const auto up_to_digits = [](double least, int digits) {
    const double unit = std::pow(10.0, std::floor(std::log10(least)) - digits + 1);
    const auto tidy = [&](double units) {
      return parse_number(fmt::format("{:.2g}", units * unit)).value_or(least);
    };
    const double units = std::floor(least / unit);
    return tidy(units) >= least ? tidy(units) : tidy(units + 1);
  };
  if (up_to_digits(value, 1) <= 1.1 * value) return up_to_digits(value, 1);
  return up_to_digits(up_to_digits(value, 2) <= 1.005 * value ? value : 1.05 * value, 2);
}

/// An epsilon vanishes when the case is enlarged, and errs as much in large scenes as in small
/// ones. An error that is only ever a good part of its scene is a bug of small shapes.
std::optional<double> epsilon_for(const Demand& d) {
  if (d.cured_by_scale == 0 || d.error < 1e-300 || d.error > 4 * d.fine_error) return std::nullopt;
  return round_up(d.error);
}

std::optional<double> share_for(const Demand& d) {
  return d.share > 1e-300 ? std::optional(round_up(d.share)) : std::nullopt;
}

/// A power of ten, as in a manual.
std::optional<double> min_size_for(const Demand& d) {
  return parse_number(fmt::format("1e{}", std::floor(std::log10(std::max(d.size, 1e-7))) + 1));
}

std::optional<double> range_for(const Demand& d) {
  return parse_number(fmt::format("1e{}", std::ceil(std::log10(d.magnitude)) - 1));
}

/// The remedies that are no row of the table of preconditions. A failure goes to the first of a set
/// that clears it, so those with a number come last.
constexpr auto kOtherRemedies = std::to_array<Remedy>({
    {"--touching", "miss", "touching shapes that it calls a miss", 1,
     is_touch_under<Mistake::false_miss, Touching::hit>},
    {"--touching", "hit", "touching shapes that it calls a hit", 1,
     is_touch_under<Mistake::false_hit, Touching::miss>},
    {"--touching", "either", "exact touching", 2, is_touch},
    {"--start-inside", "miss", "a start in the shape that it calls a miss", 3, misses_inside},
    {"--repeats", "", "an item or a pair that is named twice", 2,
     is_mistake<Mistake::repeated_item>},
    {"--superset", "", "an item that is named but not met", 3, is_mistake<Mistake::false_item>},
    {"--world", "origin", "a world that is off the origin, or has no whole sides", 4,
     [](const Diagnosis& d, const Contract& /*contract*/) {
       return is_index(d.c) && !has_plain_world(d.c);
     }},
    {"--max-move", "0.25", "a move of over a quarter of the mover's width", 5,
     [](const Diagnosis& d, const Contract& /*contract*/) {
       return is_mover(d.c) && longest_move(d.c) > 0.25;
     }},
    {"--precision", "f32", "an error that is no more than floats make", 3, is_within_floats},
    {"--precision", "i32", "a number that is no integer up to 10,000", 8, is_beyond_integers},
    {"--max-vertices", "", "many vertices", 4,
     [](const Diagnosis& d, const Contract& /*contract*/) { return most_vertices_in(d.c) > 8; },
     [](const Demand& d) { return std::optional(static_cast<double>(d.vertices - 1)); }},
    {"--range", "", "a large number", 6,
     [](const Diagnosis& d, const Contract& /*contract*/) { return magnitude(d.c) > 1000; },
     range_for},
    {"--min-size", "", "a tiny edge, radius or move", 4,
     [](const Diagnosis& d, const Contract& /*contract*/) {
       return least_size(d.c) < kLargestMinSize;
     },
     min_size_for},
    {"--skin", "", "a hit, a stop or a push across a small gap", 3, is_under_skin, epsilon_for},
    {"--tolerance", "", "a small error", 4, is_under_tolerance, epsilon_for},
    {"--relative-tolerance", "", "an error that is small beside the scene", 6,
     [](const Diagnosis& d, const Contract& /*contract*/) {
       return !is_scene(d.c) && d.failure.error <= kLargestShare * scene_extent(d.c) &&
              can_be_forgiven(d);
     },
     share_for},
});

}  // namespace

Demand demand_of(const Diagnosis& failure, const Contract& contract, std::uint64_t weight) {
  const Case& c = failure.c;
  const double extent = scene_extent(c);
  // The floor is allowed on top of any tolerance.
  const double error = std::max(
      0.0, gap_at_start(failure, contract).value_or(failure.failure.error) - noise_floor(c));
  return {weight,
          failure.cause == Cause::scale || is_scene(c) ? weight : 0,  // no scene is probed
          error,
          16 * error <= extent ? error : 0,
          error < extent ? error / extent : 0,
          std::min(least_size(c), kLargestMinSize),
          magnitude(c),
          most_vertices_in(c)};
}

std::span<const Remedy> remedy_table() {
  static const std::vector<Remedy> all = [] {
    std::vector<Remedy> rows;
    for (const Precondition& row : preconditions())
      rows.push_back({row.flag, row.value, row.phrase, row.cost});
    rows.insert(rows.end(), kOtherRemedies.begin(), kOtherRemedies.end());
    return rows;
  }();
  return all;
}

Remedies remedies_for(const Diagnosis& failure, const Contract& contract) {
  Breaches wanted = ~Breaches();
  if (contract.winding != Winding::any)
    wanted &= ~(only(Breach::clockwise) | only(Breach::counterclockwise));
  // That flag also leaves out shapes too short to have a direction, which is no reason to name it.
  const Traits& traits = failure.traits;
  if (traits[kZeroLength] || !(traits[kParallel] || traits[kNearlyParallel]))
    wanted &= ~only(Breach::parallel);
  Remedies set = breaches(failure.c, wanted).to_ulong();
  for (std::size_t i = 0; i < kOtherRemedies.size(); ++i)
    set |= Remedies{kOtherRemedies[i].clears(failure, contract) ? 1U : 0U} << (kBreachCount + i);
  return set;
}

bool is_epsilon(const Remedy& remedy) { return remedy.value == epsilon_for; }

}  // namespace nearhit::kit
