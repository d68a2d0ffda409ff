#include "cases/subject.hpp"

#include <fmt/format.h>

#include "system/errors.hpp"

namespace nearhit::kit {

Subject with_flags(Subject subject, Precision precision, std::string_view text) {
  std::string rest(text);
  for (const Precision narrow : {Precision::f32, Precision::i32}) {
    for (const char separator : {' ', '='}) {
      const std::string flag = fmt::format("--precision{}{}", separator, name(narrow));
      const std::size_t at = rest.find(flag);
      if (at == std::string::npos) continue;
      rest.erase(at, flag.size());
      precision = narrow;
    }
  }
  subject.precision = precision;
  if (precision == Precision::i32 && !subject.contract.states_range)
    subject.contract.range = kIntegerRange;
  subject.contract = contract_for(subject.query, with_flags(subject.contract, rest));
  return subject;
}

std::optional<std::string> why_impossible(const Subject& subject) {
  const auto& [query, precision, contract, generator] = subject;
  const auto has = [&](Kind kind) { return subject.query.a == kind || subject.query.b == kind; };
  if (precision == Precision::i32) {
    if (has_numbers(*query.op))
      return fmt::format("i32 goes with answers of yes, no or a word, and not with {}",
                         name(query));
    if (contract.unit_directions) return "i32 does not go with " + spelt("--directions unit");
    if (contract.range < 4)
      return fmt::format("i32 needs a {} of 4 or more", spelt_name("--range"));
  }
  if (query.op->scene == SceneKind::index && (contract.ops >> static_cast<int>(Verb::query)).none())
    return spelt_name("--ops") + " needs a question: query, within, nearest, ray or pairs";
  if (4 * contract.min_size > range_of(contract, precision).most)
    return fmt::format("{} leaves no room: it may be a quarter of the {} at most",
                       spelt_name("--min-size"), spelt_name("--range"));
  const std::size_t fewest = contract.polygons == PolygonClass::rectangle ? 4 : 3;
  if (has(Kind::polygon) && contract.max_vertices < fewest)
    return fmt::format("such polygons need {} {} or more", spelt_name("--max-vertices"), fewest);
  if (has(Kind::polyline) && skips(contract, Breach::zero_length) && contract.max_vertices < 2)
    return fmt::format("a polyline that has a length needs {} or more", spelt("--max-vertices 2"));
  return std::nullopt;
}

Subject make_subject(const Query& query, Precision precision, std::string_view flags) {
  const Subject subject = with_flags(Subject{query, precision, {}}, precision, flags);
  if (const auto why = why_impossible(subject)) throw InputError(*why);
  return subject;
}

}  // namespace nearhit::kit
