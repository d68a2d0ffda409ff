#include "group/json_wrapper.hpp"

#include <algorithm>
#include <set>

#include "group/foreign.hpp"

namespace nearhit::files {
namespace {

/// Whether some name is an x and some other its y.
bool has_a_point(const Names& names) {
  // In every usual order they are at most two apart.
  for (std::size_t i = 0; i < names.size(); ++i) {
    for (std::size_t j = i + 1; j < std::min(i + 3, names.size()); ++j) {
      if (names_a_point(names[i], names[j])) return true;
    }
  }
  return false;
}

/// The items of a list, or the parts of a text such as "x1,x2,y1,y2".
Names listed_names(const Value& value) {
  if (value.type == Value::text) {
    const std::string text = text_of(value);
    const std::vector<Names> ways = splittings(first_line(text));
    return ways.empty() || is_prose(text) ? Names() : ways.front();
  }
  Names names;
  if (value.type != Value::list) return names;
  for (const Value* item : items_of(value)) {
    const Value* name = member_of(*item, "name");
    names.push_back(text_of(name != nullptr ? *name : *item));
  }
  return names;
}

}  // namespace

const Value* wrapped_list(const Value& object) {
  const Value* data = member_of(object, "data");
  if (data != nullptr && data->type == Value::list && member_of(object, "columns") != nullptr)
    return data;
  std::vector<const Value*> lists = items_of(object);
  std::erase_if(lists, [](const Value* v) {
    return v->type != Value::list || (v->span > 1 && v[1].type < Value::list);
  });
  return lists.size() == 1 ? lists[0] : nullptr;
}

Names names_beside(const Value& object, const Value& list) {
  static const std::set<std::string> keys{"columns", "cols",    "colnames",  "fields",
                                          "header",  "headers", "fieldnames"};
  Names found;
  for (const Value* member : items_of(object)) {
    const Value& value = *member;
    if (&value == &list) continue;
    Names names = value.type == Value::object ? names_beside(value, list) : listed_names(value);
    if (!names.empty() && keys.contains(lowered(key_of(value)))) return names;
    // Under any other key, names count only if they speak of coordinates.
    if (found.empty() && (value.type == Value::object || (names.size() >= 4 && has_a_point(names))))
      found = std::move(names);
  }
  return found;
}

void refuse_data_frame(const JsonTree& tree, const Value& object, const std::string& source) {
  const auto members = items_of(object);
  const bool whole_file = object.span + 1 == tree.values.size();
  if (!whole_file || members.empty() || members[0]->type < Value::list) return;
  const Value& first = *members[0];
  const std::size_t length = items_of(first).size();
  const std::size_t flat = 1 + length * (first.type == Value::object ? 2 : 1);
  // Every member holds equally many plain values.
  for (const Value* member : members) {
    if (member->type != first.type || member->span != flat) return;
  }
  const Names outer = keys_of(object);
  const Names inner = first.type == Value::object ? keys_of(first) : Names();
  // Where neither level names a point, only the one with four entries can be the coordinates.
  const bool named = has_a_point(outer) || has_a_point(inner);
  const bool by_column = named ? has_a_point(outer) : outer.size() >= 4;
  const bool by_index =
      named ? !by_column : std::max(inner.size(), inner.empty() ? length : 0) >= 4;
  if (!by_column && !by_index) return;
  throw Fault(object.place,
              "a data frame stored by {} is not read. Save it with df.to_csv('lines.csv') or "
              "df.to_json(f, orient='split'), or convert it{} with: python3 -c \"import "
              "pandas, sys; pandas.read_json(sys.argv[1], orient='{}', precise_float=True)"
              ".to_csv('converted.csv')\" {}",
              by_column ? (by_index ? "column or by index" : "column") : "index",
              by_column && by_index ? ", with orient='index' if each member is a row," : "",
              by_column ? "columns" : "index", file_argument(source));
}

}  // namespace nearhit::files
