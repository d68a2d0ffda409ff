// The entry point of a candidate compiled from source. Linking with --wrap=main leads here, so the
// source may keep a main of its own.
#include "worker/serve.hpp"

// Weak, so that a file that registers nothing gets a plain message and not a linker's.
#pragma weak nearhit_function_at

extern "C" int __wrap_main() {
  const nearhit::kit::Entry entry = nearhit_function_at;
  const nearhit::kit::Entry empty = [](uint32_t) -> const nearhit_function* { return nullptr; };
  return nearhit::kit::serve(entry != nullptr ? entry : empty);
}
