# The flags of the project's own targets. They are set for this directory and below, so none reaches a
# parent project or a consumer.

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
  add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow)
  # Without a build type CMake does not optimise, and nobody wants that of a verifier.
  if(NOT CMAKE_CXX_FLAGS MATCHES "(^| )-O")
    add_compile_options($<$<CONFIG:>:-O2>)
  endif()
endif()

# Tests see only code that runs, and each target takes minutes to compile. The presets for testing set this.
if(HALFSCALAR_ONLY_RUNNABLE_TARGETS AND EXISTS /proc/cpuinfo)
  file(STRINGS /proc/cpuinfo cpu_flags REGEX "^flags" LIMIT_COUNT 1)
  if(NOT cpu_flags MATCHES avx512vl)
    add_compile_definitions(HALFSCALAR_NO_AVX512_FMA)
  endif()
  if(NOT cpu_flags MATCHES avx512ifma)
    add_compile_definitions(HALFSCALAR_NO_AVX512_IFMA)
  endif()
endif()
