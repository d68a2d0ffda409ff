#!/usr/bin/env bash
# The steps of action.yml: plan, install, run and post. Inputs come in NEARHIT_ variables.
# Each use of the action has a new folder, NEARHIT_WORK, so it can never see the report of another.
set -euo pipefail
shopt -s inherit_errexit
root=$(cd "$(dirname "$0")/.." && pwd)

fail() {
  echo "nearhit action: $*" >&2
  exit 2
}
output() { printf '%s=%s\n' "$@" >>"$GITHUB_OUTPUT"; }
digest() { sha256sum | cut -c 1-64; }
is_url() { [[ $1 == http://* || $1 == https://* ]]; }

apt_install() {
  local as_root=()
  command -v apt-get >/dev/null || fail "this runner has no apt-get, so install your system's versions of: $*"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# Copies a path or URL to a file. It returns 1 only if there is no such thing: an outage is no reason to build.
fetch() {
  local from=$1 to=$2 status
  if is_url "$from"; then
    command -v curl >/dev/null || apt_install curl ca-certificates
    status=$(curl --silent --show-error --location --globoff --retry 2 --connect-timeout 30 --max-time 300 \
      --write-out '%{http_code}' --output "$to.part" "$from") || fail "cannot download $from"
    [[ $status != 404 ]] || return 1
    [[ $status == 200 ]] || fail "cannot download $from: HTTP status $status"
  else
    [[ -f $from ]] || return 1
    cp -- "$from" "$to.part" || fail "cannot copy $from"
  fi
  mv "$to.part" "$to"
}

tarball_name() { echo "nearhit-$(sed -n 's/^project(nearhit VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt")-$(uname -m).tar.gz"; }

# All that a build depends on.
source_digest() {
  cd "$root"
  {
    uname -m
    cat /etc/os-release
    find CMakeLists.txt LICENSE run cli fast fuzz oracle reference -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum
  } | digest
}

# Sets `origin`, which is empty for a build, and `checksum`.
choose_tarball() {
  origin=$NEARHIT_TARBALL checksum=$NEARHIT_SHA256
  if [[ -z $origin && -n $NEARHIT_REPOSITORY && -n $NEARHIT_REF ]]; then
    origin=$GITHUB_SERVER_URL/$NEARHIT_REPOSITORY/releases/download/$NEARHIT_REF/$(tarball_name)
  fi
  if [[ -n $checksum ]]; then
    [[ -n $origin ]] || fail "sha256 needs a tarball, since a build has no known checksum"
  elif [[ -n $origin ]] && fetch "$origin.sha256" "$work/checksum"; then
    checksum=$(head -c 64 "$work/checksum")
  elif [[ -z $NEARHIT_TARBALL ]]; then
    origin=""
    return
  elif is_url "$origin"; then
    fail "$origin.sha256 does not exist, so give the tarball's checksum as sha256"
  else
    [[ -f $origin ]] || fail "$origin: no such tarball"
    checksum=$(digest <"$origin")
  fi
  checksum=${checksum,,}
  [[ $checksum =~ ^[0-9a-f]{64}$ ]] || fail "the checksum of $origin is not 64 hexadecimal digits: $checksum"
}

plan() {
  local work origin checksum name key tarball corpus prefix unique
  [[ $(uname -s) == Linux ]] || fail "nearhit needs a Linux runner"
  [[ $NEARHIT_MODE == check || $NEARHIT_MODE == fuzz ]] || fail "mode is check or fuzz, not '$NEARHIT_MODE'"
  mkdir -p "$RUNNER_TEMP/nearhit"
  work=$(mktemp -d "$RUNNER_TEMP/nearhit/run.XXXXXX")
  # xargs knows a shell's quotes, and expands nothing.
  xargs --no-run-if-empty printf '%s\0' <<<"$NEARHIT_ARGS" >"$work/args" 2>/dev/null ||
    fail "args: close each quote on the line where it opens: $NEARHIT_ARGS"

  choose_tarball
  key=${checksum:-source-$(source_digest)}
  tarball=$RUNNER_TEMP/nearhit/$key.tar.gz

  name=${NEARHIT_NAME:-${NEARHIT_CANDIDATE#./}}
  # A digest, so that no name's key is the start of another's.
  prefix=corpus-$(digest <<<"$name" | cut -c 1-16)
  corpus=$RUNNER_TEMP/nearhit/$prefix
  mkdir -p "$corpus"
  unique=$GITHUB_RUN_ID-${work##*.}
  name=$(printf %s "${name:-exec}" | tr -c 'A-Za-z0-9._' - | tail -c 60)

  printf '%s\0' "$origin" "$checksum" "$tarball" "$corpus" >"$work/plan"
  output work "$work" tarball "$tarball" tarball-key "nearhit-$key" artifact "nearhit-$NEARHIT_MODE-$name-$unique" \
    corpus "$corpus" corpus-prefix "nearhit-$prefix-" corpus-key "nearhit-$prefix-$unique"
}

read_plan() {
  work=$NEARHIT_WORK
  { for field in origin checksum tarball corpus; do IFS= read -rd '' "${field?}"; done; } <"$work/plan"
}

build() {
  echo "There is no release of this ref, so nearhit is built from its source. Later runs take it from the cache."
  # The job's compiler and flags are meant for the candidate.
  env -u CXX -u CXXFLAGS -u LDFLAGS "$root/run" package -G TGZ -B "$work/built"
  mv "$work/built/$(tarball_name)" "$tarball"
}

intact() { [[ -f $tarball && (-z $checksum || $(digest <"$tarball") == "$checksum") ]]; }

install() {
  read_plan
  if ! intact; then
    if [[ -z $origin ]]; then build; else fetch "$origin" "$tarball" || fail "$origin: no such tarball"; fi
    intact || fail "$origin has the checksum $(digest <"$tarball"), and should have $checksum"
    output fresh true
  fi
  mkdir "$work/prefix"
  tar -xzf "$tarball" -C "$work/prefix" --strip-components 1 --no-same-owner || fail "cannot unpack ${origin:-the build}"
  "$work/prefix/bin/nearhit" --version ||
    fail "the program in ${origin:-the build} does not start here. It needs a Linux as new as the one that built it"
}

can_build_a_fuzzer() {
  clang++ -fsanitize=fuzzer,address -x c++ -o "$work/probe" - 2>/dev/null \
    <<<'extern "C" int LLVMFuzzerTestOneInput(const char*, unsigned long) { return 0; }'
}

# Adds an option to `words`, unless args has it.
by_default() {
  local word
  for word in "${args[@]}"; do [[ ${word%%=*} != "$1" ]] || return 0; done
  words+=("$@")
}

run() {
  local args words=("$NEARHIT_MODE")
  read_plan
  mapfile -d '' args <"$work/args"
  [[ -z $NEARHIT_CANDIDATE ]] || words+=("$NEARHIT_CANDIDATE")
  [[ -z $NEARHIT_BASELINE ]] || words+=(--baseline "$NEARHIT_BASELINE")
  # A check would remark on an empty corpus, to users who run no campaign.
  [[ $NEARHIT_MODE == check && -z $(ls -A "$corpus") ]] || by_default --corpus "$corpus"
  if [[ $NEARHIT_MODE == fuzz ]]; then
    can_build_a_fuzzer || apt_install clang libclang-rt-dev
    by_default --time "$NEARHIT_TIME"
    by_default --jobs "$(nproc)"
    by_default --seed "$GITHUB_RUN_NUMBER"
    by_default --minimize
    output campaign true
  elif [[ -f $NEARHIT_CANDIDATE && $NEARHIT_CANDIDATE != *.so && -z ${CXX:-} ]]; then
    command -v c++ >/dev/null || apt_install g++
  fi
  # So that the step's status is nearhit's, and a cancelled job's signal reaches it.
  exec "$work/prefix/bin/nearhit" "${words[@]}" --out "$work/report" "${args[@]}"
}

post() {
  if [[ -n $NEARHIT_WORK && -f $NEARHIT_WORK/report/summary.md ]]; then
    cat "$NEARHIT_WORK/report/summary.md" >>"$GITHUB_STEP_SUMMARY"
    output report "$NEARHIT_WORK/report"
  else
    echo "nearhit wrote no report. The job's log has the cause." >>"$GITHUB_STEP_SUMMARY"
  fi
}

case ${1:-} in
  plan) plan ;;
  install) install ;;
  run) run ;;
  post) post ;;
  *) fail "the step is plan, install, run or post" ;;
esac
