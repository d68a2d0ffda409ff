#include "group/output.hpp"

#include <fmt/compile.h>

#include <set>

#include "group/reader.hpp"
#include "system/errors.hpp"

namespace nearhit::files {
namespace {

/// The names of the carried columns, a comma before each. One gives way to the names that are
/// taken, and takes its own.
std::string carried_names(const SegmentFile& file, const std::string& prefix,
                          std::set<std::string> taken) {
  std::map<std::string, int> copies;  // so that no suffix is tried twice
  std::string text;
  for (const std::string& column : file.columns) {
    std::string name = prefix + column;
    int& copy = copies.try_emplace(lowered(column), 1).first->second;
    while (!taken.insert(lowered(name)).second)
      name = fmt::format("{}{}_{}", prefix, column, ++copy);
    append_cell(text, name);
  }
  return text;
}

std::string_view cells_of(const SegmentFile& file, std::size_t record) {
  const std::size_t begin = record == 0 ? 0 : file.records[record - 1].cells_end;
  return std::string_view(file.cells).substr(begin, file.records[record].cells_end - begin);
}

}  // namespace

std::string groups_csv(const SegmentFile& file, std::span<const std::uint32_t> groups) {
  std::string text =
      "x1,y1,x2,y2" + carried_names(file, "", {"x1", "y1", "x2", "y2", "group"}) + ",group\n";
  text.reserve(text.size() + 88 * groups.size() + file.cells.size());
  std::size_t record = 0;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    std::array<char, 128> line;
    const Segment& s = file.segments[i];
    text.append(line.data(), fmt::format_to(line.data(), FMT_COMPILE("{},{},{},{}"), s.a.x, s.a.y,
                                            s.b.x, s.b.y));
    if (!file.columns.empty()) {
      while (file.records[record].segments_end <= i) ++record;
      text += cells_of(file, record);
    }
    text.append(line.data(), fmt::format_to(line.data(), FMT_COMPILE(",{}\n"), groups[i]));
  }
  return text;
}

std::string features_csv(const SegmentFile& file, std::span<const std::uint32_t> groups) {
  std::string text = "feature" + carried_names(file, "", {"feature", "group"}) + ",group\n";
  for (std::size_t i = 0; i < groups.size(); ++i)
    fmt::format_to(std::back_inserter(text), "{}{},{}\n", i, cells_of(file, i), groups[i]);
  return text;
}

std::string join_csv(const SegmentFile& a, const SegmentFile& b, std::span<const bulk::Pair> pairs,
                     const std::vector<double>* distances) {
  std::size_t carried = 0;
  for (const auto [i, j] : pairs) carried += cells_of(a, i).size() + cells_of(b, j).size();
  if (carried > kMostCarried) {
    throw kit::InputError(
        fmt::format("the values of {} pairs would take more than {} GiB. Lower --within, or give "
                    "--pairs for the numbers alone",
                    pairs.size(), kMostCarried >> 30U));
  }
  std::string text = (distances != nullptr ? "a,b,distance" : "a,b") + carried_names(a, "a_", {}) +
                     carried_names(b, "b_", {}) + '\n';
  text.reserve(text.size() + carried + 16 * pairs.size());
  for (std::size_t n = 0; n < pairs.size(); ++n) {
    const auto [i, j] = pairs[n];
    fmt::format_to(std::back_inserter(text), "{},{}", i, j);
    if (distances != nullptr) fmt::format_to(std::back_inserter(text), ",{}", (*distances)[n]);
    fmt::format_to(std::back_inserter(text), "{}{}\n", cells_of(a, i), cells_of(b, j));
  }
  return text;
}

std::string pairs_csv(std::span<const bulk::Pair> pairs, std::string_view header) {
  std::string text = std::string(header) + '\n';
  std::array<char, 48> line;
  for (const bulk::Pair pair : pairs)
    text.append(line.data(), fmt::format_to(line.data(), FMT_COMPILE("{},{}\n"), pair.i, pair.j));
  return text;
}

}  // namespace nearhit::files
