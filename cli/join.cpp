#include <fmt/format.h>

#include "console.hpp"
#include "group/output.hpp"
#include "options.hpp"
#include "search_options.hpp"
#include "system/errors.hpp"
#include "system/interrupt.hpp"
#include "system/text.hpp"

namespace nearhit::cli {
namespace {

using namespace kit;

struct JoinSide {
  std::string letter, file{};
  TableArguments table{};
};

struct JoinOptions {
  JoinSide a{"a"}, b{"b"};
  SearchArguments search;
  std::string nearest;
  TableArguments table;  // for both
};

files::TableOptions table_of(const JoinSide& side, const TableArguments& both) {
  TableArguments chosen = both;
  for (const auto option :
       {&TableArguments::columns, &TableArguments::delimiter, &TableArguments::decimal,
        &TableArguments::encoding, &TableArguments::line_id, &TableArguments::polyline_from}) {
    if (!(side.table.*option).empty()) chosen.*option = side.table.*option;
  }
  return table_options(chosen);
}

/// The readers' advice names options that here hold for both files.
files::SegmentFile read_side(const JoinSide& side, const files::TableOptions& table,
                             std::vector<std::string>& lines) {
  try {
    return read_input(side.file, table, files::Unit::feature, lines);
  } catch (const InputError& error) {
    for (const std::string option :
         {"line-id", "polyline-from", "columns", "delimiter", "decimal", "encoding"}) {
      if (std::string_view(error.what()).find("--" + option) == std::string_view::npos) continue;
      throw InputError(
          fmt::format("{0} (--{1} is for both files, and --a-{1} and --b-{1} for one each)",
                      error.what(), option));
    }
    throw;
  }
}

/// Only the nearest have distances.
bulk::NearestPairs find_pairs(const bulk::Features& a, const bulk::Features& b,
                              std::optional<std::uint64_t> k, const SearchSettings& settings) {
  const auto [r, threads, most] = settings;
  if (!k) {
    return {listed_pairs(
                [&] { return bulk::join(a, b, settings.r, settings.threads, settings.most_pairs); },
                "or raise --max-pairs"),
            {}};
  }
  try {
    return bulk::join_nearest(a, b, *k, r, threads, most);
  } catch (const std::length_error& error) {
    throw InputError(fmt::format("{}. Lower --nearest, or raise --max-pairs", error.what()));
  }
}

int run_join(const JoinOptions& options) {
  const SearchArguments& o = options.search;
  const auto k = whole_number("--nearest", options.nearest, 1, UINT32_MAX);
  if (!k && o.within.empty())
    throw InputError("--within is required, unless --nearest is given. See --help.");
  const SearchSettings settings = settings_of(o, std::numeric_limits<double>::infinity());
  const files::TableOptions table_a = table_of(options.a, options.table);
  const files::TableOptions table_b = table_of(options.b, options.table);
  if (options.a.file == "-" && options.b.file == "-")
    throw InputError("only one of A and B can be standard input");
  protect_input(options.a.file, o.output, o.svg);
  protect_input(options.b.file, o.output, o.svg);

  std::vector<File> outputs;
  std::vector<std::string> lines;
  {
    // Nothing is written yet, so Ctrl-C may end the work at once.
    const AbruptInterrupts abrupt;
    ProgressLine progress;
    const files::SegmentFile file_a = read_side(options.a, table_a, lines);
    const files::SegmentFile file_b = read_side(options.b, table_b, lines);
    if (!file_a.crs.empty() && !file_b.crs.empty() && file_a.crs != file_b.crs) {
      throw InputError(
          fmt::format("{} is in {}, and {} in {}, so their coordinates cannot be compared\nhint: "
                      "bring both into one system, as with: "
                      "ogr2ogr -t_srs {} converted.geojson {}",
                      display_name(options.a.file), file_a.crs, display_name(options.b.file),
                      file_b.crs, shell_word(file_a.crs), shell_word(options.b.file)));
    }
    const files::FeatureList a = features_of(file_a);
    const files::FeatureList b = features_of(file_b);
    const std::string both = fmt::format("{} and {}", counted(a.ends.size(), "feature"),
                                         counted(b.ends.size(), "feature"));
    progress.show("Joining " + both);
    const auto [pairs, distances] = find_pairs(a, b, k, settings);
    if (!o.svg.empty()) outputs.push_back({o.svg, files::join_svg(a, b, pairs)});
    outputs.push_back(
        {o.output, o.pairs ? files::pairs_csv(pairs, "a,b")
                           : files::join_csv(file_a, file_b, pairs, k ? &distances : nullptr)});
    lines.push_back(fmt::format("{}, {}{}", both,
                                counted(pairs.size(), k ? "nearest pair" : "pair"),
                                o.within.empty() ? "" : fmt::format(" within {}", settings.r)));
  }
  deliver(std::move(outputs));
  for (const std::string& line : lines) tell(line);
  return kPassed;
}

}  // namespace

Command join_command() {
  const auto o = std::make_shared<JoinOptions>();
  std::vector<Option> options{
      {"A", "", "CSV, WKT, GeoJSON or a JSON array, or - for standard input", &o->a.file, true},
      {"B", "", "The same", &o->b.file, true}};
  add_search_options(options, o->search, "Print only the two numbers of each pair",
                     "Draw the paired features of A in blue, and those of B in orange", false);
  options.push_back({"--nearest", "[K]",
                     "For each feature of A, the K nearest of B and their distances (default: 1)",
                     &o->nearest, false, false, "1"});
  add_table_options(options, o->table);
  for (JoinSide* side : {&o->a, &o->b}) {
    std::vector<Option> own;
    add_table_options(own, side->table);
    for (const Option& option : own) {
      options.push_back({"--" + side->letter + option.name.substr(1), option.value,
                         fmt::format("{} for {} alone", option.name, side == &o->a ? 'A' : 'B'),
                         option.target});
    }
  }
  return {"join",
          "List the pairs of features of two files that come within a distance, or are nearest",
          "nearhit join parcels.geojson roads.csv --within 2 --svg pairs.svg", options,
          [o] { return run_join(*o); }};
}

}  // namespace nearhit::cli
