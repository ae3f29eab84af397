halfscalar_add_test(halve SOURCES contract.cpp halvers_test.cpp lanes_test.cpp options_test.cpp)
