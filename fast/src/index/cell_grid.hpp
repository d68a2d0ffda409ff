// A grid over a polygon, which settles most points with one look-up.
//
// It is exact though its arithmetic rounds. A cell is by definition the points that `address_of`
// sends to it, and that function never falls as x or y rises. So an edge stays within the block of
// cells between those of its two ends, and a cell in no such block is wholly inside or outside.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "bounds.hpp"

namespace nearhit::detail {

class CellGrid {
 public:
  enum Cell : std::uint8_t { kOutside, kInside, kMixed };

  /// With no cells, it calls every point mixed.
  CellGrid() = default;

  /// It has fewer than `most` cells if the edges are so long that marking them would be slow.
  CellGrid(std::span<const Point> points, std::span<const std::uint32_t> ring_ends,
           const Bounds& bounds, std::size_t most);

  [[nodiscard]] Cell cell_of(Point p) const {
    if (cells_.empty()) return kMixed;
    const auto [column, row] = address_of(p);
    return static_cast<Cell>(cells_[row * columns_ + column]);
  }

  /// Whether a small box is surely outside, with no edge in it.
  [[nodiscard]] bool is_outside(const Bounds& box) const {
    if (cells_.empty()) return false;
    const Address low = address_of(as_point(box.low));
    const Address high = address_of(as_point(box.high));
    if (high.column - low.column > 7 || high.row - low.row > 7) return false;
    unsigned any = kOutside;
    for (std::size_t row = low.row; row <= high.row; ++row) {
      for (std::size_t column = low.column; column <= high.column; ++column)
        any |= cells_[row * columns_ + column];
    }
    return any == kOutside;
  }

 private:
  struct Address {
    std::size_t column, row;
  };

  /// The outermost cells reach to infinity.
  [[nodiscard]] Address address_of(Point p) const {
    const Double2 at = min(max((both_axes(p) - origin_) * scale_, Double2(0.0)), last_);
    return {static_cast<std::size_t>(static_cast<int>(at.lanes[0])),
            static_cast<std::size_t>(static_cast<int>(at.lanes[1]))};
  }

  std::size_t lay_out(const Bounds& area, std::size_t most);
  template <class Visit>
  void for_blocks(std::span<const Point> points, std::span<const std::uint32_t> ring_ends,
                  Visit visit) const;

  Double2 origin_{0.0}, scale_{0.0}, last_{0.0};
  std::size_t columns_ = 0;
  std::vector<std::uint8_t> cells_;
};

}  // namespace nearhit::detail
