// Numbers and foreign text, in and out.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace nearhit::kit {

/// A finite decimal number, with nothing before or after it.
std::optional<double> parse_number(std::string_view text);

/// The same, or NaN or an infinity in any letter case. A number too large is an infinity, and one
/// too small is zero.
std::optional<double> parse_any_number(std::string_view text);

/// Rounded to that many significant decimal digits.
double to_digits(double value, int digits);

/// Six digits, or words at either end of the range.
std::string length_text(double value);

/// "100,000"
std::string grouped(std::uint64_t count);
/// "1 case", "2,000 cases"
std::string counted(std::uint64_t count, std::string_view noun);
/// "0.81%"
std::string percent(std::uint64_t part, std::uint64_t whole);

/// A word that a POSIX shell reads back as `text`.
std::string shell_word(std::string_view text);

/// Text of unknown origin, made safe to show: valid UTF-8 with no control character but newline
/// and tab, and cut after about `limit` bytes.
std::string printable(std::string_view text, std::size_t limit = 2000);

}  // namespace nearhit::kit
