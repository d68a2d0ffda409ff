// Results go to standard output, and everything else to standard error.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "check/result.hpp"
#include "system/files.hpp"

namespace nearhit::cli {

/// Throws InputError if standard output cannot take it.
void print(std::string_view text);
/// To that file, whole or not at all, or to standard output if there is none.
void deliver(const std::string& file, std::string text);
void tell(const std::string& line);

/// Writes the report folder, prints the result, and returns the exit status.
int publish(const kit::Result& result, const kit::Path& folder);

/// One line that is redrawn on a terminal, and never shown anywhere else.
class ProgressLine {
 public:
  ProgressLine() = default;
  ~ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  void show(const std::string& text);

 private:
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
  std::size_t width_ = 0;
};

}  // namespace nearhit::cli
