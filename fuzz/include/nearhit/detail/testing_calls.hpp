// What <nearhit/testing.hpp> needs from the compiled kit.
#pragma once

#include <nearhit/abi.h>

#include <cstdint>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace nearhit::detail {

/// The numbers of a generated case: both shapes, then r, which is 0 if the query has none.
std::vector<double> generate_numbers(const char* query, const char* precision, const char* contract,
                                     std::uint64_t seed, const std::vector<std::uint64_t>& tape);

/// What is wrong with the function's answer on those numbers, or "" if its contract allows it.
std::string complaint(const nearhit_function& function, const std::vector<double>& numbers);

}  // namespace nearhit::detail
#pragma GCC visibility pop
