set(parsers causes.cpp checksums.cpp cose.cpp digests.cpp envelope.cpp signers.cpp)
list(TRANSFORM parsers PREPEND ${PROJECT_SOURCE_DIR}/src/command/)
halfscalar_add_test(fuzz
  SOURCES arithmetic.cpp bulk.cpp bulk_shipped.cpp der.cpp forge.cpp paths.cpp properties_test.cpp
    readers.cpp ${parsers}
  LIBRARIES ecdsa_oracle trust_subjects)
set_source_files_properties(arithmetic.cpp forge.cpp PROPERTIES COMPILE_DEFINITIONS HALFSCALAR_SMALL_CODE)

# tools/soak builds these with libFuzzer. They are named here for clang-tidy.
add_library(fuzz_soak OBJECT EXCLUDE_FROM_ALL bulk_small.cpp fuzzer.cpp small_curves.cpp)
target_link_libraries(fuzz_soak PRIVATE trust_subjects)
