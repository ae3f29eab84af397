halfscalar_add_test(curves OWN_KERNELS SOURCES curves_test.cpp)

if(HALFSCALAR_CONSUMER_TESTS)
  halfscalar_add_python_test(curves.wrong_parameters wrong_parameters_test.py
    CXX=${CMAKE_CXX_COMPILER} INCLUDE_DIR=${PROJECT_SOURCE_DIR}/include)
endif()
