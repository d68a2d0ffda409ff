#include "group/foreign.hpp"

#include <algorithm>

#include "system/errors.hpp"
#include "system/files.hpp"
#include "system/text.hpp"

namespace nearhit::files {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kHead = 4096;  // bytes in which a format shows itself

constexpr const char* kFromPython =
    "this is a list or array as Python prints it, not JSON or a table. Save an array with "
    "json.dump(lines.tolist(), f), or a list with json.dump(lines, f, default=lambda a: "
    "a.tolist())";
constexpr const char* kFromMatlab =
    "this is a matrix as MATLAB or Octave shows it, not JSON or a table. Save it with "
    "writematrix(lines, 'lines.csv'), or in Octave with csvwrite('lines.csv', lines)";
constexpr const char* kFromR =
    "this is a value as R prints it, not JSON or a table. Save the matrix or data frame with "
    "write.csv(lines, 'lines.csv'), after colnames(lines) <- c('x1', 'y1', 'x2', 'y2') if its "
    "columns have no names";

bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// The text with each number as 0, and with no blanks but one between two numbers. So
/// "[ 1.5  -2 ]" is "[0 0]".
std::string skeleton(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size();) {
    const std::size_t digit = i + (text[i] == '-' ? 1 : 0);
    if (digit < text.size() && is_digit(text[digit])) {
      result += result.ends_with('0') ? " 0" : "0";
      i = text.find_first_not_of("0123456789.eE+-", digit);
    } else {
      if (!is_blank(text[i])) result += text[i];
      ++i;
    }
  }
  return result;
}

bool has_any(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(
      parts, [&](std::string_view part) { return text.find(part) != std::string_view::npos; });
}

/// Whose notation a list in brackets is.
const char* cause_for_list(std::string_view shape) {
  if (has_any(shape, {"c(0,", "[,0]"}) || shape.starts_with("[0]0")) return kFromR;
  return has_any(shape, {"0;0", "=[0 0"}) ? kFromMatlab : kFromPython;
}

/// The cause of a refusal for `format`, which GDAL converts.
std::string needs_gdal(std::string_view format, const std::string& source) {
  return fmt::format(
      "{} is not read. Convert it, adding a layer's name if it has several, with: ogr2ogr -f "
      "GeoJSON converted.geojson {}",
      format, file_argument(source));
}

std::string from_labelme(const std::string& source) {
  return "LabelMe's JSON is not read. Convert it, unless it has circles or masks, with: python3 -c "
         "\"import json, sys; kinds = {'polygon': lambda p: ('Polygon', [p + p[:1]]), "
         "'rectangle': lambda p: ('Polygon', [[p[0], [p[1][0], p[0][1]], p[1], [p[0][0], p[1][1]], "
         "p[0]] if len(p) == 2 else p + p[:1]]), **dict.fromkeys(['line', 'linestrip'], lambda p: "
         "('LineString', p)), "
         "**dict.fromkeys(['point', 'points'], lambda p: ('MultiPoint', p))}; "
         "found = [{'type': 'Feature', 'properties': {'label': s.get('label')}, 'geometry': "
         "dict(zip(['type', 'coordinates'], kinds[s.get('shape_type') or "
         "'polygon'](s['points'])))} "
         "for s in json.load(open(sys.argv[1], 'rb'))['shapes']]; json.dump({'type': "
         "'FeatureCollection', 'features': found}, open('converted.geojson', 'w'))\" " +
         file_argument(source);
}

std::string from_coco(const std::string& source) {
  return "COCO's JSON is not read. Convert it into a file for each image, in which an annotation "
         "with no polygon is its box, with: python3 -c \"import json, sys; box = lambda x, y, w, "
         "h: [[x, y, x + w, y, x + w, y + h, x, y + h]]; rings = lambda a: a['segmentation'] if "
         "a.get('segmentation') and isinstance(a['segmentation'], list) else box(*a['bbox']); "
         "images = {}; [images.setdefault(a['image_id'], []).append({'type': 'Feature', 'id': "
         "a.get('id'), "
         "'properties': {'category_id': a.get('category_id')}, 'geometry': {'type': "
         "'MultiPolygon', 'coordinates': [[list(zip(r[::2] + r[:1], r[1::2] + r[1:2]))] for r in "
         "rings(a)]}}) for a in json.load(open(sys.argv[1], 'rb'))['annotations']]; "
         "[json.dump({'type': 'FeatureCollection', 'features': found}, open('converted-%s.geojson' "
         "% "
         "str(i).replace('/', '-'), 'w')) for i, found in images.items()]\" " +
         file_argument(source);
}

}  // namespace

std::string file_argument(const std::string& source) {
  return source == kit::display_name("-") ? "FILE" : kit::shell_word(source);
}

