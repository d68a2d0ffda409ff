// A circle among the shapes of an index.

#include "../exact/predicates.hpp"
#include "../motion/surroundings.hpp"
#include "../numeric/vectors.hpp"
#include "../shapes/cores.hpp"
#include "default_mode.hpp"
#include "near.hpp"

namespace nearhit {
namespace detail {
namespace {

bool is_polygon(const Prepared& shape) {
  return shape.kind == Kind::triangle || shape.kind == Kind::polygon;
}

/// Whether its vertices do not all lie on one line.
bool has_area(const Prepared& polygon) {
  const Point first = polygon.points[0];
  const auto other =
      std::ranges::find_if(polygon.points, [&](Point p) { return !same_point(p, first); });
  return std::any_of(other, polygon.points.end(), [&](Point p) {
    return orientation({first, *other}, p) != 0;
  });
}

template <class T>
ObstacleOf<T> as_obstacle(const ShapeRef& simple) {
  std::vector<BasicPoint<T>> unused;
  const BasicShapeRef<T> shape = narrowed(simple, unused);
#define NEARHIT_OBSTACLE(Type, name, ...) \
  if (shape.kind == Kind::name) return shape_as<Basic##Type<T>>(shape);
  NEARHIT_SIMPLE_SHAPES(NEARHIT_OBSTACLE, )
#undef NEARHIT_OBSTACLE
  __builtin_unreachable();
}

template <class T>
class IndexedSurroundings final : public Surroundings<T> {
 public:
  IndexedSurroundings(const ShapeSet& set, std::vector<BasicTouch<T>>& touches)
      : set_(set), touches_(touches) {}

  Nearby<T> near(const Capsule& region) override {
    clear();
    if (!is_valid(core(region))) return {};
    const std::array ends{region.a, region.b};
    const bool still = same_point(region.a, region.b);
    const Prepared query{bounds_of(core(region)),
                         std::span(ends).first(still ? 1 : 2),
                         {},
                         nullptr,
                         std::min(region.radius, std::numeric_limits<double>::max()),
                         still ? Kind::circle : Kind::capsule};
    numbers_.clear();
    any_item_near(set_.tree, query, 0, [&](const Item& item) {
      if (!is_simple(set_.shapes[item.index].kind) || within(set_, item, query, 0))
        for_copies(set_, item.index, [&](std::uint32_t i) { numbers_.push_back(i); });
      return false;
    });
    std::ranges::sort(numbers_);
    for (const std::uint32_t i : set_.unbounded) {
      if (within(set_.shapes[i], query, 0)) numbers_.push_back(i);
    }
    for (const std::uint32_t number : numbers_) add(number, query);
    return {simple_, unbounded_};
  }

  bool in_polygon(Point p) override { return holder_of(p) != kNoShape; }

  std::optional<BasicPolygon<T>> polygon_at(Point p) override {
    const std::uint32_t number = holder_of(p);
    if (number == kNoShape) return std::nullopt;
    return polygon(number);
  }

  bool is_polygon_edge(std::size_t obstacle, std::optional<Point> start) override {
    const Prepared& shape = set_.shapes[owners_[obstacle]];
    return is_polygon(shape) && (!start || holds(shape, *start)) && has_area(shape);
  }

  void on_hit(std::size_t obstacle, Point normal, Point centre) override {
    touches_.push_back({owners_[obstacle], narrow<T>(normal), narrow<T>(centre)});
  }

  /// Adds a touch for each shape that the circle is on. Of several edges, the deepest counts.
  void touch_all(const BasicCircle<T>& circle) {
    const ShapeRef disc = widen(circle);
    const PreparedQuery query(disc);
    for (const std::uint32_t number : all_within(set_, query.shape(), 0)) {
      const Prepared& shape = set_.shapes[number];
      std::optional<BasicContact<T>> deepest;
      if (is_polygon(shape) && holds(shape, widen(circle.center))) {
        deepest = contact(circle, polygon(number));
      } else {
        clear();
        add(number, query.shape());
        const Nearby<T> parts{simple_, unbounded_};
        for (std::size_t i = 0; i < parts.size(); ++i) {
          const auto touch = parts.visit(i, [&](const auto& s) { return contact(circle, s); });
          if (touch && (!deepest || touch->depth > deepest->depth)) deepest = touch;
        }
      }
      touches_.push_back({number, deepest->normal, circle.center});
    }
  }

 private:
  void clear() {
    simple_.clear();
    unbounded_.clear();
    owners_.clear();
  }

