#include "console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>

#include "cases/errors.hpp"
#include "command.hpp"
#include "report/pages.hpp"
#include "report/terminal.hpp"

namespace nearhit::cli {
namespace {

bool wants_colour() {
  const char* refusal = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  return isatty(1) != 0 && (refusal == nullptr || *refusal == 0) &&
         (terminal == nullptr || std::strcmp(terminal, "dumb") != 0);
}

}  // namespace

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0)
    return;
  if (errno == EPIPE) return;  // as under `head`: the reader has all that it wants
  throw kit::InputError(std::string("standard output: cannot write: ") + std::strerror(errno));
}

void deliver(const std::string& file, std::string text) {
  if (file.empty() || file == "-") return print(text);
  std::vector<kit::File> files;
  files.push_back({file, std::move(text)});
  kit::write_files(files);
}

void tell(const std::string& line) { std::fputs((line + '\n').c_str(), stderr); }

int publish(const kit::Result& result, const kit::Path& folder) {
  print(kit::terminal_report(result, wants_colour()));
  kit::write_report(folder, result);
  tell("Report: " + (folder / "index.html").string());
  return kit::passed(result) ? kPassed : kFailed;
}

void ProgressLine::show(const std::string& text) {
  const auto now = std::chrono::steady_clock::now();
  if (isatty(2) == 0 || now - last_ < std::chrono::milliseconds(200)) return;
  last_ = now;
  width_ = std::max(width_, text.size());
  std::fputs(fmt::format("\r{:{}}", text, width_).c_str(), stderr);
}

ProgressLine::~ProgressLine() {
  if (width_ > 0) std::fputs(('\r' + std::string(width_, ' ') + '\r').c_str(), stderr);
}

}  // namespace nearhit::cli
