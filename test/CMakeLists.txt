# One GoogleTest program for each folder of *_test.cpp files, unless the folder has its own CMakeLists.txt.

# These three checks double the time to compile the tests. The compiled target and the examples keep them.
if(CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  add_compile_options(-fno-sanitize=null,object-size,pointer-overflow)
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
list(FILTER support_sources EXCLUDE REGEX "_test\\.cpp$")
add_library(halfscalar_test_support INTERFACE)
target_link_libraries(halfscalar_test_support INTERFACE halfscalar_oracles GTest::gtest)
if(support_sources)
  add_library(halfscalar_test_helpers STATIC ${support_sources})
  target_link_libraries(halfscalar_test_helpers PUBLIC halfscalar_oracles GTest::gtest)
  target_link_libraries(halfscalar_test_support INTERFACE halfscalar_test_helpers)
endif()

file(GLOB areas CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp */CMakeLists.txt)
list(TRANSFORM areas REPLACE "/.*" "")
list(REMOVE_DUPLICATES areas)

foreach(area IN LISTS areas)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${area}/CMakeLists.txt)
    add_subdirectory(${area})
  else()
    file(GLOB sources ${area}/*_test.cpp)
    halfscalar_add_test(${area} SOURCES ${sources})
  endif()
endforeach()
