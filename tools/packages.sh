# shellcheck shell=bash
# shellcheck disable=SC2034  # ./dev reads the lists.
# The Debian packages that each job needs, and how ./dev installs them.

# Such as "bookworm". Empty if the system has none.
codename=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release 2>/dev/null || true)

# Debian 12's default Boost is too old; later releases have a new enough one under the plain name.
boost='libboost-dev'
if [[ $codename == bookworm ]]; then boost='libboost1.81-dev'; fi

build_packages=(
  g++ cmake ninja-build ccache pkgconf "$boost" nlohmann-json3-dev libspdlog-dev libfmt-dev libcli11-dev
  libsodium-dev libxxhash-dev libsqlite3-dev libssl-dev libcpp-jwt-dev prometheus-cpp-dev libutf8proc-dev
  zlib1g-dev libzstd-dev libpugixml-dev libcsv-dev liblua5.4-dev libpq-dev
)
# The `server` preset needs none of these.
client_packages=(
  libncurses-dev libsdl2-dev libsdl2-ttf-dev libfontconfig-dev libharfbuzz-dev libpng-dev fonts-dejavu-core
)
test_packages=(
  xvfb xdotool python3-pil fonts-wqy-microhei
  libgtest-dev libgmock-dev librapidcheck-dev tmux netcat-openbsd openssl python3-jwt python3-cryptography
  python3-websockets python3-jsonschema python3-yaml locales postgresql haproxy iproute2 git patch groff-base
)
page_test_packages=(chromium)
bench_packages=(libbenchmark-dev python3 valgrind)
fuzz_packages=(clang-22 libclang-rt-22-dev llvm-22)
deb_packages=(dpkg-dev file)
check_install_packages=(buildah ccache debootstrap e2fsprogs git iproute2 lintian openssl python3-yaml qemu-system-x86)
determinism_packages=(
  clang-19 libc++-19-dev libc++abi-19-dev g++-aarch64-linux-gnu g++-arm-linux-gnueabihf qemu-user
)
# From version 22, clang-tidy skips system headers, where older ones spend most of their time.
lint_packages=(clang-22 clang-tidy-22 clang-format-19 shellcheck jq flake8 mypy)

install_packages() {
  # On other systems CMake names whatever is missing.
  command -v dpkg-query >/dev/null || return 0
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  if [[ $codename != bookworm && $codename != trixie ]]; then
    echo "./dev installs packages only on Debian 12 and 13, and this system is ${codename:-another}. Nothing was installed." >&2
    echo "It lacks: ${missing[*]}" >&2
    echo "Install them yourself, or build with CMake as docs/install.md says under 'Other systems'." >&2
    exit 2
  fi
  echo "Installing: ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=600 "${missing[@]}" >&2
}

# A Node from elsewhere brings its own npm, with which Debian's would conflict.
install_node() {
  command -v npm >/dev/null || install_packages nodejs npm ca-certificates
}

# Debian 12 has promtool only in the prometheus package, and installing that would start a server.
unpack_promtool() {
  local folder=$1
  export PATH=$PATH:$folder/usr/bin
  if command -v promtool >/dev/null || ! command -v dpkg-deb >/dev/null; then return 0; fi
  local package=promtool
  if [[ $codename == bookworm ]]; then package=prometheus; fi
  echo "Unpacking promtool into $folder" >&2
  mkdir -p "$folder"
  (cd "$folder" && apt-get download -qq "$package" >&2 && dpkg-deb -x "$package"_*.deb .)
}
