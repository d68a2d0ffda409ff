// Functions of the C interface, and calling them in this process.
#pragma once

#include "candidates/candidate.hpp"
#include "worker/serve.hpp"

namespace nearhit::kit {

/// Checks an entry against the interface. Throws InputError.
Function read_function(const nearhit_function& entry, std::size_t index);

std::vector<Function> read_functions(Entry entry);

std::vector<nearhit_operation> plain_operations(const Case& c);

/// Calls `use` with the case as the C interface has it.
template <class Use>
auto lend(const Case& c, Use use) {
  const Numbers a = numbers(c.a);
  const Numbers b = numbers(c.b);
  const auto plain = [](const Shape& shape, const Numbers& values) {
    return nearhit_shape{values.data(), shape.ring_ends.data(),
                         static_cast<uint32_t>(shape.vertices.size()),
                         static_cast<uint32_t>(shape.ring_ends.size())};
  };
  const std::vector<nearhit_operation> operations = plain_operations(c);
  const nearhit_scene scene{{plain(c.a, a), plain(c.b, b), c.r, {c.move.x, c.move.y}},
                            operations.data(),
                            static_cast<uint32_t>(operations.size())};
  return use(scene.head);
}

/// Of a call that gave no error. Throws InputError if the query cannot have such an answer.
Answer read_answer(const Case& c, uint32_t outcome, std::size_t count,
                   std::span<const double> values, FpStatus status);

/// `mode` is the floating-point environment to call it in.
Answer answer_of(const nearhit_function& entry, const Case& c,
                 const std::fenv_t* mode = FE_DFL_ENV);

/// Asks that one function, in this process.
Ask ask_directly(const nearhit_function& entry, const std::fenv_t* mode);

/// For trusted code only.
Candidate in_process(const std::string& name, Entry entry);

}  // namespace nearhit::kit
