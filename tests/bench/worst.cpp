// Climbs toward the slowest input of the queries with the most features, and prints it.
#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <nearhit/nearhit.hpp>
#include <random>

namespace {

using namespace nearhit;
using Numbers = std::array<double, 11>;

template <class A, class B>
double microseconds(const Numbers& n, int tries) {
  A a;
  B b;
  std::memcpy(&a, n.data(), sizeof a);
  std::memcpy(&b, &n[5], sizeof b);
  double least = 1e9;
  for (int i = 0; i < tries; ++i) {
    const auto start = std::chrono::steady_clock::now();
    [[maybe_unused]] const volatile bool hit = within(a, b, n[10]);
    least = std::min(
        least, std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
                   .count());
  }
  return least;
}

template <class A, class B>
void climb(const char* query) {
  std::mt19937_64 random(1);
  const auto any = [&](std::size_t place) {
    const double size = std::ldexp(1 + std::generate_canonical<double, 53>(random),
                                   static_cast<int>(random() % 2098) - 1074);
    const bool length = place == 4 || place >= 9;
    return length || random() % 2 == 0 ? size : -size;
  };
  Numbers worst{};
  double worst_time = 0;
  for (int start = 0; start < 30; ++start) {
    Numbers best;
    for (std::size_t i = 0; i < best.size(); ++i) best[i] = any(i);
    double best_time = 0;
    for (int step = 0; step < 1500; ++step) {
      Numbers next = best;
      const std::size_t place = random() % next.size();
      next[place] = any(place);
      if (const double time = microseconds<A, B>(next, 3); time > best_time) {
        best = next;
        best_time = std::min(time, microseconds<A, B>(next, 10));
      }
    }
    if (const double time = microseconds<A, B>(best, 200); time > worst_time) {
      worst = best;
      worst_time = time;
    }
  }
  std::printf("%s: %.1f us on", query, worst_time);
  for (std::size_t i = 0; i < worst.size(); ++i) {
    if ((i != 4 || kNumberCount<A> == 5) && (i != 9 || kNumberCount<B> == 5))
      std::printf(" %.17g", worst[i]);
  }
  std::puts("");
}

}  // namespace

int main() {
  climb<Segment, Segment>("segment-segment-within");
  climb<Capsule, Capsule>("capsule-capsule-within");
  climb<Capsule, Outline>("capsule-outline-within");
}
