// The user's corpus folder. libFuzzer works on a copy, so that only whole, valid entries get here.
#pragma once

#include <map>

#include "campaign/entry.hpp"
#include "system/errors.hpp"
#include "system/files.hpp"

namespace nearhit::kit {

struct Corpus {
  Path folder;
  std::map<std::string, Path> entries{};  // by their text
};

/// Makes the folder if need be. A damaged entry is skipped with a warning, and left where it is.
Corpus open_corpus(const Path& folder, const Warn& warn);

/// The valid entries in a working folder, with their files.
std::map<std::string, Path> entries_in(const Path& folder);

/// Adds an entry unless it is there.
void keep(Corpus& corpus, const std::string& entry);

/// A file name that follows from the text alone.
std::string entry_name(std::string_view entry);

}  // namespace nearhit::kit
