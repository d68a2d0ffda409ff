// A JSON object around the segments, such as {"image": "a.png", "lines": [...]}.
#pragma once

#include "group/json_tree.hpp"
#include "group/names.hpp"

namespace nearhit::files {

/// The "data" beside "columns", or else the only member that is a list of lists or objects.
const Value* wrapped_list(const Value& object);

/// The names that the object gives, outside `list`, to the values in that list's rows.
Names names_beside(const Value& object, const Value& list);

/// Refuses a data frame that is stored by column or by index, as pandas does by default.
void refuse_data_frame(const JsonTree& tree, const Value& object, const std::string& source);

}  // namespace nearhit::files
