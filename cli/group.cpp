#include <fmt/format.h>

#include <algorithm>

#include "console.hpp"
#include "group/output.hpp"
#include "search_options.hpp"
#include "system/errors.hpp"
#include "system/interrupt.hpp"
#include "system/text.hpp"

namespace nearhit::cli {
namespace {

using namespace kit;

struct GroupOptions {
  std::string file = "-";
  std::string by;
  SearchArguments search;
  TableArguments table;
};

files::Unit unit_named(const std::string& name) {
  if (name == "feature") return files::Unit::feature;
  if (name == "segment") return files::Unit::segment;
  if (name.empty()) return files::Unit::either;
  throw InputError(fmt::format("--by takes segment or feature, not '{}'", name));
}

int run_group(const GroupOptions& options) {
  const SearchArguments& o = options.search;
  const SearchSettings settings = settings_of(o);
  const files::Unit unit = unit_named(options.by);
  const files::TableOptions table = table_options(options.table);
  protect_input(options.file, o.output, o.svg);

  std::vector<File> outputs;
  std::vector<std::string> lines;
  {
    // Nothing is written yet, so Ctrl-C may end the work at once.
    const AbruptInterrupts abrupt;
    ProgressLine progress;
    const files::SegmentFile file = read_input(options.file, table, unit, lines);
    const auto group = [&](const auto& members, const std::string& counted_members, auto csv) {
      progress.show("Grouping " + counted_members);
      std::vector<std::uint32_t> groups;
      if (!o.pairs || !o.svg.empty())
        groups = bulk::groups_within(members, settings.r, settings.threads);
      progress.show((o.pairs ? "Listing the pairs of " : "Writing ") + counted_members);
      const auto list = [&] {
        return bulk::pairs_within(members, settings.r, settings.threads, settings.most_pairs);
      };
      std::vector<bulk::Pair> pairs;
      if (o.pairs) {
        pairs = listed_pairs(
            list, "raise --max-pairs, or leave out --pairs: groups do not need the list");
      }
      if (!o.svg.empty()) outputs.push_back({o.svg, files::groups_svg(members, groups)});
      outputs.push_back({o.output, o.pairs ? files::pairs_csv(pairs, "i,j") : csv(file, groups)});
      const std::size_t count = groups.empty() ? 0 : std::ranges::max(groups) + 1;
      lines.push_back(fmt::format("{}, {} within {}", counted_members,
                                  o.pairs ? counted(pairs.size(), "pair") : counted(count, "group"),
                                  settings.r));
    };
    if (file.unit == files::Unit::feature) {
      group(features_of(file), counted(file.records.size(), "feature"), files::features_csv);
    } else {
      group(file.segments, counted(file.segments.size(), "segment"), files::groups_csv);
    }
  }
  deliver(std::move(outputs));
  for (const std::string& line : lines) tell(line);
  return kPassed;
}

}  // namespace

Command group_command() {
  const auto o = std::make_shared<GroupOptions>();
  std::vector<Option> options{
      {"FILE", "", "CSV, WKT, GeoJSON or a JSON array (default: standard input)", &o->file},
      {"--by", "segment|feature",
       "By feature, polygons are filled and points count (default: segment, if there are any)",
       &o->by}};
  add_search_options(options, o->search, "Print the pairs i,j instead of the groups",
                     "Draw the groups in colour");
  add_table_options(options, o->table);
  return {"group", "Group the segments or features that come within a distance of each other",
          "nearhit group lines.csv --within 5 --svg groups.svg", options,
          [o] { return run_group(*o); }};
}

}  // namespace nearhit::cli
