// The library's index, grouping and bodies, as the candidate `fast`.
#pragma once

#include <algorithm>
#include <nearhit/detail/drivers.hpp>
#include <nearhit/nearhit.hpp>
#include <nearhit/neighbours.hpp>

namespace nearhit::builtin {

/// Whether b - a does not round.
template <class T>
bool has_exact_difference(BasicPoint<T> a, BasicPoint<T> b) {
  const BasicPoint<T> way{b.x - a.x, b.y - a.y};
  return a.x + way.x == b.x && b.x - way.x == a.x && a.y + way.y == b.y && b.y - way.y == a.y;
}

/// The library gives a number out again, and a scene never does.
template <class Item>
class FastIndex {
  using T = typename Item::Number;
  using Ids = std::vector<int>;

 public:
  void insert(int id, Item item) {
    numbers_.push_back(index_.insert(item));
    ids_.resize(numbers_.size());
    ids_[numbers_.back()] = id;
  }
  void move(int id, Item to) { index_.set(numbers_[id], to); }
  void remove(int id) { index_.erase(numbers_[id]); }
  void clear() {
    for (const std::uint32_t number : index_.numbers()) index_.erase(number);
  }

  [[nodiscard]] Ids query(BasicBox<T> box) const { return ids_of(index_.within(box, 0)); }
  [[nodiscard]] Ids within(BasicPoint<T> point, T r) const {
    return ids_of(index_.within(point, r));
  }
  [[nodiscard]] Ids nearest(BasicPoint<T> point, std::size_t k) const {
    std::vector<std::uint32_t> found;
    while (found.size() < std::min(k, index_.size()))
      found.push_back(index_.nearest(point, {.skip = found}).value().shape);
    return ids_of(found);
  }
  [[nodiscard]] Ids ray(BasicSegment<T> s) const {
    if (has_exact_difference(s.a, s.b)) {
      const BasicPoint<T> way{s.b.x - s.a.x, s.b.y - s.a.y};
      const std::uint32_t first = index_.ray_cast(BasicRay<T>{s.a, way}, 1).shape;
      return first == kNoShape ? Ids() : ids_of({first});
    }
    // No ray of this precision lies on the segment.
    const std::vector<std::uint32_t> met = index_.within(s, 0);
    const auto entry = [&](std::uint32_t number) {
      return distance(s.a, clip(s, index_[number]).a);
    };
    return met.empty() ? Ids() : ids_of({std::ranges::min(met, {}, entry)});
  }
  [[nodiscard]] Ids pairs() const {
    std::vector<std::uint32_t> all;
    index_.pairs_within(0, {}, [&](std::uint32_t i, std::uint32_t j) {
      all.insert(all.end(), {i, j});
    });
    return ids_of(all);
  }

 private:
  [[nodiscard]] Ids ids_of(const std::vector<std::uint32_t>& numbers) const {
    Ids ids(numbers.size());
    std::ranges::transform(numbers, ids.begin(),
                           [&](std::uint32_t number) { return ids_[number]; });
    return ids;
  }

  BasicIndex<T> index_;
  std::vector<std::uint32_t> numbers_;
  Ids ids_;
};

template <class T>
std::vector<bulk::Pair> fast_pairs(std::span<const BasicSegment<T>> segments, T r) {
  return bulk::pairs_within(segments, r, 1);
}

template <class T>
std::vector<std::uint32_t> fast_groups(std::span<const BasicSegment<T>> segments, T r) {
  return bulk::groups_within(segments, r, 1);
}

/// The body's position is the answer itself. So a box's size may round, and then it rounds down.
template <class S>
struct FastMover {
  using Shape = S;
  using T = typename S::Number;

  static std::string flags() { return "--touching miss --path straight --response slide"; }

  static detail::Said run(const nearhit_scene& scene) {
    using detail::shape_at;
    BasicIndex<T> level;
    BasicBody<T> body{shape_at<S>(scene.head.a.numbers), {}, {}};
    body.position = std::exchange(body.shape.fixed[0], {});
    if (body.shape.kind == ShapeKind::box) {
      const auto size = [](T low, T high) {
        return has_exact_difference<T>({low, 0}, {high, 0}) ? high - low
                                                            : std::nextafter(high - low, T{0});
      };
      BasicPoint<T>& max = body.shape.fixed[1];
      max = {size(body.position.x, max.x), size(body.position.y, max.y)};
    }
    detail::Said said;
    for (const auto& [verb, id, values] : std::span(scene.operations, scene.count)) {
      if (verb == NEARHIT_VERB_BOX) level.insert(shape_at<BasicBox<T>>(values));
      if (verb == NEARHIT_VERB_SEGMENT) level.insert(shape_at<BasicSegment<T>>(values));
      if (verb != NEARHIT_VERB_WALK) continue;
      body.velocity = shape_at<BasicPoint<T>>(values);
      said.refused |= level.step(body, {.response = Response::slide}) > StepStatus::capped;
      detail::add_value(said, std::pair(body.position.x, body.position.y));
    }
    if (said.refused) throw std::logic_error("a step was refused");
    return said;
  }
};

template <class T>
void add_fast_scenes(std::vector<nearhit_function_v2>& functions, const char* contract) {
  using detail::wrap_scene;
  functions.insert(
      functions.end(),
      {wrap_scene<scene::Index<FastIndex<BasicBox<T>>>, "index">("nearhit::Index", contract),
       wrap_scene<scene::Index<FastIndex<BasicPoint<T>>>, "index">("nearhit::Index", contract),
       wrap_scene<scene::Grouper<fast_pairs<T>>, "pairs">("nearhit::bulk::pairs_within", contract),
       wrap_scene<scene::Grouper<fast_groups<T>>, "groups">("nearhit::bulk::groups_within",
                                                            contract),
       wrap_scene<FastMover<BasicBox<T>>, "move">("nearhit::Index::step", contract),
       wrap_scene<FastMover<BasicCircle<T>>, "move">("nearhit::Index::step", contract)});
}

}  // namespace nearhit::builtin
