#!/usr/bin/env bash
# Runs the tests under ASan and UBSan. With the argument "thread", runs the kit's and the server's
# threads under TSan. Further arguments go to ctest.
set -euo pipefail
cd "$(dirname "$0")/../.."

if [[ ${1:-} == thread ]]; then
  shift
  sanitizers=thread
  target=nearhit_program
  # Not nearhit::bulk: Debian's oneTBB is built without TSan, which then cannot see its locks.
  chosen=(--tests-regex '^cli_(gate|play)$')
else
  sanitizers=address,undefined
  target=all
  # These two link the installed libraries into programs that have no sanitizer.
  chosen=(--exclude-regex '^cli_(install|docs)$')
fi

folder=build/sanitize-${sanitizers%,*}
# clang, because a campaign loads the harness into a program that clang has built.
CXX=clang++ cmake -S . -B "$folder" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=None \
  -DCMAKE_CXX_FLAGS="-O1 -DNEARHIT_NO_FLATTEN -fsanitize=$sanitizers -fno-sanitize-recover=all"
cmake --build "$folder" --parallel "$(nproc)" --target "$target"
# A status of its own, or a report could pass for the program's "failing findings".
# Exact arithmetic allocates all the time, so ASan keeps short stacks and a small quarantine.
export ASAN_OPTIONS=exitcode=66:malloc_context_size=2:quarantine_size_mb=8 UBSAN_OPTIONS=exitcode=66 TSAN_OPTIONS=halt_on_error=1
ctest --test-dir "$folder" --output-on-failure --parallel 2 "${chosen[@]}" "$@"
