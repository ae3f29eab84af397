halfscalar_add_test(hash SOURCES hash_test.cpp DEFINITIONS HALFSCALAR_SMALL_CODE)
halfscalar_add_test(compression SOURCES compression_test.cpp OPTIMISE 2)
