add_library(trust_subjects STATIC bip340.cpp ed25519.cpp ed448.cpp tables.cpp
  ecdsa.cpp ecdsa_checks.cpp more_ecdsa.cpp)
target_link_libraries(trust_subjects PUBLIC halfscalar_oracles halfscalar::compiled)

halfscalar_add_test(trust SOURCES buffers_test.cpp first_call_test.cpp floating_point_test.cpp LIBRARIES trust_subjects)

# The limits are for optimised code without sanitizers.
add_executable(trust_stack stack.cpp)
target_link_libraries(trust_stack PRIVATE trust_subjects)
add_test(NAME trust.stack COMMAND trust_stack)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize|-O0" OR CMAKE_BUILD_TYPE STREQUAL "Debug")
  set_tests_properties(trust.stack PROPERTIES DISABLED ON)
endif()

# Limbs of 51 bits have room for 11 doublings, and no more.
set(compile_formula ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -I${PROJECT_SOURCE_DIR}/include
  ${CMAKE_CURRENT_SOURCE_DIR}/overflow.fail.cpp)
add_test(NAME trust.largest_formula_compiles COMMAND ${compile_formula} -DDOUBLINGS=11)
add_test(NAME trust.overflowing_formula_is_refused COMMAND ${compile_formula} -DDOUBLINGS=12)
set_tests_properties(trust.overflowing_formula_is_refused PROPERTIES
  PASS_REGULAR_EXPRESSION "a limb might overflow")

# tools/soak builds these in its own ways. They are named here for clang-tidy.
add_library(trust_soak OBJECT EXCLUDE_FROM_ALL
  best_target.cpp brief.cpp cost.cpp honest.cpp long_stream.cpp threads.cpp verdicts.cpp wide_file.cpp)
target_link_libraries(trust_soak PRIVATE trust_subjects)
