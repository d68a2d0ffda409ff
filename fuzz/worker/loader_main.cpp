// Serves a candidate from a shared library.
#include <dlfcn.h>

#include <cstdio>

#include "worker/serve.hpp"

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  void* library = dlopen(argv[1], RTLD_NOW);
  void* entry = library != nullptr ? dlsym(library, "nearhit_function_at") : nullptr;
  if (entry == nullptr) {
    std::fprintf(stderr, "%s\n", dlerror());
    return 2;
  }
  return nearhit::kit::serve(reinterpret_cast<nearhit::kit::Entry>(entry));
}
