// Answers as text, in the form that an operation gives them.
#pragma once

#include "queries/operations.hpp"

namespace nearhit::kit {

/// What a program prints: "true", "none", "3 4" or "inside".
std::string answer_line(const Operation& op, const Answer& answer);

/// The inverse, in any letter case. It also takes "skip", and 1 and 0 for yes and no. Nothing if
/// the line has another form.
std::optional<Answer> parse_answer(const Operation& op, std::string_view line);

/// Whether the operation can have such an answer.
bool has_form(const Operation& op, const Answer& answer);

/// For messages: "none, or 2 numbers (dx dy)".
std::string describe_form(const Operation& op);

/// For a sentence, after "said": "hit", "none", "t = 3" or "(3, 4)".
std::string said_words(const Operation& op, const Answer& answer);

/// The numbers of a hit, put into one of the operation's formats.
std::string in_words(const Operation& op, std::string_view format, const AnswerNumbers& numbers);

}  // namespace nearhit::kit
