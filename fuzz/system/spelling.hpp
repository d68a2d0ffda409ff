// Advice names flags, which a caller in Python knows as keywords.
#pragma once

#include <string>
#include <string_view>

namespace nearhit::kit {

/// `--skin 0.1 --skip flat-box --strict` as `skin=0.1, skip="flat-box", strict=True`.
std::string as_keywords(std::string_view flags);

/// From now on, in the whole process. Call it before any thread starts.
void spell_as_keywords();

/// Flags with their values, and the name of one, as this run's user writes them.
std::string spelt(std::string_view flags);
std::string spelt_name(std::string_view flag);

}  // namespace nearhit::kit
