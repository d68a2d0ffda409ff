// The families for polygons, rays, moves and integers must make what their names say, and the
// others must keep their contact when a shape is grown.
#include "kit/samples.hpp"

namespace nearhit::kit {
namespace {

/// Whether it holds of the cores in either order.
template <class Test>
bool either_way(const Case& c, Test test) {
  const Case bare = cores(c);
  return test(bare.a, bare.b) || test(bare.b, bare.a);
}

template <class Test>
bool some_host(const Case& c, Test test) {
  return either_way(c, [&](const Shape& host, const Shape& /*guest*/) {
    return is_polygonal(host.kind) && test(host);
  });
}

/// Whether it holds of a corner of one shape and an edge of the other, which is polygonal.
template <class Test>
bool some_corner_and_edge(const Case& c, Test test) {
  return either_way(c, [&](const Shape& host, const Shape& guest) {
    return is_polygonal(host.kind) && std::ranges::any_of(plane::corners(guest), [&](Point p) {
             return std::ranges::any_of(plane::edges(host),
                                        [&](plane::Edge edge) { return test(p, edge); });
           });
  });
}

bool lies_on(Point p, plane::Edge edge, Kind kind) {
  return shapes_meet({Kind::point, {p}}, {kind, {edge.from, edge.to}});
}
bool is_an_end(Point p, plane::Edge edge) { return same(p, edge.from) || same(p, edge.to); }

int side_of(plane::Edge edge, Point p) {
  return oracle::side({view({Kind::line, {edge.from, edge.to}}), view({Kind::point, {p}})});
}

bool has_separating_edge(const Shape& shape, const Shape& other) {
  return std::ranges::any_of(plane::edges(shape), [&](plane::Edge edge) {
    const int side = side_of(edge, first(other));
    return side != 0 &&
           std::ranges::all_of(plane::corners(other),
                               [&](Point p) { return side_of(edge, p) == side; }) &&
           std::ranges::none_of(plane::corners(shape),
                                [&](Point p) { return side_of(edge, p) == side; });
  });
}

bool has_corner_on_diagonal(const Shape& host, const Shape& guest) {
  if (host.kind != Kind::polygon) return false;
  const std::size_t count = host.ring_ends[0];
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = i + 2; j < count - (i == 0 ? 1 : 0); ++j) {
      const plane::Edge diagonal{host.vertices[i], host.vertices[j]};
      if (std::ranges::any_of(plane::corners(guest), [&](Point p) {
            return !is_an_end(p, diagonal) && lies_on(p, diagonal, Kind::segment);
          }))
        return true;
    }
  }
  return false;
}

/// In a triangle of three successive vertices, and so in the convex hull.
bool is_in_a_corner(const Shape& host, const Shape& guest) {
  const Vertices& v = host.vertices;
  for (std::size_t i = 0; i < v.size() && host.kind == Kind::polygon; ++i) {
    if (shapes_meet({Kind::triangle, {v[i], v[(i + 1) % v.size()], v[(i + 2) % v.size()]}}, guest))
      return true;
  }
  return false;
}

/// The area over the square of the longest edge.
double plumpness(const Shape& shape) {
  double longest = 0;
  for (const plane::Edge edge : plane::edges(shape))
    longest = std::max(longest, plane::length(along(edge)));
  return std::abs(plane::twice_area(rings(shape)[0])) / (2 * longest * longest);
}

bool has_far_vertex(const Shape& shape) {
  std::vector<double> lengths;
  for (const plane::Edge edge : plane::edges(shape)) lengths.push_back(plane::length(along(edge)));
  std::ranges::sort(lengths, std::greater{});
  return lengths.size() > 3 && lengths[1] > 3 * lengths[2];
}

/// Whether an edge is parallel to the ray or line, and is on its line or is not.
bool has_parallel_edge(const Case& c, bool collinear) {
  return either_way(c, [&](const Shape& ray, const Shape& target) {
    return is_unbounded(ray.kind) &&
           std::ranges::any_of(plane::edges(target), [&](plane::Edge edge) {
             const oracle::Relation r = relation({ray, {Kind::segment, {edge.from, edge.to}}});
             return r.parallel && r.collinear == collinear;
           });
  });
}

bool passes_a_corner(const Shape& ray, const Shape& target) {
  return is_unbounded(ray.kind) && std::ranges::any_of(plane::corners(target), [&](Point p) {
           return !same(p, first(ray)) && shapes_meet(ray, {Kind::point, {p}});
         });
}

/// Of the first ray's origin, against the other shape.
Case from_origin(Case c) {
  if (c.a.kind != Kind::ray) c = swapped(c);
  return {{Kind::point, {first(c.a)}}, c.b, 0, collision(), c.precision};
}

bool is_near_tie(const Case& c, double limit) { return !exact(c).margin_exceeds(limit); }

}  // namespace

