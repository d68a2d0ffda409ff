// The promises of distance.hpp and motion.hpp as trials against the oracle. RapidCheck, libFuzzer
// and the seeded loop all drive these, through the generator's choices.
#pragma once

#include <span>
#include <string>

#include "generate/generator.hpp"
#include "support/modes.hpp"

namespace nearhit::kit {

enum class Maker : std::uint8_t { fast, textbook };

struct Trial {
  Case c;
  Maker maker = Maker::fast;
  Mode mode{};              // of the call alone
  std::uint64_t extra = 0;  // seeds what a case does not say, such as the other obstacles of a step
  int ulps = 0;             // allowed in place of kUlps, to measure how many are needed
};

struct Promise {
  std::string_view name;
  /// The kinds of first shape. A moving circle is a capsule: its path, with its radius.
  std::vector<Kind> firsts;
  /// What the answer breaks, or "".
  std::string_view (*breach)(const Trial&);
};

std::span<const Promise> promises();
const Promise& find_promise(std::string_view name);

/// Of any family, precision and mode, over the whole range.
Trial draw_trial(Choices& choices, const Promise& promise);

std::string describe(const Trial& trial);

}  // namespace nearhit::kit
