# What tests and examples link to, and the functions that register tests.

find_package(GTest REQUIRED)
find_package(Boost CONFIG REQUIRED)
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
find_package(Threads REQUIRED)
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
find_package(PkgConfig REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(secp256k1 REQUIRED IMPORTED_TARGET libsecp256k1)
include(GoogleTest)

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

# halfscalar_add_test(<name> SOURCES <file>... [LIBRARIES <target>...] [DEFINITIONS <macro>...])
#
# Builds the GoogleTest program <name>_test, whose cases ctest lists as <name>.<suite>.<case>.
function(halfscalar_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;DEFINITIONS")
  add_executable(${name}_test ${arg_SOURCES})
  target_link_libraries(${name}_test PRIVATE halfscalar_test_support GTest::gtest_main ${arg_LIBRARIES})
  target_compile_definitions(${name}_test PRIVATE ${arg_DEFINITIONS})
  gtest_discover_tests(${name}_test
    TEST_PREFIX ${name}. NO_PRETTY_TYPES NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 120)
endfunction()

# halfscalar_add_python_test(<name> <script> [<variable>=<value>...])
#
# Runs a unittest script with these variables in its environment. It may import test/python/testing.py.
function(halfscalar_add_python_test name script)
  add_test(NAME ${name}
    COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_SOURCE_DIR}/test/python ${ARGN}
      ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script} -v)
endfunction()
