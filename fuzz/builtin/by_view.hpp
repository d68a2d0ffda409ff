// Entries of the C interface for functions on views, which serve many queries with one body.
#pragma once

#include <deque>
#include <nearhit/detail/wrap.hpp>
#include <string>
#include <vector>

namespace nearhit::builtin {

using Kind = ShapeKind;

template <class T>
struct Input {
  BasicShapeRef<T> a, b;
  T r;
  BasicPoint<T> move;
};

struct Context {
  Kind a, b;
  std::string query;
};

struct Entries {
  std::vector<nearhit_function_v2> functions;
  std::deque<Context> contexts{};  // the functions point into it, and a deque keeps addresses
};

template <class T, class Function>
const char* call_on_views(const void* context, const nearhit_case* input, nearhit_answer* answer) {
  const auto* kinds = static_cast<const Context*>(context);
  detail::PointStorage<T> points_a;
  detail::PointStorage<T> points_b;
  const Input<T> in{detail::read_view(kinds->a, input->a, points_a),
                    detail::read_view(kinds->b, input->b, points_b),
                    static_cast<T>(input->r),
                    {static_cast<T>(input->move[0]), static_cast<T>(input->move[1])}};
  return detail::answer_with(*answer, [&] { return Function{}(in); });
}

/// Adds `function`, which takes an Input of either precision, for each pair that `applies`.
template <class Function>
void add_queries(Entries& entries, const char* name, const char* suffix, const char* contract,
                 bool (*applies)(Kind, Kind), Function /*function*/) {
  for (const ShapeInfo& a : kShapeInfos) {
    for (const ShapeInfo& b : kShapeInfos) {
      if (!applies(a.kind, b.kind)) continue;
      entries.contexts.push_back({a.kind, b.kind, std::string(a.name) + '-' + b.name + suffix});
      const Context& context = entries.contexts.back();
      for (const bool floats : {false, true}) {
        entries.functions.push_back(
            {{NEARHIT_ABI_VERSION_2, NEARHIT_ANSWER_STRUCT, name, context.query.c_str(),
              floats ? "f32" : "f64", contract, 0, 0, nullptr},
             floats ? call_on_views<float, Function> : call_on_views<double, Function>,
             &context});
      }
    }
  }
}

// The pairs that each operation takes. A test holds these to the kit's table.
inline bool any_shapes(Kind /*a*/, Kind /*b*/) { return true; }
inline bool not_both_simple(Kind a, Kind b) { return a > Kind::outline || b > Kind::outline; }
inline bool both_convex(Kind a, Kind b) { return may_be_convex(a) && may_be_convex(b); }
inline bool both_bounded(Kind a, Kind b) { return is_bounded(a) && is_bounded(b); }
inline bool ray_first(Kind a, Kind /*b*/) { return a == Kind::ray; }
inline bool point_in_area(Kind a, Kind b) { return a == Kind::point && has_inside(b); }
inline bool area_first(Kind a, Kind b) { return has_inside(a) && is_bounded(b); }
inline bool can_be_clipped(Kind a, Kind b) {
  return a == Kind::box ? b == Kind::box
                        : (a == Kind::segment || !is_bounded(a)) && may_be_convex(b);
}
inline bool two_areas(Kind a, Kind b) {
  return has_inside(a) && has_inside(b) && !shape_info(a).round && !shape_info(b).round;
}
inline bool line_and_point(Kind a, Kind b) { return a == Kind::line && b == Kind::point; }

}  // namespace nearhit::builtin
