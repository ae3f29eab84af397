# shellcheck shell=bash
# shellcheck disable=SC2034,SC2154  # It shares variables with tools/soak/run, which sources it.
# Builds for other processors and systems, each a function step_NAME. docs/platforms.md says what they show.

platforms=(aarch64-brief aarch64-suite aarch64-suite-clang windows clang-cl msvc windows-arm64 macos-arm64
  macos-x86_64 musl)

step_aarch64-brief() {
  local cpu
  need_packages qemu-user g++-aarch64-linux-gnu
  toolchain aarch64-linux-gnu-g++ -O1 -DHALFSCALAR_SMALL_CODE
  compile brief.exe
  for cpu in "${!arm_cpus[@]}"; do
    [[ $(qemu-aarch64 -cpu "$cpu" "$out/brief.exe" | tee -a /dev/stderr) == "${arm_cpus[$cpu]}" ]] || die "It fails as $cpu"
  done
}

# cross_configure NAME SYSTEM PROCESSOR CMAKE_ARG...: in $out = build/soak/NAME.
cross_configure() {
  need_packages "${build_packages[@]}"
  out=$root/build/soak/$1
  cmake --log-level=WARNING -S "$root" -B "$out" -DCMAKE_SYSTEM_NAME="$2" -DCMAKE_SYSTEM_PROCESSOR="$3" \
    -DCMAKE_COMPILE_WARNING_AS_ERROR=ON "${@:4}" >/dev/null
}

# cross_make [TARGET...]: builds those in $out, or else the default ones.
cross_make() { cmake --build "$out" --parallel "$jobs" ${1:+--target} "$@" >&2; }

# check_command COMMAND...: it accepts a signature, from a file and from standard input, and refuses a wrong one.
check_command() (
  local key=(--key openssl-ed25519.pub.pem --signature openssl-ed25519.sig) status=0
  cd test/data/keys || exit
  "$@" "${key[@]}" message.txt
  "$@" "${key[@]}" - <message.txt
  "$@" "${key[@]}" openssl-ed448.sig || status=$?
  ((status == 1)) || die "A wrong signature gives the status $status"
  cd ../signatures || exit
  "$@" --key ssh-p256.pub --signature ssh-p256.sig message.txt
)

# Unpacks the arm64 builds of what the tests and benchmarks link to in $sysroot, and leaves the system alone.
need_arm_libraries() {
  sysroot=$root/build/soak/arm64
  [[ ! -e $sysroot/unpacked ]] || return 0
  local package apt=(apt-get -qq -oAPT::Architecture{,s}"=arm64" -oDebug::NoLocking=1 "-oDir::Cache=$scratch/apt"
    "-oDir::State::Lists=$scratch/apt/lists" -oDir::State::status=/dev/null)
  mkdir -p "$scratch"/apt/{lists,archives}/partial "$sysroot"
  "${apt[@]}" update
  "${apt[@]}" install --download-only --no-install-recommends lib{benchmark,boost,gtest,secp256k1,sodium,ssl}-dev \
    nlohmann-json3-dev
  for package in "$scratch"/apt/archives/{lib{benchmark,boost,gtest,secp256k1,sodium,ssl},nlohmann}*.deb; do
    dpkg-deb -x "$package" "$sysroot"
  done
  touch "$sysroot/unpacked"
}

# The tests of the shipped schemes' verdicts and floating point, and of the code that is AArch64's own.
arm_areas=(batch bitcoin cache capi capi_limits compression core ecdsa field hash trust two_cores verify words)

# arm_suite NAME CMAKE_ARG...: runs those on each CPU. qemu takes a hundred times as long over neon's doubles as
# hardware would, so the tests take that target only where it is the best.
arm_suite() {
  local cpu areas forks=TwoCores.AChildOfForkMayVerifyStopAndStart
  areas=$(IFS='|' && echo "${arm_areas[*]}")
  need_packages qemu-user g++-aarch64-linux-gnu pkg-config python3
  need_arm_libraries
  local libraries=$sysroot/usr/lib/aarch64-linux-gnu
  export PKG_CONFIG_SYSROOT_DIR=$sysroot PKG_CONFIG_LIBDIR=$libraries/pkgconfig
  export QEMU_LD_PREFIX=/usr/aarch64-linux-gnu QEMU_SET_ENV=LD_LIBRARY_PATH=$libraries
  cross_configure "$1" Linux aarch64 -DCMAKE_FIND_ROOT_PATH="$sysroot" \
    -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}=ONLY \
    -DCMAKE_{C,CXX}_STANDARD_INCLUDE_DIRECTORIES="$sysroot/usr/include/aarch64-linux-gnu" \
    -DCMAKE_CROSSCOMPILING_EMULATOR=qemu-aarch64 -DHALFSCALAR_CONSUMER_TESTS=OFF -DHALFSCALAR_BENCHMARKS=ON "${@:2}"
  cross_make "${arm_areas[@]/%/_test}" items_test trust_stack halfscalar-verify
  say "Skipped: $forks, since qemu aborts when a forked child starts a thread"
  for cpu in ${ARM_CPUS:-${!arm_cpus[*]}}; do
    local run=(ctest --test-dir "$out" --parallel "$jobs" --output-on-failure --no-tests=error -R "^($areas)\.")
    if [[ ${arm_cpus[$cpu]} == neon ]]; then
      QEMU_CPU=$cpu "${run[@]}" -E "$forks"
    else
      QEMU_CPU=$cpu HALFSCALAR_SKIP_NEON=1 "${run[@]}" -E "$forks|/neon\$"
    fi
  done
  check_command qemu-aarch64 "$out/halfscalar-verify"
}

