#include "by_edges.hpp"

#include "exact/predicates.hpp"
#include "input.hpp"

namespace nearhit::detail {
namespace {

/// Segments, each with a number of the caller's.
struct Tagged {
  void add(const Segment& segment, std::uint32_t tag) {
    segments.push_back(segment);
    tags.push_back(tag);
  }

  std::vector<Segment> segments;
  std::vector<std::uint32_t> tags;
};

/// The leftmost vertex of each ring, with its feature. Those of nested rings tend to lie in a row,
/// which keeps the walk short.
Tagged ring_vertices(const bulk::Features& features) {
  Tagged vertices;
  for (std::uint32_t i = 0; i < features.size(); ++i) {
    for (const ShapeRef& part : parts_at(features, i)) {
      const Edges edges(part);
      for (std::size_t ring = 0; ring < edges.ring_count(); ++ring) {
        Point least = edges.vertex(edges.ring_begin(ring));
        for (std::size_t v = edges.ring_begin(ring); v < edges.ring_end(ring); ++v)
          least = std::ranges::min(least, edges.vertex(v), {}, &Point::x);
        vertices.add({least, least}, i);
      }
    }
  }
  return vertices;
}

/// Whether the path crosses the edge, once it is moved by (e, e^2) for an e that is small enough to
/// change no sign that is not zero. It then passes through no vertex and ends on no edge.
bool crosses_when_moved(const Segment& path, const Segment& edge) {
  const auto is_left = [](const Segment& s, Point p, bool is_point_moved) {
    if (const int side = orientation(s, p); side != 0) return side > 0;
    return (s.a.y != s.b.y ? s.a.y > s.b.y : s.b.x > s.a.x) == is_point_moved;
  };
  return is_left(edge, path.a, true) != is_left(edge, path.b, true) &&
         is_left(path, edge.a, false) != is_left(path, edge.b, false);
}

}  // namespace

EdgeFeatures::EdgeFeatures(const bulk::Features& whole) {
  const std::size_t most = vertices_in(whole.parts);
  if (most >= kNoShape) throw std::length_error("2^32 - 1 edges or more");
  parts.reserve(most);
  for (std::size_t i = 0; i < whole.size(); ++i) {
    for (const ShapeRef& part : parts_at(whole, i)) {
      if (part.kind != Kind::outline && part.borrowed.empty()) {
        parts.push_back(part);
        continue;
      }
      const Edges edges(part);
      for (std::size_t k = 0; k < edges.size(); ++k) parts.emplace_back(edges[k]);
    }
    ends.push_back(parts.size());
  }
}

void walk_rings(const bulk::Features& inner, const bulk::Features& outer,
                const std::function<void(std::uint32_t, const Holders&, std::uint64_t)>& visit) {
  Tagged edges;
  for (std::uint32_t part = 0; part < outer.parts.size(); ++part) {
    if (outer.parts[part].kind != Kind::polygon) continue;
    const Edges own(outer.parts[part]);
    for (std::size_t k = 0; k < own.size(); ++k) edges.add(own[k], part);
  }
  if (edges.tags.empty()) return;
  const auto edge_set = set_of<double>(edges.segments);
  const Tagged vertices = ring_vertices(inner);
  const auto stops = set_of<double>(vertices.segments);  // the tree's order keeps steps short

  const std::vector<std::uint32_t> owners = owners_of(outer);
  struct Held {
    std::uint32_t polygons = 0;
    std::uint64_t since = 0;
  };
  std::vector<Held> held(outer.size());
  std::vector<bool> is_inside(outer.parts.size());
  Holders holders;
  std::uint64_t time = 0;
  Point from{std::numeric_limits<double>::max(), 0};  // moved, it is outside all
  for (const Item& stop : items_of(stops->tree, stops->tree.root)) {
    throw_if_stopped(stop_flag());
    const std::array step{std::exchange(from, stop.segment.a), stop.segment.a};
    any_item_near(edge_set->tree, prepare(Kind::segment, step, {}, 0), 0, [&](const Item& edge) {
      if (!crosses_when_moved({step[0], step[1]}, edge.segment)) return false;
      const std::uint32_t part = edges.tags[edge.index];
      is_inside[part].flip();
      auto& [polygons, since] = held[owners[part]];
      if (is_inside[part] && polygons++ == 0)
        holders.emplace_hint(holders.end(), since = ++time, owners[part]);
      if (!is_inside[part] && --polygons == 0) holders.erase(since);
      return false;
    });
    visit(vertices.tags[stop.index], holders, time);
  }
}

}  // namespace nearhit::detail
