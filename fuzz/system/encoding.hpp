#pragma once

#include <string>

namespace nearhit::kit {

/// The text as UTF-8 with no byte-order mark. The bytes are in the encoding that their mark names,
/// else in `encoding`, else in UTF-8. A line that ends in a lone carriage return gets a newline.
/// Throws InputError, naming `source` and the line.
std::string to_utf8(std::string bytes, const std::string& source, const std::string& encoding = "");

}  // namespace nearhit::kit