void refuse_binary(std::string_view bytes, const std::string& source) {
  const auto refuse = [&](std::string_view magic, const std::string& cause) {
    if (bytes.starts_with(magic)) throw kit::InputError(fmt::format("{}: {}", source, cause));
  };
  refuse("\0\0\x27\x0A"sv, needs_gdal("a Shapefile", source));
  refuse("SQLite format 3\0"sv, needs_gdal("a GeoPackage or SQLite file", source));
  refuse("fgb\3", needs_gdal("FlatGeobuf", source));
  refuse("AutoCAD Binary DXF",
         "binary DXF is not read. Save it as ASCII DXF, and convert that with: "
         "ogr2ogr -f GeoJSON converted.geojson FILE");
  refuse("\x93NUMPY",
         "a NumPy file is not read. Convert it with: python3 -c \"import json, numpy, sys; "
         "json.dump(numpy.load(sys.argv[1]).tolist(), open('converted.json', 'w'))\" " +
             file_argument(source));
  for (const std::string_view magic : {"MATLAB 5.0 MAT-file", "MATLAB 7.3 MAT-file"})
    refuse(magic, "a MAT-file is not read. Save the matrix with writematrix(lines, 'lines.csv')");
  for (const std::string_view magic : {"PK\3\4", "\xD0\xCF\x11\xE0", "\x1F\x8B"})
    refuse(magic, "a workbook or an archive is not read. Save the sheet as CSV, or unpack it");
}

void refuse_foreign_text(std::string_view text, const std::string& source) {
  text = trimmed(text.substr(0, kHead));
  const std::string start = lowered(text);
  if (start.starts_with('<') && has_any(start, {"<kml", "opengis.net/gml"}))
    throw Fault(text.data(), needs_gdal("KML or GML", source));
  if (start.starts_with('<') && has_any(start, {"<gpx"}))
    throw Fault(text.data(),
                needs_gdal("GPX", source) + (has_any(start, {"<rte"}) ? " routes" : " tracks"));
  for (const std::string_view tag : {"<?xml", "<svg", "<!doctype", "<html"}) {
    if (start.starts_with(tag))
      throw Fault(text.data(), "XML, SVG and HTML are not read. Export CSV, WKT or GeoJSON");
  }
  std::string previous;
  for (std::string_view rest = text; !rest.empty(); rest = after_line(rest)) {
    const std::string line = skeleton(first_line(rest));
    if (previous == "0" && line == "SECTION") throw Fault(text.data(), needs_gdal("DXF", source));
    // A common factor above the rows, or a wide matrix in blocks.
    if (line == "0*" || line == "Columns0through0" || line == "Columns0through0:")
      throw Fault(rest.data(), kFromMatlab);
    // The row of types in a tibble or data.table, which show few rows and few digits.
    if (line.starts_with('<') && has_any(line, {"<dbl><dbl>", "<int><int>", "<num><num>"}))
      throw Fault(rest.data(), kFromR);
    previous = line;
  }
}

void refuse_printed_list(std::string_view text) {
  // Anything may stand in a string or a comment.
  const std::string_view head = text.substr(0, kHead);
  const std::string shape = skeleton(head.substr(0, head.find_first_of("\"/")));
  const bool matrix = has_any(shape, {"[0,", "[0 "}) && has_any(shape, {"0;0"});
  if (matrix || shape.starts_with("[0]0") ||
      has_any(shape, {"[0 0", "(0,0,", "(0,0),", "(0),", "([", "{'", "{0:", "[,0]", ",...,"}))
    throw Fault(text.data(), cause_for_list(shape));
}

void refuse_cut_list(const Row& row) {
  bool opened = false;
  for (const Field& field : row) {
    if (field.quoted) continue;
    const std::string shape = skeleton(field.text);
    const auto count = [&](std::string_view brackets) {
      return std::ranges::count_if(shape, [&](char c) { return has_any(brackets, {{&c, 1}}); });
    };
    const auto depth = count("([{") - count(")]}");
    const bool hides_first =
        depth > 0 && shape.ends_with('0') && has_any(shape, {"(0", "[0", "{0"});
    const bool hides_last = opened && depth < 0 && shape.starts_with('0');
    if (hides_first || hides_last) {
      const std::string_view line(row.front().text.begin(), row.back().text.end());
      throw Fault(field.text.data(), cause_for_list(skeleton(line)));
    }
    opened = opened || depth > 0;
  }
}

void refuse_other_json(const Value& object, const std::string& source) {
  const auto has = [&](std::string_view key) { return member_of(object, key) != nullptr; };
  if (type_of(object) == "topology" && (has("arcs") || has("objects")))
    throw Fault(object.place, needs_gdal("TopoJSON", source));
  if (has("geometryType") && has("features") && !has("type"))
    throw Fault(object.place, needs_gdal("Esri JSON", source));
  if (has("shapes") && (has("imagePath") || has("imageHeight") || has("imageData")))
    throw Fault(object.place, from_labelme(source));
  if (has("annotations") && (has("images") || has("categories")))
    throw Fault(object.place, from_coco(source));
}

}  // namespace nearhit::files
