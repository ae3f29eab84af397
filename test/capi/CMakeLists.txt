add_executable(capi_test capi_test.c)
target_link_libraries(capi_test PRIVATE halfscalar::c PkgConfig::sodium)
# The sanitizers' C++ runtime comes only with the C++ driver. test/packaging links with the C one.
set_target_properties(capi_test PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
add_test(NAME capi.c COMMAND capi_test)

if(HALFSCALAR_CONSUMER_TESTS)
  halfscalar_add_python_test(capi.ctypes ctypes_test.py HALFSCALAR_C_LIBRARY=$<TARGET_FILE:halfscalar_c>)
endif()
