// Prints the memory that grouping takes for 10 million segments. With an argument, it instead
// writes that file: a CSV of 2 million, for timing the command.
#include <sys/resource.h>

#include <cstdio>
#include <nearhit/neighbours.hpp>

#include "layouts.hpp"

namespace {

double peak_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return 1024 * static_cast<double>(usage.ru_maxrss);
}

}  // namespace

int main(int argc, char** argv) {
  using namespace nearhit;
  if (argc > 1) {
    std::FILE* file = std::fopen(argv[1], "w");
    if (file == nullptr) return 1;
    std::fputs("x1,y1,x2,y2\n", file);
    for (const auto& [a, b] : bench::make_layout("short", 2'000'000).segments)
      std::fprintf(file, "%.15g,%.15g,%.15g,%.15g\n", a.x, a.y, b.x, b.y);
    return std::fclose(file);
  }
  const auto [segments, r] = bench::make_layout("short", 10'000'000);
  const double before = peak_bytes();
  const auto count = static_cast<double>(bulk::groups_within(segments, r).size());
  std::printf("Grouping 10 million segments: %.0f bytes each, beyond the input\n",
              (peak_bytes() - before) / count);
}
