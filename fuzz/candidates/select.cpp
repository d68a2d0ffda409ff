#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "candidates/open.hpp"
#include "system/errors.hpp"

namespace nearhit::kit {
namespace {

/// Keeps the functions that pass, unless none does.
template <class Test>
bool keep_if_any(std::vector<Function>& functions, Test test) {
  if (std::ranges::none_of(functions, test)) return false;
  std::erase_if(functions, [&](const Function& f) { return !test(f); });
  return true;
}

[[noreturn]] void refuse(const Candidate& candidate, const std::string& wanted) {
  std::set<std::string> offered;
  for (const Function& f : candidate.functions) offered.insert(describe(f));
  const std::string list =
      offered.size() > 12 ? "" : fmt::format(". It has {}", fmt::join(offered, ", "));
  throw InputError(fmt::format("{} has no function {}{}", candidate.identity.name, wanted, list));
}

/// No flag loosens the library's contract, but flags may choose the polygons that it is asked.
Contract held_to(Contract own, const Subject& asked) {
  own.polygons = asked.contract.polygons;
  own.max_vertices = asked.contract.max_vertices;
  own.states_polygons = asked.contract.states_polygons;
  own.states_max_vertices = asked.contract.states_max_vertices;
  return own;
}

}  // namespace

Candidate narrow(Candidate candidate, const Request& request) {
  std::vector<Function>& functions = candidate.functions;
  candidate.identity.choice = {!request.function.empty(), !request.query.empty(),
                               !request.precision.empty()};
  if (!request.query.empty()) {
    const Query query = parse_query(request.query);
    if (!keep_if_any(functions, [&](const Function& f) { return f.subject.query == query; }) &&
        !keep_if_any(functions, [&](const Function& f) {
          return query.op->symmetric && f.subject.query == swapped(query);
        })) {
      refuse(candidate, "for " + request.query);
    }
  }
  const auto named = [&](const Function& f) {
    return f.name == request.function || f.name.ends_with("::" + request.function);
  };
  if (!request.function.empty() && !keep_if_any(functions, named)) {
    refuse(candidate, "named " + request.function);
  }
  // The recipes were published for doubles.
  const bool chosen = !request.precision.empty() || request.candidate == "published";
  const Precision precision = precision_of(request);
  const auto keep_in = [&](Precision wanted) {
    return keep_if_any(functions, [&](const Function& f) { return f.subject.precision == wanted; });
  };
  // A function on doubles can take floats or integers, as the wrapper of such a library must.
  if (chosen && !keep_in(precision) && !keep_in(Precision::f64) && precision == Precision::f64)
    refuse(candidate, "on doubles");
  for (Function& f : functions) {
    const Contract own = f.subject.contract;
    f.subject = with_flags(f.subject, chosen ? precision : f.subject.precision, request.contract);
    if (request.candidate == "fast") f.subject.contract = held_to(own, f.subject);
  }
  // A flag for a whole built-in candidate is meant for the queries that it can check.
  if (candidate.identity.build == kBuiltInBuild)
    keep_if_any(functions, [](const Function& f) { return !forgives_every_miss(f.subject); });
  if (!keep_if_any(functions, [](const Function& f) { return !why_impossible(f.subject); }))
    throw InputError(why_impossible(functions.front().subject).value_or(""));
  return candidate;
}

std::optional<Fit> fit(const Candidate& candidate, const Case& c, const std::string& preferred) {
  std::vector<Case> forms{c};
  if (c.op->symmetric) forms.push_back(swapped(c));
  if (is_collision(*c.op) && c.r == 0) {
    for (Case form : {c, swapped(c)}) {
      form.op = collision(!takes(c, Operand::r));
      forms.push_back(form);
    }
  }
  std::optional<Fit> fallback;
  for (const Precision precision : {c.precision, Precision::f64}) {
    for (Case form : forms) {
      form.precision = precision;
      for (const Function& f : candidate.functions) {
        if (f.subject.query != query_of(form) || f.subject.precision != precision) continue;
        if (preferred.empty() || f.name == preferred) return Fit{&f, form};
        if (!fallback) fallback = Fit{&f, form};
      }
    }
  }
  return fallback;
}

}  // namespace nearhit::kit
