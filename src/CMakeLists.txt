# The compiled target, and the C library and the command that are built on it.

# Compiles the calls of some schemes.
function(halfscalar_compile_schemes target)
  target_link_libraries(${target} PUBLIC halfscalar::halfscalar)
  target_compile_definitions(${target} PUBLIC HALFSCALAR_COMPILED)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
  # A caller debugs its own code, and wants this fast all the same. Lines are enough for a backtrace.
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC AND NOT CMAKE_CXX_FLAGS MATCHES "(^| )-O")
    target_compile_options(${target} PRIVATE "$<$<CONFIG:Debug>:-O2;-g1>")
  endif()
endfunction()

# The one list of schemes. A family is the schemes of one curve, in compiled/<family>.cpp: see any_scheme.hpp.
set(families ed25519 ed448 p256 p384 p521 secp256k1 sr25519)
list(JOIN families "," family_list)
set_source_files_properties(compiled/find_scheme.cpp PROPERTIES COMPILE_DEFINITIONS HALFSCALAR_FAMILIES=${family_list})
list(TRANSFORM families REPLACE ".+" "compiled/\\0.cpp" OUTPUT_VARIABLE family_sources)

# These two stand apart so that the demo need not wait for the others.
set(eddsa_sources compiled/ed25519.cpp compiled/ed448.cpp)
list(REMOVE_ITEM family_sources ${eddsa_sources})
add_library(halfscalar_eddsa OBJECT ${eddsa_sources})
halfscalar_compile_schemes(halfscalar_eddsa)

add_library(halfscalar_compiled STATIC $<TARGET_OBJECTS:halfscalar_eddsa> ${family_sources}
  compiled/any_cache.cpp compiled/ecdsa_hashes.cpp compiled/find_scheme.cpp)
halfscalar_compile_schemes(halfscalar_compiled)
add_library(halfscalar::compiled ALIAS halfscalar_compiled)
set_target_properties(halfscalar_compiled PROPERTIES EXPORT_NAME compiled)

find_package(Threads REQUIRED)
add_library(halfscalar_c SHARED capi/capi.cpp capi/key_file.cpp)
add_library(halfscalar::c ALIAS halfscalar_c)
target_link_libraries(halfscalar_c PRIVATE halfscalar::compiled Threads::Threads)
target_include_directories(halfscalar_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/capi/include>)
set_target_properties(halfscalar_c PROPERTIES
  EXPORT_NAME c
  DEFINE_SYMBOL HALFSCALAR_BUILDING_C
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON
  VERSION ${PROJECT_VERSION}
  SOVERSION ${halfscalar_abi_version})

add_executable(halfscalar-verify
  command/arguments.cpp command/causes.cpp command/check_file.cpp command/checksums.cpp command/cose.cpp
  command/digests.cpp command/envelope.cpp command/input.cpp command/keys.cpp command/main.cpp
  command/option_scanner.cpp command/schemes.cpp command/signers.cpp command/system_files.cpp)
target_link_libraries(halfscalar-verify PRIVATE halfscalar::compiled)
target_compile_definitions(halfscalar-verify PRIVATE _FILE_OFFSET_BITS=64)
# Arguments and names are UTF-8, as elsewhere. CMake hands a manifest only to Microsoft's kind of linker.
if(MINGW)
  target_sources(halfscalar-verify PRIVATE command/utf8.rc)
elseif(WIN32)
  target_sources(halfscalar-verify PRIVATE command/utf8.manifest)
endif()
# As one unit, its files compile the readers of key files once.
set_target_properties(halfscalar-verify PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} UNITY_BUILD ON
  UNITY_BUILD_BATCH_SIZE 0)
