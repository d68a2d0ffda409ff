// Reading and writing JSON, with messages for people. Bad input throws InputError.
#pragma once

#include <nlohmann/json.hpp>
#include <span>

namespace nearhit::kit {

using Json = nlohmann::ordered_json;

/// The parser's message, less its code and its own idea of the place.
std::string cause_of(const Json::exception& error);

/// An error gives the column, and the line if there are several.
Json parse_json(std::string_view text);

/// A whole number is written without a point.
Json json_number(double value);

/// Empty if the member is missing, or is not text.
std::string text_member(const Json& object, const char* key);

/// For each key that is none of `keys`, but is nearly one that the object lacks:
/// "the unknown key 'Expected'. Did you mean 'expected'?"
std::vector<std::string> misspelt_keys(const Json& object, std::span<const std::string> keys);

/// Indented, but with each short list of numbers on one line. Invalid UTF-8 is replaced.
std::string pretty(const Json& value);
std::string one_line(const Json& value);

}  // namespace nearhit::kit
