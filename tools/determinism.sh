#!/usr/bin/env bash
# Verifies tests/replays with other compilers, standard libraries, optimisations and processors. Run from the
# checkout's root.
set -euo pipefail

builds=$PWD/build/determinism
mapfile -t corpus < <(find tests/replays -name '*.fray' | sort)
all_legs=(gcc-O0 gcc-O2 clang-O0 clang-O2 aarch64-O2)

# build NAME COMPILER FLAGS
build() {
  cmake -S tests/corpus/portable -B "$builds/$1" -G Ninja --log-level=WARNING \
    -DCMAKE_CXX_COMPILER_LAUNCHER=ccache -DCMAKE_CXX_COMPILER="$2" -DCMAKE_CXX_FLAGS="$3" >/dev/null
  local log=$builds/$1/build.log
  cmake --build "$builds/$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" >"$log" || { cat "$log" >&2 && exit 2; }
}

# Into a folder of ours, since installing them would add an architecture to the whole system.
unpack_arm_libraries() {
  local folder=$builds/arm64
  [[ -e $folder/unpacked ]] && return
  mkdir -p "$folder/lists/partial"
  local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::State::Lists="$folder/lists"
    -o Dir::State::Status=/dev/null -o Dir::Cache="$folder" -o APT::Sandbox::User="$(id -un)")
  "${apt[@]}" update
  (cd "$folder" && "${apt[@]}" download libsodium-dev libxxhash-dev libzstd-dev zlib1g-dev liblua5.4-dev)
  for package in "$folder"/*.deb; do dpkg-deb -x "$package" "$folder"; done
  touch "$folder/unpacked"
}

run_leg() {
  local level=-${1##*-} emulator=()
  case $1 in
    gcc-O[02]) build "$1" g++ "$level" ;;
    clang-O[02]) build "$1" clang++-19 "$level -stdlib=libc++" ;;
    aarch64-O[02])
      unpack_arm_libraries
      build "$1" aarch64-linux-gnu-g++ \
        "$level -static -L$builds/arm64/usr/lib/aarch64-linux-gnu -I$builds/arm64/usr/include/aarch64-linux-gnu"
      emulator=(qemu-aarch64)
      ;;
    *) echo "there is no leg $1; try: ${all_legs[*]}" >&2 && exit 2 ;;
  esac
  printf '%-11s' "$1"
  "${emulator[@]}" "$builds/$1/verify-corpus" "${corpus[@]}"
}

(($# > 0)) || set -- "${all_legs[@]}"
for leg in "$@"; do run_leg "$leg"; done
