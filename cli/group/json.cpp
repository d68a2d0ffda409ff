// GeoJSON, lists of numbers such as OpenCV's HoughLinesP gives, and lists of records.
#include <algorithm>

#include "cases/text.hpp"
#include "group/json_tree.hpp"

namespace nearhit::files {
namespace {

using Cells = std::vector<std::pair<std::size_t, std::string>>;

struct Walk {
  const JsonTree& tree;
  const TableOptions& options;
  Reading& reading;
  /// By where they come from, since a property may be called "id" too.
  std::map<std::pair<bool, std::string>, std::size_t> columns{};
  std::vector<Cells> cells{};  // for each record. Later ones may bring more columns.
};

void carry(Walk& walk, bool property, const std::string& name, std::string value, const Value& at) {
  std::vector<std::string>& names = walk.reading.file.columns;
  const auto [place, fresh] = walk.columns.try_emplace({property, name}, names.size());
  if (fresh) names.push_back(name);
  if (names.size() > kMostColumns)
    throw Fault{at.place, fmt::format("more than {} different properties", kMostColumns)};
  walk.cells.back().emplace_back(place->second, std::move(value));
}

void start_record(Walk& walk, const Value& at, bool numbered) {
  walk.cells.emplace_back();
  if (numbered) carry(walk, false, "feature", std::to_string(walk.cells.size() - 1), at);
}

double coordinate(const Walk& walk, const Value& value) {
  if (value.type == Value::number) return value.amount;
  // Converters from CSV leave numbers as text.
  const std::string text = value.type == Value::null ? "null" : text_of(walk.tree, value);
  if (const auto number = kit::parse_number(text)) return *number;
  throw Fault{value.place,
              fmt::format("a coordinate is {}, which is not a finite number", shown(text))};
}

std::vector<const Value*> list_at(const Value* value, const Value& parent, std::string_view what) {
  if (value == nullptr || value->type != Value::list)
    throw Fault{(value != nullptr ? *value : parent).place,
                fmt::format("expected a list of {}", what)};
  return items_of(*value);
}

Point position(const Walk& walk, const Value& value) {
  const auto numbers = list_at(&value, value, "x and y");
  if (numbers.size() < 2) throw Fault{value.place, "a position needs x and y"};
  return {coordinate(walk, *numbers[0]), coordinate(walk, *numbers[1])};
}

/// `depth` lists around the positions.
void add_paths(Walk& walk, const Value& value, int depth) {
  const auto items = list_at(&value, value, depth == 1 ? "positions" : "lines or rings");
  if (depth > 1 && !items.empty()) {
    for (const Value* item : items) add_paths(walk, *item, depth - 1);
    return;
  }
  std::vector<Point> vertices(items.size());
  std::ranges::transform(items, vertices.begin(),
                         [&](const Value* item) { return position(walk, *item); });
  add_path(walk.reading, vertices);
}

std::string type_of(const Walk& walk, const Value& value) {
  const Value* type = member_of(walk.tree, value, "type");
  return type != nullptr ? lowered(text_of(walk.tree, *type)) : "";
}

void add_geometry(Walk& walk, const Value& geometry) {
  static const std::map<std::string, int> depths{{"point", 0},      {"multipoint", 0},
                                                 {"linestring", 1}, {"multilinestring", 2},
                                                 {"polygon", 2},    {"multipolygon", 3}};
  const std::string type = type_of(walk, geometry);
  const bool collection = type == "geometrycollection";
  if (geometry.type != Value::null && !collection && !depths.contains(type))
    throw Fault{geometry.place, "unknown GeoJSON geometry type " + shown(type)};
  const Value* content =
      geometry.type == Value::null
          ? &geometry
          : member_of(walk.tree, geometry, collection ? "geometries" : "coordinates");
  if ((content != nullptr && content->type == Value::null) ||
      list_at(content, geometry, collection ? "\"geometries\"" : "\"coordinates\"").empty()) {
    ++walk.reading.skipped["empty geometries"];
  } else if (collection) {
    for (const Value* part : items_of(*content)) add_geometry(walk, *part);
  } else if (depths.at(type) == 0) {
    walk.reading.skipped["points"] += type == "point" ? 1 : items_of(*content).size();
  } else {
    add_paths(walk, *content, depths.at(type));
  }
}

/// Carries every member but those at the `used` positions.
void carry_members(Walk& walk, const Value& object, std::span<const std::size_t> used) {
  const auto members = items_of(object);
  for (std::size_t i = 0; 2 * i < members.size(); ++i) {
    if (std::ranges::count(used, i) == 0)
      carry(walk, true, text_of(walk.tree, *members[2 * i]),
            text_of(walk.tree, *members[2 * i + 1]), object);
  }
}

void add_feature(Walk& walk, const Value& feature) {
  start_record(walk, feature, true);
  const Value* geometry = member_of(walk.tree, feature, "geometry");
  if (geometry == nullptr) throw Fault{feature.place, "a feature has no \"geometry\""};
  add_geometry(walk, *geometry);
  if (const Value* id = member_of(walk.tree, feature, "id"))
    carry(walk, false, "id", text_of(walk.tree, *id), feature);
  const Value* properties = member_of(walk.tree, feature, "properties");
  if (properties != nullptr && properties->type == Value::object)
    carry_members(walk, *properties, {});
  end_record(walk.reading);
}

void add_segment(Walk& walk, const std::array<const Value*, 4>& n) {
  walk.reading.file.segments.push_back({{coordinate(walk, *n[0]), coordinate(walk, *n[1])},
                                        {coordinate(walk, *n[2]), coordinate(walk, *n[3])}});
  end_record(walk.reading);
}

/// An object such as {"x1": 0, "y1": 0, "x2": 3, "y2": 4}. False if it is not one.
bool add_named_segment(Walk& walk, const Value& object) {
  const auto members = items_of(object);
  std::vector<std::string> names;
  for (std::size_t i = 0; i < members.size(); i += 2)
    names.push_back(text_of(walk.tree, *members[i]));
  std::array<std::size_t, 4> places{};
  places.fill(names.size());
  if (walk.options.columns.size() == places.size()) {
    for (std::size_t k = 0; k < places.size(); ++k)
      places[k] =
          std::ranges::find(names, lowered(walk.options.columns[k]), lowered) - names.begin();
  } else {
    places = find_coordinates(names, object.place).value_or(places);
  }
  if (std::ranges::count(places, names.size()) > 0) return false;
  start_record(walk, object, false);
  carry_members(walk, object, places);
  add_segment(walk, {members[2 * places[0] + 1], members[2 * places[1] + 1],
                     members[2 * places[2] + 1], members[2 * places[3] + 1]});
  return true;
}

/// In a document such as {"image": "a.png", "lines": [...]}: the list that --columns names, or else
/// the only one that holds lists or objects.
const Value* wrapped_list(const Walk& walk, const Value& document) {
  if (walk.options.columns.size() == 1)
    return member_of(walk.tree, document, walk.options.columns[0]);
  std::vector<const Value*> lists = items_of(document);
  std::erase_if(lists, [](const Value* v) {
    return v->type != Value::list || (v->span > 1 && v[1].type < Value::list);
  });
  return lists.size() == 1 ? lists[0] : nullptr;
}

void add_any(Walk& walk, const Value& value);

void add_object(Walk& walk, const Value& object) {
  const std::string type = type_of(walk, object);
  const auto has = [&](std::string_view key) {
    return member_of(walk.tree, object, key) != nullptr;
  };
  if (type == "featurecollection") {
    for (const Value* feature :
         list_at(member_of(walk.tree, object, "features"), object, "\"features\""))
      add_feature(walk, *feature);
  } else if (type == "feature") {
    add_feature(walk, object);
  } else if (has("coordinates") || has("geometries")) {
    start_record(walk, object, true);
    add_geometry(walk, object);
    end_record(walk.reading);
  } else if (!add_named_segment(walk, object)) {
    const Value* list = &object == &walk.tree.values[1] ? wrapped_list(walk, object) : nullptr;
    if (list != nullptr) return add_any(walk, *list);
    throw Fault{object.place,
                fmt::format("the object {} is not GeoJSON, and lacks one of x1, y1, x2 and y2. If "
                            "they have other names, give them with --columns",
                            shown(text_of(walk.tree, object)))};
  }
}

void add_any(Walk& walk, const Value& value) {
  if (value.type == Value::object) return add_object(walk, value);
  const auto items = value.type == Value::null
                         ? std::vector<const Value*>()
                         : list_at(&value, value, "segments or of four numbers, or GeoJSON");
  const auto holds_numbers = [](const Value& list) {
    return list.type == Value::list && list.span > 1 && (&list)[1].type < Value::list;
  };
  if (items.empty()) {
    // A whole document may be empty: OpenCV gives None when it finds no line.
    if (&value != &walk.tree.values[1]) ++walk.reading.skipped["empty geometries"];
  } else if (std::ranges::any_of(items, [](const Value* item) {
               return item->type == Value::number || item->type == Value::text;
             })) {
    if (items.size() != 4)
      throw Fault{value.place,
                  fmt::format("a segment is a list of x1, y1, x2 and y2, but this has {} values",
                              items.size())};
    start_record(walk, value, false);
    add_segment(walk, {items[0], items[1], items[2], items[3]});
  } else if (items.size() > 1 && std::ranges::all_of(items, [&](const Value* item) {
               return holds_numbers(*item) && item->span == 3;
             })) {
    start_record(walk, value, items.size() > 2);
    add_paths(walk, value, 1);
    end_record(walk.reading);
  } else {
    for (const Value* item : items) add_any(walk, *item);
  }
}

}  // namespace

void read_json(std::string_view text, const TableOptions& options, Reading& reading) {
  const JsonTree tree = parse_tree(text);
  Walk walk{tree, options, reading};
  for (const Value* document : items_of(tree.values[0])) add_any(walk, *document);
  SegmentFile& file = reading.file;
  std::vector<std::string_view> row(file.columns.size());
  for (std::size_t record = 0; record < walk.cells.size(); ++record) {
    std::ranges::fill(row, "");
    for (const auto& [column, value] : walk.cells[record]) row[column] = value;
    for (const std::string_view value : row) append_cell(file.cells, value);
    file.records[record].cells_end = file.cells.size();
  }
}

}  // namespace nearhit::files
