// What a function is checked for: its query, the type of its numbers, and its contract.
#pragma once

#include "cases/contract_flags.hpp"

namespace nearhit::kit {

/// Baselines name cases by their index, so this goes up whenever a seed yields other cases for a
/// query. A new version only adds families, so the earlier ones can still be run.
inline constexpr int kGeneratorVersion = 5;
/// The first version with cases beyond the default limits.
inline constexpr int kFirstWideVersion = 4;

struct Subject {
  Query query;
  Precision precision = Precision::f64;
  Contract contract;
  int generator = kGeneratorVersion;
};

/// In that precision, and with the flags applied. Integers have a default range of their own, and
/// "--precision" may be among the flags. Throws InputError.
Subject with_flags(Subject subject, Precision precision, std::string_view text);

/// Why no case can be made for it, or nothing.
std::optional<std::string> why_impossible(const Subject& subject);

/// Whether every hit is a touch, and the contract lets a touch be a miss.
inline bool forgives_every_miss(const Subject& subject) {
  return has_no_depth(subject.query) && subject.contract.touching != Touching::hit;
}

/// The default contract with the flags applied. Throws InputError if that is impossible.
Subject make_subject(const Query& query, Precision precision, std::string_view flags);

inline bool covers(const Subject& subject, const Case& c) {
  return subject.query == query_of(c) && subject.precision == c.precision &&
         covers(subject.contract, c);
}

}  // namespace nearhit::kit
