// What a candidate promises, and so what it is judged against.
#pragma once

#include <limits>
#include <string>

#include "cases/case.hpp"

namespace nearhit::kit {

enum class Touching : std::uint8_t { hit, miss, either };
inline constexpr std::array<std::string_view, 3> kTouchingNames{"hit", "miss", "either"};

inline constexpr double kDefaultRange = 0x1p20;
inline constexpr double kFullRange = std::numeric_limits<double>::infinity();

struct Contract {
  Touching touching = Touching::hit;
  std::optional<double> tolerance;
  double range = kDefaultRange;
  bool skip_zero_length = false, skip_zero_radius = false, skip_flat_box = false;
  bool strict = false;
  bool operator==(const Contract&) const = default;
};

/// `contract` with the flags in `text` applied, such as "--touching miss --strict".
/// Throws InputError.
Contract with_flags(Contract contract, std::string_view text);

/// The flags that give this contract. Empty for the default one.
std::string flags(const Contract& contract);

/// The magnitudes that a nonzero number may have.
struct Range {
  double least, most;
};
Range range_of(const Contract& contract, Precision precision);

bool has_zero_length(const Case& c);
bool has_zero_radius(Case c);
bool has_flat_box(const Case& c);

/// Whether the case is valid and the candidate has promised to handle it. The kit's searches never
/// show a candidate any other.
bool covers(const Contract& contract, const Case& c);

}  // namespace nearhit::kit