step_aarch64-suite() {
  arm_suite aarch64-suite -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++
  cross_make halfscalar_bench
}

step_aarch64-suite-clang() {
  need_packages clang-19
  CC="clang-19 --target=aarch64-linux-gnu" CXX="clang++-19 --target=aarch64-linux-gnu" arm_suite aarch64-suite-clang
}

step_windows() {
  local compiler=x86_64-w64-mingw32-g++-posix
  need_packages g++-mingw-w64-x86-64-posix
  need_wine
  cross_configure windows Windows AMD64 -DCMAKE_CXX_COMPILER=$compiler
  cross_make
  WINEPATH="$(dirname "$($compiler -print-file-name=libstdc++-6.dll)");/usr/x86_64-w64-mingw32/lib"
  export WINEPATH
  check_command wine "$out/halfscalar-verify.exe"
  cp test/data/keys/message.txt "$scratch/письмо"
  cp test/data/keys/openssl-ed25519.sig "$scratch/письмо.sig"
  LC_ALL=C.UTF-8 wine "$out/halfscalar-verify.exe" --key test/data/keys/openssl-ed25519.pub.pem "$scratch/письмо"
}

# microsoft_abi BEST_TARGET FLAG...: runs brief.cpp. Wine's C runtime and libc++'s headers stand in for Microsoft's.
microsoft_abi() {
  local wine=/usr/include/wine/wine libraries=/usr/lib/x86_64-linux-gnu/wine/x86_64-windows
  need_packages clang-tools-19 lld-19 libc++-19-dev libwine-dev
  need_wine
  out=$root/build/soak/$step
  mkdir -p "$out"
  clang-cl-19 /std:c++20 /O2 /W4 /WX /GS- /Zl -D_LIBCPP_{NO_VCRUNTIME,HAS_NO_THREADS,HAS_NO_LOCALIZATION} \
    -D_LIBCPP_{REMOVE_TRANSITIVE_INCLUDES,DISABLE_VISIBILITY_ANNOTATIONS} -I/usr/lib/llvm-19/include/c++/v1 \
    -imsvc$wine/{msvcrt,windows} -Iinclude -Itest -DHALFSCALAR_TEST_DATA='"test/data"' "${@:2}" \
    test/trust/{bare_runtime,brief}.cpp -fuse-ld=lld "/Fo$out/" \
    "/Fe$out/brief.exe" /link /nodefaultlib /subsystem:console /entry:mainCRTStartup \
    $libraries/lib{ucrtbase,kernel32,ntdll}.a
  [[ $(wine "$out/brief.exe" | tee -a /dev/stderr) == "$1"$'\r' ]] || die "It should pass, up to $1"
}

step_clang-cl() {
  toolchain g++ -O2
  compile best_target
  microsoft_abi "$("$out/best_target")"
}

step_msvc() { microsoft_abi portable /FItrust/as_msvc.h; }

# zig_build NAME SYSTEM PROCESSOR TRIPLE [CMAKE_ARG...]: the libraries and the command.
zig_build() {
  local tool tools=$root/build/soak/zig-$4
  need_venv tools/soak/zig.txt
  mkdir -p "$tools"
  for tool in "c++ -target $4" ar ranlib; do
    printf '#!/bin/sh\nexec %q -m ziglang %s "$@"\n' "$root/.venv/bin/python" "$tool" >"$tools/${tool%% *}"
  done
  chmod +x "$tools"/*
  cross_configure "$1" "$2" "$3" -DCMAKE_CXX_COMPILER="$tools/c++" -DCMAKE_AR="$tools/ar" -DCMAKE_RANLIB="$tools/ranlib" \
    -DBUILD_TESTING=OFF "${@:5}"
  cross_make
}

# The linker takes resources only as an object, which Zig's own resource compiler does not make by default.
step_windows-arm64() {
  need_packages llvm-19 clang-19
  zig_build windows-arm64 Windows ARM64 aarch64-windows-gnu -DCMAKE_RC_COMPILER=llvm-windres-19 \
    -DCMAKE_RC_FLAGS=--target=aarch64-w64-mingw32
}

step_macos-arm64() { zig_build macos-arm64 Darwin arm64 aarch64-macos; }
step_macos-x86_64() { zig_build macos-x86_64 Darwin x86_64 x86_64-macos; }

step_musl() {
  zig_build musl Linux x86_64 x86_64-linux-musl
  check_command "$out/halfscalar-verify"
}
