#!/usr/bin/env bash
# Runs clang-tidy on one source, from the checkout's root, unless the same content has passed before.
set -euo pipefail

file=$1
passed=${XDG_CACHE_HOME:-$HOME/.cache}/fray/tidy
command=$(jq -er --arg file "$PWD/$file" '.[] | select(.file == $file) | .command' build/lint/compile_commands.json)

# The key covers the tool, its settings, the flags and every included line, but not where the checkout is.
key=$(
  {
    clang-tidy-22 --version
    cat .clang-tidy
    echo "$command"
    eval "${command% -o *} -E -P -frewrite-includes $(printf %q "$PWD/$file")"
  } | sed "s|$PWD||g" | sha256sum | cut -d ' ' -f 1
)
[[ -e $passed/$key ]] && exit 0

# The build makes warnings errors. Clang's would include deprecations inside GCC 12's own library.
if ! report=$(clang-tidy-22 -p build/lint --quiet --extra-arg=-Wno-error "$file" 2>&1); then
  echo "$report"
  exit 1
fi
mkdir -p "$passed"
touch "$passed/$key"
