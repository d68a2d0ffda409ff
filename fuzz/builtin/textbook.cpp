// The built-in candidate `textbook`: every query, then the other methods.
#include <nearhit/detail/wrap.hpp>

#include <nearhit/detail/drivers.hpp>

#include "by_view.hpp"
#include "textbook/impact.hpp"
#include "textbook/overlaps.hpp"
#include "textbook/polygon_methods.hpp"
#include "textbook/scenes.hpp"

namespace nearhit::builtin {
namespace {

constexpr const char* kAny = "--polygons any";
constexpr const char* kConvex = "--polygons convex";

void add_general_queries(Entries& entries) {
  using textbook::body_of;
  const auto near = [](const auto& in) { return within(body_of(in.a), body_of(in.b), in.r); };
  add_queries(entries, "textbook::collides", "", kAny, not_both_simple, near);
  add_queries(entries, "textbook::within", "-within", kAny, not_both_simple, near);
  add_queries(entries, "textbook::distance", "-distance", kAny, any_shapes,
              [](const auto& in) { return distance(body_of(in.a), body_of(in.b)); });
  add_queries(entries, "textbook::closest_points", "-closest", kAny, any_shapes,
              [](const auto& in) { return closest_points(body_of(in.a), body_of(in.b)); });
  add_queries(entries, "textbook::intersection", "-intersection", kAny, any_shapes,
              [](const auto& in) { return intersection(body_of(in.a), body_of(in.b)); });
  add_queries(entries, "textbook::push", "-push", kConvex, both_convex,
              [](const auto& in) { return push(body_of(in.a), body_of(in.b)); });
  add_queries(entries, "textbook::cast", "-cast", kAny, ray_first,
              [](const auto& in) { return cast(in.a.fixed[0], in.a.fixed[1], body_of(in.b)); });
  add_queries(entries, "textbook::sweep", "-sweep", kAny, both_bounded,
              [](const auto& in) { return sweep(body_of(in.a), body_of(in.b), in.move); });
  add_queries(entries, "textbook::locate", "-locate", kAny, point_in_area,
              [](const auto& in) { return locate(in.a.fixed[0], body_of(in.b)); });
  add_queries(entries, "textbook::side", "-side", nullptr, line_and_point, [](const auto& in) {
    return textbook::side(in.a.fixed[0], in.a.fixed[1], in.b.fixed[0]);
  });
}

void add_overlaps(Entries& entries) {
  using textbook::body_of;
  // It takes a hole of no area for a hole.
  add_queries(entries, "textbook::covers", "-covers", "--polygons holes --skip zero-area",
              area_first, [](const auto& in) { return covers(body_of(in.a), body_of(in.b)); });
  add_queries(entries, "textbook::separation", "-separation", kAny, both_convex,
              [](const auto& in) { return separation(body_of(in.a), body_of(in.b)); });
  add_queries(entries, "textbook::manifold", "-manifold", kConvex, both_convex,
              [](const auto& in) { return manifold(body_of(in.a), body_of(in.b)); });
  add_queries(entries, "textbook::clip", "-clip", kConvex, can_be_clipped, [](const auto& in) {
    if (in.a.kind != Kind::box) return clip(body_of(in.a), body_of(in.b));
    return textbook::clip_boxes(in.a.fixed[0], in.a.fixed[1], in.b.fixed[0], in.b.fixed[1]);
  });
  add_queries(entries, "textbook::overlap_area", "-area", kAny, two_areas,
              [](const auto& in) { return overlap_area(body_of(in.a), body_of(in.b)); });
}

template <class T>
void add_scenes(std::vector<nearhit_function_v2>& functions) {
  using detail::wrap_scene;
  constexpr const char* kSlides = "--path straight --response slide --tolerance 0.004";
  functions.insert(
      functions.end(),
      {wrap_scene<scene::Index<textbook::Grid<BasicBox<T>>>, "index">("textbook::Grid", ""),
       wrap_scene<scene::Index<textbook::Grid<BasicPoint<T>>>, "index">("textbook::Grid", ""),
       wrap_scene<scene::Grouper<textbook::pairs_within<T>>, "pairs">("textbook::pairs_within", ""),
       wrap_scene<scene::Grouper<textbook::union_find<T>>, "groups">("textbook::union_find", ""),
       wrap_scene<scene::Mover<textbook::move_and_slide<BasicBox<T>>>, "move">(
           "textbook::move_and_slide", kSlides),
       wrap_scene<scene::Mover<textbook::move_and_slide<BasicCircle<T>>>, "move">(
           "textbook::move_and_slide", kSlides)});
}

#define NEARHIT_WRAP(A, B)                                      \
  detail::wrap<textbook::collides<A, B>>("textbook::collides"), \
      detail::wrap<textbook::within<A, B>>("textbook::within"),
#define NEARHIT_WRAP_BOTH(A, B) NEARHIT_WRAP(A, B) NEARHIT_WRAP(A##f, B##f)
#define NEARHIT_METHOD(name, contract)                                \
  detail::wrap<textbook::name<double>>("textbook::" #name, contract), \
      detail::wrap<textbook::name<float>>("textbook::" #name, contract)

Entries all_entries() {
  Entries entries{{NEARHIT_SIMPLE_PAIRS(NEARHIT_WRAP_BOTH)}};
  add_general_queries(entries);
  entries.functions.insert(
      entries.functions.end(),
      {NEARHIT_METHOD(point_on_segment, nullptr), NEARHIT_METHOD(four_edges, nullptr),
       NEARHIT_METHOD(rotated_frame, nullptr), NEARHIT_METHOD(crossing_number, kAny),
       NEARHIT_METHOD(winding_number, "--polygons holes"), NEARHIT_METHOD(separating_axes, kConvex),
       NEARHIT_METHOD(gjk, kConvex), NEARHIT_METHOD(slabs, nullptr)});
  add_overlaps(entries);
  add_scenes<double>(entries.functions);
  add_scenes<float>(entries.functions);
  return entries;
}

}  // namespace
}  // namespace nearhit::builtin

const nearhit_function* nearhit_function_at(uint32_t index) {
  static const nearhit::builtin::Entries entries = nearhit::builtin::all_entries();
  return index < entries.functions.size() ? &entries.functions[index].head : nullptr;
}
