# shellcheck shell=bash
# Set-up that the project's scripts share. Source it; it defines $root, $jobs and these functions:
#
#   say TEXT, die TEXT         a line on standard error; die then exits
#   need_packages PACKAGE...   installs the Debian packages that are missing, or names them elsewhere
#   need_venv REQUIREMENTS...  installs requirements files in .venv, and puts that on the PATH
#   configure PRESET [ARG...]  configures build/PRESET
#   build PRESET [TARGET...]   configures and builds it
#   run_tests PRESET [ARG...]  builds it and runs ctest

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)}

# shellcheck disable=SC2034  # The scripts that source this use them.
{
  build_packages=(g++ cmake make)
  test_packages=("${build_packages[@]}" git minisign openssh-client openssl pkg-config python3
    libbenchmark-dev libboost-dev libgtest-dev libsecp256k1-dev libsodium-dev libssl-dev nlohmann-json3-dev
    signify-openbsd)
  bench_packages=("${test_packages[@]}" libdecaf-dev libgmp-dev)
  clang_packages=(clang-19 libclang-rt-19-dev libomp-19-dev)
}

say() { printf '== %s\n' "$*" >&2; }
die() { say "$@" && exit 1; }

has_command() { command -v "$1" >/dev/null; }
has_header() { echo "#include <$1>" | "${CXX:-c++}" -std=c++20 -E -x c++ - &>/dev/null; }
has_apt() { has_command apt-get && has_command dpkg-query; }

# Whether what a Debian package provides is here, however it was installed.
has_package() {
  if has_apt && [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]; then
    return 0
  fi
  case $1 in
    g++) has_command "${CXX:-c++}" ;;
    make) has_command make || has_command ninja ;;
    ninja-build) has_command ninja ;;
    python3-venv) python3 -c 'import ensurepip' &>/dev/null ;;
    libbenchmark-dev) has_header benchmark/benchmark.h ;;
    libboost-dev) has_header boost/version.hpp ;;
    libgmp-dev) has_header gmp.h ;;
    libgtest-dev) has_header gtest/gtest.h ;;
    libsecp256k1-dev) has_header secp256k1_schnorrsig.h ;;
    libsodium-dev) has_header sodium.h ;;
    libssl-dev) has_header openssl/evp.h ;;
    nlohmann-json3-dev) has_header nlohmann/json.hpp ;;
    lib*) ! has_apt && say "Assuming that you have what Debian calls $1" ;;
    *) has_command "$1" ;;
  esac
}

need_packages() {
  local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  for package in "$@"; do
    has_package "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  has_apt || die "Please install what Debian calls: ${missing[*]}"
  if ((EUID != 0)); then
    has_command sudo || die "Please run as root: apt-get install ${missing[*]}"
    apt=(sudo "${apt[@]}")
  fi
  say "Installing Debian packages: ${missing[*]}"
  "${apt[@]}" update >&2 || say "Could not update every package list; trying with those at hand"
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null ||
    die "Could not install: ${missing[*]}"
}

need_venv() {
  local requirements stamp venv=$root/.venv
  if ! "$venv/bin/python" -m pip --version &>/dev/null; then
    need_packages python3 python3-venv
    python3 -m venv --clear "$venv"
  fi
  for requirements in "$@"; do
    stamp=$venv/installed-$(cksum <"$requirements" | cut -d ' ' -f 1)
    [[ -e $stamp ]] && continue
    say "Installing ${requirements#"$root/"} in .venv"
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check -r "$requirements" >&2 ||
      die "Could not install $requirements"
    touch "$stamp"
  done
  PATH=$venv/bin:$PATH
}

configure() (
  cd "$root" || exit
  # CMake reads this only when it creates the build folder.
  if has_command ninja; then export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}; fi
  cmake --log-level=WARNING --preset "$@" >/dev/null
)

build() {
  local preset=$1
  shift
  configure "$preset" && (cd "$root" && cmake --build --preset "$preset" --parallel "$jobs" ${1:+--target} "$@" >&2)
}

run_tests() {
  build "$1"
  (cd "$root" && ctest --parallel "$jobs" --preset "$@")
}
