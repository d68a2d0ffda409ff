"""The faults that plant_faults.py plants."""

# By the source in fast/src that is compiled with the fault, and then by the file that is changed:
# the name, the text, and what replaces it.
FAULTS = {
    "collide/tuned.cpp": {
        "filter/error_bounds.hpp": [
            ("gap error shrunk 1,024 times", "kGapError = 0x1p-45", "kGapError = 0x1p-55"),
            ("gap floor dropped", "kGapFloor = 0x1p-800", "kGapFloor = 0"),
            ("orientation error dropped", "kOrientationError = 0x1p-49", "kOrientationError = 0"),
            ("padding too large", "kPadding = 0x1p-900", "kPadding = 0x1p-700"),
            ("range guard dropped", "kLargestSize = 0x1p1000", "kLargestSize = __builtin_inf()"),
            ("grid too wide", "kGridShift = 0x1.8p28", "kGridShift = 0x1.8p18"),
            ("grid takes tiny numbers", "kGridLeast = 0x1p-400", "kGridLeast = 0x1p-900"),
            ("pixels too fine", "kPixelShift = 0x1.8p44", "kPixelShift = 0x1.8p34"),
            ("pixels reach too far", "kPixelReach = 0x1p17", "kPixelReach = 0x1p27"),
        ],
        "filter/pixels.hpp": [
            ("pixels take an infinity", "merged_bits(stray, sum - sum)", "merged_bits(stray, stray)"),
            ("pixels take a negative radius", "&& !negative", ""),
            ("pixels take an inverted box", "from_bits(both_axes(min) > both_axes(max))", "stray"),
            ("pixels take any corner", "check(both_axes(max));", ""),
        ],
        "filter/formula.hpp": [
            ("foot not clamped", "L(0.0)), L(1.0))", "L(0.0)), L(2.0))"),
            ("wrong diagonal in the filter", "upward = s.b.y > s.a.y", "upward = s.a.y > s.b.y"),
            ("negative radius let through", "both(valid, sign_clear(shape.radius))", "valid"),
        ],
        "filter/grid.hpp": [
            ("grid compares values, not bits", "no_bits(abs(stray))", "L(0.0) >= abs(stray)"),
            ("grid ignores a segment's ends", "max(abs(cross(v, w)), dot(v, w))", "abs(cross(v, w))"),
            ("grid joins segments on one line", "L(0.0) >= estimate(bounds(s), bounds(t)).gap", "~Mask{}"),
        ],
        "filter/one_query.hpp": [
            ("ends in doubt have no band", " + gap_error(size + reach * reach)", ""),
            ("crossing in doubt has no band", "straddle >= -orientation_error(size)", "straddle >= size"),
        ],
        "exact/core_pairs.hpp": [
            ("crossing skipped", "|| segments_meet(s, diagonal)", ""),
            ("wrong diagonal in the exact stage", "s.b.x) == less(", "s.b.x) != less("),
            ("outline in an outline", "&& !deep_inside(b.box, a.box, reach)", ""),
        ],
        "collide/tuned.cpp": [
            ("an end skipped", "parts & simd::kEndsInDoubt", "parts & 7U"),
            ("a radius forgotten", "radius_of(a), radius_of(b), r...", "radius_of(a), 0, r..."),
        ],
    },
    "exact/predicates.cpp": {
        "exact/polynomials.hpp": [
            ("< for <= between points", "(p - q, reach)) <= 0", "(p - q, reach)) < 0"),
            ("< for <= beside a segment", "(d, w, reach)) <= 0", "(d, w, reach)) < 0"),
        ],
        "exact/fixed.hpp": [
            ("fixed point overlooks lost bits", "top * Double2(0x1p-8)", "top * Double2(0x1p-12)"),
            ("fixed point drops a carry", " + (low >> 64U)", ""),
            ("fixed point drops a borrow", " - (a.low < b.low ? 1 : 0)", ""),
        ],
        "exact/predicates.cpp": [
            ("< for <= on the grid", "* across <= Int128", "* across < Int128"),
            ("slack too small", "kSlack{6}", "kSlack{3}"),
            ("fixed point joins segments on one line", "lines_part_ends && boxes_meet(s, t)", "lines_part_ends"),
        ],
        "exact/dyadic.hpp": [
            ("carry lost in a sum", "carry = result.append(", "carry = 0 * result.append("),
            ("last carry lost in a product", "high + 1; carry != 0;", "high + 1; carry == 1;"),
        ],
        "numeric/binary.hpp": [
            ("subnormals misread", "field - normal", "(field > 0 ? field - 1 : 1)"),
            ("zero tested with ==", "(std::bit_cast<std::uint64_t>(value) << 1U) == 0", "value == 0"),
        ],
    },
    "collide/general.cpp": {
        "filter/error_bounds.hpp": [
            ("side error shrunk 4 times", "kSideError = 0x1p16", "kSideError = 0x1p14"),
            ("too many cells", "kCellMargin = 0x1.004p0", "kCellMargin = 0x1.8p-1"),
            ("probe's side error dropped", "kProbeSideError = 0x1p-22F", "kProbeSideError = 0"),
            ("probe's gap error dropped", "kProbeGapError = 0x1p-18F", "kProbeGapError = 0"),
            ("probe's floor dropped", "kProbeFloor = 0x1p-90F", "kProbeFloor = 0"),
        ],
        "filter/side_matrix.hpp": [("matrix half transposed", "swap(0x00000000F0F0F0F0, 28);", "")],
        "collide/small_shapes.hpp": [
            ("small chain closed", "shape.closed || shape.count == 1 ? 0x80U : 0U", "0x80U"),
            ("small polygon holds nothing", "a.filled & has_room(box_a, box_b)", "false"),
            ("small polygon hides NaN", " + abs(sum)", ""),
            ("small box leaves out a vertex", "at(most - most / 2)", "at(most / 2)"),
            ("probe in doubt holds nothing", "return locate_in(ring, p) <= 0;", "return false;"),
            ("edge in doubt not counted", "(count, ring, open)", "(count, ring, open & 0x7FU)"),
        ],
        "shapes/edges.hpp": [
            ("block leaves out its first vertex", "{at(begin - 1), at(begin - 1)}", "{at(begin), at(begin)}"),
            ("block hides NaN", "(zeros[2] * zeros[3])", "zeros[2]"),
        ],
    },
    "distance/cast.cpp": {
        "distance/quick_cast.hpp": [
            ("cast trusts any sign", "kClearShare = 0x1p-28", "kClearShare = 0"),
            ("cast ignores an origin inside", "odd && edges.filled()", "false"),
        ],
        "distance/twofold.hpp": [("twofold product drops a term", " + a.low * b.high", "")],
    },
    "distance/distance.cpp": {
        "distance/quick_witness.hpp": [
            ("witness decides a tie", "size * Double2(0x1p-90)", "Double2(0.0)"),
            ("witness ignores a crossing", "both(cross.decided, ~cross.hit)", "cross.decided"),
        ],
    },
    "motion/landing.cpp": {
        "motion/landing.cpp": [("sweep's stop not confirmed", "if (same_point(end, leg.from) ||", "if (true ||")],
    },
}
