// Between a scene of the C interface and a C++ index, grouper or mover.
#pragma once

#include <cmath>
#include <deque>
#include <nearhit/detail/wrap.hpp>
#include <string>
#include <vector>

namespace nearhit::detail {

/// One id, or many, or pairs of them. A negative one on its own is none.
template <class V>
void add_list(Said& said, const V& ids) {
  if constexpr (requires { ids.has_value(); }) {
    if (ids.has_value()) add_value(said, *ids);
  } else if constexpr (std::is_integral_v<V>) {
    if (static_cast<std::make_signed_t<V>>(ids) >= 0) add_value(said, ids);
  } else {
    add_value(said, ids);
  }
  add_number(said, NEARHIT_END_OF_LIST);
}

template <class Class, class... Items>
struct ItemOf {
  static_assert(sizeof(Class) == 0,
                "an index needs insert(int id, ITEM), for a nearhit box or point");
};
template <class Class, class Item, class... Others>
    struct ItemOf<Class, Item, Others...> : std::conditional_t < requires(Class index, Item item) {
  index.insert(0, item);
}, std::type_identity<Item>, ItemOf < Class, Others... >> {};

template <class Result, class First, class... Rest>
std::tuple<std::remove_cvref_t<First>, std::remove_cvref_t<Rest>...> parameters_of(
    Result (*)(First, Rest...));
template <auto Function>
using ParametersOf = decltype(parameters_of(Function));

template <class T>
BasicPoint<T> point_at(const double* numbers) {
  return {static_cast<T>(numbers[0]), static_cast<T>(numbers[1])};
}

template <class S>
S shape_at(const double* numbers) {
  using T = typename S::Number;
  if constexpr (kKindOf<S> == ShapeKind::point) {
    return point_at<T>(numbers);
  } else if constexpr (kKindOf<S> == ShapeKind::circle) {
    return {point_at<T>(numbers), static_cast<T>(numbers[2])};
  } else {
    return {point_at<T>(numbers), point_at<T>(numbers + 2)};
  }
}

}  // namespace nearhit::detail

// Each class puts a scene to your code, an operation at a time, and collects the answer in `said`.
// The tests of a report use them too.
namespace nearhit::scene {

/// `Class` is made from the world's box, or from nothing. It has insert(id, item), where an item is
/// a Box or a Point, and any of these, of which the last five return ids:
///
///   move(id, to) or move(id, from, to)    remove(id) or remove(id, item)    clear()
///   build(), which is called before a question if anything has changed
///   query(box)    within(point, r)    nearest(point, k)    ray(segment)    pairs()
template <class Class>
class Index {
 public:
  using Shape = typename detail::ItemOf<Class, Box, Point, Boxf, Pointf>::type;
  using T = typename Shape::Number;

  explicit Index(BasicBox<T> world) : index_(made(world)) {}

  void insert(int id, Shape item) {
    items_.push_back(item);
    index_.insert(id, item);
    changed_ = true;
  }
  void move(int id, Shape to) {
    Shape from = std::exchange(items_[id], to);
    if constexpr (requires { index_.move(id, from, to); }) {
      index_.move(id, from, to);
    } else if constexpr (kMoves) {
      index_.move(id, to);
    }
    changed(kMoves);
  }
  void remove([[maybe_unused]] int id) {
    if constexpr (requires { index_.remove(id, items_[id]); }) {
      index_.remove(id, items_[id]);
    } else if constexpr (kRemoves) {
      index_.remove(id);
    }
    changed(kRemoves);
  }
  void clear() {
    if constexpr (kClears) index_.clear();
    changed(kClears);
  }

  void query([[maybe_unused]] BasicBox<T> box) {
    if constexpr (kQueries) detail::add_list(said, built().query(box));
    said.hit &= kQueries;
  }
  void within([[maybe_unused]] BasicCircle<T> disc) {
    if constexpr (kWithin) detail::add_list(said, built().within(disc.center, disc.radius));
    said.hit &= kWithin;
  }
  void nearest([[maybe_unused]] BasicPoint<T> point, [[maybe_unused]] int k) {
    if constexpr (kNearest) detail::add_list(said, built().nearest(point, k));
    said.hit &= kNearest;
  }
  void ray([[maybe_unused]] BasicSegment<T> segment) {
    if constexpr (kRays) detail::add_list(said, built().ray(segment));
    said.hit &= kRays;
  }
  void pairs() {
    if constexpr (kPairs) detail::add_list(said, built().pairs());
    said.hit &= kPairs;
  }

