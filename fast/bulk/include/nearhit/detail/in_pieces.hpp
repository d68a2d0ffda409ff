// A loop on the library's threads, for the batches that only the Python package has.
#pragma once

#include <cstddef>
#include <functional>

namespace nearhit::detail {

/// Calls work(begin, end) for pieces of about that size which make up all below `size`. It passes
/// on what one of them throws.
void in_pieces(std::size_t size, std::size_t piece, unsigned threads,
               const std::function<void(std::size_t, std::size_t)>& work);

}  // namespace nearhit::detail
