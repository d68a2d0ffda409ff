// A circle among the shapes of an index, or of a list that becomes one.
#include "../exact/predicates.hpp"
#include "../motion/surroundings.hpp"
#include "../numeric/vectors.hpp"
#include "../shapes/cores.hpp"
#include "default_mode.hpp"
#include "near.hpp"

namespace nearhit::detail {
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
ObstacleOf<T> as_obstacle(const BasicShapeRef<T>& simple) {
  return visit_simple(simple, [](const auto& shape) { return ObstacleOf<T>(shape); });
}

/// Nothing unless all are simple. A list of those is quicker to walk than to index.
template <class T>
std::optional<std::vector<ObstacleOf<T>>> as_obstacles(ShapeRefs<T> shapes) {
  if (!std::ranges::all_of(shapes, is_simple, &BasicShapeRef<T>::kind)) return std::nullopt;
  std::vector<ObstacleOf<T>> obstacles(shapes.size());
  std::ranges::transform(shapes, obstacles.begin(), as_obstacle<T>);
  return obstacles;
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
    const ShapeRef disc = widened(circle);
    const PreparedQuery query(disc);
    for (const std::uint32_t number : all_within(set_, query.shape(), 0)) {
      const Prepared& shape = set_.shapes[number];
      std::optional<BasicContact<T>> deepest;
      if (is_polygon(shape) && holds(shape, widened(circle.center))) {
        deepest = contact(circle, polygon(number));
      } else {
        clear();
        add(number, query.shape());
        deepest = simple_.empty() ? contact(circle, unbounded_) : contact(circle, simple_);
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
      if (collides(as_capsule(query), s))
        simple_.push_back(BasicSegment<T>{narrow<T>(s.a), narrow<T>(s.b)});
      return false;
    };
    const Prepared& shape = set_.shapes[number];
    if (is_simple(shape.kind)) {
      simple_.push_back(as_obstacle(narrowed(view_of(shape), no_points_)));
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
  std::vector<std::uint32_t> owners_;     // the shape of each obstacle in those two lists
  std::vector<BasicPoint<T>> corners_;    // of the last polygon that was handed out
  std::vector<BasicPoint<T>> no_points_;  // for shapes of fixed size, which leave corners_ alone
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
  const auto [centre, radius] = widened(mover.circle);
  const std::array ends{centre, rounded<T>(centre + widened(mover.velocity))};
  return is_finite(ends[1].x) && is_finite(ends[1].y) &&
         one_within(set, prepare(Kind::capsule, ends, {}, radius), 0) == kNoShape;
}

}  // namespace

template <class T>
std::optional<BasicBump<T>> index_bump_back(const ShapeSet& set, const BasicCircle<T>& circle) {
  if (!is_valid(circle)) return std::nullopt;
  return with_default_mode([&]() -> std::optional<BasicBump<T>> {
    std::vector<BasicTouch<T>> touches;
    IndexedSurroundings<T> around(set, touches);
    const auto clear = clear_start(set, circle, around);
    if (!clear) return std::nullopt;
    return {{*clear, std::move(touches)}};
  });
}

template <class T>
BasicIndexStep<T> index_step(const ShapeSet& set, const BasicMover<T>& mover,
                             const StepRules& rules, std::span<BasicSegment<T>> legs) {
  if (!is_valid(mover.circle) || !is_valid(mover.velocity))
    return {StepStatus::invalid, mover, 0, 0, {}};
  return with_default_mode([&]() -> BasicIndexStep<T> {
    if (flies_free(set, mover)) {
      Surroundings<T> nothing;
      const BasicStep<T> moved = advance(mover, nothing, rules, legs);
      return {moved.status, moved.mover, moved.hits, moved.legs, {}};
    }
    std::vector<BasicTouch<T>> touches;
    IndexedSurroundings<T> around(set, touches);
    const auto start = clear_start(set, mover.circle, around);
    if (!start) return {StepStatus::no_room, mover, 0, 0, std::move(touches)};
    const BasicStep<T> moved = advance<T>({*start, mover.velocity}, around, rules, legs);
    return {moved.status, moved.mover, moved.hits, moved.legs, std::move(touches)};
  });
}

template <class T>
std::optional<BasicCircle<T>> bump_back_among_refs(const BasicCircle<T>& circle,
                                                   ShapeRefs<T> shapes) {
  if (const auto simple = as_obstacles(shapes))
    return bump_back_among(circle, Obstacles<T>(*simple));
  const auto bump = all_valid(shapes) ? BasicIndex<T>(shapes).bump_back(circle) : std::nullopt;
  return bump ? std::optional(bump->circle) : std::nullopt;
}

template <class T>
BasicStep<T> step_among_refs(const BasicMover<T>& mover, ShapeRefs<T> shapes,
                             const StepRules& rules, std::span<BasicSegment<T>> legs) {
  if (const auto simple = as_obstacles(shapes))
    return step_among(mover, Obstacles<T>(*simple), rules, legs);
  if (!all_valid(shapes)) return {StepStatus::invalid, mover, 0, 0};
  const BasicIndexStep<T> moved = BasicIndex<T>(shapes).step(mover, rules, legs);
  return {moved.status, moved.mover, moved.hits, moved.legs};
}

template std::optional<Bump> index_bump_back(const ShapeSet&, const Circle&);
template std::optional<Bumpf> index_bump_back(const ShapeSet&, const Circlef&);
template IndexStep index_step(const ShapeSet&, const Mover&, const StepRules&, std::span<Segment>);
template IndexStepf index_step(const ShapeSet&, const Moverf&, const StepRules&,
                               std::span<Segmentf>);
template std::optional<Circle> bump_back_among_refs(const Circle&, ShapeRefs<double>);
template std::optional<Circlef> bump_back_among_refs(const Circlef&, ShapeRefs<float>);
template Step step_among_refs(const Mover&, ShapeRefs<double>, const StepRules&,
                              std::span<Segment>);
template Stepf step_among_refs(const Moverf&, ShapeRefs<float>, const StepRules&,
                               std::span<Segmentf>);

}  // namespace nearhit::detail
