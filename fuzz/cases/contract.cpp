#include "cases/contract.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <sstream>
#include <utility>

#include "cases/band.hpp"
#include "cases/transform.hpp"
#include "system/errors.hpp"
#include "system/text.hpp"

namespace nearhit::kit {
namespace {

constexpr std::array<Skip, 9> kSkips{{
    {"zero-length", &Contract::skip_zero_length, has_zero_length},
    {"zero-radius", &Contract::skip_zero_radius, has_zero_radius},
    {"flat-box", &Contract::skip_flat_box, has_flat_box},
    {"repeated-vertex", &Contract::skip_repeated_vertex, has_repeated_vertex},
    {"collinear-vertex", &Contract::skip_collinear_vertex, has_collinear_vertex},
    {"zero-area", &Contract::skip_zero_area, has_zero_area},
    {"sliver", &Contract::skip_sliver, has_sliver},
    {"start-inside", &Contract::skip_start_inside, starts_inside},
    {"parallel", &Contract::skip_parallel, are_parallel},
}};

void apply(Contract& contract, const std::string& flag, const std::string& value) {
  const auto refuse = [&](std::string_view wanted) {
    throw InputError(fmt::format("{} takes {}, not '{}'", flag, wanted, value));
  };
  const auto choice = [&](std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, value);
    if (found == names.end())
      refuse(fmt::format("{} or {}", fmt::join(names.first(names.size() - 1), ", "), names.back()));
    return found - names.begin();
  };
  const std::optional<double> number = parse_number(value);
  const auto distance = [&] {
    if (!number || *number < 0) refuse("a distance of 0 or more");
    return number.value_or(0);
  };
  if (flag == "--touching") {
    contract.touching = static_cast<Touching>(choice(kTouchingNames));
  } else if (flag == "--polygons") {
    contract.polygons = static_cast<PolygonClass>(choice(kPolygonClassNames));
    contract.states_polygons = true;
  } else if (flag == "--start-inside") {
    contract.start_inside_misses = choice(std::array<std::string_view, 2>{"hit", "miss"}) == 1;
  } else if (flag == "--winding") {
    contract.winding = static_cast<Winding>(choice(kWindingNames));
  } else if (flag == "--directions") {
    contract.unit_directions = choice(std::array<std::string_view, 2>{"unit", "any"}) == 0;
  } else if (flag == "--max-vertices") {
    if (!number || *number < 1 || *number > kLargestMaxVertices || *number != std::trunc(*number))
      refuse(fmt::format("a whole number from 1 to {}", kLargestMaxVertices));
    contract.max_vertices = static_cast<std::size_t>(number.value_or(0));
    contract.states_max_vertices = true;
  } else if (flag == "--tolerance") {
    contract.tolerance = distance();
  } else if (flag == "--skin") {
    contract.skin = distance();
  } else if (flag == "--min-size") {
    contract.min_size = distance();
  } else if (flag == "--relative-tolerance") {
    if (!number || *number < 0 || *number >= 1) refuse("a share from 0 up to 1, such as 1e-4");
    contract.relative_tolerance = number;
  } else if (flag == "--range") {
    if (value != "full" && (!number || *number < 1e-20)) refuse("'full' or a number from 1e-20 up");
    contract.range = number.value_or(kFullRange);
    contract.states_range = true;
  } else if (flag == "--skip") {
    std::array<std::string_view, kSkips.size()> names;
    std::ranges::transform(kSkips, names.begin(), &Skip::name);
    std::istringstream list(value + ',');
    for (std::string item; std::getline(list, item, ',');) {
      const auto* found = std::ranges::find(kSkips, item, &Skip::name);
      if (found == kSkips.end()) refuse(fmt::format("a list from {}", fmt::join(names, ", ")));
      contract.*(found->member) = true;
    }
  } else if (flag == "--precision") {
    refuse("f32 or i32");  // which the subject has taken out
  } else {
    throw InputError(fmt::format(
        "'{}' is not one of --touching, --start-inside, --tolerance, --relative-tolerance, --skin, "
        "--range, --min-size, --skip, --strict, --polygons, --winding, --max-vertices, "
        "--directions and --precision",
        flag));
  }
}

bool has_wrong_winding(const Contract& contract, const oracle::RingFacts& facts) {
  return (contract.winding == Winding::ccw && facts.winding < 0) ||
         (contract.winding == Winding::cw && facts.winding > 0);
}

}  // namespace

std::span<const Skip> skips() { return kSkips; }

Contract with_flags(Contract contract, std::string_view text) {
  std::string spaced(text);
  std::ranges::replace(spaced, '=', ' ');
  std::istringstream words(spaced);
  for (std::string flag; words >> flag;) {
    if (flag == "--strict") {
      contract.strict = true;
      continue;
    }
    std::string value;
    words >> value;
    apply(contract, flag, value);
  }
  return contract;
}

