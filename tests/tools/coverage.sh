#!/usr/bin/env bash
# Prints the branches of `fast` that a corpus covers: coverage.sh CORPUS. Needs `./run build`, clang and llvm.
set -euo pipefail
corpus=$(realpath "$1")
cd "$(dirname "$0")/../.."
out=$(mktemp -d)
trap 'rm -r "$out"' EXIT
harness=$(find "$PWD"/build/lib* -name libnearhit_harness.so)

clang++ -std=c++20 -ffp-contract=off -DNEARHIT_NO_FLATTEN -Ifast/shapes -Ifast/include -Ifuzz/include \
  -DNEARHIT_NDEBUG -fprofile-instr-generate -fcoverage-mapping -fsanitize=fuzzer \
  fast/src/{collide,distance,exact,shapes}/*.cpp fuzz/builtin/fast.cpp \
  "$harness" -Wl,-rpath,"$(dirname "$harness")" -o "$out/fuzzer"
LLVM_PROFILE_FILE=$out/raw "$out/fuzzer" -runs=0 "$corpus" 2>/dev/null
llvm-profdata merge "$out/raw" -o "$out/data"
llvm-cov report "$out/fuzzer" -instr-profile="$out/data" -show-region-summary=false fast
