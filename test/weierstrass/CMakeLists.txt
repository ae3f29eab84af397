halfscalar_add_test(weierstrass OWN_KERNELS SOURCES weierstrass_test.cpp curves.cpp)
