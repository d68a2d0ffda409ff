// What heap.cpp's operator new has done, in a program of one thread.
#pragma once

#include <cstddef>

namespace nearhit {

struct Heap {
  std::size_t allocations = 0;  // tried so far
  std::size_t live_bytes = 0;
  std::size_t failing = 0;  // the one to refuse, counted from 1
};
inline Heap heap;

}  // namespace nearhit
