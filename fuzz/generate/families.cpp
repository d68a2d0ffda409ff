#include "generate/families.hpp"

#include <algorithm>

#include "generate/distortions.hpp"
#include "generate/figures.hpp"

namespace nearhit::kit {
namespace {

template <bool (*test)(Kind)>
bool one_shape(const Query& q) {
  return test(q.a) || test(q.b);
}
template <bool (*test)(Kind)>
bool both_shapes(const Query& q) {
  return test(q.a) && test(q.b);
}

bool always(const Query& /*query*/) { return true; }
constexpr auto a_segment = one_shape<has_edges>;
constexpr auto two_segments = both_shapes<has_edges>;
constexpr auto a_box = one_shape<is_box>;
constexpr auto a_chain = one_shape<is_polygonal>;
constexpr auto a_ring = one_shape<has_rings>;
constexpr auto a_polygon = one_shape<is_polygon>;
constexpr auto unbounded = one_shape<is_unbounded>;
bool a_span(const Query& q) { return a_segment(q) || a_box(q); }
bool along_a_segment(const Query& q) { return a_segment(q) && !a_box(q); }
bool no_point(const Query& q) { return !one_shape<is_point>(q); }
bool in_a_box(const Query& q) { return a_box(q) && !unbounded(q); }
bool an_inside(const Query& q) { return (a_box(q) || one_shape<is_round>(q)) && !unbounded(q); }
bool in_a_ring(const Query& q) { return a_ring(q) && !unbounded(q); }
bool in_a_polygon(const Query& q) { return a_polygon(q) && !unbounded(q); }
bool an_edge_each(const Query& q) { return a_chain(q) && two_segments(q); }
bool two_areas(const Query& q) { return both_shapes<has_rings>(q) || (a_ring(q) && a_box(q)); }
bool a_ring_and_corner(const Query& q) { return in_a_ring(q) && no_point(q) && !has_reach(q); }
constexpr auto a_ray = one_shape<has_vector>;
bool aims_at_an_edge(const Query& q) { return unbounded(q) && no_point(q); }
bool aims_at_bounded(const Query& q) { return unbounded(q) && !both_shapes<is_unbounded>(q); }
bool a_ray_and_bounded(const Query& q) { return a_ray(q) && aims_at_bounded(q); }
bool a_ray_and_inside(const Query& q) { return a_ray(q) && one_shape<has_inside>(q); }
bool alike(const Query& q) { return q.a == q.b; }
bool bounded_may_miss(const Query& q) { return !unbounded(q) && may_miss(*q.op); }
bool a_move(const Query& q) { return q.op->operand == Operand::move; }
/// The answer has a normal, and a round shape may hit an edge.
bool normal_at_a_radius(const Query& q) {
  return q.op->form.optional_numbers > 0 && has_reach(q) && a_span(q);
}
bool a_start(const Query& q) { return is_motion(*q.op); }
bool affine(const Query& q) { return a_segment(q) && !a_box(q) && !has_reach(q); }

bool a_host(const Query& q) {
  return q.op->looks_inside && (is_covering(*q.op) ? has_inside(q.a) : one_shape<has_inside>(q));
}
bool a_holed_host(const Query& q) {
  return a_host(q) && (is_covering(*q.op) ? is_polygon(q.a) : a_polygon(q));
}
bool is_cornered(Kind kind) { return is_box(kind) || has_rings(kind); }
bool twins(const Query& q) { return q.op->looks_inside && both_shapes<is_cornered>(q); }

bool reals(const Draw& d) { return d.precision != Precision::i32; }
bool integers(const Draw& d) { return !reals(d); }
bool far_out(const Draw& d) { return reals(d) || d.range.most >= 4096; }
/// To a formula such a radius is zero, so a contract that skips the one is spared the other.
bool tiny_radii(const Draw& d) {
  const int exponents = std::ilogb(d.range.most) - std::ilogb(d.range.least);
  return reals(d) && !skips(d.contract, Breach::zero_radius) &&
         exponents > format_of(d.precision).digits + 2;
}
bool any_length(const Draw& d) { return !d.contract.unit_directions; }
bool any_angles(const Draw& d) { return !a_polygon(d.query) || allows(d.contract, Style::convex); }
bool shears(const Draw& d) { return integers(d) && any_angles(d); }
bool a_spare_vertex(const Draw& d) { return any_angles(d) && d.contract.max_vertices > 3; }
bool diagonals(const Draw& d) { return d.contract.max_vertices > 3; }
bool teeth(const Draw& d) { return allows(d.contract, Style::star) && d.contract.max_vertices > 4; }
template <Style style>
bool chain_in_style(const Draw& d) {
  return d.query.a == Kind::polyline || d.query.b == Kind::polyline || allows(d.contract, style);
}
bool zigzags(const Draw& d) {
  return chain_in_style<Style::star>(d) && d.contract.max_vertices >= 6;
}
bool large_holes(const Draw& d) {
  return allows(d.contract, Style::holed) && d.contract.max_vertices >= 9;
}
bool roomy_holes(const Draw& d) {
  return allows(d.contract, Style::holed) && d.contract.max_vertices >= 7;
}
bool more_vertices(const Draw& d) {
  return chain_in_style<Style::convex>(d) && most_vertices(d.contract) > kDefaultMaxVertices;
}
bool a_screen(const Draw& d) { return d.range.most >= 4096; }
bool wider(const Draw& d) { return range_of(d.contract, d.precision).most > d.range.most; }
template <Style style>
bool in_style(const Draw& d) {
  return allows(d.contract, style);
}

// Never change what one of these makes: add a family, and raise kGeneratorVersion.
constexpr auto kFamilies = std::to_array<Family>({
    {"grid", "small integers", 8, always, lattice_figure, Stage::stand_ins},
    {"uniform", "random reals in general position", 6, always, figures::uniform, Stage::stand_ins,
     reals},
    {"square", "axis-parallel contact on which no formula rounds", 4, always, figures::square,
     Stage::stand_ins},
    {"shared-end", "an end, corner or centre in common", 2, always, figures::shared_end,
     Stage::stand_ins},
    {"t-contact", "a shape that ends on the inside of a segment", 2, a_segment, figures::t_contact,
     Stage::stand_ins},
    {"crossing", "shapes that pass through each other", 2, no_point, figures::crossing,
     Stage::stand_ins},
    {"collinear-overlap", "on one line, overlapping", 2, along_a_segment,
     figures::collinear_overlap, Stage::stand_ins},
    {"collinear-touch", "on one line, end to end", 1, along_a_segment, figures::collinear_touch,
     Stage::stand_ins},
    {"collinear-gap", "on one line, apart", 2, along_a_segment, figures::collinear_gap,
     Stage::stand_ins},
    {"collinear-decimal", "on one line in decimal, so not quite in binary", 3, along_a_segment,
     figures::collinear_decimal, Stage::stand_ins, reals},
    {"collinear-dense", "exactly on one line, with every digit in use", 4, along_a_segment,
     figures::collinear_dense, Stage::stand_ins, reals},
    {"nearly-collinear", "on one line but for rounding or a small step", 3, along_a_segment,
     figures::nearly_collinear, Stage::stand_ins, reals},
    {"collinear-noise", "apart on one line, where rounded orientations say they cross", 1,
     two_segments, figures::collinear_noise, Stage::stand_ins, reals, 2},
    {"parallel", "parallel segments on different lines", 2, two_segments, figures::parallel,
     Stage::stand_ins},
    {"nearly-parallel", "segments at a small angle", 3, two_segments, figures::nearly_parallel,
     Stage::stand_ins, reals},
    {"axis-parallel", "a segment along an axis, among random reals", 3, a_segment,
     figures::axis_parallel, Stage::stand_ins},
    {"nearly-axis-parallel", "a segment at a small angle to an axis", 2, a_segment,
     figures::nearly_axis_parallel, Stage::stand_ins, reals},
    {"zero-length", "a segment whose ends are equal", 3, a_segment, figures::zero_length,
     Stage::stand_ins},
    {"nearly-zero-length", "a very short segment", 2, a_segment, figures::nearly_zero_length,
     Stage::stand_ins, reals},
    {"zero-radius", "a radius or r of zero", 2, has_reach, figures::zero_radius, Stage::stand_ins},
    {"flat-box", "a box with no width or no height", 3, a_box, figures::flat_box, Stage::stand_ins},
    {"containment", "one shape inside the other", 2, an_inside, figures::containment, Stage::whole},
    {"inner-tangent", "touching a side of a box from inside", 2, in_a_box, figures::inner_tangent,
     Stage::whole},
    {"corner", "diagonally off a corner or an end", 2, always, figures::corner, Stage::stand_ins},
    {"tangent", "exactly touching, from Pythagorean triples", 4, always, figures::tangent,
     Stage::stand_ins},
    {"nearly-tangent", "a small gap or depth", 6, always, figures::nearly_tangent, Stage::stand_ins,
     reals},

    {"identical", "the same shape twice", 3, alike, figures::identical, Stage::whole, nullptr, 1,
     5},
    {"plain-hit", "a hit in general position", 14, always, figures::plain_hit, Stage::whole, reals,
     1, 5},
    {"slides-along", "a move that grazes an edge or a corner", 15, a_move, figures::slides_along,
     Stage::whole},
    {"just-misses", "apart, and any move passes by, stops short or leaves", 8, bounded_may_miss,
     figures::just_misses, Stage::whole, nullptr, 1, 5},

    {"level-with-vertex", "a point with the y or the x of a vertex", 12, a_ring,
     figures::level_with_vertex, Stage::whole},
    {"on-vertex", "a point on any vertex, convex or not", 2, a_chain, figures::on_vertex,
     Stage::whole},
    {"on-edge", "a point inside any edge", 4, a_chain, figures::on_edge, Stage::whole},
    {"edge-extension", "a point on the line of an edge, past its end", 4, a_chain,
     figures::edge_extension, Stage::whole},
    {"on-diagonal", "a point between two vertices that are not neighbours", 3, a_polygon,
     figures::on_diagonal, Stage::whole, diagonals},
    {"shared-edge", "a whole edge in common", 2, an_edge_each, figures::shared_edge, Stage::whole},
    {"crossed-bars", "an overlap with no vertex inside the other shape", 3, two_areas,
     figures::crossed_bars, Stage::whole},
    {"one-axis", "apart, along the normal of only one shape's edge", 6, a_ring_and_corner,
     figures::one_axis, Stage::whole},
    {"nested", "wholly inside a triangle or polygon", 6, in_a_ring, figures::nested, Stage::whole},
    {"in-hole", "wholly inside a hole", 8, in_a_polygon, figures::in_hole, Stage::whole,
     in_style<Style::holed>},
    {"in-notch", "outside a polygon, but inside its convex hull", 5, in_a_polygon,
     figures::in_notch, Stage::whole, in_style<Style::star>},
    {"sliver", "a very thin triangle or polygon", 2, a_ring, figures::sliver, Stage::whole},
    {"spike", "a polygon with one vertex far out", 2, a_polygon, figures::spike, Stage::whole,
     in_style<Style::star>},
    {"comb", "a polygon with a row of teeth", 4, a_polygon, figures::comb, Stage::whole, teeth},
    {"zero-area", "a ring with all its vertices on one line", 2, a_ring, figures::zero_area,
     Stage::whole},
    {"repeated-vertex", "a vertex twice in a row, or a ring closed by hand", 2, a_chain,
     figures::repeated_vertex, Stage::whole, a_spare_vertex},
    {"collinear-vertex", "a vertex inside a straight side", 2, one_shape<has_any_size>,
     figures::collinear_vertex, Stage::whole, a_spare_vertex},
    {"self-crossing", "a ring that crosses itself", 4, a_polygon, figures::self_crossing,
     Stage::whole, in_style<Style::crossed>},
    {"doubly-wound", "a ring that goes round twice", 2, a_polygon, figures::doubly_wound,
     Stage::whole, in_style<Style::doubled>},
    {"overlapping-rings", "a second ring that is no proper hole", 2, a_polygon,
     figures::overlapping_rings, Stage::whole, in_style<Style::overlaid>},
    {"regular", "a polygon with equal sides and angles", 3, a_chain, figures::regular, Stage::whole,
     any_angles, 4},
    {"zigzag", "a strip that zigzags or spirals", 4, one_shape<has_any_size>, figures::zigzag,
     Stage::whole, zigzags, 4},
    {"large-hole", "a concave hole, a large one, many, or one with an island", 6, a_polygon,
     figures::large_hole, Stage::whole, large_holes, 4},
    {"many-vertices", "over 12 vertices, often about a power of two", 3, one_shape<has_any_size>,
     figures::many_vertices, Stage::whole, more_vertices, 4},
    {"resting", "a start in exact contact that moves in, along or away", 10, a_start,
     figures::resting, Stage::whole, nullptr, 4},

    {"along-edge", "a ray or line on the line of an edge or a box's side", 4, aims_at_an_edge,
     figures::along_edge, Stage::whole},
    {"beside-edge", "a ray or line parallel to an edge, and off its line", 8, aims_at_an_edge,
     figures::beside_edge, Stage::whole},
    {"through-vertex", "a ray or line through a vertex, an end or a centre", 6, aims_at_bounded,
     figures::through_vertex, Stage::whole},
    {"grazing", "a ray or line that just touches a circle or a corner", 5, aims_at_bounded,
     figures::grazing, Stage::whole},
    {"passing-by", "a ray or line that just misses a circle or a corner", 10, aims_at_bounded,
     figures::passing_by, Stage::whole},
    {"starts-on-boundary", "a ray from a point of the boundary", 3, a_ray,
     figures::starts_on_boundary, Stage::whole},
    {"starts-inside", "a ray from inside the shape", 4, a_ray_and_inside, figures::starts_within,
     Stage::whole},
    {"pointing-away", "a ray that misses, though its line hits", 8, a_ray_and_bounded,
     figures::pointing_away, Stage::whole},

    {"decimal", "numbers with one decimal", 4, always, distortions::decimal, Stage::distortion,
     reals, 5, 1},
    {"tenths", "another family, divided by ten", 4, always, distortions::tenths, Stage::distortion,
     reals, 1, 5},
    {"ulp-nudge", "another family, moved by a few ulps", 6, always, distortions::ulp_nudge,
     Stage::distortion},
    {"offset", "another family, far from the origin", 4, always, distortions::offset,
     Stage::distortion, far_out},
    {"scaled", "another family, times a power of two", 12, always, distortions::rescaled,
     Stage::distortion, reals},
    {"mixed-exponents", "a power of two for each axis or number", 6, always,
     distortions::mixed_exponents, Stage::distortion, reals},
    {"dense-contact", "near contact, with every digit of both shapes in use", 8, always,
     distortions::dense_contact, Stage::distortion, reals, 2},
    {"collapsed-contact", "near contact, with both shapes shrunk to their centres", 2, a_span,
     distortions::collapsed_contact, Stage::distortion, reals, 2},
    {"smallest", "another family, at the bottom of the range", 3, always,
     distortions::smallest_or_zero, Stage::distortion, reals, 2, 5, distortions::smallest},
    {"halves", "another family, small and in halves or quarters", 5, always, distortions::halves,
     Stage::distortion, reals, 1, 5},
    {"tiny-radius", "another family, with radii of about an ulp of its size", 1, normal_at_a_radius,
     distortions::tiny_radius, Stage::distortion, tiny_radii, 3},
    {"direction-length", "another family, with a very short or long direction", 4, unbounded,
     distortions::direction_length, Stage::distortion, any_length},
    {"screen", "another family, at a pixel of a screen", 3, always, distortions::screen,
     Stage::distortion, a_screen, 4},
    {"power-of-two", "another family, with a size or a position about a power of two", 3, always,
     distortions::power_of_two, Stage::distortion, a_screen, 4},
    {"wide-range", "another family, with numbers up to 4e9", 7, always, distortions::wide_range,
     Stage::distortion, wider, 4},
    {"wide-contact", "near contact, with numbers up to 4e9", 2, always, distortions::wide_contact,
     Stage::distortion, wider, 5},
    {"whole-range", "random integers from all of the range", 10, always, distortions::whole_range,
     Stage::distortion, integers},
    {"large", "another family, in integers that fill the range", 20, always, distortions::large,
     Stage::distortion, integers},
    {"off-by-one", "the same, with a number or a shape moved by a unit or so", 15, always,
     distortions::off_by_one, Stage::distortion, integers},
    {"sheared", "another family, in large integers whose cross products are small", 6, affine,
     distortions::sheared, Stage::distortion, shears},

    {"inner-touch", "one shape in the other, exactly touching its boundary", 8, a_host,
     figures::inner_touch, Stage::whole},
    {"nearly-inner-touch", "one shape in the other, with a small clearance or a little way out", 8,
     a_host, figures::nearly_inner_touch, Stage::whole, reals},
    {"mostly-inside", "one shape in the other, or some way out of it", 12, a_host,
     figures::mostly_inside, Stage::whole},
    {"inscribed", "a shape on the other's own vertices and edges", 12, a_host, figures::inscribed,
     Stage::whole},
    {"around-hole", "a shape that fills a hole, or goes round one", 8, a_holed_host,
     figures::around_hole, Stage::whole, roomy_holes},
    {"nearly-identical", "shapes that share edges or a centre, or differ by ulps", 16, twins,
     figures::nearly_identical, Stage::whole},
});

/// What would be too rare for the query at its plain weight.
int emphasis(const Family& family, const Query& q) {
  if (family.stage == Stage::scene) return 1;
  // Numbers are judged only on a hit.
  const bool needs_hits = (may_miss(*q.op) || q.op->looks_inside) && has_numbers(*q.op);
  // The figures of a collision are seldom covered.
  if (is_covering(*q.op) && (family.applies == a_host || family.applies == a_holed_host))
    return a_chain(q) ? 7 : 4;
  if (family.builder == figures::nearly_identical) return 3;
  if (family.builder == figures::plain_hit && needs_hits) return 10;
  if (family.builder == figures::just_misses && needs_hits) return 4;
  // Lines miss only if they are parallel.
  if (family.builder == figures::beside_edge && both_shapes<is_unbounded>(q)) return 7;
  if (family.builder == figures::passing_by && needs_hits) return 3;
  // It is one case in twenty, with those that are distorted.
  if (family.builder == figures::many_vertices)
    return (a_polygon(q) ? 3 : 2) * (needs_hits ? 2 : 1);
  // These queries have twice the figures.
  return family.stage == Stage::distortion &&
                 (a_chain(q) || unbounded(q) || needs_hits || q.op->looks_inside)
             ? 2
             : 1;
}

/// Null if the generator's version lacks the family.
auto builder_for(const Family& family, const Draw& d) -> Case (*)(Draw&) {
  const bool first = is_collision(*d.query.op) && !a_chain(d.query) && !unbounded(d.query);
  if (d.version >= (first ? family.first_queries_since : family.since)) return family.builder;
  return d.version >= family.since ? family.before_that : nullptr;
}

int weight_of(const Family& family, const Draw& d) {
  if (!suits(family, d)) return 0;
  // Where a flag asks for many vertices, every family has some.
  if (family.builder == figures::many_vertices && d.contract.states_max_vertices)
    return family.weight;
  return family.weight * emphasis(family, d.query);
}

FamilyId draw_among(Draw& d, bool figures_only) {
  const bool scene = is_scene(*d.query.op);
  const std::span<const Family> table = scene ? scene_families() : kFamilies;
  boost::container::small_vector<int, kFamilies.size()> weights(table.size());
  int total = 0;
  for (std::size_t i = 0; i < table.size(); ++i) {
    if (!figures_only || table[i].stage != Stage::distortion)
      total += weights[i] = weight_of(table[i], d);
  }
  FamilyId id = 0;
  for (int left = d.choices.integer(0, total - 1); (left -= weights[id]) >= 0;) ++id;
  return scene ? kFamilies.size() + id : id;
}

}  // namespace

std::span<const Family> families() {
  static const std::vector<Family> all = [] {
    std::vector<Family> rows(kFamilies.begin(), kFamilies.end());
    rows.insert(rows.end(), scene_families().begin(), scene_families().end());
    return rows;
  }();
  return all;
}

std::optional<FamilyId> find_family(std::string_view name) {
  const auto found = std::ranges::find(families(), name, &Family::name);
  if (found == families().end()) return std::nullopt;
  return static_cast<FamilyId>(found - families().begin());
}

bool suits(const Family& family, const Draw& d) {
  return (family.stage == Stage::scene) == is_scene(*d.query.op) &&
         builder_for(family, d) != nullptr && family.applies(d.query) &&
         (family.allowed == nullptr || family.allowed(d));
}

FamilyId draw_family(Draw& d) { return draw_among(d, false); }

Case build(Draw& d, const Family& family) {
  const auto builder = builder_for(family, d);
  switch (family.stage) {
    case Stage::stand_ins: return normalized(with_move(d, grown(d, builder, family.applies)));
    case Stage::whole: return normalized(with_move(d, {builder(d)}));
    case Stage::scene: return builder(d);
    case Stage::distortion: break;
  }
  return normalized(builder(d));
}

Case any_figure(Draw& d) { return build(d, kFamilies[draw_among(d, true)]); }

}  // namespace nearhit::kit
