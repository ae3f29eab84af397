# Each file here is a program that ctest runs. The demo needs only a compiler; the others may use OpenMP,
# and may sign with the libraries that the tests use.

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(BUILD_TESTING)
  find_package(OpenMP QUIET COMPONENTS CXX)
else()
  set(sources demo.cpp)
  set(only_on_request EXCLUDE_FROM_ALL)
endif()

foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  file(STRINGS ${source} uses_openmp REGEX "#pragma omp|<omp.h>")
  if(uses_openmp AND NOT OpenMP_CXX_FOUND)
    add_test(NAME example.${name} COMMAND ${CMAKE_COMMAND} -E echo "Skipped: the compiler lacks OpenMP")
    set_tests_properties(example.${name} PROPERTIES SKIP_REGULAR_EXPRESSION Skipped)
    continue()
  endif()

  add_executable(example_${name} ${only_on_request} ${source})
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
  if(name STREQUAL "demo")
    target_link_libraries(example_${name} PRIVATE halfscalar_ed25519 halfscalar_ed448)
  else()
    target_link_libraries(example_${name} PRIVATE halfscalar::compiled)
    target_compile_definitions(example_${name} PRIVATE ${quick_to_build})
    target_compile_options(example_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-Og>)
  endif()
  if(uses_openmp)
    target_link_libraries(example_${name} PRIVATE OpenMP::OpenMP_CXX)
  endif()
  if(BUILD_TESTING)
    target_link_libraries(example_${name} PRIVATE halfscalar_oracles)
    add_test(NAME example.${name} COMMAND example_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/test/data/keys)
  endif()
endforeach()

# The tests run these three schemes on every target, so here one will do.
set_source_files_properties(own_schemes.cpp PROPERTIES
  COMPILE_DEFINITIONS "HALFSCALAR_SMALL_CODE;HALFSCALAR_NO_MULX;HALFSCALAR_NO_AVX2;HALFSCALAR_NO_AVX512")

if(BUILD_TESTING)
  target_link_libraries(example_jwt_gateway PRIVATE nlohmann_json::nlohmann_json)
endif()
