halfscalar_add_test(group OWN_KERNELS SOURCES group_test.cpp groups.cpp)
