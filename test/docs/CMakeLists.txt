if(HALFSCALAR_CONSUMER_TESTS)
  halfscalar_add_python_test(docs samples_test.py
    CC=${CMAKE_C_COMPILER} CXX=${CMAKE_CXX_COMPILER}
    HALFSCALAR_C_LIBRARY=$<TARGET_FILE:halfscalar_c> HALFSCALAR_COMPILED=$<TARGET_FILE:halfscalar_compiled>)
  set_tests_properties(docs PROPERTIES COST 50)
endif()
