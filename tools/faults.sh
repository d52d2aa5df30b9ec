#!/usr/bin/env bash
# Shows that a check can fail: plants each fault of tests/SUITE/faults.tsv in a copy of the sources, and runs that
# suite. A line of the list has a name, a file, a piece of it and what replaces that. Run from the checkout's root.
set -euo pipefail

copy=$PWD/build/faults
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

build_corpus() {
  cmake -S tests/corpus/portable -B build/corpus -G Ninja -DCMAKE_CXX_COMPILER_LAUNCHER=ccache
  cmake --build build/corpus --parallel "$jobs"
}
run_corpus() { build/corpus/verify-corpus tests/replays/*/*.fray; }

build_simulation() {
  cmake --preset test -DCMAKE_CXX_COMPILER_LAUNCHER=ccache
  cmake --build build/test --parallel "$jobs" --target simulate-servers
}
run_simulation() { build/test/bin/simulate-servers --seeds 300; }

build() { CCACHE_BASEDIR=$copy "build_$1" >build.log || { cat build.log >&2 && exit 2; }; }

plant() {
  local suite=$1 name file right wrong text report status
  build "$suite"
  report=$("run_$suite") || { echo "It fails without a fault: $report" >&2 && exit 2; }
  while IFS=$'\t' read -r name file right wrong; do
    text=$(<"$file")
    [[ $text == *"$right"* ]] || { echo "$file no longer has: $right" >&2 && exit 2; }
    echo "${text/"$right"/"$wrong"}" >"$file"
    build "$suite"
    status=0
    report=$("run_$suite") || status=$?
    if ((status == 1)); then
      printf '\nCaught: %s\n%s\n' "$name" "$(sed -n '1p;$p' <<<"$report" | cut -c 1-200)"
    else
      printf '\nMISSED: %s\n%s\n' "$name" "$report"
      missed=1
    fi
    echo "$text" >"$file"
  done <"tests/$suite/faults.tsv"
}

(($# > 0)) || set -- corpus simulation
rm -rf "$copy"
mkdir -p "$copy"
tar --exclude=./build --exclude=./.git -c . | tar -x -C "$copy"
cd "$copy"
missed=0
for suite in "$@"; do plant "$suite"; done
exit "$missed"
