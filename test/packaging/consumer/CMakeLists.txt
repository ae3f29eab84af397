# A project that uses halfscalar by the route that ROUTE names, and checks that nothing else came with it.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES C CXX)
include(CTest)
set(chosen_build_type "${CMAKE_BUILD_TYPE}")

if(ROUTE STREQUAL "find_package")
  find_package(halfscalar 0.1 CONFIG REQUIRED)
elseif(ROUTE STREQUAL "FetchContent")
  include(FetchContent)
  FetchContent_Declare(halfscalar GIT_REPOSITORY ${SOURCE} GIT_TAG main)
  FetchContent_MakeAvailable(halfscalar)
else()
  add_subdirectory(${SOURCE} halfscalar)
endif()

# Conan writes targets of its own, which fill these with its machinery.
foreach(property COMPILE_DEFINITIONS COMPILE_OPTIONS LINK_LIBRARIES LINK_OPTIONS)
  get_target_property(leaked halfscalar::halfscalar INTERFACE_${property})
  if(leaked AND NOT GENERATED_TARGETS)
    message(FATAL_ERROR "halfscalar::halfscalar brings ${leaked}")
  endif()
endforeach()
if(NOT "${CMAKE_BUILD_TYPE}" STREQUAL "${chosen_build_type}" OR TARGET GTest::gtest)
  message(FATAL_ERROR "halfscalar set the build type, or looked for GoogleTest")
endif()

add_executable(with_headers consumer.cpp)
target_link_libraries(with_headers PRIVATE halfscalar::halfscalar)

if(TARGET halfscalar::compiled)
  add_executable(with_compiled EXCLUDE_FROM_ALL consumer.cpp)
  target_link_libraries(with_compiled PRIVATE halfscalar::compiled)

  add_executable(with_c EXCLUDE_FROM_ALL consumer.c)
  target_link_libraries(with_c PRIVATE halfscalar::c)
endif()
