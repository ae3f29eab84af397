# The two libraries that enter programs which know nothing of us: see docs/ways-in.md.

add_library(halfscalar_drop_in OBJECT process.cpp)
target_link_libraries(halfscalar_drop_in PUBLIC halfscalar::compiled)
set_target_properties(halfscalar_drop_in PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)

# Adds the library whose sources, and exports.map, are in the folder of this name.
function(halfscalar_add_drop_in name type)
  cmake_path(SET folder NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../${name})
  list(TRANSFORM ARGN PREPEND ${folder}/)
  add_library(halfscalar_${name} ${type} ${ARGN})
  target_link_libraries(halfscalar_${name} PRIVATE halfscalar_drop_in ${CMAKE_DL_LIBS})
  set_target_properties(halfscalar_${name} PROPERTIES
    LINK_DEPENDS ${folder}/exports.map VISIBILITY_INLINES_HIDDEN ON)
  # It stays loaded, so that its cache and counts last until the process exits.
  target_link_options(halfscalar_${name} PRIVATE
    LINKER:--version-script=${folder}/exports.map,-z,nodelete,--gc-sections,--as-needed)
  # Loading a shared C++ runtime would take a C program most of a millisecond.
  if(HALFSCALAR_HAS_STATIC_RUNTIME AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
    target_link_options(halfscalar_${name} PRIVATE -static-libstdc++ -static-libgcc)
  endif()
endfunction()

# Some distributions package the static runtime apart.
include(CheckLinkerFlag)
check_linker_flag(CXX "-static-libstdc++;-static-libgcc" HALFSCALAR_HAS_STATIC_RUNTIME)

halfscalar_add_drop_in(override SHARED libsecp256k1.cpp libsodium.cpp real_library.cpp)

# The provider takes only headers from OpenSSL, and so serves whichever copy of it a program has.
find_path(HALFSCALAR_OPENSSL_HEADERS openssl/core_dispatch.h HINTS ${OPENSSL_ROOT_DIR} PATH_SUFFIXES include)
if(HALFSCALAR_OPENSSL_HEADERS)
  # A cross compiler may find headers that lack the part for its architecture.
  include(CheckIncludeFileCXX)
  set(CMAKE_REQUIRED_INCLUDES ${HALFSCALAR_OPENSSL_HEADERS})
  check_include_file_cxx(openssl/core_dispatch.h HALFSCALAR_OPENSSL_HEADERS_COMPILE)
endif()
if(HALFSCALAR_OPENSSL_HEADERS_COMPILE)
  halfscalar_add_drop_in(provider MODULE key_managers.cpp provider.cpp signatures.cpp verification.cpp)
  target_include_directories(halfscalar_provider SYSTEM PRIVATE ${HALFSCALAR_OPENSSL_HEADERS})
  set_target_properties(halfscalar_provider PROPERTIES
    PREFIX "" OUTPUT_NAME halfscalar LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/ossl-modules)
else()
  message(STATUS "halfscalar: no headers of OpenSSL 3 or later, so no provider")
endif()
