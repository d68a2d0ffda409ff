// The floating-point filter, written once over a lane type L: one query's numbers, or many.
//
// This file has no guard and no includes. It is included inside a namespace, once for each
// instruction set, after cores.hpp, error_bounds.hpp and that lane type's min, max, abs, select,
// both, sign_clear and above_or_same.
//
// The proofs beside the code share these terms:
// - u = 2^-52 bounds the relative error of one operation in any rounding mode. A fused multiply-add
//   only drops a rounding. Terms in u^2 are left out: every bound has room to spare.
// - An underflow, flushed or not, adds at most n = 2^-1022 to one operation. Reading subnormal
//   inputs as zero moves each by at most n.
// - An absolute error e in a distance D adds 2eD + e^2 <= uD^2 + 2e^2/u to its square. Below, e is
//   at most 2^-449, so all such errors together cost one more u, and F = 2^-840.

/// A guess at the squared distance between two cores, with the scale of its error.
///
/// The contract, while size < kLargestSize: either `gap` is within 58u * size + F of the true
/// squared distance, or it is negative and the cores meet. `size` is reached from every coordinate
/// through +, - and * alone, so it is NaN or infinite if one of them is.
template <class L>
struct Estimate {
  L gap;
  L size;
};

template <class L>
BasicPoint<L> minus(const BasicPoint<L>& p, const BasicPoint<L>& q) {
  return {p.x - q.x, p.y - q.y};
}
template <class L>
L dot(const BasicPoint<L>& v, const BasicPoint<L>& w) {
  return v.x * w.x + v.y * w.y;
}
template <class L>
L cross(const BasicPoint<L>& v, const BasicPoint<L>& w) {
  return v.x * w.y - v.y * w.x;
}

/// A constant of a band or a range. A lane type may leave it out of lanes that hold no query.
template <class L>
L limit(double value) {
  return L(value);
}

/// A cross product of two rounded differences v and w that exceeds this has the true sign, provided
/// that |v|^2 + |w|^2 <= 2 size.
///
/// Each product carries three roundings and the subtraction a fourth, so the error is at most
/// 4u|v||w| <= 4u * size. Underflow adds at most 6n(|v| + |w| + 1) <= u * size / 2 + 2^-1010.
template <class L>
L orientation_error(const L& size) {
  return size * limit<L>(kOrientationError) + limit<L>(kOrientationFloor);
}

/// The squared distance from w to the segment from the origin to d, for rounded differences w and
/// d, within 22u(|w|^2 + |d|^2) and an absolute error e <= 2^-449 in the distance.
///
/// Rounding w and d moves the distance by u(|w| + |d|). The dot product is off by 2u|w||d|, and
/// `inverse` and the product by 5u between them, so the foot t * d slides by 7u|w|; clamping only
/// shrinks that. Forming `rest` adds u|d| + u|w|. So |rest| is off by u(9|w| + 2|d|), and since the
/// distance is at most |w|, its rounded square is off by 2|w|u(9|w| + 2|d|) + 2u|w|^2.
///
/// With P = kPadding, the padding slides the foot by |d|P / (|d|^2 + P) <= 2^-451. Underflow slides
/// it by 3n|d| / (|d|^2 + P) + n|d| < 2^-520. No step overflows: |t| <= |w| / sqrt(P) < 2^952.
template <class L>
L gap_to_segment(const BasicPoint<L>& w, const BasicPoint<L>& d) {
  const L inverse = L(1.0) / (dot(d, d) + L(kPadding));
  const L t = min(max(dot(w, d) * inverse, L(0.0)), L(1.0));
  const BasicPoint<L> rest{w.x - t * d.x, w.y - t * d.y};
  return dot(rest, rest);
}

/// Four roundings, none of which cancels: the error is 4u * size.
template <class L>
Estimate<L> estimate(const BasicPoint<L>& p, const BasicPoint<L>& q) {
  const BasicPoint<L> w = minus(p, q);
  return {dot(w, w), dot(w, w)};
}

template <class L>
Estimate<L> estimate(const BasicPoint<L>& p, const BasicSegment<L>& s) {
  const BasicPoint<L> w = minus(p, s.a);
  const BasicPoint<L> d = minus(s.b, s.a);
  return {gap_to_segment(w, d), dot(w, w) + dot(d, d)};
}

/// The gaps from the two ends of t to s.
template <class L>
BasicPoint<L> gaps_from_ends(const BasicSegment<L>& t, const BasicSegment<L>& s) {
  const BasicPoint<L> d = minus(s.b, s.a);
  return {gap_to_segment(minus(t.a, s.a), d), gap_to_segment(minus(t.b, s.a), d)};
}

