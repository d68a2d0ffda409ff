#include "system/json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <cmath>
#include <utility>

#include "system/errors.hpp"
#include "system/text.hpp"

namespace nearhit::kit {
namespace {

/// Far beyond any real file. Copying a deeper value would overflow the stack.
constexpr int kDeepest = 200;

bool is_flat(const Json& value) {
  const auto primitive = [](const Json& item) { return item.is_primitive(); };
  if (value.is_object() && value.size() == 1) return is_flat(value.front());
  return value.is_primitive() || value.empty() ||
         (value.is_array() && std::ranges::all_of(value, primitive) && !value.front().is_string());
}

void print(const Json& value, const std::string& indent, std::string& out) {
  if (is_flat(value)) {
    out += one_line(value);
    return;
  }
  char separator = value.is_array() ? '[' : '{';
  for (const auto& item : value.items()) {
    out += std::exchange(separator, ',') + ('\n' + indent) + "  ";
    if (value.is_object()) out += one_line(item.key()) + ": ";
    print(item.value(), indent + "  ", out);
  }
  out += '\n' + indent + (value.is_array() ? ']' : '}');
}

/// Python writes these, and the parser would quote only their first letter.
bool is_not_finite_at(std::string_view text, std::size_t place) {
  const std::size_t start = text.find_last_of("[,: -", place) + 1;
  const std::string word = boost::to_lower_copy(std::string(text.substr(start, 3)));
  return word == "nan" || word == "inf";
}

}  // namespace

std::string cause_of(const Json::exception& error) {
  const std::string_view text = error.what();
  const std::size_t dash = text.find(" - ");
  return printable(text.substr(dash != std::string_view::npos ? dash + 3 : text.find("] ") + 2),
                   200);
}

Json parse_json(std::string_view text) {
  const auto guard = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > kDeepest) throw InputError(fmt::format("JSON nested more than {} deep", kDeepest));
    return true;
  };
  try {
    return Json::parse(text, guard);
  } catch (const Json::parse_error& error) {
    const std::string_view before = text.substr(0, error.byte > 0 ? error.byte - 1 : 0);
    const auto lines = std::ranges::count(before, '\n');
    throw InputError(fmt::format(
        "not valid JSON at {}column {}: {}", lines > 0 ? fmt::format("line {}, ", lines + 1) : "",
        before.size() - before.rfind('\n'),
        is_not_finite_at(text, before.size()) ? "NaN and infinity are not allowed"
                                              : cause_of(error)));
  } catch (const Json::exception& error) {
    throw InputError(cause_of(error));
  }
}

Json json_number(double value) {
  const bool whole =
      value == std::trunc(value) && std::abs(value) < 1e15 && (value != 0 || !std::signbit(value));
  return whole ? Json(static_cast<std::int64_t>(value)) : Json(value);
}

std::string text_member(const Json& object, const char* key) {
  const auto found = object.find(key);
  return found != object.end() && found->is_string() ? found->get<std::string>() : "";
}

std::vector<std::string> misspelt_keys(const Json& object, std::span<const std::string> keys) {
  std::vector<std::string> found;
  for (const auto& item : object.items()) {
    if (std::ranges::find(keys, item.key()) != keys.end()) continue;
    const std::string typed = boost::to_lower_copy(boost::trim_copy(item.key()));
    for (const std::string& key : keys) {
      // Every short word is near a single letter, so that takes the letter or its meaning.
      const bool near =
          key.size() > 1 ? !did_you_mean(typed, {&key, 1}).empty()
                         : typed == key || (key == "r" && (typed == "radius" || typed == "within"));
      if (!near || object.contains(key)) continue;
      found.push_back(
          fmt::format("the unknown key '{}'. Did you mean '{}'?", printable(item.key(), 40), key));
      break;
    }
  }
  return found;
}

std::string one_line(const Json& value) {
  if (value.is_primitive()) return value.dump(-1, ' ', false, Json::error_handler_t::replace);
  std::vector<std::string> parts;
  for (const auto& item : value.items()) {
    parts.push_back((value.is_object() ? one_line(item.key()) + ": " : "") +
                    one_line(item.value()));
  }
  return fmt::format(fmt::runtime(value.is_array() ? "[{}]" : "{{{}}}"), fmt::join(parts, ", "));
}

std::string pretty(const Json& value) {
  std::string out;
  print(value, "", out);
  return out + '\n';
}

}  // namespace nearhit::kit
