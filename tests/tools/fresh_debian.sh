#!/usr/bin/env bash
# usage, as root: fresh_debian.sh TARBALL TREE
# Gates a sample repository by the recipe of docs/ci.md, in a Debian 13 that has only g++ added, and times it.
# debootstrap makes TREE if it does not exist.
set -euo pipefail
readonly limit=20

fail() {
  echo "fresh_debian.sh: $*" >&2
  exit 1
}

(($# == 2)) || fail "usage: fresh_debian.sh TARBALL TREE"
[[ -f $1 && -f $1.sha256 ]] || fail "$1 or its .sha256 is missing. './run package' makes them"
tarball=$(realpath "$1")
tree=$(realpath -m "$2")
recipe=$(sed -n '/^# gate\.sh$/,/^```$/p' "$(dirname "$0")/../../docs/ci.md" | sed '$d')
[[ -n $recipe ]] || fail "docs/ci.md has no block that starts with '# gate.sh'"

if [[ ! -e $tree ]]; then
  command -v debootstrap >/dev/null || fail "this needs debootstrap: apt-get install debootstrap"
  debootstrap --variant=minbase --include=g++ trixie "$tree.part" >&2
  mv "$tree.part" "$tree"
fi
grep -qs '^13\.' "$tree/etc/debian_version" || fail "$tree is not a tree of Debian 13"

sample=$(mktemp -d "$tree/tmp/sample.XXXXXX")
trap 'rm -rf "$sample"' EXIT
cd "$sample"
cp "$tarball" "$tarball.sha256" .
# It is wrong at the corners, which the baseline accepts.
cat >mine.cpp <<'CODE'
#include <nearhit/candidate.hpp>

bool hits(nearhit::Circle c, nearhit::Box b) {
  return c.center.x + c.radius >= b.min.x && c.center.x - c.radius <= b.max.x &&
         c.center.y + c.radius >= b.min.y && c.center.y - c.radius <= b.max.y;
}
NEARHIT_CANDIDATE(hits);
CODE
# The baseline comes from outside the tree, as from a developer's machine.
mkdir nearhit
tar -xzf "$tarball" -C nearhit --strip-components 1
nearhit/bin/nearhit check mine.cpp --baseline accepted.json --update-baseline >log 2>&1 || fail "no baseline: $(cat log)"

# /proc is mounted in a namespace of its own, so it goes with the process.
gate() {
  local what=$1 expected=$2 verdict=$3 status=0 start elapsed
  rm -rf nearhit nearhit-report
  start=$(date +%s%3N)
  env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin unshare --pid --fork --mount-proc --root "$tree" --wd "${sample#"$tree"}" \
    sh -ec "$recipe" >log 2>&1 || status=$?
  elapsed=$(($(date +%s%3N) - start))
  if ((status != expected)) || ! grep -q "$verdict" nearhit-report/summary.md; then
    fail "$what: expected $verdict and status $expected, and got status $status: $(cat log)"
  fi
  echo "$what: $verdict, status $status, in $elapsed ms"
  ((elapsed < limit * 1000)) || fail "that is over $limit s"
}

gate "the same code" 0 PASSED
sed -i 's/c.center.y - c.radius <= b.max.y/c.center.y <= b.max.y/' mine.cpp
gate "a regression" 1 FAILED