  static std::string flags() {
    static_assert(
        kQueries || kWithin || kNearest || kRays || kPairs,
        "an index needs query(box), within(point, r), nearest(point, k), ray(segment) or pairs()");
    std::string list = "--ops insert";
    for (const auto& [has, name] : {std::pair(kMoves, ",move"),
                                    {kRemoves, ",remove"},
                                    {kClears, ",clear"},
                                    {kQueries, ",query"},
                                    {kWithin, ",within"},
                                    {kNearest, ",nearest"},
                                    {kRays, ",ray"},
                                    {kPairs, ",pairs"}})
      list += has ? name : "";
    return list;
  }

  static detail::Said run(const nearhit_scene& scene) {
    using detail::shape_at;
    Index driver(shape_at<BasicBox<T>>(scene.head.b.numbers));
    for (const auto& [verb, number, values] : std::span(scene.operations, scene.count)) {
      const auto id = static_cast<int>(number);
      switch (verb) {
        case NEARHIT_VERB_INSERT: driver.insert(id, shape_at<Shape>(values)); break;
        case NEARHIT_VERB_MOVE: driver.move(id, shape_at<Shape>(values)); break;
        case NEARHIT_VERB_REMOVE: driver.remove(id); break;
        case NEARHIT_VERB_CLEAR: driver.clear(); break;
        case NEARHIT_VERB_QUERY: driver.query(shape_at<BasicBox<T>>(values)); break;
        case NEARHIT_VERB_WITHIN: driver.within(shape_at<BasicCircle<T>>(values)); break;
        case NEARHIT_VERB_NEAREST: driver.nearest(shape_at<BasicPoint<T>>(values), id); break;
        case NEARHIT_VERB_RAY: driver.ray(shape_at<BasicSegment<T>>(values)); break;
        default: driver.pairs();
      }
    }
    return std::move(driver.said);
  }

  detail::Said said;

 private:
  static constexpr bool kMoves = requires(Class c, Shape s) { c.move(0, s); }
  || requires(Class c, Shape s) { c.move(0, s, s); };
  static constexpr bool kRemoves = requires(Class c) { c.remove(0); }
  || requires(Class c, Shape s) { c.remove(0, s); };
  static constexpr bool kClears = requires(Class c) { c.clear(); };
  static constexpr bool kQueries = requires(Class c, BasicBox<T> box) { c.query(box); };
  static constexpr bool kWithin = requires(Class c, BasicPoint<T> p, T r) { c.within(p, r); };
  static constexpr bool kNearest = requires(Class c, BasicPoint<T> p) { c.nearest(p, 1); };
  static constexpr bool kRays = requires(Class c, BasicSegment<T> s) { c.ray(s); };
  static constexpr bool kPairs = requires(Class c) { c.pairs(); };

  static Class made([[maybe_unused]] BasicBox<T> world) {
    if constexpr (requires { Class{world}; }) {
      return Class{world};
    } else {
      return Class();
    }
  }
  void changed(bool could) {
    changed_ = true;
    said.hit &= could;
  }
  Class& built() {
    if constexpr (requires { index_.build(); }) {
      if (std::exchange(changed_, false)) index_.build();
    }
    return index_;
  }

  Class index_;
  std::vector<Shape> items_;
  bool changed_ = true;
};

/// `Function(segments, r)` takes a vector or a span, and returns pairs of ids, or a label for each.
template <auto Function>
class Grouper {
  using List = std::tuple_element_t<0, detail::ParametersOf<Function>>;

 public:
  using Shape = typename List::value_type;
  using T = typename Shape::Number;
  static_assert(kKindOf<Shape> == ShapeKind::segment,
                "a grouper takes a list of nearhit segments, and r");

  void segment(Shape one) { segments_.push_back(one); }
  void group(T r) {
    List list(segments_.begin(), segments_.end());
    detail::add_list(said, Function(list, r));
  }

  static std::string flags() { return ""; }

  static detail::Said run(const nearhit_scene& scene) {
    Grouper driver;
    for (const nearhit_operation& each : std::span(scene.operations, scene.count))
      driver.segment(detail::shape_at<Shape>(each.numbers));
    driver.group(static_cast<T>(scene.head.r));
    return std::move(driver.said);
  }

  detail::Said said;

 private:
  std::vector<Shape> segments_;
};

/// `Function(mover, move, obstacles...)` takes a Box or a Circle, a Point, and a vector or a span
/// of boxes, of segments, or one of each. It returns the moved shape, or its low corner or its
/// centre.
template <auto Function, class Parameters = detail::ParametersOf<Function>>
class Mover;

template <auto Function, class First, class Move, class... Lists>
class Mover<Function, std::tuple<First, Move, Lists...>> {
 public:
  using Shape = First;
  using T = typename Shape::Number;
  static_assert(
      (kKindOf<Shape> == ShapeKind::box || kKindOf<Shape> == ShapeKind::circle) &&
          std::is_same_v<Move, BasicPoint<T>> && sizeof...(Lists) > 0,
      "a mover takes a nearhit box or circle, its move as a point, and lists of obstacles");

