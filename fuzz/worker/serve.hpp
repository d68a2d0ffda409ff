// The child's side of a native candidate.
//
// It speaks on descriptors of its own, so the candidate may print what it likes. The protocol is
// private: both sides come from one build.
//
// First comes a line for each function, with tabs between the fields of nearhit_function, and then
// "ready". A request is "FUNCTION R DX DY", then for each shape its counts of points and
// of rings, its ring ends, its coordinates and its radius. A reply is "error MESSAGE", or
// "OUTCOME INEXACT OUT_OF_RANGE COUNT" and the numbers.
#pragma once

#include <nearhit/abi.h>

namespace nearhit::kit {

inline constexpr int kRequestDescriptor = 3;
inline constexpr int kReplyDescriptor = 4;

using Entry = const nearhit_function* (*)(uint32_t);

/// Answers until the requests end, and returns an exit status.
int serve(Entry entry);

}  // namespace nearhit::kit
