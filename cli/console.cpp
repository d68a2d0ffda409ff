#include "console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>

#include "command.hpp"
#include "report/pages.hpp"
#include "report/terminal.hpp"
#include "system/errors.hpp"

namespace nearhit::cli {
namespace {

bool wants_colour() {
  const char* refusal = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  return isatty(1) != 0 && (refusal == nullptr || *refusal == 0) &&
         (terminal == nullptr || std::strcmp(terminal, "dumb") != 0);
}

}  // namespace

bool print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0)
    return true;
  if (errno == EPIPE) return false;
  throw kit::InputError(std::string("standard output: cannot write: ") + std::strerror(errno));
}

void deliver(std::vector<kit::File> files) {
  std::vector<kit::File> stored;
  std::vector<std::string> printed;
  for (kit::File& file : files) {
    if (is_standard_output(file.path)) {
      printed.push_back(std::move(file.content));
    } else {
      stored.push_back(std::move(file));
    }
  }
  kit::write_files(stored);
  for (const std::string& text : printed) print(text);
}

void deliver(const std::string& file, std::string text) {
  std::vector<kit::File> files;
  files.push_back({file, std::move(text)});
  deliver(std::move(files));
}

void protect_input(const std::string& input, const std::string& output, const std::string& svg) {
  for (const std::string& target : {output, svg}) {
    if (std::error_code error; std::filesystem::equivalent(target, input, error))
      throw kit::InputError(target + ": is the input, and is left alone");
  }
  if (!svg.empty() && (svg == output || (svg == "-" && is_standard_output(output))))
    throw kit::InputError("--svg and --output name the same file");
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
