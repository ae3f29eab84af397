# shellcheck shell=bash
# shellcheck disable=SC2154  # It shares variables with tools/soak/run, which sources it.
# Installs the project through Conan and through vcpkg, and runs test/packaging/consumer against each.

# The libraries are the same as by any other route, so they are built in the quickest way.
quickly=(-O0 -DHALFSCALAR_NO_MULX -DHALFSCALAR_NO_AVX2 -DHALFSCALAR_NO_AVX512)

# consume TARGETS CMAKE_OPTION...
consume() {
  local target folder
  folder=$(mktemp -d -p "$scratch")
  cmake -S test/packaging/consumer -B "$folder" -DROUTE=find_package -DCMAKE_CXX_FLAGS="${quickly[*]}" "${@:2}"
  for target in $1; do
    cmake --build "$folder" --target "$target"
    (cd test/data/keys && "$folder/$target")
  done
}

# through_conan TARGETS HEADER_ONLY
through_conan() {
  local options=(--no-remote -s compiler.cppstd=20 -o "halfscalar/*:header_only=$2")
  CXXFLAGS=${quickly[*]} conan create . "${options[@]}"
  # In the checkout it would leave a CMakeUserPresets.json that names the scratch folder, and so break every preset.
  (cd "$scratch" && conan install --requires 'halfscalar/[*]' "${options[@]}" -g CMakeDeps -g CMakeToolchain -of "$2")
  consume "$1" --toolchain "$scratch/$2/conan_toolchain.cmake" -DCMAKE_BUILD_TYPE=Release -DGENERATED_TARGETS=ON
}

step_conan() {
  need_packages g++ cmake make
  need_venv tools/soak/conan.txt
  export CONAN_HOME=$scratch/conan
  conan profile detect
  through_conan with_headers True
  through_conan "with_compiled with_c" False
}

# through_vcpkg TARGETS PORT
through_vcpkg() {
  local installed=$scratch/vcpkg-${2//[][]/_} # CMake would read brackets as a pattern.
  CXXFLAGS=${quickly[*]} vcpkg install "$2" --overlay-ports=cmake/vcpkg --binarysource=clear --disable-metrics \
    --triplet=x64-linux --x-install-root="$installed" --x-buildtrees-root="$scratch/trees" \
    --x-packages-root="$scratch/packages"
  consume "$1" -DCMAKE_PREFIX_PATH="$installed/x64-linux"
}

step_vcpkg() {
  if [[ -z ${VCPKG_ROOT:-} ]] || ! has_command vcpkg; then
    skip "Debian has no vcpkg: put it on the PATH, and set VCPKG_ROOT"
  fi
  need_packages g++ cmake ninja-build pkg-config
  through_vcpkg with_headers halfscalar
  through_vcpkg "with_compiled with_c" 'halfscalar[compiled]'
}
