// A child process that cannot outlive its owner.
//
// This is plain POSIX, not Boost.Process, because the promise is the point: the child's whole
// process group dies with this object, and also when nearhit itself is killed outright.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nearhit::kit {

using Seconds = std::chrono::duration<double>;
using Clock = std::chrono::steady_clock;

struct Command {
  std::vector<std::string> words;
  std::vector<std::string> environment{};  // NAME=value, in place of the inherited one
  int input = 0;                           // the descriptors that the child speaks on;
  int output = 1;                          // whatever else it prints goes to log()
  std::string folder = ".";
};

class Process {
 public:
  explicit Process(const Command& command);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  /// Queues text. It is written while read_line waits, so neither side can block the other.
  void send(std::string_view text) { unsent_ += text; }
  /// Whether the child has read all that was sent.
  [[nodiscard]] bool input_taken() const;
  void close_input();
  void signal(int number) const;

  /// The next line. Nothing if the time ran out or the output has ended. Throws Interrupted.
  std::optional<std::string> read_line(Seconds patience);
  /// The same, but punctual even where the patience is a few milliseconds.
  std::optional<std::string> listen(Seconds patience);
  [[nodiscard]] bool output_ended() const { return output_ < 0; }
  /// Output that has come but has not been read.
  [[nodiscard]] std::string_view unread() const {
    return std::string_view(received_).substr(read_);
  }

  /// Waits for the exit. The status is a shell's: 128 and up for a signal.
  std::optional<int> wait(Seconds patience);
  /// "was killed by SIGSEGV" or the like, once the output has ended.
  std::string exit_description();

  /// What the child printed beside its answers. The middle of a long log is left out.
  [[nodiscard]] const std::string& log() const { return log_; }
  void clear_log() { log_.clear(); }

 private:
  std::optional<std::string> next_line(Seconds patience, Seconds tick);
  bool pump(Seconds patience);
  bool exited();

  pid_t group_ = -1, child_ = -1;
  int input_ = -1, output_ = -1, errors_ = -1;
  std::optional<int> status_;
  std::string unsent_, received_, log_;
  std::size_t read_ = 0;
};

struct Finished {
  int status;
  std::string output, log;
};

/// Runs a command with no input, for as long as it takes.
Finished run(const Command& command);

}  // namespace nearhit::kit
