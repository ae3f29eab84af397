# One GoogleTest program for each folder of *_test.cpp files, unless the folder has its own CMakeLists.txt.

# `./dev test` leaves these to `./dev check wider`.
set(wider_areas bindings curves docs group karati packaging toolkit two_cores weierstrass)

# More optimisation would cost more time than it saves. The compiled target keeps its own level.
if(NOT MSVC AND NOT CMAKE_BUILD_TYPE STREQUAL "Debug")
  add_compile_options(-O1 $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-psabi>)
endif()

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
  set(in_wider_area OFF)
  if(area IN_LIST wider_areas)
    set(in_wider_area ON)
  endif()
  if(in_wider_area AND NOT HALFSCALAR_WIDER_TESTS)
    continue()
  elseif(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${area}/CMakeLists.txt)
    add_subdirectory(${area})
  else()
    file(GLOB sources ${area}/*_test.cpp)
    halfscalar_add_test(${area} SOURCES ${sources})
  endif()
endforeach()
