halfscalar_add_test(batch SOURCES block_test.cpp executors_test.cpp parts_test.cpp sharing_test.cpp
  small_cofactorless_test.cpp
  LIBRARIES halfscalar::compiled ecdsa_oracle OPTIMISE 0)

# Only clang warns of views that outlive their bytes, and the later the more.
find_program(HALFSCALAR_CLANG NAMES clang++-22 clang++-19)
if(HALFSCALAR_CLANG)
  add_test(NAME batch.dangling_views_warn COMMAND ${HALFSCALAR_CLANG} -std=c++20 -fsyntax-only -Xclang -verify
    -DHALFSCALAR_COMPILED -I${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR}/dangling.fail.cpp)
else()
  add_test(NAME batch.dangling_views_warn COMMAND ${CMAKE_COMMAND} -E echo "Skipped: there is no clang")
  set_tests_properties(batch.dangling_views_warn PROPERTIES SKIP_REGULAR_EXPRESSION Skipped)
endif()
