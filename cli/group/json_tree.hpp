// JSON as a flat list of values that remember their place, so that an error can name its line.
//
// nlohmann/json parses the text, but its own tree will not do. It keeps no positions, so a second
// tree of those would be needed beside it. It also drops a repeated key, and finds each key of an
// ordered object by a scan, which is quadratic in a wide one.
#pragma once

#include <deque>

#include "group/reader.hpp"

namespace nearhit::files {

/// The values inside a list or an object follow it at once. In an object, keys and values
/// alternate.
struct Value {
  enum Type : std::uint8_t { null, boolean, number, text, list, object };
  const char* place;
  double amount;             // of a number or boolean
  const std::string* words;  // of text, and of a long whole number as it was written
  std::uint32_t span;        // how many values it takes up, itself included
  Type type;
};

struct JsonTree {
  std::vector<Value> values;  // a list of the documents in the text comes first
  std::deque<std::string> words;
};

/// One document, or several in a row, as in newline-delimited GeoJSON.
JsonTree parse_tree(std::string_view text);

/// The values of a list or an object.
std::vector<const Value*> items_of(const Value& parent);
/// Of a value in an object.
inline const std::string& key_of(const Value& member) { return *(&member)[-1].words; }
std::vector<std::string> keys_of(const Value& object);
const Value* member_of(const Value& object, std::string_view key);

/// Text as it is, null as nothing, and anything else as JSON.
std::string text_of(const Value& value);

/// Its "type" in lower case, or nothing.
std::string type_of(const Value& value);

}  // namespace nearhit::files
