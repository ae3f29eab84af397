halfscalar_add_test(weierstrass SOURCES weierstrass_test.cpp curves.cpp DEFINITIONS HALFSCALAR_SMALL_CODE HALFSCALAR_CHECKS)
target_compile_options(weierstrass_test PRIVATE -O1 -Wno-psabi)
