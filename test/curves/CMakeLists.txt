halfscalar_add_test(curves SOURCES curves_test.cpp DEFINITIONS HALFSCALAR_SMALL_CODE HALFSCALAR_CHECKS)
target_compile_options(curves_test PRIVATE -O1)

if(HALFSCALAR_CONSUMER_TESTS)
  halfscalar_add_python_test(curves.wrong_parameters wrong_parameters_test.py
    CXX=${CMAKE_CXX_COMPILER} INCLUDE_DIR=${PROJECT_SOURCE_DIR}/include)
endif()
