// Options that several commands share, and readers of their values. Bad values throw InputError.
#pragma once

#include <cstdint>
#include <map>

#include "candidates/open.hpp"
#include "check/baseline.hpp"
#include "command.hpp"

namespace nearhit::cli {

/// The value of an option, or nothing if it was not given.
std::optional<std::uint64_t> whole_number(std::string_view option, const std::string& text,
                                          std::uint64_t least = 0, std::uint64_t most = UINT64_MAX);
std::optional<double> real_number(std::string_view option, const std::string& text, double least,
                                  double most);

/// By default, one for each core.
std::size_t thread_count(std::string_view option, const std::string& text);

struct CandidateOptions {
  kit::Request request;
  std::string timeout;
  /// What was given for one of a contract's flags.
  struct Given {
    bool on = false;
    std::string text;
    std::vector<std::string> list;
  };
  std::map<std::string, Given> contract;
};

/// Adds the options that build a candidate and choose among its functions.
void add_candidate_options(std::vector<Option>& options, CandidateOptions& values);
void add_exec_option(std::vector<Option>& options, CandidateOptions& values);
/// With `cases_only`, just the part of a contract that says which cases are asked.
void add_contract_options(std::vector<Option>& options, CandidateOptions& values,
                          bool cases_only = false);

kit::Request request_of(const CandidateOptions& values);

Option encoding_option(std::string& value);

/// What --baseline names, if it was given.
std::optional<kit::Baseline> baseline_of(const std::string& file);

}  // namespace nearhit::cli
