// What passes between `nearhit fuzz` and a harness that it has started: three files in the folder
// that NEARHIT_CAMPAIGN names. This is private: both sides come from one build.
#pragma once

#include <filesystem>

#include "campaign/entry.hpp"
#include "check/coverage.hpp"
#include "check/deaths.hpp"

namespace nearhit::kit {

inline constexpr const char* kCampaignVariable = "NEARHIT_CAMPAIGN";
inline constexpr const char* kPlanFile = "plan";
inline constexpr const char* kProgressFile = "progress";
inline constexpr const char* kFoundFile = "found";

struct Target : Function {
  Deadly deadly{};  // to the harness
};

struct Plan {
  std::vector<Target> targets;
  std::vector<double> constants;
  std::uint64_t seed = 0;
};

std::string plan_text(const Plan& plan);
Plan parse_plan(const std::string& text);

/// A shared mapping of a file, so that it outlives a crash.
class Progress {
 public:
  struct Call {
    std::uint64_t active;  // while the candidate is running
    std::uint64_t target;
    std::array<char, kLongestEntry + 8> entry;
  };

  Progress(const std::filesystem::path& file, std::size_t targets);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  Call& call() { return *static_cast<Call*>(memory_); }
  std::uint64_t& executions(std::size_t target, FamilyId family);
  std::uint64_t& skips(std::size_t target);
  Coverage& coverage(std::size_t target);

 private:
  std::size_t targets_, size_;
  void* memory_ = nullptr;
};

/// A failure that stands for `weight` like it.
struct Found {
  std::size_t target;
  std::uint64_t weight;
  Answer answer;
  Sample sample;
};

std::string found_line(const Found& found);
Found parse_found(const std::string& line);

}  // namespace nearhit::kit
