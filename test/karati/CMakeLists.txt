halfscalar_add_test(karati SOURCES batch_test.cpp binary_test.cpp tiny_test.cpp
  LIBRARIES ecdsa_oracle trust_subjects DEFINITIONS HALFSCALAR_SMALL_CODE HALFSCALAR_CHECKS OPTIMISE g)