  explicit Mover(Shape start) : start_(start), now_(start) {}

  void box(BasicBox<T> obstacle) { add(obstacle); }
  void segment(BasicSegment<T> obstacle) { add(obstacle); }
  void walk(BasicPoint<T> move) {
    std::tuple<Lists...> lists(Lists(all<typename Lists::value_type>().begin(),
                                     all<typename Lists::value_type>().end())...);
    const auto end = Function(now_, move, std::get<Lists>(lists)...);
    if constexpr (std::is_same_v<decltype(end), const Shape>) {
      now_ = end;
      detail::add_value(said, BasicShapeRef<T>(end).fixed[0]);
    } else {
      detail::add_value(said, end);
      said.hit &= said.count >= 2;
      if (said.hit) place(detail::point_at<T>(said.numbers.items + said.count - 2));
    }
  }
  /// From the start again, with no obstacle. The answer so far is kept.
  void restart() {
    now_ = start_;
    obstacles_ = {};
  }

  static std::string flags() {
    if (kTakes<BasicBox<T>> && kTakes<BasicSegment<T>>) return "";
    return kTakes<BasicBox<T>> ? "--obstacles box" : "--obstacles segment";
  }

  static detail::Said run(const nearhit_scene& scene) {
    using detail::shape_at;
    Mover driver(shape_at<Shape>(scene.head.a.numbers));
    for (const auto& [verb, id, values] : std::span(scene.operations, scene.count)) {
      if (verb == NEARHIT_VERB_BOX) driver.box(shape_at<BasicBox<T>>(values));
      if (verb == NEARHIT_VERB_SEGMENT) driver.segment(shape_at<BasicSegment<T>>(values));
      if (verb == NEARHIT_VERB_WALK) driver.walk(shape_at<BasicPoint<T>>(values));
    }
    return std::move(driver.said);
  }

  detail::Said said;

 private:
  template <class S>
  static constexpr bool kTakes = (std::is_same_v<typename Lists::value_type, S> || ...);

  template <class S>
  std::vector<S>& all() {
    return std::get<std::vector<S>>(obstacles_);
  }
  template <class S>
  void add(S obstacle) {
    all<S>().push_back(obstacle);
    said.hit &= kTakes<S>;
  }
  void place(BasicPoint<T> at) {
    if constexpr (kKindOf<Shape> == ShapeKind::circle) {
      now_.center = at;
    } else {
      for (T BasicPoint<T>::*axis : {&BasicPoint<T>::x, &BasicPoint<T>::y}) {
        T& side = now_.max.*axis;
        const T ulps = 4 * std::numeric_limits<T>::epsilon() *
                       (std::abs(side) + std::abs(at.*axis) + std::abs(now_.min.*axis));
        side += at.*axis - now_.min.*axis;
        // That sum may round past a wall that the box has stopped at.
        const auto keep_off = [&](T wall) {
          side = side - ulps <= wall && wall < side ? wall : side;
        };
        for (const BasicBox<T>& box : all<BasicBox<T>>()) keep_off(box.min.*axis);
        for (const BasicSegment<T>& s : all<BasicSegment<T>>())
          keep_off(s.a.*axis < s.b.*axis ? s.a.*axis : s.b.*axis);
      }
      now_.min = at;
    }
  }

  Shape start_, now_;
  std::tuple<std::vector<BasicBox<T>>, std::vector<BasicSegment<T>>> obstacles_;
};

}  // namespace nearhit::scene

namespace nearhit::detail {

template <class Driver>
const char* call_scene(const void* /*context*/, const nearhit_case* input, nearhit_answer* answer) {
  return answer_with(*answer, [&] {
    const Said said = Driver::run(*reinterpret_cast<const nearhit_scene*>(input));
    return std::pair(said.hit,
                     std::vector<double>(said.numbers.items, said.numbers.items + said.size()));
  });
}

template <class Driver, Suffix Op>
nearhit_function_v2 wrap_scene(const char* name, const char* contract) {
  static constexpr auto kQuery =
      joined<32>({shape_info(kKindOf<typename Driver::Shape>).name, "-", Op.text.data()});
  // The entry points into these for good, and one class may be registered under two contracts.
  static std::deque<std::string> contracts;
  return {{NEARHIT_ABI_VERSION_2, NEARHIT_ANSWER_STRUCT, name, kQuery.data(),
           kPrecisionName<typename Driver::T>,
           contracts.emplace_back(Driver::flags() + ' ' + contract).c_str(), 0, 0, nullptr},
          call_scene<Driver>,
          nullptr};
}

}  // namespace nearhit::detail
