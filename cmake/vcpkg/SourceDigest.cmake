# vcpkg keys its binary cache on the port's files alone, so one of them holds a digest of the source.
# `cmake -P` on this file writes the digest. With -DCHECK=ON, or from the port, it fails if the digest is stale.

get_filename_component(root "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
file(GLOB_RECURSE sources RELATIVE "${root}" "${root}/include/*.hpp" "${root}/src/*.cpp" "${root}/src/*.hpp"
  "${root}/src/*.h" "${root}/src/*.cnf" "${root}/src/*.map" "${root}/src/CMakeLists.txt"
  "${root}/cmake/*.cmake" "${root}/cmake/*.in")
list(SORT sources)

set(digest "")
foreach(source CMakeLists.txt ${sources})
  file(READ "${root}/${source}" text)
  string(REPLACE "\r" "" text "${text}")
  string(SHA256 digest "${digest} ${source} ${text}")
endforeach()

set(record "${CMAKE_CURRENT_LIST_DIR}/halfscalar/source.sha256")
if(NOT CHECK)
  file(WRITE "${record}" "${digest}\n")
endif()
file(STRINGS "${record}" recorded)
if(NOT recorded STREQUAL digest)
  message(FATAL_ERROR "The source has changed, and vcpkg would not notice. Run: cmake -P ${CMAKE_CURRENT_LIST_FILE}")
endif()
