halfscalar_add_test(halve SOURCES contract.cpp halvers_test.cpp lanes_test.cpp modulus_test.cpp options_test.cpp)

# Dozens of moduli would take minutes to optimise. options_test.cpp runs the optimised code.
set_source_files_properties(halvers_test.cpp lanes_test.cpp modulus_test.cpp PROPERTIES COMPILE_OPTIONS -O0)