  /// Lists the shape, or its edges near the query. Rays and lines must come last.
  void add(std::uint32_t number, const Prepared& query) {
    const auto add_edge = [&](std::uint32_t /*i*/, const Segment& s) {
      if (collides(as_capsule(query), s)) simple_.push_back(as_obstacle<T>(BasicShapeRef(s)));
      return false;
    };
    const Prepared& shape = set_.shapes[number];
    if (is_simple(shape.kind)) {
      simple_.push_back(as_obstacle<T>(view_of(shape)));
    } else if (shape.kind == Kind::ray) {
      unbounded_.push_back(shape_as<BasicRay<T>>(narrowed(view_of(shape), corners_)));
    } else if (shape.kind == Kind::line) {
      unbounded_.push_back(shape_as<BasicLine<T>>(narrowed(view_of(shape), corners_)));
    } else if (shape.tree != nullptr) {
      any_edge_near(*shape.tree, query, 0, add_edge);
    } else {
      const Edges edges(view_of(shape));
      for (std::uint32_t i = 0; i < edges.size(); ++i) add_edge(i, edges[i]);
    }
    owners_.resize(simple_.size() + unbounded_.size(), number);
  }

  /// The lowest polygon with area that holds the point, or kNoShape.
  [[nodiscard]] std::uint32_t holder_of(Point p) const {
    std::uint32_t lowest = kNoShape;
    if (!is_valid(p)) return lowest;
    any_item_near(set_.tree, prepare(Kind::point, {&p, 1}, {}, 0), 0, [&](const Item& item) {
      const Prepared& shape = set_.shapes[item.index];
      if (item.index < lowest && is_polygon(shape) && holds(shape, p) && has_area(shape))
        lowest = item.index;
      return false;
    });
    return lowest;
  }

  BasicPolygon<T> polygon(std::uint32_t number) {
    const Prepared& shape = set_.shapes[number];
    return shape_as<BasicPolygon<T>>(
        narrowed(BasicShapeRef(Polygon{shape.points, shape.ring_ends}), corners_));
  }

  const ShapeSet& set_;
  std::vector<BasicTouch<T>>& touches_;
  std::vector<std::uint32_t> numbers_;
  std::vector<ObstacleOf<T>> simple_;
  std::vector<UnboundedOf<T>> unbounded_;
  std::vector<std::uint32_t> owners_;  // the shape of each obstacle in those two lists
  std::vector<BasicPoint<T>> corners_;
};

template <class T>
std::optional<BasicCircle<T>> clear_start(const ShapeSet& set, const BasicCircle<T>& circle,
                                          IndexedSurroundings<T>& around) {
  if (one_within(set, PreparedQuery(BasicShapeRef(circle)).shape(), 0) == kNoShape) return circle;
  around.touch_all(circle);
  return depenetrate(circle, around);
}

/// Most steps meet nothing, and one search shows it. Their only leg is this path.
template <class T>
bool flies_free(const ShapeSet& set, const BasicMover<T>& mover) {
  const auto [centre, radius] = widen(mover.circle);
  const std::array ends{centre, rounded<T>(centre + widen(mover.velocity))};
  return is_finite(ends[1].x) && is_finite(ends[1].y) &&
         one_within(set, prepare(Kind::capsule, ends, {}, radius), 0) == kNoShape;
}

}  // namespace
}  // namespace detail

template <class T>
std::optional<BasicBump<T>> BasicIndex<T>::unchecked_bump_back(const BasicCircle<T>& circle) const {
  if (!is_valid(circle)) return std::nullopt;
  return detail::with_default_mode([&]() -> std::optional<BasicBump<T>> {
    std::vector<BasicTouch<T>> touches;
    detail::IndexedSurroundings<T> around(*set_, touches);
    const auto clear = detail::clear_start(*set_, circle, around);
    if (!clear) return std::nullopt;
    return {{*clear, std::move(touches)}};
  });
}
template std::optional<Bump> BasicIndex<double>::unchecked_bump_back(const Circle&) const;
template std::optional<Bumpf> BasicIndex<float>::unchecked_bump_back(const Circlef&) const;

template <class T>
BasicIndexStep<T> BasicIndex<T>::step(const BasicMover<T>& mover, const StepRules& rules,
                                      std::span<BasicSegment<T>> legs) const {
  if (!is_valid(mover.circle) || !is_valid(mover.velocity))
    return {StepStatus::invalid, mover, 0, 0, {}};
  return detail::with_default_mode([&]() -> BasicIndexStep<T> {
    if (detail::flies_free(*set_, mover)) {
      detail::Surroundings<T> nothing;
      const BasicStep<T> moved = detail::advance(mover, nothing, rules, legs);
      return {moved.status, moved.mover, moved.hits, moved.legs, {}};
    }
    std::vector<BasicTouch<T>> touches;
    detail::IndexedSurroundings<T> around(*set_, touches);
    const auto start = detail::clear_start(*set_, mover.circle, around);
    if (!start) return {StepStatus::no_room, mover, 0, 0, std::move(touches)};
    const BasicStep<T> moved = detail::advance<T>({*start, mover.velocity}, around, rules, legs);
    return {moved.status, moved.mover, moved.hits, moved.legs, std::move(touches)};
  });
}
template IndexStep BasicIndex<double>::step(const Mover&, const StepRules&,
                                            std::span<Segment>) const;
template IndexStepf BasicIndex<float>::step(const Moverf&, const StepRules&,
                                            std::span<Segmentf>) const;

}  // namespace nearhit
