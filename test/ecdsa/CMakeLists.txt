add_library(ecdsa_oracle STATIC oracle.cpp)
target_link_libraries(ecdsa_oracle PUBLIC halfscalar_oracles)

halfscalar_add_test(ecdsa SOURCES agreement.cpp shipped_test.cpp LIBRARIES ecdsa_oracle trust_subjects)

# On fields of one limb, mulx would run the portable code.
halfscalar_add_test(ecdsa_tiny SOURCES tiny_test.cpp
  DEFINITIONS HALFSCALAR_SMALL_CODE HALFSCALAR_CHECKS HALFSCALAR_NO_MULX)

if(NOT MSVC)
  target_compile_options(ecdsa_oracle PRIVATE -O0)
  target_compile_options(ecdsa_test PRIVATE -O0)
  target_compile_options(ecdsa_tiny_test PRIVATE -Og)
endif()
