halfscalar_add_test(cache SOURCES store_test.cpp verdicts_test.cpp LIBRARIES trust_subjects halfscalar::c)
