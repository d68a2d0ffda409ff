// What `nearhit group` writes.
#pragma once

#include <nearhit/neighbours.hpp>

#include "group/segment_file.hpp"

namespace nearhit::files {

/// x1, y1, x2, y2, the carried columns, and group.
std::string groups_csv(const SegmentFile& file, std::span<const std::uint32_t> groups);

std::string pairs_csv(std::span<const bulk::Pair> pairs);

/// Each group in a colour, and segments that are alone in grey, with y upward.
std::string groups_svg(std::span<const Segment> segments, std::span<const std::uint32_t> groups);

}  // namespace nearhit::files
