#include "campaign/link.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <sstream>
#include <system_error>

#include "cases/text.hpp"

namespace nearhit::kit {

std::string plan_text(const Plan& plan) {
  std::string text = fmt::format("seed {}\n", plan.seed);
  for (const Target& target : plan.targets) {
    const Subject& s = target.subject;
    text += fmt::format("target {} {} {} {}\n", target.index, name(s.query), name(s.precision),
                        flags(s.contract));
    for (const Traits traits : target.deadly) text += fmt::format("deadly {}\n", traits.to_ulong());
  }
  for (const double constant : plan.constants) text += fmt::format("constant {}\n", constant);
  return text;
}

Plan parse_plan(const std::string& text) {
  Plan plan;
  std::istringstream lines(text);
  for (std::string kind, value; lines >> kind >> value;) {
    if (kind == "seed") plan.seed = std::stoull(value);
    if (kind == "constant") plan.constants.push_back(parse_number(value).value_or(1));
    if (kind == "deadly") plan.targets.back().deadly.emplace_back(std::stoul(value));
    if (kind != "target") continue;
    std::string query;
    std::string precision;
    std::string contract;
    std::getline(lines >> query >> precision, contract);
    plan.targets.push_back({std::stoul(value),
                            {parse_query(query), find_precision(precision).value_or(Precision::f64),
                             with_flags({}, contract)}});
  }
  return plan;
}

Progress::Progress(const std::filesystem::path& file, std::size_t targets)
    : size_(sizeof(Call) + targets * families().size() * sizeof(std::uint64_t)) {
  const int descriptor = ::open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (descriptor < 0 || ftruncate(descriptor, static_cast<off_t>(size_)) != 0) {
    throw std::system_error(errno, std::generic_category(), file);
  }
  memory_ = mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
  if (memory_ == MAP_FAILED)
    throw std::system_error(errno, std::generic_category(),
                            file);  // NOLINT(performance-no-int-to-ptr)
  close(descriptor);
}

Progress::~Progress() { munmap(memory_, size_); }

std::uint64_t& Progress::executions(std::size_t target, FamilyId family) {
  return reinterpret_cast<std::uint64_t*>(&call() + 1)[target * families().size() + family];
}

std::string found_line(const Found& found) {
  const Flags flags = found.answer.flags.value_or(Flags{});
  return fmt::format("{} {} {} {:d} {:d} {}", found.target, found.weight,
                     static_cast<int>(found.answer.reply), flags.inexact, flags.out_of_range,
                     entry_text(found.sample));
}

Found parse_found(const std::string& line) {
  std::istringstream words(line);
  Found found{};
  int reply = 0;
  Flags flags{};
  std::string entry;
  std::getline(words >> found.target >> found.weight >> reply >> flags.inexact >>
                   flags.out_of_range >> std::ws,
               entry);
  found.answer = {static_cast<Reply>(reply), flags, "threw an exception"};
  found.sample = parse_entry(entry + '\n');
  return found;
}

}  // namespace nearhit::kit
