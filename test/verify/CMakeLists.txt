# Two programs run the same checks. The first takes the shipped verifiers from the compiled target. The
# second builds every other one, for a short compile time.

add_library(verify_checks OBJECT harness.cpp reasons.cpp
  bulk_test.cpp floating_point_test.cpp memory_test.cpp prepared_test.cpp single_test.cpp stream_test.cpp threads_test.cpp)
target_link_libraries(verify_checks PUBLIC halfscalar_test_support)

halfscalar_add_test(verify SOURCES shipped_test.cpp LIBRARIES verify_checks halfscalar::compiled)
halfscalar_add_test(verify_ifma SOURCES ifma_chains_test.cpp OPTIMISE g
  DEFINITIONS HALFSCALAR_SMALL_CODE HALFSCALAR_NO_AVX2)
halfscalar_add_test(verify_plans WIDER OWN_KERNELS SOURCES emulated.cpp plans.cpp randomness_test.cpp
  LIBRARIES verify_checks)

if(NOT MSVC)
  # So that the compiler sees the IFMA back ends on any CPU.
  target_compile_options(verify_ifma_test PRIVATE -UHALFSCALAR_NO_AVX512_IFMA)
  target_compile_options(verify_checks PRIVATE -O0)
endif()
