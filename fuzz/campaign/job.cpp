#include "campaign/job.hpp"

#include <fmt/format.h>

#include <charconv>

#include "candidates/remote.hpp"
#include "system/text.hpp"

namespace nearhit::kit {
namespace {

constexpr int kTimeoutStatus = 70;  // libFuzzer's

/// Raises `figure` to the number that follows `label`, if the line has one.
void note_figure(std::string_view line, std::string_view label, std::uint64_t& figure) {
  const std::size_t at = line.find(label);
  std::uint64_t value = 0;
  if (at != std::string_view::npos)
    std::from_chars(line.data() + at + label.size(), line.data() + line.size(), value);
  figure = std::max(figure, value);
}

}  // namespace

Job::Job(Path folder, std::size_t targets) : folder_(std::move(folder)) {
  make_folder(folder_);
  progress_ = std::make_unique<Progress>(folder_ / kProgressFile, targets);
}

void Job::start(std::vector<std::string> words, const Plan& plan, bool inside) {
  const Path own = inside ? "." : folder_;
  stop();
  write_files({{folder_ / kPlanFile, plan_text(plan)}}, Sync::no);
  progress_->call().active = 0;
  output_.clear();
  words.insert(words.begin() + 1,
               {fmt::format("-max_len={}", kLongestEntry), "-len_control=0", "-reduce_inputs=0",
                "-detect_leaks=0", fmt::format("-rss_limit_mb={}", kMemoryLimitMb),
                "-close_fd_mask=3", "-print_funcs=0", "-artifact_prefix=" + (own / "").string()});
  // The oracle allocates all the time, and a stack trace for each block would double its cost.
  const std::vector<std::string> environment{
      fmt::format("{}={}", kCampaignVariable, folder_.string()), "TMPDIR=" + own.string(),
      "ASAN_OPTIONS=malloc_context_size=0:quarantine_size_mb=2:detect_leaks=0:symbolize=0",
      "UBSAN_OPTIONS=symbolize=0"};
  process_ = std::make_unique<Process>(Command{words, environment, 0, 2, inside ? folder_ : "."});
}

bool Job::watch(Seconds duration, Campaign& figures) {
  const auto deadline = Clock::now() + duration;
  while (Clock::now() < deadline) {
    const auto line = process_->read_line(deadline - Clock::now());
    if (!line) break;
    note_figure(*line, " PC tables (", figures.edges);
    if (line->starts_with('#')) {
      note_figure(*line, " cov: ", figures.edges_covered);
      output_.clear();
    } else if (output_.size() < 1 << 14) {
      output_ += *line + '\n';
    }
  }
  return !process_->output_ended();
}

std::optional<Found> Job::fatal_call() {
  const int status = process_->wait(Seconds(5)).value_or(-1);
  const Progress::Call& call = progress_->call();
  if (call.active == 0) {
    // On a stalled machine, libFuzzer's timer can run out anywhere.
    if (status == 0 || status == kTimeoutStatus || out_of_memory()) return std::nullopt;
    throw std::runtime_error(fmt::format("the fuzzer {} outside the candidate:\n{}",
                                         process_->exit_description(), printable(output_, 4000)));
  }
  const Answer answer{status == kTimeoutStatus ? Outcome::hang : Outcome::crash,
                      {},
                      {},
                      "ended the fuzzer: " + last_words(output_),
                      true};
  return Found{call.target, 1, answer, parse_entry(call.entry.data())};
}

bool Job::out_of_memory() const {
  // In libFuzzer's words, or in ASan's.
  return output_.find("out-of-memory") != std::string::npos ||
         output_.find("out of memory") != std::string::npos;
}

std::vector<Found> Job::take_found() {
  std::vector<Found> found;
  std::ifstream log(folder_ / kFoundFile);
  log.seekg(found_read_);
  // A last line with no newline is still being written.
  for (std::string line; std::getline(log, line) && !log.eof();) {
    found_read_ += static_cast<std::streamoff>(line.size()) + 1;
    found.push_back(parse_found(line));
  }
  return found;
}

}  // namespace nearhit::kit
