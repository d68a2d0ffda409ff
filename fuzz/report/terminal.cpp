#include "report/terminal.hpp"

#include <fmt/color.h>
#include <fmt/format.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>

#include "cases/text.hpp"
#include "explain/explanation.hpp"
#include "system/spelling.hpp"

namespace nearhit::kit {
namespace {

/// With more functions than this, those that pass are only counted.
constexpr std::size_t kMostListed = 12;

std::string painted(std::string_view text, fmt::terminal_color hue, bool colour) {
  return colour ? fmt::format(fmt::fg(hue) | fmt::emphasis::bold, "{}", text) : std::string(text);
}

std::string on_one_line(const Case& c) { return boost::replace_all_copy(describe(c), "\n", "; "); }

std::string function_text(const Result& result, const FunctionResult& owner, bool colour) {
  const Subject& subject = owner.function.subject;
  std::string text;
  std::string allowed;
  for (const Finding& finding : owner.findings) {
    const Explanation explanation = explanation_of(result, owner, finding);
    const Case& c = counterexample_of(owner, finding).c;
    const std::string_view verdict = name(finding.lead.verdict);
    if (fails_run(owner, finding)) {
      const std::string label =
          (result.gated ? "NEW " : "") + boost::to_upper_copy(std::string(verdict));
      text += finding_text(painted(label, fmt::terminal_color::red, colour), c, explanation) + '\n';
    } else if (fails_run(finding.lead.verdict, subject.contract)) {
      text += fmt::format("{}  {}, {}: {}\n", painted("KNOWN", fmt::terminal_color::yellow, colour),
                          verdict, finding.symptom, on_one_line(c));
    } else {
      const bool rounding = finding.lead.verdict == Verdict::rounding;
      allowed += fmt::format("{}  {}, allowed without {}.{}\n", verdict,
                             counted(finding.all.count, "case"),
                             spelt(rounding ? "--strict" : "--range full"),
                             rounding ? ' ' + worst_rounding(owner, finding) : "");
    }
  }
  for (const StoredFinding& earlier : owner.earlier) {
    if (!is_fixed(owner, earlier)) continue;
    text += fmt::format("{}  {}, {}: {}\n", painted("FIXED", fmt::terminal_color::green, colour),
                        name(earlier.verdict), earlier.symptom, on_one_line(earlier.c));
  }
  if (checks_less(owner))
    text +=
        painted("LESS", fmt::terminal_color::red, colour) + "  was checked than in the baseline.\n";
  if (text.empty() && result.functions.size() > kMostListed) return "";
  if (text.empty() && allowed.empty()) text = "no mismatch\n";
  if (const std::string worst = accuracy(owner); !worst.empty()) allowed += worst + '\n';
  const std::string contract = spelt(flags(subject.contract));
  return fmt::format("== {}: {}, {}, {}{}{}\n{}{}\n", owner.function.name, name(subject.query),
                     name(subject.precision), counted(owner.evidence.cases, "case"),
                     contract.empty() ? "" : ", ", contract, text, allowed);
}

}  // namespace

std::string finding_text(std::string_view label, const Case& c, const Explanation& explanation) {
  std::string text =
      fmt::format("{}  {}  {}\n{}", label, name(query_of(c)), explanation.headline, describe(c));
  const auto add = [&](std::string_view title, const std::string& line) {
    if (!line.empty()) text += fmt::format("\n{}: {}", title, line);
  };
  if (!explanation.needs.empty()) add("needs", explanation.needs + '.');
  for (const std::string& note : explanation.notes) text += ' ' + note;
  add("worst", boost::replace_all_copy(explanation.worst, "\n", "\n       "));
  add("seen", explanation.frequency);
  add("hint", explanation.hint);
  add("replay", explanation.replay);
  return boost::replace_all_copy(text, "\n", "\n       ") + '\n';
}

std::string terminal_report(const Result& result, bool colour) {
  std::string text;
  std::uint64_t unlisted = 0;
  for (const FunctionResult& owner : result.functions) {
    const std::string part = function_text(result, owner, colour);
    unlisted += part.empty() ? 1 : 0;
    text += part;
  }
  if (unlisted > 0)
    text += fmt::format("{}: {} passed.\n", result.candidate.name, counted(unlisted, "function"));
  for (const std::string& remark : remarks(result)) text += remark + '\n';
  const auto hue = passed(result) ? fmt::terminal_color::green : fmt::terminal_color::red;
  return text + painted(conclusion(result), hue, colour) + '\n';
}

}  // namespace nearhit::kit
