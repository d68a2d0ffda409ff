// What `group` and `join` print and draw.
#pragma once

#include "group/segment_file.hpp"

namespace nearhit::files {

/// x1, y1, x2, y2, the carried columns, and group.
std::string groups_csv(const SegmentFile& file, std::span<const std::uint32_t> groups);

/// feature, the carried columns, and group.
std::string features_csv(const SegmentFile& file, std::span<const std::uint32_t> groups);

/// A feature's values are repeated for each of its pairs, so small files could fill the memory.
inline constexpr std::size_t kMostCarried = std::size_t{4} << 30U;

/// a, b, the distance if there are any, and the carried columns of each, after a_ and b_. Throws
/// InputError past kMostCarried.
std::string join_csv(const SegmentFile& a, const SegmentFile& b, std::span<const bulk::Pair> pairs,
                     const std::vector<double>* distances = nullptr);

std::string pairs_csv(std::span<const bulk::Pair> pairs, std::string_view header);

// As SVG, with y upward.

/// Each group in a colour, and those that are alone in grey.
std::string groups_svg(std::span<const Segment> segments, std::span<const std::uint32_t> groups);
std::string groups_svg(const FeatureList& features, std::span<const std::uint32_t> groups);

/// The features of `a` that are in a pair in blue, those of `b` in orange, and the rest in grey.
std::string join_svg(const FeatureList& a, const FeatureList& b, std::span<const bulk::Pair> pairs);

}  // namespace nearhit::files
