# shellcheck shell=bash
# shellcheck disable=SC2034,SC2154  # It shares variables with tools/soak/run, which sources it.
# The builds and machines on which test/trust/verdicts.cpp must pass, each a function row_NAME.

rows=(gcc-O2 gcc-O0 gcc-O3-lto no-extensions gcc11-O2 clang13-O2 clang14-O2 clang19-O1 clang19-O3-lto
  soft-ifma emulated-ubsan cpu-models nehalem haswell valgrind aarch64 aarch64-clang s390x i686 mingw wasm
  mixed-O0 mixed-O0-clang mixed-O2)

# Unoptimised rows take every 16th entry of the tables.
thin=16
# qemu's CPUs for AArch64, and the best target of each. Only the last has SHA-512.
declare -A arm_cpus=([cortex-a53]=umulh [neoverse-n1]=neon [max]=umulh)
callers_flags=(-ffast-math -fno-exceptions -fno-rtti -fno-omit-frame-pointer)

# check_verdicts COMMAND...: runs a build of verdicts.cpp. Its reasons must be those of the rows before it.
check_verdicts() {
  local report stride reasons
  report=$("$@" | tr -d '\r') || die "${report:-The program crashed}"
  echo "$report"
  read -r _ stride _ reasons _ <<<"$report"
  [[ -e $scratch/reasons-$stride ]] || echo "$reasons" >"$scratch/reasons-$stride"
  [[ $reasons == "$(<"$scratch/reasons-$stride")" ]] || die "The reasons differ from those of an earlier row"
  [[ $report == *"up to ${best_target:-}"* ]] || die "The best target should be $best_target"
}

# optimised COMPILER FLAG...: runs here, and must keep to the stack limits.
optimised() {
  toolchain "$@"
  compile verdicts stack
  check_verdicts "$out/verdicts"
  "$out/stack"
}

# older_cpu MODEL TARGET PROGRAM [ARG...]
older_cpu() {
  need_packages qemu-user
  compile "$3"
  best_target=$2 check_verdicts qemu-x86_64 -cpu "$1" "$out/$3" "${@:4}"
}

# mixed COMPILER LEVEL: what the AVX-512 file can share has no newer instructions, and the program runs.
mixed() {
  toolchain "$@"
  older_cpu Nehalem portable mixed $thin
  # Linked, it has one section. With one for each function, objdump takes minutes.
  ld --entry=0 --unresolved-symbols=ignore-all "$out/wide_file.o" -o "$out/wide_file"
  objdump -d --no-show-raw-insn "$out/wide_file" | awk '
    /^[0-9a-f]+ </ { name = $2 }
    name !~ /isa_|use_everything/ && $2 ~ /^(v|k|s[ah][lr]x|rorx|mulx|andn$|bls|bzhi|[lt]zcnt|movbe)/ {
      print "Shared, with", $2, name
      found = 1
    }
    END { exit found }' | c++filt
}

# foreign MACHINE QEMU
foreign() {
  need_packages qemu-user "g++-$1-linux-gnu"
  toolchain "$1-linux-gnu-g++" -O2
  compile verdicts.exe
  check_verdicts "qemu-$2" "$out/verdicts.exe"
}

# on_arm COMPILER FLAG...
on_arm() {
  local cpu
  need_packages qemu-user g++-aarch64-linux-gnu
  toolchain "$@"
  compile verdicts.exe brief.exe
  for cpu in "${!arm_cpus[@]}"; do
    qemu-aarch64 -cpu "$cpu" "$out/brief.exe"
    best_target=${arm_cpus[$cpu]} check_verdicts qemu-aarch64 -cpu "$cpu" "$out/verdicts.exe"
  done
}

need_wine() {
  need_packages wine wine64
  export WINEPREFIX=$root/build/soak/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
  mkdir -p "$WINEPREFIX"
}

row_gcc-O2() { optimised g++ -O2; }
row_gcc-O3-lto() { optimised g++ -O3 -flto=auto -masm=intel "${callers_flags[@]}"; }
row_no-extensions() { optimised g++ -O1 -DHALFSCALAR_NO_EXTENSIONS; }
row_gcc11-O2() { optimised g++-11 -O2; }
row_clang13-O2() { optimised clang++-13 -O2; }
row_clang14-O2() { optimised clang++-14 -O2 -masm=intel -fno-omit-frame-pointer; }
row_clang19-O1() { optimised clang++-19 -O1 -march=native; }

row_clang19-O3-lto() {
  need_packages lld-19 libc++-19-dev libc++abi-19-dev
  optimised clang++-19 -O3 -flto -stdlib=libc++ -fuse-ld=lld-19 -Wno-unused-command-line-argument \
    "${callers_flags[@]}"
}

row_gcc-O0() {
  toolchain g++ -O0
  compile verdicts
  check_verdicts "$out/verdicts" $thin
}

row_soft-ifma() {
  has_avx512 || skip "This CPU lacks AVX-512"
  best_target=avx512_ifma optimised g++ -O2 "$(soft_ifma_flag)"
}

row_emulated-ubsan() {
  toolchain g++ -O1 -DHALFSCALAR_EMULATE_LANES -DHALFSCALAR_SMALL_CODE -fsanitize=undefined -fno-sanitize-recover=all
  compile verdicts
  best_target=avx512_ifma check_verdicts "$out/verdicts" 64
}

row_cpu-models() {
  local model expected chosen
  need_packages qemu-user
  toolchain g++ -O2
  compile best_target
  while read -r model expected; do
    chosen=$(qemu-x86_64 -cpu "$model,check=off" "$out/best_target")
    [[ $chosen == "$expected" ]] || die "$model gets the target $chosen, not $expected"
  done <<EOF
Nehalem portable
IvyBridge portable
Haswell avx2
Haswell,-fma mulx
Haswell,-avx mulx
Haswell,-avx2 mulx
Haswell,-xsave mulx
Haswell,-bmi2 portable
EOF
}

# Valgrind 3.19 offers AVX2 and FMA but ignores the rounding mode, so there the CPU test must refuse avx2.
row_valgrind() {
  need_packages valgrind
  toolchain g++ -O2
  compile verdicts
  check_verdicts valgrind --quiet --error-exitcode=1 "$out/verdicts" $thin
}

row_nehalem() { toolchain g++ -O2; older_cpu Nehalem portable verdicts; }
row_haswell() { toolchain g++ -O2; older_cpu Haswell,check=off avx2 verdicts; }
row_mixed-O0() { mixed g++ -O0; }
row_mixed-O0-clang() { mixed clang++-19 -O0; }
row_mixed-O2() { mixed g++ -O2; }

row_aarch64() { on_arm aarch64-linux-gnu-g++ -O2; }
row_aarch64-clang() { on_arm clang++-19 -O2 --target=aarch64-linux-gnu; }
row_s390x() { foreign s390x s390x; }
row_i686() { foreign i686 i386; }

row_mingw() {
  need_packages g++-mingw-w64-x86-64-posix
  need_wine
  toolchain x86_64-w64-mingw32-g++-posix -O2
  compile verdicts.exe
  check_verdicts wine "$out/verdicts.exe"
}

row_wasm() {
  need_packages emscripten nodejs
  export NODE_PATH=/usr/share/nodejs # Emscripten's modules are here, where only Debian's own Node looks.
  toolchain em++ -O2
  compile verdicts.js
  best_target=portable check_verdicts node "$out/verdicts.js"
}
