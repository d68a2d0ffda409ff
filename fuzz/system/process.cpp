#include "system/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <system_error>
#include <utility>

#include "system/interrupt.hpp"

namespace nearhit::kit {
namespace {

constexpr std::size_t kLongestLine = 1 << 20;
constexpr std::size_t kLogEnds = 1 << 14;
constexpr Seconds kTick{0.05};

int checked(int result, const char* call) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), call);
  return result;
}

struct Pipe {
  int read, write;
};

/// Both ends lie above the descriptors that a child is given, so that dup2 cannot clobber one.
Pipe make_pipe() {
  std::array<int, 2> ends{};
  checked(pipe2(ends.data(), O_CLOEXEC), "pipe");
  for (int& end : ends) {
    const int low = end;
    end = checked(fcntl(low, F_DUPFD_CLOEXEC, 10), "fcntl");
    close(low);
  }
  return {ends[0], ends[1]};
}

void close_end(int& descriptor) {
  if (descriptor >= 0) close(descriptor);
  descriptor = -1;
}

/// Starts a process group whose leader only waits for nearhit to die, and then kills the group.
pid_t start_group() {
  static const Pipe lifeline = make_pipe();
  const pid_t leader = checked(fork(), "fork");
  if (leader != 0) {
    setpgid(leader, leader);
    return leader;
  }
  setpgid(0, 0);
  dup2(lifeline.read, 0);
  close_range(1, ~0U, 0);
  char byte = 0;
  while (read(0, &byte, 1) != 0) {
  }
  kill(0, SIGKILL);
  _exit(1);
}

void append_pointers(std::vector<char*>& list, const std::vector<std::string>& words) {
  for (const std::string& word : words) list.push_back(const_cast<char*>(word.c_str()));
}

/// Appends what has come, and closes the descriptor at the end of its stream.
void drain(int& descriptor, std::string& into) {
  std::array<char, 1 << 16> buffer;
  const ssize_t size = read(descriptor, buffer.data(), buffer.size());
  if (size > 0) into.append(buffer.data(), size);
  if (size == 0) close_end(descriptor);
}

}  // namespace

Process::Process(const Command& command) {
  std::vector<char*> words;
  std::vector<char*> environment;
  append_pointers(words, command.words);
  append_pointers(environment, command.environment);
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view name(*entry, std::strcspn(*entry, "=") + 1);
    const auto replaces = [&](const std::string& own) { return own.starts_with(name); };
    if (std::ranges::none_of(command.environment, replaces)) environment.push_back(*entry);
  }
  words.push_back(nullptr);
  environment.push_back(nullptr);
  const std::string complaint = "cannot run " + command.words.front() + '\n';

  const Pipe in = make_pipe();
  const Pipe out = make_pipe();
  const Pipe err = make_pipe();
  group_ = start_group();
  child_ = checked(fork(), "fork");
  if (child_ == 0) {
    setpgid(0, group_);
    for (const int ignored : {SIGPIPE, SIGXFSZ}) std::signal(ignored, SIG_DFL);
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), 0);
    dup2(err.write, 1);
    dup2(err.write, 2);
    dup2(in.read, command.input);
    dup2(out.write, command.output);
    if (chdir(command.folder.c_str()) == 0) execvpe(words[0], words.data(), environment.data());
    [[maybe_unused]] const ssize_t written = write(2, complaint.data(), complaint.size());
    _exit(127);
  }
  setpgid(child_, group_);
  for (const int end : {in.read, out.write, err.write}) close(end);
  input_ = in.write;
  output_ = out.read;
  errors_ = err.read;
  fcntl(input_, F_SETFL, O_NONBLOCK);
}

Process::~Process() {
  kill(-group_, SIGKILL);
  signal(SIGKILL);  // in case it left the group
  for (int* end : {&input_, &output_, &errors_}) close_end(*end);
  for (const pid_t pid : {status_ ? -1 : child_, group_}) {
    while (pid > 0 && waitpid(pid, nullptr, 0) < 0 && errno == EINTR) {
    }
  }
}

bool Process::input_taken() const {
  int waiting = 0;
  return unsent_.empty() && ioctl(input_, FIONREAD, &waiting) == 0 && waiting == 0;
}

void Process::close_input() { close_end(input_); }

void Process::signal(int number) const {
  if (!status_) kill(child_, number);
}

bool Process::exited() {
  int raw = 0;
  if (!status_ && waitpid(child_, &raw, WNOHANG) == child_) {
    status_ = WIFSIGNALED(raw) ? 128 + WTERMSIG(raw) : WEXITSTATUS(raw);
  }
  return status_.has_value();
}

/// Moves what can be moved, and says whether there was anything.
bool Process::pump(Seconds patience) {
  stop_if_interrupted();
  std::array<pollfd, 3> watched{
      {{unsent_.empty() ? -1 : input_, POLLOUT, 0}, {output_, POLLIN, 0}, {errors_, POLLIN, 0}}};
  const int ready = poll(watched.data(), watched.size(), static_cast<int>(patience.count() * 1000));
  if (ready <= 0) return ready < 0;
  if (watched[0].revents != 0) {
    const ssize_t size = write(input_, unsent_.data(), unsent_.size());
    if (size >= 0) unsent_.erase(0, size);
    if (size < 0 && errno == EPIPE) close_input();
  }
  if (watched[1].revents != 0) drain(output_, received_);
  if (watched[2].revents != 0) drain(errors_, log_);
  if (log_.size() > 4 * kLogEnds) log_.replace(kLogEnds, log_.size() - 2 * kLogEnds, "\n...\n");
  return true;
}

std::optional<std::string> Process::read_line(Seconds patience) {
  return next_line(patience, kTick);
}

std::optional<std::string> Process::listen(Seconds patience) {
  return next_line(patience, std::clamp(patience, Seconds(0), Seconds(0.002)));
}

std::optional<std::string> Process::next_line(Seconds patience, Seconds tick) {
  const auto deadline = Clock::now() + patience;
  for (bool late = false;; late = Clock::now() > deadline) {
    const std::size_t end = unread().find('\n');
    const bool cut_short = unread().size() > kLongestLine || (output_ended() && !unread().empty());
    if (end != std::string_view::npos || cut_short) {
      std::string line(unread().substr(0, end));
      read_ = std::min(received_.size(), read_ + line.size() + 1);
      return line;
    }
    if (output_ended() || late) return std::nullopt;
    received_.erase(0, std::exchange(read_, 0));
    // A grandchild may hold the pipe open after the child has died.
    if (!pump(tick) && exited() && !pump(Seconds(0))) close_end(output_);
  }
}

std::optional<int> Process::wait(Seconds patience) {
  const auto deadline = Clock::now() + patience;
  while (!exited() && Clock::now() < deadline) pump(errors_ < 0 ? Seconds(0.001) : kTick);
  for (int rounds = 0; status_ && rounds < 16 && pump(Seconds(0)); ++rounds) {
  }
  return status_;
}

std::string Process::exit_description() {
  const std::optional<int> status = wait(Seconds(2));
  if (!status) return "closed its output";
  const char* signal = *status > 128 ? sigabbrev_np(*status - 128) : nullptr;
  if (signal != nullptr) return fmt::format("was killed by SIG{}", signal);
  return fmt::format("exited with status {}", *status);
}

Finished run(const Command& command) {
  constexpr Seconds kForever{1e9};
  Process process(command);
  process.close_input();
  std::string output;
  while (const auto line = process.read_line(kForever)) output += *line + '\n';
  const int status = process.wait(kForever).value_or(-1);
  return {status, output, process.log()};
}

}  // namespace nearhit::kit
