// A feature's bounds and index, and whether two features are within r.
#include "common.hpp"
#include "neighbours/by_edges.hpp"
#include "neighbours/input.hpp"

namespace nearhit::detail {
namespace {

Bounds bounds_around(const ShapeRef& shape) {
  constexpr double kMost = std::numeric_limits<double>::max();
  if (!is_bounded(shape.kind)) return {Double2(-kMost), Double2(kMost)};
  const std::span points = shape.points();
  Bounds bounds = bounds_of(points.back());
  for (std::size_t i = 1; i < points.size(); i += 2)
    bounds = joined(bounds, bounds_of(Segment{points[i - 1], points[i]}));
  if (shape.radius == 0) return bounds;
  const auto grown = [&](double side, double way) {
    return std::clamp(std::nextafter(side + way * shape.radius, way * kMost), -kMost, kMost);
  };
  const auto [low, high] = as_box(bounds);
  return as_bounds({{grown(low.x, -1), grown(low.y, -1)}, {grown(high.x, 1), grown(high.y, 1)}});
}

/// Each part of `asker` searches the other's index.
bool within_by_index(const Feature& asker, const World& world, const Box& bounds, double r,
                     Budget& budget) {
  const FurtherThan too_far(r);
  for (std::uint32_t i = 0; i < asker.parts.size(); ++i) {
    if (too_far(bounds_at(asker, i), as_bounds(bounds))) continue;
    const auto is_near = [&](const Prepared& part) {
      const auto meets = [&](const Prepared& other) {
        if (within(other, part, r)) return true;
        budget.charge(i, &other - world.shapes.all().data(), Budget::of_test(part, other));
        return false;
      };
      return any_near(world, part, r, {}, kAllHomes, meets, [](std::uint32_t) { return true; });
    };
    const World* own = earned_index(asker, 2 * asker.parts[i].borrowed.size());
    if (own != nullptr ? is_near(own->shapes[i]) : is_near(PreparedQuery(asker.parts[i]).shape()))
      return true;
  }
  return false;
}

/// Nothing if one of them earns its index before the answer is known.
std::optional<bool> within_directly(const Feature& a, const Feature& b, double r) {
  const FurtherThan too_far(r);
  for (std::size_t i = 0; i < a.parts.size(); ++i) {
    const Bounds own = bounds_at(a, i);
    if (too_far(own, as_bounds(b.bounds))) continue;
    if (earned_index(b, b.parts.size()) != nullptr) return std::nullopt;
    for (std::size_t j = 0; j < b.parts.size(); ++j) {
      if (too_far(own, bounds_at(b, j))) continue;
      if (earned_index(a, work_on(a.parts[i], b.parts[j])) != nullptr ||
          earned_index(b, work_on(b.parts[j], a.parts[i])) != nullptr)
        return std::nullopt;
      if (nearhit::within(a.parts[i], b.parts[j], r)) return true;
    }
  }
  return false;
}

}  // namespace

const Index& LazyIndex::build(std::span<const ShapeRef> parts) {
  const Index* first = built();
  if (first != nullptr) return *first;
  auto own = std::make_unique<const Index>(parts);
  return index_.compare_exchange_strong(first, own.get()) ? *own.release() : *first;
}

Index index_of(const Feature& feature) {
  return feature.index != nullptr ? feature.index->build(feature.parts) : Index(feature.parts);
}

Feature feature_of(std::span<const ShapeRef> parts, Box* part_bounds) {
  return with_default_mode([&] {
    Bounds all{};
    std::size_t vertices = 0;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const Bounds own = bounds_around(parts[i]);
      if (parts.size() > 1) part_bounds[i] = as_box(own);
      all = i == 0 ? own : joined(all, own);
      vertices += parts[i].points().size();
    }
    return Feature{parts, as_box(all), part_bounds, vertices};
  });
}

bool features_within(const Feature& a, const Feature& b, double r, Budget& budget) {
  if (a.parts.size() > b.parts.size()) return features_within(b, a, r, budget);
  if (a.parts.empty() || FurtherThan(r)(as_bounds(a.bounds), as_bounds(b.bounds))) return false;
  if (earned_index(a, 0) == nullptr && earned_index(b, 0) == nullptr) {
    if (const auto answer = within_directly(a, b, r)) return *answer;
  }
  if (const World* world = earned_index(b, b.parts.size()))
    return within_by_index(a, *world, b.bounds, r, budget);
  return within_by_index(b, *earned_index(a, 0), a.bounds, r, budget);
}

bool features_within(const Feature& a, const Feature& b, double r) {
  return with_default_mode([&] {
    try {
      Budget budget(a.vertices + b.vertices);
      return features_within(a, b, r, budget);
    } catch (const OverBudget&) {
      const std::array ends{static_cast<std::uint32_t>(a.parts.size()),
                            static_cast<std::uint32_t>(b.parts.size())};
      const bulk::Features first(a.parts, std::span(ends).first(1));
      const bulk::Features second(b.parts, std::span(ends).last(1));
      return !on_threads(1, [&] { return pairs_by_edges(first, &second, r, 1); }).empty();
    }
  });
}

}  // namespace nearhit::detail
