// Two shapes laid over each other: the plane sweep of Bentley and Ottmann, with exact predicates.
//
// It stops at each vertex and each crossing, in the order of x and then of y. That is a sweep line
// that leans by a hair, so an upright edge is like any other. It assumes nothing of the rings. With
// k crossings it takes time (n + k) log n, and moves an array of the edges that the line cuts.
#pragma once

#include <cstdint>
#include <span>

#include "../numeric/small_vector.hpp"
#include "../shapes/edges.hpp"

namespace nearhit::detail {

class Overlay {
 public:
  /// It allocates for more edges than this in all, or for four times as many crossings in waiting.
  static constexpr std::size_t kMostInline = 64;

  /// A bit for each shape.
  using Shapes = std::uint8_t;
  static constexpr Shapes kFirst = 1, kSecond = 2, kBoth = 3;

  using Id = std::uint32_t;
  struct Edge {
    Segment ends;  // in the order of the sweep
    Shapes owner;
    Shapes above;  // those that enclose the gap up to the next edge, which may lie on this one
  };

  /// A vertex, or a crossing of two edges away from their ends.
  struct Stop {
    Point at;
    Point rest;          // with this added, `at` is within 2^-57 of the edges' largest number
    Point doubt;         // bounds the error of `at` alone, and is zero if there is none
    Id lower, upper;     // the edges before they cross. A vertex has the same number in both.
    std::uint32_t hint;  // where `lower` was among the edges that the line cut
  };

  /// The shapes must be bounded. Their radii are left out.
  Overlay(const Edges& a, const Edges& b);

  /// Goes to the next stop, if there is one.
  bool advance();

  [[nodiscard]] std::size_t size() const { return edges_.size(); }
  const Edge& operator[](Id id) const { return edges_[id]; }

  [[nodiscard]] const Stop& stop() const { return stop_; }
  /// The shapes that have an edge or a vertex at the stop, and those that enclose what is below it.
  [[nodiscard]] Shapes present() const { return present_; }
  [[nodiscard]] Shapes below() const { return below_; }
  /// The edges that come to the stop, and those that go on from it, from the lowest up.
  [[nodiscard]] std::span<const Id> arriving() const {
    return {arriving_.begin(), arriving_.end()};
  }
  [[nodiscard]] std::span<const Id> leaving() const { return {leaving_.begin(), leaving_.end()}; }

 private:
  struct End {
    Point at;
    Id edge;
  };

  [[nodiscard]] int compare(const Stop& p, const Stop& q, double Point::*axis) const;
  [[nodiscard]] bool is_after(const Stop& p, const Stop& q) const;
  [[nodiscard]] bool passes_crossing(Id id) const;
  [[nodiscard]] std::size_t place_of(Id id, std::size_t hint) const;
  void expect_crossing(std::size_t place);
  void pass_vertex();
  bool pass_crossing();
  void replace(std::size_t begin, std::size_t end);

  SmallVector<Edge, kMostInline> edges_;
  SmallVector<End, 2 * kMostInline> ends_;        // sorted
  SmallVector<Stop, 4 * kMostInline> crossings_;  // a heap, which may hold one twice
  SmallVector<Id, kMostInline> cut_;              // by the line, from the lowest up
  SmallVector<Id, kMostInline> arriving_, leaving_;
  std::size_t next_end_ = 0;
  Stop stop_{};
  Shapes filled_, present_ = 0, below_ = 0;
};

}  // namespace nearhit::detail
