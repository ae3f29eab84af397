halfscalar_add_static_c(halfscalar_c_of_two ed448 p384)
add_executable(chosen_schemes_test chosen_schemes_test.c)
target_link_libraries(chosen_schemes_test PRIVATE halfscalar_c_of_two)
add_test(NAME bindings.chosen_schemes COMMAND chosen_schemes_test)
set_tests_properties(bindings.chosen_schemes PROPERTIES LABELS wider)

if(HALFSCALAR_CONSUMER_TESTS)
  halfscalar_add_python_test(bindings bindings_test.py
    CC=${CMAKE_C_COMPILER} CXX=${CMAKE_CXX_COMPILER} CMAKE=${CMAKE_COMMAND} HALFSCALAR_BUILD=${PROJECT_BINARY_DIR})
  set_tests_properties(bindings PROPERTIES COST 60)
endif()
