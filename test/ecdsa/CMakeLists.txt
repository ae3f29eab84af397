add_library(ecdsa_oracle STATIC oracle.cpp)
target_link_libraries(ecdsa_oracle PUBLIC halfscalar_oracles)

halfscalar_add_test(ecdsa SOURCES agreement.cpp memory_test.cpp shipped_test.cpp
  LIBRARIES ecdsa_oracle trust_subjects)

halfscalar_add_test(ecdsa_tiny WIDER OWN_KERNELS SOURCES tiny_test.cpp OPTIMISE g)

if(NOT MSVC)
  target_compile_options(ecdsa_oracle PRIVATE -O0)
  target_compile_options(ecdsa_test PRIVATE -O0)
endif()
