#include "system/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/nowide/utf/utf.hpp>
#include <charconv>
#include <cmath>
#include <cstdlib>

namespace nearhit::kit {

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return {};
  return value;
}

std::optional<double> parse_any_number(std::string_view text) {
  if (const auto finite = parse_number(text)) return finite;
  const std::string word(text);
  char* end = nullptr;
  const double value = std::strtod(word.c_str(), &end);
  return !word.empty() && end == word.c_str() + word.size() ? std::optional(value) : std::nullopt;
}

double to_digits(double value, int digits) {
  return parse_number(fmt::format("{:.{}e}", value, digits - 1)).value_or(value);
}

std::string length_text(double value) {
  if (value <= std::numeric_limits<double>::denorm_min()) return "5e-324 or less";
  if (value >= std::numeric_limits<double>::max()) return "more than the largest double";
  return fmt::format("{:.6g}", value);
}

std::string grouped(std::uint64_t count) {
  return count < 1000 ? std::to_string(count)
                      : fmt::format("{},{:03}", grouped(count / 1000), count % 1000);
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

std::string percent(std::uint64_t part, std::uint64_t whole) {
  const double share = std::min(100.0, 100 * static_cast<double>(part) /
                                           static_cast<double>(std::max<std::uint64_t>(whole, 1)));
  return share >= 10 ? fmt::format("{:.0f}%", std::floor(share)) : fmt::format("{:.2g}%", share);
}

std::string shell_word(std::string_view text) {
  const auto harmless = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("_-+=./,:@").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, harmless)) return std::string(text);
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

std::string printable(std::string_view text, std::size_t limit) {
  std::string result;
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); at != end;) {
    if (result.size() >= limit) return result + "...";
    const char* start = at;
    const auto code = boost::nowide::utf::utf_traits<char>::decode(at, end);
    const bool control =
        (code < 0x20 && code != '\n' && code != '\t') || (code >= 0x7F && code < 0xA0);
    if (code > 0x10FFFF) at = start + 1;
    if (control || code > 0x10FFFF || code == 0xFFFE || code == 0xFFFF) {
      if (code != '\r') result += "\uFFFD";
    } else {
      result.append(start, at);
    }
  }
  return result;
}

}  // namespace nearhit::kit
