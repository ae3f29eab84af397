# The header-only library. Everything else is built at top level, or when a parent project links to it.
cmake_minimum_required(VERSION 3.21...3.25)

file(STRINGS include/halfscalar/core/config.hpp halfscalar_version REGEX "define HALFSCALAR_VERSION ")
string(REGEX MATCH "[0-9.]+" halfscalar_version "${halfscalar_version}")
project(halfscalar
  VERSION ${halfscalar_version}
  DESCRIPTION "Verifies Ed25519, Ed448 and other Schnorr signatures with half-size scalars"
  LANGUAGES CXX)

# Before 1.0, a minor version may break its callers.
if(PROJECT_VERSION_MAJOR EQUAL 0)
  set(halfscalar_abi_version 0.${PROJECT_VERSION_MINOR})
  set(halfscalar_compatibility SameMinorVersion)
else()
  set(halfscalar_abi_version ${PROJECT_VERSION_MAJOR})
  set(halfscalar_compatibility SameMajorVersion)
endif()

option(HALFSCALAR_TOOLS "Build the compiled target, the C library and the command" ${PROJECT_IS_TOP_LEVEL})
option(HALFSCALAR_INSTALL "Generate install rules" ${PROJECT_IS_TOP_LEVEL})
option(HALFSCALAR_BENCHMARKS "Build the benchmarks" OFF)

include(cmake/BuildFlags.cmake)

add_library(halfscalar INTERFACE)
add_library(halfscalar::halfscalar ALIAS halfscalar)
target_include_directories(halfscalar INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(halfscalar INTERFACE cxx_std_20)

if(HALFSCALAR_TOOLS)
  add_subdirectory(src)
else()
  add_subdirectory(src EXCLUDE_FROM_ALL)
endif()

if(HALFSCALAR_INSTALL)
  include(cmake/Install.cmake)
endif()

if(PROJECT_IS_TOP_LEVEL)
  # The tests need POSIX.
  include(CMakeDependentOption)
  cmake_dependent_option(BUILD_TESTING "Build the tests and examples" ON "NOT WIN32" OFF)
  if(BUILD_TESTING)
    enable_language(C)
    enable_testing()
    include(cmake/Testing.cmake)
    add_subdirectory(test)
  endif()
  add_subdirectory(examples)
endif()

if(HALFSCALAR_BENCHMARKS)
  add_subdirectory(bench)
endif()
