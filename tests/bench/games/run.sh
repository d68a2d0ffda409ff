#!/usr/bin/env bash
# Builds the games' benchmark in build/games, and runs it.
# usage: run.sh [all|platformer|casts|pushes|crowds|inserts] [SEED]
set -euo pipefail
cd "$(dirname "$0")/../../.."
out=$PWD/build/games

# Cargo only fetches the crate, which holds Box2D's C sources.
mkdir -p "$out/crate"
cp tests/bench/games/box2d/Cargo.toml "$out/crate"
manifest=$(cargo metadata -q --format-version 1 --manifest-path "$out/crate/Cargo.toml" |
  grep -o '[^"]*/boxdd-sys[^"/]*/Cargo.toml')

build() { cmake --build "$@" --parallel "$(nproc)" | sed '/^\(\[\|-- \|ninja: no work\)/d'; }
{
  cmake -S . -B "$out/library" -G Ninja --log-level=WARNING -DNEARHIT_KIT=OFF -DNEARHIT_BULK=OFF \
    -DCMAKE_INSTALL_PREFIX="$out/prefix" >/dev/null
  build "$out/library" --target install
  cmake -S tests/bench/games -B "$out" -G Ninja --log-level=WARNING -DCMAKE_PREFIX_PATH="$out/prefix" \
    -DBOX2D_SOURCES="${manifest%/*}/third-party/box2d" -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_{C,CXX}_FLAGS="-O2 -DNDEBUG" >/dev/null
  build "$out"
} >&2
exec "$out/games_bench" "$@"