const Promises& general_promises() {
  using plane::Edge;
  static const Promises table{
      {"identical", {1, [](const Case& c) { return relation(c).identical; }}},
      {"plain-hit", {0.85, [](const Case& c) { return exact(c).within(); }}},
      {"slides-along",
       {0.7, [](const Case& c) { return exact(c).margin() == 0 && !same(c.move, {}); }}},
      {"just-misses", {0.7, [](const Case& c) { return !exact(c).within(); }}},
      {"level-with-vertex",
       {1,
        [](const Case& c) {
          return some_corner_and_edge(
              c, [](Point p, Edge e) { return p.y == e.to.y || p.x == e.to.x; });
        }}},
      {"on-vertex", {1, [](const Case& c) { return some_corner_and_edge(c, is_an_end); }}},
      {"on-edge",
       {0.9,
        [](const Case& c) {
          return some_corner_and_edge(
              c, [](Point p, Edge e) { return !is_an_end(p, e) && lies_on(p, e, Kind::segment); });
        }}},
      {"edge-extension",
       {0.9,
        [](const Case& c) {
          return some_corner_and_edge(c, [](Point p, Edge e) {
            return lies_on(p, e, Kind::line) && !lies_on(p, e, Kind::segment);
          });
        }}},
      {"on-diagonal", {0.9, [](const Case& c) { return either_way(c, has_corner_on_diagonal); }}},
      {"shared-edge", {0.9, [](const Case& c) { return relation(c).collinear_overlap; }}},
      {"crossed-bars", {1, [](const Case& c) { return relation(cores(c)).no_vertex_inside; }}},
      {"one-axis",
       {0.6,
        [](const Case& c) {
          return !exact(c).within() &&
                 has_separating_edge(c.a, c.b) != has_separating_edge(c.b, c.a);
        }}},
      {"nested",
       {0.95, [](const Case& c) { return relation(c).containment && !relation(c).contact; }}},
      {"in-hole", {0.9, [](const Case& c) { return relation(c).in_hole && !exact(c).within(); }}},
      {"in-notch",
       {0.9, [](const Case& c) { return !exact(c).within() && either_way(c, is_in_a_corner); }}},
      {"sliver",
       {0.85,
        [](const Case& c) {
          return some_host(
              c, [](const Shape& s) { return !facts_of(s).zero_area && plumpness(s) < 0.05; });
        }}},
      {"spike", {0.85, [](const Case& c) { return some_host(c, has_far_vertex); }}},
      {"comb",
       {1,
        [](const Case& c) {
          return some_host(
              c, [](const Shape& s) { return facts_of(s).least == PolygonClass::simple; });
        }}},
      {"zero-area", {1, breaks<Breach::zero_area>}},
      {"repeated-vertex",
       {0.95,
        [](const Case& c) {
          return has(c, Breach::repeated_vertex) ||
                 some_host(c, [](const Shape& s) { return same(first(s), last(s)); });
        }}},
      {"collinear-vertex", {0.95, breaks<Breach::collinear_vertex>}},
      {"self-crossing",
       {1,
        [](const Case& c) {
          return some_host(c, [](const Shape& s) {
            return s.ring_ends.size() == 1 && facts_of(s).least == PolygonClass::any;
          });
        }}},
      {"doubly-wound",
       {1,
        [](const Case& c) {
          return some_host(c, [](const Shape& s) {
            const auto half = s.vertices.begin() + s.vertices.size() / 2;
            return !facts_of(s).zero_area &&
                   std::equal(s.vertices.begin(), half, half, s.vertices.end(), same);
          });
        }}},
      {"overlapping-rings",
       {0.9,
        [](const Case& c) {
          return some_host(c, [](const Shape& s) {
            return s.ring_ends.size() == 2 && facts_of(s).least == PolygonClass::any;
          });
        }}},
      {"along-edge", {0.85, [](const Case& c) { return has_parallel_edge(c, true); }}},
      {"beside-edge", {0.85, [](const Case& c) { return has_parallel_edge(c, false); }}},
      {"through-vertex", {1, [](const Case& c) { return either_way(c, passes_a_corner); }}},
      {"grazing", {1, [](const Case& c) { return exact(c).margin() == 0; }}},
      {"passing-by",
       {1, [](const Case& c) { return !exact(c).within() && !relation(c).behind_origin; }}},
      {"starts-on-boundary",
       {1,
        [](const Case& c) {
          const Case start = from_origin(c);
          return has_inside(start.b.kind) ? oracle::locate(exact(start)) == 0
                                          : exact(start).within();
        }}},
      {"starts-inside",
       {0.8, [](const Case& c) { return oracle::locate(exact(from_origin(c))) == 1; }}},
      {"pointing-away", {1, [](const Case& c) { return relation(c).behind_origin; }}},
      {"tenths",
       {0.3,
        [](const Case& c) {
          const auto is_tenths = [](double v) {
            return std::abs(10 * v - std::round(10 * v)) < 1e-3;
          };
          return !every_number(c, whole) && every_number(c, is_tenths);
        }}},
      {"halves",
       {0.7,
        [](const Case& c) {
          return !every_number(c, whole) && every_number(c, [](double v) { return whole(4 * v); });
        }}},
      {"tiny-radius",
       {0.9,
        [](const Case& c) {
          const double ulp = format_of(c.precision).epsilon * magnitude(c);
          return 0 < total_reach(c) && total_reach(c) < 16 * ulp;
        }}},
      {"direction-length",
       {0.25,
        [](const Case& c) {
          return either_way(c, [&](const Shape& s, const Shape& other) {
            const double ratio =
                plane::max_norm(direction(s)) / plane::max_norm(first(other) - first(s));
            return is_unbounded(s.kind) && std::isnormal(ratio) &&
                   (ratio < 0x1p-8 || ratio > 0x1p8);
          });
        }}},
      {"whole-range", {1, [](const Case& c) { return magnitude(c) > 0.7 * INT32_MAX; }}},
      {"large", {0.06, [](const Case& c) { return magnitude(c) > 1e9 && exact(c).margin() == 0; }}},
      {"off-by-one",
       {0.05,
        [](const Case& c) {
          return magnitude(c) > 1e9 && exact(c).margin() != 0 && is_near_tie(c, 3);
        }}},
      {"sheared", {0.4, [](const Case& c) { return magnitude(c) > 1e8 && is_near_tie(c, 1e-3); }}},
  };
  return table;
}

