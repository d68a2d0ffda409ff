#include "system/encoding.hpp"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>

#include "system/errors.hpp"
#include "system/text.hpp"

namespace nearhit::kit {
namespace {

using namespace std::string_view_literals;

constexpr std::array<std::pair<std::string_view, const char*>, 5> kMarks{
    {{"\xEF\xBB\xBF", "UTF-8"},
     {"\xFF\xFE\0\0"sv, "UTF-32LE"},
     {"\0\0\xFE\xFF"sv, "UTF-32BE"},
     {"\xFF\xFE", "UTF-16LE"},
     {"\xFE\xFF", "UTF-16BE"}}};

}  // namespace

std::string to_utf8(std::string bytes, const std::string& source, const std::string& encoding) {
  const auto* mark =
      std::ranges::find_if(kMarks, [&](const auto& m) { return bytes.starts_with(m.first); });
  const std::string name =
      mark != kMarks.end() ? mark->second : (encoding.empty() ? "UTF-8" : encoding);
  iconv_t converter = iconv_open("UTF-8", name.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    throw InputError(fmt::format("--encoding: '{}' is unknown. 'iconv -l' lists the names",
                                 printable(name, 40)));
  std::string text((name == "UTF-8" ? 1 : 4) * bytes.size(), '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t from_left = bytes.size();
  std::size_t to_left = text.size();
  iconv(converter, &from, &from_left, &to, &to_left);
  iconv(converter, nullptr, nullptr, &to, &to_left);  // a letter may still wait for its accent
  iconv_close(converter);
  text.resize(text.size() - to_left);
  if (text.starts_with(kMarks[0].first)) text.erase(0, kMarks[0].first.size());
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
  const std::size_t end = std::min(text.find('\0'), text.size());
  if (from_left == 0 && end == text.size()) return text;
  throw InputError(
      fmt::format("{}:{}: not text in {}{}. If it is text, save it as UTF-8, or give --encoding "
                  "with the one that it has, such as {}",
                  source, 1 + std::count(text.data(), text.data() + end, '\n'), printable(name, 40),
                  end < text.size() ? ": it has a zero byte" : "",
                  end < text.size() ? "UTF-16LE"
                                    : "windows-1252 in western Europe or windows-1250 in central"));
}

}  // namespace nearhit::kit
