// The floating-point filter for one query at a time.
#pragma once

#include "bounds.hpp"
#include "cores.hpp"
#include "numbers.hpp"
#include "twin.hpp"

// The filter must be one straight run of code. A fuzzer's build does without, to compile sooner.
#ifdef NEARHIT_NO_FLATTEN
#define NEARHIT_FLATTEN
#else
#define NEARHIT_FLATTEN [[gnu::flatten]]
#endif

namespace nearhit::detail::single {

#include "triage_formula.hpp"

inline BasicSegment<Twin> pack(const BasicSegment<Twin>& s, const BasicSegment<Twin>& t) {
  return {{pack(s.a.x, t.a.x), pack(s.a.y, t.a.y)}, {pack(s.b.x, t.b.x), pack(s.b.y, t.b.y)}};
}

/// Both directions at once, one in each lane.
template <>
inline Ends<Twin> both_ways(const BasicSegment<Twin>& s, const BasicSegment<Twin>& t) {
  const Ends<Twin> ends = ends_against(pack(t, s), pack(s, t));
  return combine(ends, {second(ends.gap), second(ends.straddle), second(ends.size)});
}

template <AnyShape S>
auto lift(const S& shape) {
  return convert(shape, [](double value) { return lift(value); });
}

}  // namespace nearhit::detail::single
