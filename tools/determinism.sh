#!/usr/bin/env bash
# Verifies tests/replays with other compilers, standard libraries, optimisations, processors and releases of Lua.
# Run from the checkout's root.
set -euo pipefail

builds=$PWD/build/determinism
mapfile -t corpus < <(find tests/replays -name '*.fray' | sort)
all_legs=(gcc-O0 gcc-O2 clang-O0 clang-O2 aarch64-O2 arm32-O2 lua-5.4.8)

# build NAME COMPILER FLAGS [CMAKE_OPTION...]
build() {
  cmake -S tests/corpus/portable -B "$builds/$1" -G Ninja --log-level=WARNING \
    -DCMAKE_CXX_COMPILER_LAUNCHER=ccache -DCMAKE_CXX_COMPILER="$2" -DCMAKE_CXX_FLAGS="$3" "${@:4}" >/dev/null
  local log=$builds/$1/build.log
  cmake --build "$builds/$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" >"$log" || { cat "$log" >&2 && exit 2; }
}

# Into a folder of ours, since installing them would add an architecture to the whole system.
unpack_libraries() {
  local folder=$builds/$1
  local packages=(libsodium-dev libutf8proc-dev libxxhash-dev libzstd-dev libcsv-dev libpugixml-dev zlib1g-dev liblua5.4-dev)
  [[ -e $folder/unpacked && $(<"$folder/unpacked") == "${packages[*]}" ]] && return
  mkdir -p "$folder/lists/partial"
  local apt=(apt-get -qq -o APT::Architecture="$1" -o APT::Architectures="$1" -o Dir::State::Lists="$folder/lists"
    -o Dir::State::Status=/dev/null -o Dir::Cache="$folder" -o APT::Sandbox::User="$(id -un)")
  "${apt[@]}" update
  (cd "$folder" && "${apt[@]}" download "${packages[@]}")
  for package in "$folder"/*.deb; do dpkg-deb -x "$package" "$folder"; done
  echo "${packages[*]}" >"$folder/unpacked"
}

# cross_build LEG DEBIAN_ARCHITECTURE TRIPLET FLAGS
cross_build() {
  unpack_libraries "$2"
  build "$1" "$3-g++" "$4 -static -L$builds/$2/usr/lib/$3 -I$builds/$2/usr/include/$3"
}

# Debian has one release of Lua 5.4, and conda-forge has others.
install_lua() {
  [[ -e $builds/conda-lua-$1/lib/liblua.so ]] && return
  command -v micromamba >/dev/null || { echo "the leg lua-$1 needs micromamba, to get that Lua from conda-forge" >&2 && exit 2; }
  micromamba create --yes --quiet --prefix "$builds/conda-lua-$1" --channel conda-forge "lua=$1" >&2
}

run_leg() {
  local level=-${1##*-} emulator=()
  case $1 in
    gcc-O[02]) build "$1" g++ "$level" ;;
    clang-O[02]) build "$1" clang++-19 "$level -stdlib=libc++" ;;
    aarch64-O[02])
      cross_build "$1" arm64 aarch64-linux-gnu "$level"
      emulator=(qemu-aarch64)
      ;;
    arm32-O[02])
      cross_build "$1" armhf arm-linux-gnueabihf "$level -Wno-psabi"
      emulator=(qemu-arm)
      ;;
    lua-5.4.*)
      install_lua "${1#lua-}"
      build "$1" g++ -O0 -DLUA_PREFIX="$builds/conda-$1"
      ;;
    *) echo "there is no leg $1; try: ${all_legs[*]}" >&2 && exit 2 ;;
  esac
  printf '%-12s' "$1"
  "${emulator[@]}" "$builds/$1/verify-corpus" "${corpus[@]}"
}

(($# > 0)) || set -- "${all_legs[@]}"
for leg in "$@"; do run_leg "$leg"; done
