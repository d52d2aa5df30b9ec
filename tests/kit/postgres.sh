#!/usr/bin/env bash
# postgres.sh FOLDER [FLAGS]: runs a private PostgreSQL, whose data and socket are in FOLDER, until its parent ends.
# It has the user `fray`, who needs no password, and listens on TCP only if FLAGS say so.
set -euo pipefail

folder=$1
shift
PATH=$(pg_config --bindir):$PATH
run=(setpriv --pdeathsig QUIT)
# PostgreSQL will not run as root.
if ((EUID == 0)); then
  chown nobody "$folder"
  run+=(--reuid nobody --regid "$(id -g nobody)" --clear-groups)
fi
cd "$folder"
[[ -d data ]] || "${run[@]}" initdb --no-sync --auth trust --username fray --encoding UTF8 --locale C data >&2
exec "${run[@]}" postgres -D data -k "$folder" -c listen_addresses= "$@"
