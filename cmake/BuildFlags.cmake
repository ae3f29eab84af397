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

# Sanitizers see only code that runs.
if(PROJECT_IS_TOP_LEVEL AND CMAKE_BUILD_TYPE STREQUAL "Sanitize" AND EXISTS /proc/cpuinfo)
  file(STRINGS /proc/cpuinfo has_ifma REGEX "avx512ifma" LIMIT_COUNT 1)
  if(NOT has_ifma)
    add_compile_definitions(HALFSCALAR_NO_AVX512)
  endif()
endif()
