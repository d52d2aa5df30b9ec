#!/usr/bin/env bash
# Usage: tools/tidy.sh SOURCE..., from the checkout's root. Runs clang-tidy on each unit that the compiler would get for
# those sources, unless the same content has passed before.
set -euo pipefail

# The file that includes this source with the others of its target, or else the source itself.
unit_of() {
  grep -lF "#include \"$PWD/$1\"" "${joined[@]}" || echo "$PWD/$1"
}

tidy() {
  set -euo pipefail
  local passed=${XDG_CACHE_HOME:-$HOME/.cache}/fray/tidy command key report
  command=$(jq -er --arg file "$1" '.[] | select(.file == $file) | .command' build/lint/compile_commands.json) ||
    { echo "no target compiles $1" && exit 1; }

  # The key covers the tool, its settings, the flags and every included line, but not where the checkout is.
  key=$(
    {
      clang-tidy-22 --version
      cat .clang-tidy
      echo "$command"
      eval "${command% -o *} -E -P -frewrite-includes $(printf %q "$1")"
    } | sed "s|$PWD||g" | sha256sum | cut -d ' ' -f 1
  )
  [[ -e $passed/$key ]] && return

  # As errors, the warnings in a library's macros would be reported too.
  report=$(clang-tidy-22 -p build/lint --quiet --extra-arg=-Wno-error "$1" 2>&1) || { echo "$report" && exit 1; }
  mkdir -p "$passed"
  touch "$passed/$key"
}
export -f tidy

mapfile -t joined < <(jq -r '.[].file | select(contains("/Unity/"))' build/lint/compile_commands.json)
# shellcheck disable=SC2016  # The inner shell expands it.
for source in "$@"; do unit_of "$source"; done | sort -u | xargs -d '\n' -n 1 -P "$(nproc)" bash -c 'tidy "$1"' tidy
