// Cases as text. Every number reads back to the same double.
#pragma once

#include <string>

#include "cases/case.hpp"

namespace nearhit::kit {

/// A finite decimal number, with nothing before or after it.
std::optional<double> parse_number(std::string_view text);

/// "segment (0, 0)-(10, 0)"
std::string describe(const Shape& shape);
/// Both shapes, and r if the query has one.
std::string describe(const Case& c);

/// The numbers with spaces between: the line that an --exec candidate reads.
std::string number_line(const Case& c);

/// The inverse of number_line, which also takes commas and brackets. Throws InputError.
Case parse_number_line(const Query& query, Precision precision, std::string_view line);

/// A word that a POSIX shell reads back as `text`.
std::string shell_word(std::string_view text);

/// Text of unknown origin, made safe to show: valid UTF-8 with no control character but newline
/// and tab, and cut after about `limit` bytes.
std::string printable(std::string_view text, std::size_t limit = 2000);

}  // namespace nearhit::kit
