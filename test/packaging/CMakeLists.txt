if(HALFSCALAR_CONSUMER_TESTS)
  halfscalar_add_python_test(packaging packaging_test.py
    CC=${CMAKE_C_COMPILER} CXX=${CMAKE_CXX_COMPILER} CMAKE=${CMAKE_COMMAND} CPACK=${CMAKE_CPACK_COMMAND}
    CTEST=${CMAKE_CTEST_COMMAND} CMAKE_GENERATOR=${CMAKE_GENERATOR})
  set_tests_properties(packaging PROPERTIES COST 100)  # The longest test starts first.
endif()
