# shellcheck shell=bash
# shellcheck disable=SC2154  # It shares variables with tools/soak/run, which sources it.
# The provider, the override library and the crate, among programs that CI does not have: see docs/ways-in.md.

# python_test PYTHON SCRIPT ARG...: runs a script of test/ on build/test.
python_test() {
  CC=${CC:-cc} CMAKE=cmake HALFSCALAR_BUILD=$root/build/test PYTHONPATH=$root/test/python \
    "$1" -B "test/$2" "${@:3}"
}

build_drop_ins() {
  need_packages "${test_packages[@]}"
  build test halfscalar_provider halfscalar_override
}

# from_conda_forge PACKAGE...: installs them apart, for the tests to use in place of the system's.
from_conda_forge() {
  has_command micromamba || skip "This step needs micromamba"
  HALFSCALAR_PEER_PREFIX=$(mktemp -d -p "$scratch")/prefix
  export HALFSCALAR_PEER_PREFIX
  micromamba create --quiet --yes --override-channels -c conda-forge -p "$HALFSCALAR_PEER_PREFIX" "$@"
}

# provider_under PYTHON
provider_under() {
  "$HALFSCALAR_PEER_PREFIX/bin/openssl" version
  python_test "$1" drop_in/provider_test.py
  python_test "$1" drop_in/clients_test.py
}

# The newest of all, and then the newest that Python's ssl is built on.
step_new-openssl() {
  build_drop_ins
  from_conda_forge openssl
  provider_under python3
  from_conda_forge python openssl
  provider_under "$HALFSCALAR_PEER_PREFIX/bin/python"
}

# One release whose verdicts are recorded, and one whose are not.
step_new-sodium() {
  local version
  build_drop_ins
  for version in 1.0.22 1.0.21; do
    from_conda_forge "libsodium=$version"
    python_test python3 drop_in/override_test.py VerdictsTest.test_ed25519
  done
}

# Later releases of PyNaCl need a later libsodium than Debian's.
step_pynacl() {
  local python=$scratch/pynacl/bin/python
  build_drop_ins
  need_packages python3-dev python3-venv
  python3 -m venv "$scratch/pynacl"
  "$python" -m pip install --quiet pytest hypothesis
  export SODIUM_INSTALL=system
  "$python" -m pip download --quiet --no-deps --no-binary pynacl --dest "$scratch" pynacl==1.5.0
  tar -xf "$scratch"/PyNaCl-1.5.0.tar.gz -C "$scratch"
  cd "$scratch/PyNaCl-1.5.0" || return
  "$python" -m pip install --quiet .
  HALFSCALAR_STATS=1 LD_PRELOAD=$root/build/test/src/drop_in/libhalfscalar_override.so \
    "$python" -m pytest --quiet tests 2>counts
  grep 'answered=[1-9].* passed_on=0 ' counts
}

step_whole-crate() {
  has_command cargo || skip "This step needs cargo"
  need_packages g++ git python3
  HALFSCALAR_WHOLE_CRATE=1 python_test python3 bindings/bindings_test.py GitDependencyTest
}