namespace {

/// Checks the promise for a sample of the queries, in any of the subjects that the family suits.
void expect_promise(std::string_view family_name, Promise promise, bool (*wanted)(const Query&)) {
  const FamilyId id = find_family(family_name).value_or(0);
  const Family& family = families()[id];
  ASSERT_EQ(family.name, family_name);
  Choices choices(1);
  std::vector<Subject> subjects;
  for (const Precision precision : {Precision::f64, Precision::f32, Precision::i32}) {
    for (const Subject& s : some_subjects(precision, "--range full --polygons any", 1)) {
      const Draw d{choices, s.query,     precision, range_of(s.contract, precision),
                   1,       s.generator, s.contract};
      if (wanted(s.query) && suits(family, d)) subjects.push_back(s);
    }
  }
  ASSERT_FALSE(subjects.empty()) << family.name;
  for (int sample = 0; sample < 24; ++sample) {
    const Subject& subject = subjects[choices.below(subjects.size())];
    constexpr int kTries = 300;
    int made = 0;
    int kept = 0;
    std::string broken;
    for (int i = 0; i < kTries; ++i) {
      const auto c = generate(choices, subject, id);
      if (!c) continue;
      ++made;
      if (promise.holds(*c)) {
        ++kept;
      } else {
        broken = describe(*c);
      }
    }
    EXPECT_GE(made, kTries / 2) << family.name << ' ' << name(subject.query);
    EXPECT_GE(kept, promise.share * made)
        << family.name << ' ' << name(subject.query) << ": " << broken;
  }
}

// A sweep has its figure at the moment of contact, and not at the start.
bool stands_still(const Query& query) { return query.op->operand != Operand::move; }

TEST(GeneralFamilies, EachMakesItsDegeneracy) {
  for (const auto& [family, promise] : general_promises()) {
    const bool moves = family == "slides-along" || family == "just-misses" || family == "plain-hit";
    expect_promise(family, promise,
                   moves ? [](const Query& /*query*/) { return true; } : stands_still);
  }
}

TEST(GeneralFamilies, TheContactOfAStandInSurvivesItsGrowth) {
  const Promises grown{
      {"grid", {1, [](const Case& c) { return every_number(c, whole); }}},
      {"shared-end", {1, [](const Case& c) { return exact(cores(c)).within(); }}},
      {"crossing", {0.8, [](const Case& c) { return relation(c).crossing; }}},
      {"collinear-overlap",
       {0.9, [](const Case& c) { return relation(c).collinear_overlap || relation(c).contact; }}},
      {"containment", {1, [](const Case& c) { return relation(c).containment; }}},
      {"tangent", {0.3, [](const Case& c) { return exact(c).margin() == 0; }}},
      {"nearly-tangent",
       {0.15, [](const Case& c) { return exact(c).margin() != 0 && is_near_tie(c, 0.1); }}},
  };
  for (const auto& [family, promise] : grown) {
    expect_promise(family, promise, [](const Query& query) {
      return stands_still(query) && (is_polygonal(query.a) || is_polygonal(query.b));
    });
  }
}

}  // namespace
}  // namespace nearhit::kit
