# Callers of release 0.1.0. They must go on working as they stand: add to them, and change a line only for a
# break that CHANGELOG.md lists. test/docs runs the programs of samples.md.

add_executable(released_verifiers verifiers.cpp)
target_link_libraries(released_verifiers PRIVATE halfscalar::halfscalar halfscalar::compiled Threads::Threads)
target_compile_options(released_verifiers PRIVATE -O0)
add_test(NAME released.verifiers COMMAND released_verifiers
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/test/data/keys)

add_executable(released_c c_interface.c)
target_link_libraries(released_c PRIVATE halfscalar::c)
set_target_properties(released_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
add_test(NAME released.c COMMAND released_c WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/test/data/keys)

add_library(released_later OBJECT later_enumerators.cpp)
target_link_libraries(released_later PRIVATE halfscalar::halfscalar)
target_include_directories(released_later PRIVATE ${PROJECT_SOURCE_DIR}/src/capi/include)

# test/packaging uses the installed names: the package, its targets and its pkg-config files.
foreach(option HALFSCALAR_TOOLS HALFSCALAR_INSTALL HALFSCALAR_BENCHMARKS)
  if(NOT DEFINED CACHE{${option}})
    message(SEND_ERROR "The released option ${option} is gone")
  endif()
endforeach()

if(HALFSCALAR_CONSUMER_TESTS)
  halfscalar_add_python_test(released released_test.py
    CXX=${CMAKE_CXX_COMPILER} HALFSCALAR_VERIFY=$<TARGET_FILE:halfscalar-verify>)
endif()
