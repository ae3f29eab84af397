foreach(name capi items)
  add_executable(${name}_test ${name}_test.c)
  target_link_libraries(${name}_test PRIVATE halfscalar::c PkgConfig::sodium)
  # The sanitizers' C++ runtime comes only with the C++ driver. test/packaging links with the C one.
  set_target_properties(${name}_test PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
endforeach()
add_test(NAME capi.c COMMAND capi_test)
add_test(NAME capi.items COMMAND items_test)

halfscalar_add_test(capi_limits SOURCES limits_test.cpp LIBRARIES halfscalar::c OPTIMISE 0)
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize|-O0" AND NOT CMAKE_BUILD_TYPE MATCHES "Debug|Sanitize")
  target_compile_definitions(capi_limits_test PRIVATE HALFSCALAR_MEASURES_STACK)
endif()

if(HALFSCALAR_CONSUMER_TESTS)
  halfscalar_add_python_test(capi.ctypes ctypes_test.py HALFSCALAR_C_LIBRARY=$<TARGET_FILE:halfscalar_c>)
endif()
