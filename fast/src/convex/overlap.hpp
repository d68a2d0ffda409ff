// Exact tests of a position, or of a straight path, against a sum.
#pragma once

#include "sum.hpp"

namespace nearhit::detail {

/// 1 if p is out past the line of a face, 0 if on it, and otherwise -1. That line is moved out by
/// the reach and by `margin`.
int side_of_face(const Sum& sum, std::size_t k, Point p, double margin = 0);

/// Whether the path meets the inside of the sum, grown by `margin`. A touch does not count.
bool enters(const Sum& sum, const Segment& path, double margin = 0);

}  // namespace nearhit::detail
