// The child's side of a native candidate.
//
// It speaks on descriptors of its own, so the candidate may print what it likes. First comes a line
// for each function, with tabs between the fields of nearhit_function, and then "ready". A request
// is "FUNCTION ROUNDING NUMBERS...". A reply is three digits (hit, inexact, out of range) or
// "error MESSAGE". The protocol is private: both sides come from one build.
#pragma once

#include <nearhit/abi.h>

namespace nearhit::kit {

inline constexpr int kRequestDescriptor = 3;
inline constexpr int kReplyDescriptor = 4;

using Entry = const nearhit_function* (*)(uint32_t);

/// Answers until the requests end, and returns an exit status.
int serve(Entry entry);

}  // namespace nearhit::kit