template <class L>
L least_gap_from_ends(const BasicSegment<L>& s, const BasicSegment<L>& t) {
  const BasicPoint<L> of_s = gaps_from_ends(s, t);
  const BasicPoint<L> of_t = gaps_from_ends(t, s);
  return min(min(of_s.x, of_s.y), min(of_t.x, of_t.y));
}

/// Positive when the ends of t are on opposite sides of the line along s, and negative when they
/// are on one side. Its magnitude is that of the smaller cross product.
template <class L>
L straddle(const BasicSegment<L>& t, const BasicSegment<L>& s) {
  const BasicPoint<L> d = minus(s.b, s.a);
  const L first = cross(d, minus(t.a, s.a));
  const L second = cross(d, minus(t.b, s.a));
  return min(max(first, second), -min(first, second));
}

/// The lesser straddle, in place of a gap. For each end, |w|^2 + |d|^2 <= 2 size by the triangle
/// inequality. So beyond orientation_error, a positive one proves a crossing and a negative a miss.
template <class L>
Estimate<L> crossing(const BasicSegment<L>& s, const BasicSegment<L>& t) {
  return {min(straddle(t, s), straddle(s, t)),
          estimate(s.b, s.a).size + estimate(t.b, t.a).size + estimate(t.a, s.a).size};
}

/// Segments that do not cross are closest at an end of one of them.
///
/// With the size of `crossing`, the gap of each end is good to 44u * size.
///
/// That leaves a true crossing that is not proved, where the distance is 0. Then some end, say of
/// t, has a true cross product c <= 13u * size + 2^-899, and lies h = c / |s| from the line of s.
/// Either its foot is on s, or an end of s lies between that foot and the crossing, and so within h
/// of t. An end of s is also within |s| of the crossing. So the least squared gap is at most h|s| =
/// c, and the estimate is at most (44 + 13 + 1)u * size + F.
template <class L>
Estimate<L> estimate(const BasicSegment<L>& s, const BasicSegment<L>& t) {
  const auto [straddle, size] = crossing(s, t);
  return {select(straddle > orientation_error(size), L(-kLargestSize), least_gap_from_ends(s, t)),
          size};
}

/// A rounded difference never has the wrong sign, so an overlap is real. The error is 4u * size.
template <class L>
Estimate<L> estimate(const BasicBox<L>& a, const BasicBox<L>& b) {
  const BasicPoint<L> after = minus(a.min, b.max);
  const BasicPoint<L> before = minus(b.min, a.max);
  const BasicPoint<L> apart{max(after.x, before.x), max(after.y, before.y)};
  const BasicPoint<L> gap{max(apart.x, L(0.0)), max(apart.y, L(0.0))};
  const L depth = min(max(apart.x, apart.y), L(0.0));
  return {dot(gap, gap) - depth * depth, dot(after, after) + dot(before, before)};
}

template <class L>
BasicBox<L> bounds(const BasicPoint<L>& p) {
  return {p, p};
}
template <class L>
BasicBox<L> bounds(const BasicSegment<L>& s) {
  return {{min(s.a.x, s.b.x), min(s.a.y, s.b.y)}, {max(s.a.x, s.b.x), max(s.a.y, s.b.y)}};
}
template <class L>
BasicBox<L> bounds(const BasicBox<L>& box) {
  return box;
}

template <class L>
Estimate<L> estimate(const BasicPoint<L>& p, const BasicBox<L>& box) {
  return estimate(bounds(p), box);
}

/// The diagonal that slopes against the segment joins the box's two extreme corners, as seen from
/// the segment's line. Unless an end of the segment is closest, the segment either is closest to
/// one of those corners or crosses that diagonal. A minimum keeps the contract of its parts. If
/// subnormals are read as zero, the other diagonal may be chosen, but only for a segment that is
/// axis-parallel as read, which either diagonal serves.
template <class L>
Estimate<L> estimate(const BasicSegment<L>& s, const BasicBox<L>& box) {
  const auto rightward = s.b.x > s.a.x;
  const auto upward = s.b.y > s.a.y;
  const BasicSegment<L> diagonal{
      {select(upward, box.min.x, box.max.x), select(rightward, box.max.y, box.min.y)},
      {select(upward, box.max.x, box.min.x), select(rightward, box.min.y, box.max.y)}};
  const Estimate<L> a = estimate(s.a, box);
  const Estimate<L> b = estimate(s.b, box);
  const Estimate<L> middle = estimate(s, diagonal);
  return {min(min(a.gap, b.gap), middle.gap), a.size + b.size + middle.size};
}