std::string flags(const Contract& contract) {
  std::vector<std::string> words;
  if (contract.touching != Touching::hit) {
    words.push_back(
        fmt::format("--touching {}", kTouchingNames[static_cast<int>(contract.touching)]));
  }
  if (contract.start_inside_misses) words.emplace_back("--start-inside miss");
  if (contract.tolerance) words.push_back(fmt::format("--tolerance {}", *contract.tolerance));
  if (contract.relative_tolerance)
    words.push_back(fmt::format("--relative-tolerance {}", *contract.relative_tolerance));
  if (contract.skin) words.push_back(fmt::format("--skin {}", *contract.skin));
  if (contract.min_size > 0) words.push_back(fmt::format("--min-size {}", contract.min_size));
  if (contract.range == kFullRange) {
    words.emplace_back("--range full");
  } else if (contract.states_range || contract.range != kDefaultRange) {
    words.push_back(fmt::format("--range {}", contract.range));
  }
  std::vector<std::string_view> skipped;
  for (const Skip& skip : kSkips) {
    if (contract.*skip.member) skipped.push_back(skip.name);
  }
  if (!skipped.empty()) words.push_back(fmt::format("--skip {}", fmt::join(skipped, ",")));
  if (contract.states_polygons || contract.polygons != PolygonClass::simple)
    words.push_back(
        fmt::format("--polygons {}", kPolygonClassNames[static_cast<int>(contract.polygons)]));
  if (contract.winding != Winding::any)
    words.push_back(fmt::format("--winding {}", kWindingNames[static_cast<int>(contract.winding)]));
  if (contract.states_max_vertices)
    words.push_back(fmt::format("--max-vertices {}", contract.max_vertices));
  if (contract.unit_directions) words.emplace_back("--directions unit");
  if (contract.strict) words.emplace_back("--strict");
  return fmt::format("{}", fmt::join(words, " "));
}

Contract contract_for(const Query& query, Contract contract) {
  if (query.op->convex) contract.polygons = std::min(contract.polygons, PolygonClass::convex);
  // Only the default class leaves anything open.
  if (contract.polygons != PolygonClass::simple) contract.states_polygons = true;
  return contract;
}

Range range_of(const Contract& contract, Precision precision) {
  const Format format = format_of(precision);
  if (contract.range == kFullRange) return {format.least, format.most};
  if (precision == Precision::i32) return {1, std::min(contract.range, format.most)};
  const bool wide =
      precision == Precision::f64 && !contract.states_range && contract.range == kDefaultRange;
  return {std::min(contract.range, 1.0) / kDefaultRange,
          wide ? kWideRange : std::min(contract.range, format.most)};
}

std::optional<double> tolerance_on(const Contract& contract, const Case& c) {
  if (!contract.relative_tolerance) return contract.tolerance;
  return std::max(contract.tolerance.value_or(0), *contract.relative_tolerance * scene_extent(c));
}

std::optional<double> gap_allowed(const Contract& contract, const Case& c) {
  return std::max(tolerance_on(contract, c), contract.skin);
}

bool admits(const Contract& contract, const Shape& shape) {
  if (has_any_size(shape.kind) && shape.vertices.size() > most_vertices(contract)) return false;
  if (!has_rings(shape.kind) || (shape.kind == Kind::triangle && contract.winding == Winding::any))
    return true;
  const oracle::RingFacts facts = oracle::ring_facts(view(shape));
  if (has_wrong_winding(contract, facts)) return false;
  if (shape.kind == Kind::triangle) return true;
  std::uint32_t begin = 0;
  for (const std::uint32_t end : shape.ring_ends) {
    if (end < std::exchange(begin, end) + 3) return false;
  }
  return facts.least <= contract.polygons && facts.holes_oppose &&
         (contract.polygons != PolygonClass::rectangle || shape.vertices.size() == 4);
}

Case conformed(const Contract& contract, Case c) {
  for (Shape* shape : {&c.a, &c.b}) {
    if (why_invalid(*shape)) continue;
    if (has_rings(shape->kind) && contract.winding != Winding::any &&
        has_wrong_winding(contract, oracle::ring_facts(view(*shape))))
      *shape = reversed(*shape);
    if (shape->kind != Kind::ray || !contract.unit_directions ||
        has_unit_direction(*shape, c.precision))
      continue;
    Point& d = last(*shape);
    const double longer = std::max(std::abs(d.x), std::abs(d.y));
    if (longer == 0) continue;
    d = {d.x / longer, d.y / longer};
    const double length = std::sqrt(d.x * d.x + d.y * d.y);
    d = {round_to(c.precision, d.x / length), round_to(c.precision, d.y / length)};
  }
  return c;
}

bool covers_sizes(const Contract& contract, const Case& c) {
  const Range range = range_of(contract, c.precision);
  const auto large_enough = [&](double value) {
    return value == 0 || std::abs(value) >= range.least;
  };
  const auto is_skipped = [&](const Skip& skip) { return contract.*skip.member && skip.has(c); };
  if (!(magnitude(c) <= range.most) || !std::ranges::all_of(numbers(c), large_enough) ||
      (contract.min_size > 0 && least_size(c) < contract.min_size) ||
      std::ranges::any_of(kSkips, is_skipped))
    return false;
  // A function's inside reaches as far as it may say hit.
  const double gap = contract.skip_start_inside ? gap_allowed(contract, c).value_or(0) : 0;
  return gap == 0 || !starts_within(c, gap + noise_floor(c));
}

bool covers(const Contract& contract, const Case& c) {
  const auto fits = [&](const Shape& shape) {
    return admits(contract, shape) && (!contract.unit_directions || shape.kind != Kind::ray ||
                                       has_unit_direction(shape, c.precision));
  };
  return is_valid(c) && covers_sizes(contract, c) && fits(c.a) && fits(c.b);
}

}  // namespace nearhit::kit
