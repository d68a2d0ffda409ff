#include "candidates/remote.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <vector>

#include "system/text.hpp"

namespace nearhit::kit {
namespace {

constexpr std::size_t kMostBytes = 600;

/// How a runtime opens its message, where a trace or a dump of any length may follow.
struct Mark {
  std::string_view text;
  std::size_t lines;
};
constexpr std::array<Mark, 7> kMarks{{{"panicked at ", 3},          // Rust
                                      {"panic: ", 1},               // Go, Zig
                                      {"runtime error: ", 1},       // UBSan
                                      {"SUMMARY: ", 1},             // ASan, libFuzzer
                                      {"Exception in thread ", 1},  // Java
                                      {"Unhandled exception", 1},   // .NET
                                      {"fatal error: ", 1}}};       // Go

bool is_trace(const std::string& line) {
  const std::string text = boost::trim_left_copy(line);
  const bool frame = text.size() < line.size() && text.starts_with("at ");
  return text.empty() || frame || text.starts_with("note: run with `RUST_BACKTRACE") ||
         text.starts_with("Node.js v");
}

}  // namespace

std::string last_words(std::string_view log) {
  log = log.substr(0, log.find("\nstack backtrace:"));
  const auto* mark = std::ranges::find_if(
      kMarks, [&](const Mark& m) { return log.find(m.text) != std::string_view::npos; });
  if (mark != kMarks.end()) log.remove_prefix(log.find(mark->text));
  std::vector<std::string> lines;
  boost::split(lines, log, [](char c) { return c == '\n' || c == '\r'; });
  std::erase_if(lines, is_trace);
  if (mark != kMarks.end()) lines.resize(std::min(lines.size(), mark->lines));
  auto first = lines.end();
  for (std::size_t size = 0; first != lines.begin(); --first) {
    size += std::prev(first)->size();
    if (size > kMostBytes && first != lines.end() && mark == kMarks.end()) break;
  }
  return printable(fmt::format("{}", fmt::join(first, lines.end(), "\n")), 2 * kMostBytes);
}

}  // namespace nearhit::kit
