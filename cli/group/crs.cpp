// The names of coordinate systems, so that two of them are never compared as one.
#include <algorithm>

#include "group/names.hpp"
#include "system/text.hpp"

namespace nearhit::files {
namespace {

/// EPSG:3857 for urn:ogc:def:crs:EPSG::3857, for its URL, and for its older codes.
std::string canonical(std::string_view name) {
  const Names words = words_of(name);
  if (words.empty()) return "";
  const std::string& code = words.back();
  // GeoJSON has longitude first under any of these.
  if (code == "crs84" || code == "crs84h" || code == "wgs84" || words == Names{"crs", "84"})
    return "EPSG:4326";
  if (code == "4979") return "EPSG:4326";  // with heights, which are dropped
  if (code == "crs83") return "EPSG:4269";
  if (code == "crs27") return "EPSG:4267";
  if (code == "900913" || code == "102100" || code == "3785") return "EPSG:3857";
  if (std::ranges::count(words, "epsg") == 0 || !kit::parse_number(code) || words.size() > 12)
    return kit::printable(name, 200);
  // An SRID of 0 or -1 means that none is known.
  return code == "0" || name.ends_with("-1") ? "" : "EPSG:" + code;
}

}  // namespace

void add_crs(Reading& reading, std::string_view name, const char* place) {
  const std::string crs = canonical(name);
  std::string& known = reading.file.crs;
  if (known.empty()) known = crs;
  if (crs.empty() || crs == known) return;
  throw Fault(place,
              "this is in {}, and what came before in {}. Bring all into one coordinate system",
              crs, known);
}

}  // namespace nearhit::files
