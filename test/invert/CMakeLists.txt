halfscalar_add_test(invert WIDER SOURCES inverse_test.cpp)

# Dozens of moduli would take minutes to unroll and optimise.
set_source_files_properties(inverse_test.cpp PROPERTIES COMPILE_OPTIONS "-Og;-DHALFSCALAR_SMALL_CODE")
