#!/usr/bin/env bash
# Shows that a check can fail: plants each fault of tests/SUITE/faults.tsv in a copy of the sources, and runs that
# suite. A line of the list has a name, a file, a piece of it and what replaces that. Run from the checkout's root.
set -euo pipefail

copy=$PWD/build/faults
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

export CCACHE_BASEDIR=$copy CMAKE_CXX_COMPILER_LAUNCHER=ccache

build() { cmake --build "$@" --parallel "$jobs" >build.log || { cat build.log >&2 && exit 2; }; }

plant() {
  local suite=$1 target check name file right wrong text report status
  case $suite in
    corpus)
      cmake -S tests/corpus/portable -B build/corpus -G Ninja >/dev/null
      target=(build/corpus)
      check=(build/corpus/verify-corpus tests/replays/*/*.fray tests/replays/v*/*/*.fray)
      ;;
    simulation)
      cmake --preset test -DFRAY_WEB=OFF -DFRAY_WERROR="${FRAY_WERROR:-OFF}" >/dev/null
      target=(build/test --target simulate-servers)
      check=(build/test/bin/simulate-servers --seeds 300)
      ;;
    *) echo "there is no suite $suite; try: corpus simulation" >&2 && exit 2 ;;
  esac
  build "${target[@]}"
  report=$("${check[@]}") || { echo "It fails without a fault: $report" >&2 && exit 2; }
  while IFS=$'\t' read -r name file right wrong; do
    text=$(<"$file")
    echo "${text/"$right"/"$wrong"}" >"$file"
    build "${target[@]}"
    status=0
    report=$("${check[@]}") || status=$?
    if ((status == 1)); then
      printf '\nCaught: %s\n%s\n' "$name" "$(sed -n '1p;$p' <<<"$report" | cut -c 1-200)"
    else
      printf '\nMISSED, with exit status %d: %s\n%s\n' "$status" "$name" "$report"
      missed=1
    fi
    echo "$text" >"$file"
  done <"tests/$suite/faults.tsv"
}

while IFS=$'\t' read -r _ file right _; do
  grep -qF -- "$right" "$file" || { echo "$file no longer has this piece of a faults.tsv: $right" >&2 && exit 2; }
done < <(cat tests/*/faults.tsv)
[[ ${1:-} != --check-lists ]] || exit 0

(($# > 0)) || set -- corpus simulation
rm -rf "$copy"
mkdir -p "$copy"
tar --exclude=./build --exclude=./.git --exclude=node_modules -c . | tar -x -C "$copy"
cd "$copy"
missed=0
for suite in "$@"; do plant "$suite"; done
exit "$missed"
