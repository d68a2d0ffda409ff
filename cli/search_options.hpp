// The options that `group` and `join` share. Bad values throw InputError.
#pragma once

#include <nearhit/neighbours.hpp>

#include "command.hpp"
#include "group/segment_file.hpp"

namespace nearhit::cli {

struct SearchArguments {
  std::string within, threads, most_pairs, svg, output;
  bool pairs = false;
};

struct SearchSettings {
  double r;
  unsigned threads;
  std::uint64_t most_pairs;
};

/// `pairs_help` and `svg_help` describe --pairs and --svg.
void add_search_options(std::vector<Option>& options, SearchArguments& values,
                        const std::string& pairs_help, const std::string& svg_help,
                        bool needs_distance = true);
/// `usual_r` holds if --within is not given.
SearchSettings settings_of(const SearchArguments& values, std::optional<double> usual_r = {});

struct TableArguments {
  std::string columns, delimiter, decimal, encoding, line_id, polyline_from;
};

void add_table_options(std::vector<Option>& options, TableArguments& values);
files::TableOptions table_options(const TableArguments& values);

/// Reads a file, and adds its notes to `lines`.
files::SegmentFile read_input(const std::string& file, const files::TableOptions& table,
                              files::Unit unit, std::vector<std::string>& lines);

/// Calls `list`, and turns its refusal of too many pairs into advice, which ends with `remedy`.
std::vector<bulk::Pair> listed_pairs(const std::function<std::vector<bulk::Pair>()>& list,
                                     std::string_view remedy);

}  // namespace nearhit::cli
