# The compiled target, and the libraries and the command that are built on it.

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
set(HALFSCALAR_STATIC_SCHEMES all CACHE STRING "What the static C library has: all, or some of ${families}")

foreach(part IN LISTS families ITEMS any_cache ecdsa_hashes)
  add_library(halfscalar_${part} OBJECT compiled/${part}.cpp)
  halfscalar_compile_schemes(halfscalar_${part})
endforeach()

# Makes a static library of these families. Each is compiled once, however many libraries have it.
function(halfscalar_add_archive target)
  set(parts ${ARGN} any_cache)
  if("${ARGN}" MATCHES "p256|p384|p521")  # secp256k1 matches too.
    list(APPEND parts ecdsa_hashes)
  endif()
  list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:halfscalar_\\0>")
  set(folder ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/compiled)
  add_library(${target} STATIC ${parts} ${folder}/find_scheme.cpp)
  if(NOT secp256k1 IN_LIST ARGN)
    target_sources(${target} PRIVATE ${folder}/without_secp256k1.cpp)
  endif()
  list(JOIN ARGN "," family_list)
  target_compile_definitions(${target} PRIVATE HALFSCALAR_FAMILIES=${family_list})
endfunction()

halfscalar_add_archive(halfscalar_compiled ${families})
halfscalar_compile_schemes(halfscalar_compiled)
add_library(halfscalar::compiled ALIAS halfscalar_compiled)
set_target_properties(halfscalar_compiled PROPERTIES EXPORT_NAME compiled)

find_package(Threads REQUIRED)
add_library(halfscalar_capi OBJECT capi/capi.cpp capi/key_file.cpp)
target_link_libraries(halfscalar_capi PRIVATE halfscalar::halfscalar Threads::Threads)
target_include_directories(halfscalar_capi PRIVATE capi/include)
target_compile_definitions(halfscalar_capi PRIVATE HALFSCALAR_BUILDING_C HALFSCALAR_COMPILED)
set_target_properties(halfscalar_capi PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

add_library(halfscalar_c SHARED $<TARGET_OBJECTS:halfscalar_capi>)
add_library(halfscalar::c ALIAS halfscalar_c)
target_link_libraries(halfscalar_c PRIVATE halfscalar::compiled Threads::Threads)
target_include_directories(halfscalar_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/capi/include>)
set_target_properties(halfscalar_c PROPERTIES
  EXPORT_NAME c
  VERSION ${PROJECT_VERSION}
  SOVERSION ${halfscalar_abi_version})

# Makes a static C library of these families. It names the C++ runtime, which a C compiler would not link.
function(halfscalar_add_static_c target)
  halfscalar_add_archive(${target} ${ARGN})
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:halfscalar_capi>)
  target_include_directories(${target}
    PRIVATE ${halfscalar_SOURCE_DIR}/include
    INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_FUNCTION_LIST_DIR}/capi/include>)
  set_target_properties(${target} PROPERTIES
    CXX_STANDARD 20 POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
  set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER runtime INCLUDE REGEX "c\\+\\+|^m$")
  list(TRANSFORM runtime REPLACE "^[^/]+$" "-l\\0")
  target_link_libraries(${target} INTERFACE ${runtime} ${CMAKE_THREAD_LIBS_INIT})
endfunction()

string(REPLACE "," ";" chosen "${HALFSCALAR_STATIC_SCHEMES}")
list(TRANSFORM chosen REPLACE "^all$" "${families}")
list(REMOVE_DUPLICATES chosen)
set(unknown ${chosen})
list(REMOVE_ITEM unknown ${families})
if(unknown OR NOT chosen)
  message(FATAL_ERROR "HALFSCALAR_STATIC_SCHEMES is '${HALFSCALAR_STATIC_SCHEMES}'. It takes all, or some of ${families}")
endif()
halfscalar_add_static_c(halfscalar_c_static ${chosen})
add_library(halfscalar::c_static ALIAS halfscalar_c_static)
set_target_properties(halfscalar_c_static PROPERTIES EXPORT_NAME c_static)

# Nobody links to these, so a parent project is spared the search for OpenSSL.
if(HALFSCALAR_TOOLS AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_subdirectory(drop_in)
endif()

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
