#!/usr/bin/env bash
# Installs the library, builds the benchmarks against it, runs them and prints the tables.
set -euo pipefail
cd "$(dirname "$0")/../.."
out=$PWD/build/bench

cmake -S . -B "$out/library" -G Ninja --log-level=WARNING -DNEARHIT_KIT=OFF -DCMAKE_INSTALL_PREFIX="$out/prefix"
cmake --build "$out/library" --parallel "$(nproc)" --target install >/dev/null
cmake -S tests/bench -B "$out" -G Ninja --log-level=WARNING -DCMAKE_PREFIX_PATH="$out/prefix" \
  -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS="-O2 -DNDEBUG"
cmake --build "$out" --parallel "$(nproc)"

# Interleaved, so that a drift in the machine's speed falls on all alike.
"$out/bench" --benchmark_min_time=0.03 --benchmark_repetitions=5 --benchmark_enable_random_interleaving \
  --benchmark_out="$out/times.json" "$@" >/dev/null
python3 tests/tools/bench_tables.py "$out/times.json" "$out/chart.svg"
if (($# == 0)); then
  "$out/stages"
  "$out/worst"
  "$out/scale"
  if [[ -x build/bin/nearhit ]]; then
    "$out/scale" "$out/segments.csv"
    echo "nearhit group, from start to end, on $(wc -c <"$out/segments.csv") bytes of CSV:"
    time build/bin/nearhit group "$out/segments.csv" --within 2.8 >/dev/null
    echo "Reading alone, up to a bad last row:"
    echo "bad" >>"$out/segments.csv"
    time build/bin/nearhit group "$out/segments.csv" --within 2.8 || true
    rm "$out/segments.csv"
  fi
fi
