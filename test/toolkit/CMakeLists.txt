halfscalar_add_test(toolkit OWN_KERNELS
  SOURCES check_halver_test.cpp computed_r_test.cpp curve9767_test.cpp examples_test.cpp own_policy_test.cpp
    plain_fields_test.cpp recorded.cpp ristretto_test.cpp toy_encodings_test.cpp
  LIBRARIES halfscalar::compiled)
target_include_directories(toolkit_test PRIVATE ${PROJECT_SOURCE_DIR}/examples)
# The examples cover all targets. For the toy curves, one lane and the widest will do.
set_source_files_properties(toy_encodings_test.cpp PROPERTIES
  COMPILE_DEFINITIONS "HALFSCALAR_NO_MULX;HALFSCALAR_NO_AVX2")
if(NOT MSVC)
  set_source_files_properties(check_halver_test.cpp own_policy_test.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()

if(HALFSCALAR_CONSUMER_TESTS)
  halfscalar_add_python_test(toolkit.missing_members missing_members_test.py
    CXX=${CMAKE_CXX_COMPILER} INCLUDE_DIR=${PROJECT_SOURCE_DIR}/include)
endif()
