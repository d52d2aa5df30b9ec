#!/usr/bin/env bash
# Usage: tools/fuzz.sh SECONDS [TARGET...], from the checkout's root. Each core takes one target at a time.
set -euo pipefail

fuzz_one() {
  local folder=build/fuzz/runs/$2
  mkdir -p "$folder/corpus"
  if build/fuzz/bin/fuzz --target="$2" "$folder/corpus" -max_total_time="$1" -max_len=32768 -timeout=60 \
    -artifact_prefix="$folder/" >"$folder/log" 2>&1; then
    printf '%-11s%s\n' "$2" "$(grep DONE "$folder/log")"
  else
    printf '%-11sFOUND something: see %s\n' "$2" "$folder/log"
    return 1
  fi
}
export -f fuzz_one

seconds=$1
shift
if (($# > 0)); then printf '%s\n' "$@"; else build/fuzz/bin/fuzz; fi |
  xargs -n 1 -P "$(nproc)" bash -c 'fuzz_one "$@"' fuzz "$seconds"
