// GeoJSON, lists of numbers such as OpenCV's HoughLinesP gives, and lists of records.
#include <algorithm>

#include "group/foreign.hpp"
#include "group/json_wrapper.hpp"
#include "system/text.hpp"

namespace nearhit::files {
namespace {

using Cells = std::vector<std::pair<std::size_t, std::string>>;

/// Where a carried value comes from. The values of a row count up from kFirstValue.
enum Origin : std::uint8_t { kFeature, kMember, kFirstValue };

struct Walk {
  const JsonTree& tree;
  const TableOptions& options;
  Reading& reading;
  /// By origin and name, since a property may be called "id" too, and two columns alike.
  std::map<std::pair<std::size_t, std::string>, std::size_t> columns{};
  std::vector<Cells> cells{};   // for each record. Later ones may bring more columns.
  Names names{};                // of the values in a row, if the object around the rows gives them
  const Value* rows = nullptr;  // the list in that object
  Meaning meaning{};            // of the last row
  std::size_t width = 0;        // of that row
};

bool is_document(const Walk& walk, const Value& value) { return &value == &walk.tree.values[1]; }

void carry(Walk& walk, std::size_t origin, const std::string& name, std::string value,
           const Value& at) {
  std::vector<std::string>& names = walk.reading.file.columns;
  const auto [place, fresh] = walk.columns.try_emplace({origin, name}, names.size());
  if (fresh) names.push_back(name);
  if (names.size() > kMostColumns)
    throw Fault(at.place, "more than {} different properties", kMostColumns);
  walk.cells.back().emplace_back(place->second, std::move(value));
}

void start_record(Walk& walk, const Value& at, bool numbered) {
  walk.cells.emplace_back();
  if (numbered && carries_number(walk.reading))
    carry(walk, kFeature, "feature", std::to_string(walk.cells.size() - 1), at);
}

double coordinate(const Walk& walk, const Value& value) {
  if (value.type == Value::number) return value.amount;
  // Converters from CSV leave numbers as text.
  const std::string text = value.type == Value::null ? "null" : text_of(value);
  if (walk.options.decimal == ',' && text.find_first_of(".,") != std::string::npos)
    throw Fault(value.place, "--decimal comma does not apply to JSON, whose numbers have points");
  if (const auto number = kit::parse_number(text)) return *number;
  throw Fault(value.place, "a coordinate is {}, which is not a finite number", shown(text));
}

std::vector<const Value*> list_at(const Value* value, const Value& parent, std::string_view what) {
  if (value == nullptr || value->type != Value::list)
    throw Fault((value != nullptr ? *value : parent).place, "expected a list of {}", what);
  return items_of(*value);
}

Point position(const Walk& walk, const Value& value) {
  const auto numbers = list_at(&value, value, "x and y");
  if (numbers.size() < 2) throw Fault(value.place, "a position needs x and y");
  if (numbers.size() > 4)
    throw Fault(value.place,
                "a position has x and y, and at most a height and a measure. Give each vertex a "
                "list of its own");
  return {coordinate(walk, *numbers[0]), coordinate(walk, *numbers[1])};
}

/// --columns picks values of a row, so it cannot be obeyed where there are no rows.
void refuse_columns(const Walk& walk, const Value& at, std::string_view what) {
  if (walk.options.columns.size() >= 2)
    throw Fault(at.place, "--columns does not apply to {}. Leave it out", what);
}

std::vector<Point> positions(const Walk& walk, const Value& value) {
  const auto items = list_at(&value, value, "positions");
  std::vector<Point> vertices(items.size());
  std::ranges::transform(items, vertices.begin(),
                         [&](const Value* item) { return position(walk, *item); });
  return vertices;
}

/// None, or at least `fewest`.
std::vector<Point> vertices_of(const Walk& walk, const Value& value, std::size_t fewest) {
  std::vector<Point> vertices = positions(walk, value);
  if (vertices.empty() || vertices.size() >= fewest) return vertices;
  throw Fault(value.place, "a {} needs {} positions or more, and this has {}",
              fewest == 2 ? "line" : "ring", fewest, vertices.size());
}

/// The coordinates of one point, line or polygon.
void add_single(Walk& walk, std::string_view type, const Value& value) {
  if (type == "linestring" || (value.type == Value::list && value.span == 1))
    return add_path(walk.reading, vertices_of(walk, value, 2));
  if (type == "point") return add_point(walk.reading, position(walk, value));
  std::vector<std::vector<Point>> rings;
  for (const Value* ring : list_at(&value, value, "lines or rings"))
    rings.push_back(vertices_of(walk, *ring, 3));
  if (rings.empty()) ++walk.reading.skipped[kEmptyGeometries];
  add_polygon(walk.reading, rings);
}

/// The member of 2008's GeoJSON, which GDAL still writes.
void add_stated_crs(Walk& walk, const Value& object) {
  const Value* crs = member_of(object, "crs");
  if (crs == nullptr || crs->type == Value::null) return;
  const Value* properties = member_of(*crs, "properties");
  std::string name = text_of(*crs);
  for (const char* key : {"href", "urn", "name", "code"}) {
    const Value* value = properties != nullptr ? member_of(*properties, key) : nullptr;
    if (value != nullptr) name = (value->type == Value::number ? "EPSG:" : "") + text_of(*value);
  }
  add_crs(walk.reading, name, crs->place);
}

void add_geometry(Walk& walk, const Value& geometry) {
  refuse_columns(walk, geometry, "GeoJSON");
  if (geometry.span == 1 && (geometry.type == Value::object || is_missing(text_of(geometry)))) {
    ++walk.reading.skipped[kEmptyGeometries];
    return;
  }
  add_stated_crs(walk, geometry);
  const std::string type = type_of(geometry);
  const bool collection = type == "geometrycollection";
  const bool multi = type.starts_with("multi");
  const std::string single = type.substr(multi ? 5 : 0);
  if (!collection && single != "point" && single != "linestring" && single != "polygon")
    throw Fault(geometry.place, "unknown GeoJSON geometry type " + shown(type));
  const Value* content = member_of(geometry, collection ? "geometries" : "coordinates");
  if ((content != nullptr && content->type == Value::null) ||
      list_at(content, geometry, collection ? "\"geometries\"" : "\"coordinates\"").empty()) {
    ++walk.reading.skipped[kEmptyGeometries];
  } else if (collection) {
    for (const Value* part : items_of(*content)) add_geometry(walk, *part);
  } else if (multi) {
    for (const Value* part : items_of(*content)) add_single(walk, single, *part);
  } else {
    add_single(walk, single, *content);
  }
}

/// Carries every member but those at the `used` positions.
void carry_members(Walk& walk, const Value& object, std::span<const std::size_t> used) {
  const auto members = items_of(object);
  for (std::size_t i = 0; i < members.size(); ++i) {
    if (std::ranges::count(used, i) == 0)
      carry(walk, kMember, key_of(*members[i]), text_of(*members[i]), object);
  }
}

void add_feature(Walk& walk, const Value& feature) {
  add_stated_crs(walk, feature);
  start_record(walk, feature, true);
  const Value* geometry = member_of(feature, "geometry");
  if (geometry == nullptr) throw Fault(feature.place, "a feature has no \"geometry\"");
  add_geometry(walk, *geometry);
  if (const Value* id = member_of(feature, "id"))
    carry(walk, kFeature, "id", text_of(*id), feature);
  const Value* properties = member_of(feature, "properties");
  if (properties != nullptr && properties->type == Value::object)
    carry_members(walk, *properties, {});
  end_record(walk.reading);
}

/// Ends the record with the shape that those of the values make. A point and a box also carry them.
void add_shape(Walk& walk, const Meaning& meaning, const std::vector<const Value*>& values,
               const Value& row) {
  Reading& reading = walk.reading;
  const auto point = [&](std::size_t k) {
    return Point{coordinate(walk, *values[meaning.places[k]]),
                 coordinate(walk, *values[meaning.places[k + 1]])};
  };
  const auto is_null = [&](std::size_t place) { return values[place]->type == Value::null; };
  reading.has_no_ends |= meaning.holds != Holds::segments;
  if (meaning.holds == Holds::segments || !std::ranges::all_of(meaning.places, is_null)) {
    const Point first = point(0);
    add_corners(reading, meaning.holds, {first, meaning.holds == Holds::points ? first : point(2)},
                row.place);
  }
  end_record(reading);
}

/// The positions that are not carried.
std::span<const std::size_t> used_by(const Meaning& meaning) {
  return std::span(meaning.places).first(meaning.holds == Holds::segments ? 4 : 0);
}

/// An object such as {"x1": 0, "y1": 0, "x2": 3, "y2": 4} or {"lon": 2, "lat": 48}. False if it is
/// not one.
bool add_named_row(Walk& walk, const Value& object) {
  const Names names = keys_of(object);
  const std::vector<const Value*> values = items_of(object);
  TableOptions by_position;
  if (const Names& wanted = walk.options.columns; wanted.size() >= 2) {
    // Members have no order, so a number here is a name too.
    if (!has_columns(names, wanted)) return false;
    for (const std::string& name : wanted)
      by_position.columns.push_back(
          std::to_string(1 + std::ranges::find(names, lowered(name), lowered) - names.begin()));
  } else if (const Holds holds = meaning_of(names).holds;
             holds != Holds::segments && holds != Holds::rival_ends) {
    // An image's own x and y may stand beside the list of its lines.
    const bool wraps = is_document(walk, object) && wrapped_list(object) != nullptr;
    if (wraps || (holds != Holds::points && holds != Holds::boxes)) return false;
  }
  const Meaning meaning = row_meaning(names, by_position, object.place);
  if (values[meaning.places[0]]->type >= Value::list)
    refuse_data_frame(walk.tree, object, walk.reading.source);
  start_record(walk, object, false);
  carry_members(walk, object, used_by(meaning));
  add_shape(walk, meaning, values, object);
  return true;
}

Meaning meaning_of_row(const Walk& walk, const Value& row, std::size_t width) {
  const Names& names = walk.names;
  if (!names.empty() && names.size() != width) {
    throw Fault(row.place, "the row has {} values, but the file names {} columns", width,
                names.size());
  }
  Meaning meaning = row_meaning(names.empty() ? Names(width) : names, walk.options, row.place);
  if (meaning.holds != Holds::unknown) return meaning;
  if (!names.empty() && !are_placeholders(names)) throw not_two_ends(names, row.place);
  if (width == 4) return {Holds::segments, {0, 1, 2, 3}};
  throw Fault(
      row.place, "a segment is a list of x1, y1, x2 and y2, but this has {} values{}", width,
      width > 4 ? ". Give their positions with --columns" : ". For points, give --columns 1,2");
}

/// A list such as [0, 0, 3, 4].
void add_row(Walk& walk, const Value& row, const std::vector<const Value*>& items) {
  if (items.size() != walk.width) walk.meaning = meaning_of_row(walk, row, items.size());
  walk.width = items.size();
  start_record(walk, row, false);
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (std::ranges::count(used_by(walk.meaning), i) > 0) continue;
    const bool named = !walk.names.empty() && !walk.names[i].empty();
    carry(walk, i + kFirstValue, named ? walk.names[i] : fmt::format("column{}", i + 1),
          text_of(*items[i]), row);
  }
  add_shape(walk, walk.meaning, items, row);
}

void add_any(Walk& walk, const Value& value);

void add_wrapped(Walk& walk, const Value& object, const Value& list) {
  walk.names = names_beside(object, list);
  walk.rows = &list;
  walk.width = 0;
  // A frame of one column holds a whole segment in each cell.
  if (walk.names.size() == 1) walk.names.clear();
  add_any(walk, list);
}

void add_object(Walk& walk, const Value& object) {
  refuse_other_json(object, walk.reading.source);
  const std::string type = type_of(object);
  const auto has = [&](std::string_view key) { return member_of(object, key) != nullptr; };
  add_stated_crs(walk, object);
  const bool chosen = walk.options.columns.size() >= 2;
  if (chosen && add_named_row(walk, object)) return;
  if (type == "featurecollection") {
    for (const Value* feature : list_at(member_of(object, "features"), object, "\"features\""))
      add_feature(walk, *feature);
  } else if (type == "feature") {
    add_feature(walk, object);
  } else if (has("coordinates") || has("geometries")) {
    start_record(walk, object, true);
    add_geometry(walk, object);
    end_record(walk.reading);
  } else if (!add_named_row(walk, object)) {
    const Value* list = is_document(walk, object) ? wrapped_list(object) : nullptr;
    if (list != nullptr) return add_wrapped(walk, object, *list);
    refuse_data_frame(walk.tree, object, walk.reading.source);
    throw Fault(object.place, "the object {} is not GeoJSON, and lacks one of {}",
                shown(text_of(object)),
                chosen ? "the names in --columns. An object's members go by name, not by position"
                       : "x1, y1, x2 and y2. If they have other names, or are in one of its lists, "
                         "give them or its name with --columns");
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
    if (is_document(walk, value)) return;
    ++walk.reading.skipped[kEmptyGeometries];
    if (walk.reading.unit == Unit::segment || &value == walk.rows) return;
    start_record(walk, value, false);
    end_record(walk.reading);
  } else if (std::ranges::any_of(items, [](const Value* item) {
               return item->type == Value::number || item->type == Value::text;
             })) {
    add_row(walk, value, items);
  } else if (items.size() > 1 && std::ranges::all_of(items, [&](const Value* item) {
               return holds_numbers(*item) && item->span == 3;
             })) {
    if (walk.options.columns.size() == 2 || (&value == walk.rows && !walk.names.empty())) {
      for (const Value* item : items) add_row(walk, *item, items_of(*item));
      return;
    }
    refuse_columns(walk, value, "lists of [x, y]");
    if (walk.names.size() == 4 && !std::ranges::is_sorted(meaning_of_row(walk, value, 4).places))
      throw Fault(value.place,
                  "the file names its columns in another order than pairs of x and y. Save each "
                  "row as one list of four numbers");
    start_record(walk, value, items.size() > 2);
    if (is_document(walk, value) && items.size() > 2)
      walk.reading.file.notes.emplace_back(
          "took the list of [x, y] for one line. For separate points, give --columns 1,2");
    add_path(walk.reading, positions(walk, value));
    end_record(walk.reading);
  } else {
    for (const Value* item : items) add_any(walk, *item);
  }
}

/// With one name, --columns picks a list from the object that is the document.
void add_document(Walk& walk, const Value& document) {
  if (walk.options.columns.size() != 1) return add_any(walk, document);
  refuse_other_json(document, walk.reading.source);
  const Value* list = member_of(document, walk.options.columns[0]);
  if (list == nullptr || (list->type != Value::null && list->type < Value::list)) {
    throw Fault(document.place, "--columns: the JSON is no object with a list called {}",
                shown(walk.options.columns[0]));
  }
  add_wrapped(walk, document, *list);
}

}  // namespace

void read_json(std::string_view text, const TableOptions& options, Reading& reading) {
  const JsonTree tree = parse_tree(text);
  Walk walk{tree, options, reading};
  for (const Value* document : items_of(tree.values[0])) add_document(walk, *document);
  SegmentFile& file = reading.file;
  std::vector<std::string_view> row(file.columns.size());
  for (std::size_t record = 0; record < walk.cells.size(); ++record) {
    // By segment an empty record is never written, and its row may be 10,000 columns wide.
    if (reading.unit == Unit::feature || !is_empty_record(file, record)) {
      std::ranges::fill(row, "");
      for (const auto& [column, value] : walk.cells[record]) row[column] = value;
      for (const std::string_view value : row) append_cell(file.cells, value);
    }
    file.records[record].cells_end = file.cells.size();
  }
}

}  // namespace nearhit::files
