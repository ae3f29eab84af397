halfscalar_add_test(two_cores OWN_KERNELS SOURCES two_cores_test.cpp LIBRARIES halfscalar::compiled OPTIMISE g)
