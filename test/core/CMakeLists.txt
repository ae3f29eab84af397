halfscalar_add_test(core OWN_KERNELS OPTIMISE 0 SOURCES cpu_test.cpp once_test.cpp own_halver_test.cpp subgroup_test.cpp)

# Optimised, so that the compiler would notice a wrong constraint in the assembly.
halfscalar_add_test(words SOURCES words_test.cpp)

if(HALFSCALAR_CONSUMER_TESTS)
  halfscalar_add_python_test(core.headers headers_test.py CXX=${CMAKE_CXX_COMPILER}
    COMPILED_LIBRARY=$<TARGET_FILE:halfscalar_c>)
endif()
