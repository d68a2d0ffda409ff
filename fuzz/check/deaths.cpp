#include "check/deaths.hpp"

namespace nearhit::kit {
namespace {

constexpr CallOptions kBriefly{.impatient = true, .once = true};
constexpr std::uint64_t kSurveyed = 5000;
constexpr int kMostSurveyedDeaths = 12;
constexpr int kTries = 8;

bool has_all(Traits traits, Traits wanted) { return (wanted & ~traits).none(); }

struct Survey {
  const Ask& ask;
  const Function& function;
  std::vector<Case> cases{};  // that are not yet known to be deadly
};

/// Among the next few cases that have those traits, or that lack them.
int deaths_among(const Survey& survey, Traits traits, bool with) {
  int tries = 0;
  int deaths = 0;
  for (const Case& c : survey.cases) {
    if (has_all(traits_of(c, exact(c)), traits) != with) continue;
    deaths += ask_one(survey.ask, survey.function, c, kBriefly).died ? 1 : 0;
    if (++tries == kTries) break;
  }
  return deaths;
}

/// The traits that explain a death, if any do. A hang is slow, so it is worth leaving out some
/// cases that would have been answered.
std::optional<Traits> traits_to_blame(const Survey& survey, const Case& fatal, bool hang) {
  const Traits own = traits_of(fatal, exact(fatal));
  std::vector<Traits> suspects;
  for (std::size_t trait = 0; trait < kTraitCount; ++trait) {
    if (own[trait]) suspects.push_back(Traits().set(trait));
  }
  if ((own & kDegeneracies).count() > 1) suspects.push_back(own & kDegeneracies);
  std::optional<Traits> best;
  int most = hang ? 2 : kTries - 1;
  for (const Traits suspect : suspects) {
    if (most == kTries) break;
    const int deaths = deaths_among(survey, suspect, true);
    if (deaths <= most) continue;
    most = deaths;
    best = suspect;
  }
  return best && 3 * deaths_among(survey, *best, false) <= most ? best : std::nullopt;
}

}  // namespace

bool is_deadly(const Deadly& deadly, const Case& c) {
  if (deadly.empty()) return false;
  const Traits traits = traits_of(c, exact(c));
  return std::ranges::any_of(deadly, [&](Traits wanted) { return has_all(traits, wanted); });
}

Deadly find_deadly(const Ask& ask, const Function& function, std::uint64_t seed,
                   std::uint64_t cases) {
  Survey survey{ask, function};
  for (std::uint64_t index = 0; index < std::min(cases, kSurveyed); ++index)
    survey.cases.push_back(generate(seed, index, function.subject).c);
  Deadly deadly;
  for (int deaths = 0; deaths < kMostSurveyedDeaths && !survey.cases.empty(); ++deaths) {
    const std::vector<Answer> answers = ask(function, survey.cases, kBriefly);
    if (!answers.back().died) break;
    const Case fatal = survey.cases[answers.size() - 1];
    survey.cases.erase(survey.cases.begin(), survey.cases.begin() + std::ssize(answers));
    const auto traits = traits_to_blame(survey, fatal, answers.back().outcome == Outcome::hang);
    if (!traits) continue;
    deadly.push_back(*traits);
    std::erase_if(survey.cases, [&](const Case& c) { return is_deadly(deadly, c); });
  }
  return deadly;
}

std::uint64_t death_toll(const Answer& answer, bool accepted) {
  if (!answer.died) return 0;
  if (answer.outcome == Outcome::hang) return accepted ? kMostDeaths / 100 : kMostDeaths;
  return accepted ? 1 : kMostDeaths / 100;
}

std::vector<Answer> ask_past_deaths(const Ask& ask, const Function& function, const Deadly& deadly,
                                    std::span<const Case> cases, CallOptions options) {
  if (options.alone) return ask(function, cases, options);
  std::vector<Answer> answers(cases.size());
  std::vector<Case> safe;
  std::vector<Answer*> slots;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (is_deadly(deadly, cases[i])) {
      answers[i].outcome = Outcome::skip;
    } else {
      safe.push_back(cases[i]);
      slots.push_back(&answers[i]);
    }
  }
  std::uint64_t toll = 0;
  for (std::size_t done = 0; done < safe.size() && toll < kMostDeaths;) {
    for (const Answer& answer : ask(function, std::span(safe).subspan(done), kBriefly))
      *slots[done++] = answer;
    Answer& last = *slots[done - 1];
    if (!last.died) continue;
    toll += death_toll(last, true);
    // A new process tells a death from a pause, and from one that needs earlier calls.
    const Answer again = ask_one(ask, function, safe[done - 1], kBriefly);
    last.needs_history = !again.died;
    if (!again.died && last.outcome == Outcome::hang) last = again;
  }
  return answers;
}

}  // namespace nearhit::kit