/// The square of the least distance between `inner` and the sides of `outer`, negative if `inner`
/// sticks out. The sign is never wrong, and a positive value is at most the size of the pair and
/// good to 3u + F.
template <class L>
L inset(const BasicBox<L>& inner, const BasicBox<L>& outer) {
  const BasicPoint<L> low = minus(inner.min, outer.min);
  const BasicPoint<L> high = minus(outer.max, inner.max);
  const L least = min(min(low.x, low.y), min(high.x, high.y));
  return least * abs(least);
}

/// An outline is as far away as its box, except from a core that lies inside the box.
template <class Core, class L>
Estimate<L> estimate(const Core& other, const BasicOutline<L>& outline) {
  const Estimate<L> filled = estimate(other, outline.box);
  return {max(filled.gap, inset(bounds(other), outline.box)), filled.size};
}
template <class L>
Estimate<L> estimate(const BasicOutline<L>& a, const BasicOutline<L>& b) {
  const Estimate<L> filled = estimate(a.box, b);
  return {max(filled.gap, inset(b.box, a.box)), filled.size};
}

/// `hit` is the exact answer wherever `decided` holds. Wherever `valid` holds, the input is valid.
template <class L>
struct Triage {
  decltype(L() > L()) valid, decided, hit;
};

template <class L>
Triage<L> sign_beyond(const L& value, const L& band, const L& size) {
  const auto in_range = limit<L>(kLargestSize) > size;
  return {in_range, both(abs(value) > band, in_range), value > L(0.0)};
}

template <class L>
L gap_error(const L& size) {
  return size * limit<L>(kGapError) + limit<L>(kGapFloor);
}

/// `reach` is a sum of up to three numbers, none negative, so its square is good to 6u + F. With
/// the estimate's 58u and the subtraction's u, the error is under half of the band.
template <class L>
Triage<L> compare(const Estimate<L>& guess, const L& reach) {
  const L size = guess.size + reach * reach;
  return sign_beyond(reach * reach - guess.gap, gap_error(size), size);
}

template <class L>
Triage<L> is_left(const BasicSegment<L>& s, const BasicPoint<L>& p) {
  const BasicPoint<L> d = minus(s.b, s.a);
  const BasicPoint<L> w = minus(p, s.a);
  const L size = dot(d, d) + dot(w, w);
  return sign_beyond(cross(d, w), orientation_error(size), size);
}

/// A point that is surely to one side is a miss.
template <class L>
Triage<L> meet(const BasicPoint<L>& p, const BasicSegment<L>& s) {
  const Triage<L> side = is_left(s, p);
  return {side.valid, side.decided, L(0.0) > L(1.0)};
}

template <class L>
Triage<L> meet(const BasicSegment<L>& s, const BasicSegment<L>& t) {
  const auto [straddle, size] = crossing(s, t);
  return sign_beyond(straddle, orientation_error(size), size);
}

/// A box is flat only if the bits agree, because flush-to-zero can make an inverted one look flat.
template <class L>
auto is_upright(const BasicBox<L>& box) {
  return both(above_or_same(box.max.x, box.min.x), above_or_same(box.max.y, box.min.y));
}

/// Clears `valid` where a shape may be invalid in a way that `size` does not show.
template <class S, class Mask>
Mask validity_mask(const S& shape, const Mask& valid) {
  if constexpr (Round<S>) {
    return both(valid, sign_clear(shape.radius));
  } else if constexpr (requires { shape.box; }) {
    return validity_mask(shape.box, valid);
  } else if constexpr (requires { shape.min; }) {
    return both(valid, is_upright(shape));
  } else {
    return valid;
  }
}

/// Adding -0 changes no number, so the compiler drops it.
template <class A, class B, class... R>
auto reach_of(const A& a, const B& b, const R&... r) {
  auto reach = (typename A::Number(-0.0) + ... + r);
  if constexpr (Round<A>) reach = reach + a.radius;
  if constexpr (Round<B>) reach = reach + b.radius;
  return reach;
}

/// Decides `within(a, b, r)`, or with no r `collides(a, b)`, unless it is close to a tie, out of
/// range, or perhaps invalid.
template <class A, class B, class... R>
Triage<typename A::Number> triage(const A& a, const B& b, const R&... r) {
  if constexpr (!kInOrder<A, B>) {
    return triage(b, a, r...);
  } else if constexpr (kByOrientations<A, B, R...>) {
    return meet(a, b);
  } else {
    const auto result = compare(estimate(core(a), core(b)), reach_of(a, b, r...));
    auto valid = validity_mask(a, validity_mask(b, result.valid));
    ((valid = both(valid, sign_clear(r))), ...);
    return {valid, both(valid, result.decided), result.hit};
  }
}
