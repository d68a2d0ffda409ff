// What the baseline and the result file have in common.
#pragma once

#include <fmt/format.h>

#include <algorithm>

#include "cases/json.hpp"
#include "cases/text.hpp"
#include "check/result.hpp"
#include "system/errors.hpp"
#include "system/files.hpp"

namespace nearhit::kit {

template <class Enum, std::size_t N>
Enum enum_from(const Json& value, const std::array<std::string_view, N>& names) {
  const auto* found = std::ranges::find(names, value.get<std::string>());
  if (found == names.end()) throw InputError("unknown word " + printable(one_line(value), 40));
  return static_cast<Enum>(found - names.begin());
}

template <class Enum, std::size_t N>
std::string_view enum_name(Enum value, const std::array<std::string_view, N>& names) {
  return names[static_cast<std::size_t>(value)];
}

inline std::uint64_t count_from(const Json& object, const char* key) {
  if (!object.at(key).is_number_unsigned())
    throw InputError(fmt::format("'{}' is not a count", key));
  return object.at(key).get<std::uint64_t>();
}

inline std::string text_from(const Json& object, const char* key) {
  return printable(object.at(key).get<std::string>(), 1 << 16);
}

inline Json to_json(const Function& f) {
  return {{"name", f.name},
          {"query", name(f.subject.query)},
          {"precision", name(f.subject.precision)},
          {"contract", flags(f.subject.contract)}};
}

inline Function function_from_json(const Json& value) {
  const auto precision = find_precision(text_from(value, "precision"));
  if (!precision) throw InputError("'precision' is not f64, f32 or i32");
  return {text_from(value, "name"),
          {parse_query(text_from(value, "query")), *precision,
           with_flags({}, text_from(value, "contract"))}};
}

/// A case that is stored under a function must be one that it can be asked.
inline Case case_for(const Function& f, const Json& value) {
  Case c = case_from_json(value).c;
  if (query_of(c) != f.subject.query || c.precision != f.subject.precision) {
    throw InputError("a stored case is not for its function's query");
  }
  return c;
}

inline Json to_json(const StoredFinding& f) {
  Json json{{"verdict", name(f.verdict)},
            {"symptom", f.symptom},
            {"count", f.count},
            {"reads", describe(f.c)},
            {"case", to_json(f.c)}};
  if (!f.accepts.empty()) json["accepts"] = f.accepts;
  return json;
}

inline StoredFinding stored_finding_from_json(const Function& f, const Json& value) {
  return {enum_from<Verdict>(value.at("verdict"), kVerdictNames),
          text_from(value, "symptom"),
          count_from(value, "count"),
          case_for(f, value.at("case")),
          true,
          value.value("accepts", "")};
}

/// Reads a versioned file with `read`, and refuses by name one that is damaged or too new.
template <class Read>
auto read_stored(const Path& path, std::string_view kind, std::uint64_t newest, Read read) {
  const std::string text = read_text(path);
  const auto damaged = [&](std::string_view cause) {
    return InputError(
        fmt::format("{}: damaged, or not a nearhit {}: {}", path.string(), kind, cause));
  };
  std::uint64_t format = 0;
  try {
    const Json root = parse_json(text);
    format = count_from(root, "format");
    if (format == 0) throw InputError("there is no format 0");
    if (format <= newest) return read(root);
  } catch (const InputError& error) {
    throw damaged(error.what());
  } catch (const Json::exception& error) {
    throw damaged(cause_of(error));
  }
  throw InputError(fmt::format(
      "{}: has format {}, which is newer than the {} that this nearhit reads. Upgrade nearhit",
      path.string(), format, newest));
}

}  // namespace nearhit::kit
