// Files that `group` does not read, and the line that converts each.
#pragma once

#include "group/json_tree.hpp"
#include "group/rows.hpp"

namespace nearhit::files {

/// Refuses a Shapefile, a NumPy file and the like, before its bytes are taken for text.
void refuse_binary(std::string_view bytes, const std::string& source);

/// Refuses DXF, XML, and displays of MATLAB and R whose rows would pass for a table's.
void refuse_foreign_text(std::string_view text, const std::string& source);

/// Refuses text that starts as a printed list, array or dictionary that is not JSON.
void refuse_printed_list(std::string_view text);

/// Refuses a row whose delimiter cuts through a list in brackets, and so hides its first or last
/// number.
void refuse_cut_list(const Row& row);

/// Refuses formats whose lists would pass for coordinates, or whose features would for GeoJSON's.
void refuse_other_json(const Value& object, const std::string& source);

/// The file as a word of a shell command.
std::string file_argument(const std::string& source);

inline constexpr std::string_view kSaveFrame =
    "df.to_csv('lines.csv') in pandas, or write.csv(df, 'lines.csv') in R";

}  // namespace nearhit::files
