// The one table of a contract's flags. The commands' options and Python's keywords come from it.
#pragma once

#include <functional>

#include "cases/contract.hpp"

namespace nearhit::kit {

struct ContractFlag {
  std::string name;
  std::string value;  // its placeholder in the help, or "" for a switch
  std::string help;
  bool limits_cases;  // it says which cases are asked, and not how their answers are judged
  /// Returns what the flag takes, if the text is not that.
  std::function<std::optional<std::string>(Contract&, const std::string&)> read;
  /// Nothing if the contract leaves it at its default.
  std::function<std::optional<std::string>(const Contract&)> write;
};
const std::vector<ContractFlag>& contract_flags();

/// `contract` with the flags in `text` applied, such as "--touching miss --strict".
/// Throws InputError.
Contract with_flags(Contract contract, std::string_view text);

/// The flags that give this contract. Empty for the default one.
std::string flags(const Contract& contract);

}  // namespace nearhit::kit
