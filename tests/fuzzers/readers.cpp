// Any bytes as a segment file must be refused by name, or give output that reads back the same.
// By feature, they must give valid shapes.
#include <algorithm>
#include <cstdlib>

#include "group/output.hpp"
#include "system/errors.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace nearhit;
  files::SegmentFile file;
  try {
    file = files::read_segments({data, data + size}, "input", {}, files::Unit::feature);
    files::features_csv(file, bulk::groups_within(features_of(file), 1, 1));
    file = files::read_segments({data, data + size}, "input");
  } catch (const kit::InputError& error) {
    if (!std::string_view(error.what()).starts_with("input:")) std::abort();
    return 0;
  }
  const std::vector<std::uint32_t> groups = bulk::groups_within(file.segments, 1, 1);
  const files::SegmentFile again = files::read_segments(files::groups_csv(file, groups), "output",
                                                        {',', '.', {"1", "2", "3", "4"}});
  const auto numbers = [](const Segment& s) { return std::array{s.a.x, s.a.y, s.b.x, s.b.y}; };
  if (!std::ranges::equal(file.segments, again.segments, {}, numbers, numbers)) std::abort();
  return 0;
}
