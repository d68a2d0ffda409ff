#include "group/json_tree.hpp"

#include <boost/iterator/iterator_adaptor.hpp>

#include "system/json.hpp"

namespace nearhit::files {
namespace {

using kit::Json;

/// Tells how far the parser has read, which its events do not.
class Tracker : public boost::iterator_adaptor<Tracker, const char*> {
 public:
  Tracker(const char* at, const char** progress) : iterator_adaptor(at), progress_(progress) {}

 private:
  friend boost::iterator_core_access;
  void increment() { *progress_ = ++base_reference(); }
  const char** progress_;
};

/// Receives the parser's events.
struct Builder {
  JsonTree tree;
  const char* read;
  std::vector<std::size_t> open{};

  bool add(Value::Type type, double amount = 0) {
    if (tree.values.size() == UINT32_MAX) throw Fault(read - 1, "the JSON has too many values");
    tree.values.push_back({read - 1, amount, nullptr, 1, type});
    return true;
  }
  bool with_words(std::string words) {
    tree.values.back().words = &tree.words.emplace_back(std::move(words));
    return true;
  }
  bool start(Value::Type type) {
    if (open.size() > kDeepest) throw Fault(read - 1, "JSON nested more than {} deep", kDeepest);
    open.push_back(tree.values.size());
    return add(type);
  }
  bool end() {
    tree.values[open.back()].span = static_cast<std::uint32_t>(tree.values.size() - open.back());
    open.pop_back();
    return true;
  }
  /// An id may have more digits than a double.
  template <class Int>
  bool whole(Int value) {
    add(Value::number, static_cast<double>(value));
    return std::abs(static_cast<double>(value)) < 1e15 || with_words(std::to_string(value));
  }

  bool null() { return add(Value::null); }
  bool boolean(bool value) { return add(Value::boolean, value ? 1 : 0); }
  bool number_integer(std::int64_t value) { return whole(value); }
  bool number_unsigned(std::uint64_t value) { return whole(value); }
  bool number_float(double value, const std::string& /*text*/) { return add(Value::number, value); }
  bool string(std::string& value) { return add(Value::text) && with_words(value); }
  bool key(std::string& value) { return string(value); }
  static bool binary(Json::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return start(Value::object); }
  bool start_array(std::size_t /*size*/) { return start(Value::list); }
  bool end_object() { return end(); }
  bool end_array() { return end(); }
  [[nodiscard]] bool parse_error(std::size_t /*byte*/, const std::string& /*token*/,
                                 const Json::exception& error) const {
    throw Fault(read - 1, "not valid JSON: " + kit::cause_of(error));
  }
};

std::string as_json(const Value& value) {
  if (value.type == Value::null) return "null";
  if (value.type == Value::boolean) return value.amount != 0 ? "true" : "false";
  if (value.type == Value::text) return kit::one_line(*value.words);
  if (value.type == Value::number)
    return value.words != nullptr ? *value.words : fmt::format("{}", value.amount);
  std::string text;
  for (const Value* item : items_of(value)) {
    if (!text.empty()) text += ',';
    if (value.type == Value::object) text += as_json(item[-1]) + ':';
    text += as_json(*item);
  }
  return value.type == Value::list ? '[' + text + ']' : '{' + text + '}';
}

}  // namespace

JsonTree parse_tree(std::string_view text) {
  const char* const end = text.data() + text.size();
  Builder builder{{{{text.data(), 0, nullptr, 1, Value::list}}, {}}, text.data(), {0}};
  for (;;) {
    while (builder.read != end && (is_blank(*builder.read) || *builder.read == '\x1E'))
      ++builder.read;
    if (builder.read == end) break;
    Json::sax_parse(Tracker(builder.read, &builder.read), Tracker(end, &builder.read), &builder,
                    Json::input_format_t::json, false, true);
  }
  builder.end();
  return std::move(builder.tree);
}

std::vector<const Value*> items_of(const Value& parent) {
  const std::size_t key = parent.type == Value::object ? 1 : 0;
  std::vector<const Value*> items;
  for (std::size_t i = 1 + key; i < parent.span; i += (&parent)[i].span + key)
    items.push_back(&parent + i);
  return items;
}

std::vector<std::string> keys_of(const Value& object) {
  std::vector<std::string> keys;
  for (const Value* item : items_of(object)) keys.push_back(key_of(*item));
  return keys;
}

const Value* member_of(const Value& object, std::string_view key) {
  if (object.type != Value::object) return nullptr;
  for (const Value* name = &object + 1; name != &object + object.span; name += 1 + name[1].span) {
    if (*name->words == key) return name + 1;
  }
  return nullptr;
}

std::string text_of(const Value& value) {
  if (value.type == Value::text) return *value.words;
  return value.type == Value::null ? "" : as_json(value);
}

std::string type_of(const Value& value) {
  const Value* type = member_of(value, "type");
  return type != nullptr ? lowered(text_of(*type)) : "";
}

}  // namespace nearhit::files
