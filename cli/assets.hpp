#pragma once

#include <string_view>

namespace nearhit::cli {

/// A file of assets/, embedded at build time. Throws std::out_of_range if there is none.
std::string_view asset(std::string_view name);

}  // namespace nearhit::cli
