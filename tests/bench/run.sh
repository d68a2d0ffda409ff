#!/usr/bin/env bash
# Runs the benchmarks and prints their tables.
set -euo pipefail
cd "$(dirname "$0")/../.."
out=$PWD/build/bench

tests/bench/build.sh all
python3 -B tests/tools/bench_tables.py "$@"
if (($# == 0)); then
  "$out/stages"
  "$out/worst"
  "$out/overlaps"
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
