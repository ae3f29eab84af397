halfscalar_add_test(batch SOURCES block_test.cpp sharing_test.cpp LIBRARIES halfscalar::compiled)

if(NOT MSVC)
  target_compile_options(batch_test PRIVATE -O0)
endif()
