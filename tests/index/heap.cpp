// Every form is replaced, since a sanitizer has its own of each and forwards none.
#include "heap.hpp"

#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <new>

namespace {

using nearhit::heap;

void* take(std::size_t size, std::align_val_t alignment = {}) noexcept {
  void* block = nullptr;
  const std::size_t step = std::max(static_cast<std::size_t>(alignment), alignof(std::max_align_t));
  if (++heap.allocations == heap.failing || posix_memalign(&block, step, size) != 0) return nullptr;
  heap.live_bytes += malloc_usable_size(block);
  return block;
}

void* or_throw(void* block) {
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

void give_back(void* block) noexcept {
  heap.live_bytes -= malloc_usable_size(block);
  std::free(block);
}

}  // namespace

#define REPLACE(NEW, DELETE)                                                              \
  void* operator NEW(std::size_t n) { return or_throw(take(n)); }                         \
  void* operator NEW(std::size_t n, std::align_val_t a) { return or_throw(take(n, a)); }  \
  void* operator NEW(std::size_t n, const std::nothrow_t&) noexcept { return take(n); }   \
  void* operator NEW(std::size_t n, std::align_val_t a, const std::nothrow_t&) noexcept { \
    return take(n, a);                                                                    \
  }                                                                                       \
  void operator DELETE(void* p) noexcept { give_back(p); }                                \
  void operator DELETE(void* p, std::size_t) noexcept { give_back(p); }                   \
  void operator DELETE(void* p, std::align_val_t) noexcept { give_back(p); }              \
  void operator DELETE(void* p, std::size_t, std::align_val_t) noexcept { give_back(p); }

REPLACE(new, delete)
REPLACE(new[], delete[])
