halfscalar_add_test(bitcoin SOURCES bitcoin_test.cpp LIBRARIES halfscalar::compiled halfscalar::c OPTIMISE 0)
