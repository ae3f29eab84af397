# One program with every benchmark of the library, which bench/run builds and runs; and that of ways_in.

find_package(benchmark REQUIRED)
find_package(Boost CONFIG REQUIRED)
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(secp256k1 REQUIRED IMPORTED_TARGET libsecp256k1)

add_executable(halfscalar_bench
  plans.cpp library.cpp halving.cpp paper.cpp profile.cpp race.cpp routes.cpp corpus.cpp main.cpp
  toolkit.cpp toolkit_signers.cpp block.cpp
  cache.cpp hashes.cpp karati.cpp two_cores.cpp
  ecdsa.cpp ${PROJECT_SOURCE_DIR}/test/ecdsa/oracle.cpp ${PROJECT_SOURCE_DIR}/test/support/signers.cpp
  ${PROJECT_SOURCE_DIR}/test/support/secp256k1_oracle.cpp)
target_include_directories(halfscalar_bench PRIVATE . ${PROJECT_SOURCE_DIR}/examples ${PROJECT_SOURCE_DIR}/test)
target_link_libraries(halfscalar_bench PRIVATE
  halfscalar::compiled benchmark::benchmark Boost::headers OpenSSL::Crypto PkgConfig::sodium
  PkgConfig::secp256k1 Threads::Threads ${CMAKE_DL_LIBS})

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(JOIN " " compiler ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION} ${CMAKE_CXX_FLAGS}
  ${CMAKE_CXX_FLAGS_${build_type}})
target_compile_definitions(halfscalar_bench PRIVATE
  HALFSCALAR_BENCH_COMPILER="${compiler}" HALFSCALAR_BENCH_SECP256K1="${secp256k1_VERSION}")

find_library(decaf_library decaf)
find_path(decaf_headers decaf/ed448.h PATH_SUFFIXES decaf)
if(decaf_library AND decaf_headers)
  # Only its package knows its version.
  execute_process(COMMAND dpkg-query -W -f "\${Version}" libdecaf-dev OUTPUT_VARIABLE decaf_version ERROR_QUIET)
  if(NOT decaf_version)
    set(decaf_version unknown)
  endif()
  target_compile_definitions(halfscalar_bench PRIVATE HALFSCALAR_BENCH_DECAF="${decaf_version}")
  target_include_directories(halfscalar_bench SYSTEM PRIVATE ${decaf_headers})
  target_link_libraries(halfscalar_bench PRIVATE ${decaf_library})
endif()

add_subdirectory(ways_in)
