#!/usr/bin/env bash
# Usage: tools/npm.sh ARGS. Runs npm in the workspace of the TypeScript clients, once its packages are installed.
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/../clients"
export npm_config_update_notifier=false
# Builds in several folders share these packages.
(
  flock 9
  if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then npm ci --loglevel error >&2; fi
) 9<package.json
exec npm "$@"
