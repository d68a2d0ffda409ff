// What the tests of the generator share.
#pragma once

#include <map>

#include "cases/plane.hpp"
#include "oracle/residuals.hpp"
#include "support/cases.hpp"

namespace nearhit::kit {

template <Breach Which>
bool breaks(const Case& c) {
  return has(c, Which);
}

struct Promise {
  /// The share of cases that must show it. A family that distorts another, or whose small step may
  /// round away, promises less than all.
  double share;
  bool (*holds)(const Case&);
};
using Promises = std::map<std::string_view, Promise>;

/// Of the families that no simple query has in f64 or f32.
const Promises& general_promises();

/// Those of generator 4, which have tests of their own.
inline constexpr std::array<std::string_view, 9> kWiderFamilies{
    "regular", "zigzag",       "large-hole", "many-vertices", "resting",
    "screen",  "power-of-two", "wide-range", "wide-contact"};

/// Those that put one shape in the other.
const Promises& inner_promises();

inline oracle::Relation relation(const Case& c) { return exact(c).relation(); }

inline Case cores(Case c) {
  for (double* reach : radii(c)) *reach = 0;
  return c;
}

template <class Test>
bool every_number(const Case& c, Test test) {
  return std::ranges::all_of(numbers(c), test);
}
inline bool whole(double value) { return value == std::trunc(value); }

inline oracle::RingFacts facts_of(const Shape& shape) { return oracle::ring_facts(view(shape)); }

inline bool shapes_meet(const Shape& a, const Shape& b) {
  return oracle::Pair(view(a), view(b)).within();
}

/// The first cases of a seeded run.
inline std::vector<Case> first_cases(const Subject& subject, std::size_t count) {
  std::vector<Case> cases(count);
  for (std::size_t i = 0; i < count; ++i) cases[i] = generate(5, i, subject).c;
  return cases;
}

inline std::vector<Case> first_cases(std::string_view query, std::string_view flags,
                                     std::size_t count = 2000) {
  return first_cases(make_subject(parse_query(query), Precision::f64, flags), count);
}

template <class Test>
double share_of(const std::vector<Case>& cases, Test test) {
  return static_cast<double>(std::ranges::count_if(cases, test)) / cases.size();
}

/// Each `stride`th query that the flags are possible for.
inline std::vector<Subject> some_subjects(Precision precision, std::string_view flags,
                                          std::size_t stride) {
  std::vector<Subject> subjects;
  std::size_t possible = 0;
  for (const Query& query : all_queries()) {
    const Subject subject = with_flags(Subject{query, precision, {}}, precision, flags);
    if (!why_impossible(subject) && possible++ % stride == 0) subjects.push_back(subject);
  }
  return subjects;
}

}  // namespace nearhit::kit
