# What tests and examples link to, and the functions that register tests.

find_package(GTest REQUIRED)
find_package(Boost CONFIG REQUIRED)
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
find_package(nlohmann_json 3 REQUIRED)
find_package(Threads REQUIRED)
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
find_package(PkgConfig REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(secp256k1 REQUIRED IMPORTED_TARGET libsecp256k1)
include(GoogleTest)

option(HALFSCALAR_WIDER_TESTS "Also test other curves, fields, moduli and plans than the shipped ones" ON)
option(HALFSCALAR_CONSUMER_TESTS "Test the packaging routes, ctypes and the samples in the docs" ON)
cmake_path(SET HALFSCALAR_PUBLISHED_VECTORS NORMALIZE "${PROJECT_SOURCE_DIR}/../shared/vectors/published")

# The outside implementations that sign and judge, and the paths of the test data.
add_library(halfscalar_oracles INTERFACE)
target_link_libraries(halfscalar_oracles INTERFACE
  halfscalar::halfscalar Boost::headers OpenSSL::Crypto PkgConfig::sodium PkgConfig::secp256k1
  Threads::Threads)
target_include_directories(halfscalar_oracles INTERFACE ${PROJECT_SOURCE_DIR}/test)
target_compile_definitions(halfscalar_oracles INTERFACE
  HALFSCALAR_TEST_DATA="${PROJECT_SOURCE_DIR}/test/data"
  HALFSCALAR_PUBLISHED_VECTORS="${HALFSCALAR_PUBLISHED_VECTORS}")

# Most of the time to build a test goes into the kernels, once for each curve and target. So the tests that bring
# curves or plans of their own take these targets alone, beside portable. The soak takes them all.
set(HALFSCALAR_PROBED_TARGETS "MULX;AVX2;AVX512" CACHE STRING "Some of MULX, AVX2 and AVX512")
set(quick_to_build HALFSCALAR_SMALL_CODE HALFSCALAR_CHECKS)
foreach(name MULX AVX2 AVX512)
  if(NOT name IN_LIST HALFSCALAR_PROBED_TARGETS)
    list(APPEND quick_to_build HALFSCALAR_NO_${name})
  endif()
endforeach()

# halfscalar_add_test(<name> SOURCES <file>... [LIBRARIES <target>...] [DEFINITIONS <macro>...]
#                     [WIDER] [OWN_KERNELS] [OPTIMISE <level>])
#
# Builds the GoogleTest program <name>_test, whose cases ctest lists as <name>.<suite>.<case>. With OWN_KERNELS it
# has small code, the library's checks and only the probed targets. The level is what follows -O. A WIDER
# test is left out without HALFSCALAR_WIDER_TESTS, and has the label `wider`.
function(halfscalar_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "WIDER;OWN_KERNELS" "OPTIMISE" "SOURCES;LIBRARIES;DEFINITIONS")
  set(label core)
  if(arg_WIDER OR in_wider_area)
    set(label wider)
    if(NOT HALFSCALAR_WIDER_TESTS)
      return()
    endif()
  endif()
  add_executable(${name}_test ${arg_SOURCES})
  if(arg_OWN_KERNELS)
    list(APPEND arg_DEFINITIONS ${quick_to_build})
  endif()
  if(DEFINED arg_OPTIMISE AND NOT MSVC)
    target_compile_options(${name}_test PRIVATE -O${arg_OPTIMISE})
  endif()
  target_link_libraries(${name}_test PRIVATE halfscalar_test_support GTest::gtest_main ${arg_LIBRARIES})
  target_compile_definitions(${name}_test PRIVATE ${arg_DEFINITIONS})
  gtest_discover_tests(${name}_test
    TEST_PREFIX ${name}. NO_PRETTY_TYPES NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 120
    PROPERTIES LABELS ${label})
endfunction()

# halfscalar_add_python_test(<name> <script> [<variable>=<value>...])
#
# Runs a unittest script with these variables in its environment. It may import test/python/testing.py.
function(halfscalar_add_python_test name script)
  add_test(NAME ${name}
    COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_SOURCE_DIR}/test/python ${ARGN}
      ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script} -v)
  if(in_wider_area)
    set_tests_properties(${name} PROPERTIES LABELS wider)
  endif()
endfunction()
