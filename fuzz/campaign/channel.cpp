#include "campaign/channel.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <system_error>

#include "queries/answer_text.hpp"
#include "store/fields.hpp"
#include "store/ledger_json.hpp"

namespace nearhit::kit {

std::string plan_text(const Plan& plan) {
  Json json{{"seed", plan.seed}, {"constants", plan.constants}, {"targets", Json::array()}};
  for (const Target& target : plan.targets) {
    Json& entry = json["targets"].emplace_back(to_json(target));
    entry["index"] = target.index;
    write_ledger(entry, {}, target.deadly);
  }
  return json.dump();
}

Plan parse_plan(const std::string& text) {
  const Json json = Json::parse(text);
  Plan plan{{}, json.at("constants"), json.at("seed")};
  for (const Json& entry : json.at("targets")) {
    plan.targets.push_back({function_from_json(entry), deadly_from_json(entry).value_or(Deadly{})});
    plan.targets.back().index = entry.at("index");
  }
  return plan;
}

Progress::Progress(const std::filesystem::path& file, std::size_t targets)
    : targets_(targets),
      size_(sizeof(Call) +
            targets * ((families().size() + 1) * sizeof(std::uint64_t) + sizeof(Coverage))) {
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
  return reinterpret_cast<std::uint64_t*>(&call() + 1)[target * (families().size() + 1) + family];
}

std::uint64_t& Progress::skips(std::size_t target) {
  return executions(target, static_cast<FamilyId>(families().size()));
}

Coverage& Progress::coverage(std::size_t target) {
  return reinterpret_cast<Coverage*>(&executions(targets_, 0))[target];
}

std::string found_line(const Found& found) {
  const Answer& answer = found.answer;
  const FpStatus status = answer.status.value_or(FpStatus{});
  return Json{{"target", found.target},
              {"weight", found.weight},
              {"answer", answer_line(*found.sample.c.op, answer)},
              {"status", {status.inexact, status.out_of_range}},
              {"entry", entry_text(found.sample)}}
             .dump() +
         '\n';
}

Found parse_found(const std::string& line) {
  const Json json = Json::parse(line);
  const Sample sample = parse_entry(json.at("entry").get<std::string>());
  Answer answer = parse_answer(*sample.c.op, json.at("answer").get<std::string>())
                      .value_or(Answer{Outcome::crash, {}, {}, "threw an exception"});
  answer.status = {json.at("status").at(0), json.at("status").at(1)};
  return {json.at("target"), json.at("weight"), answer, sample};
}

}  // namespace nearhit::kit
