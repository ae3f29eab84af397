# Install rules, the files that find_package and pkg-config read, and CPack. An installed tree may be moved.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# Installs <name>.pc. Further arguments go to install().
function(halfscalar_install_pkg_config name summary cflags libs)
  set(folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
  file(RELATIVE_PATH to_includedir ${folder} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/halfscalar.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig ${ARGN})
endfunction()

install(DIRECTORY include/ TYPE INCLUDE)
install(TARGETS halfscalar EXPORT halfscalar INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES README.md TYPE DOC OPTIONAL)
install(DIRECTORY docs TYPE DOC)
halfscalar_install_pkg_config(halfscalar "C++20 headers" "" "")

set(any_architecture ARCH_INDEPENDENT)
if(HALFSCALAR_TOOLS)
  set(any_architecture)
  install(TARGETS halfscalar_compiled halfscalar_c EXPORT halfscalar
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(TARGETS halfscalar-verify)
  halfscalar_install_pkg_config(halfscalar-compiled "C++20, compiled"
    -DHALFSCALAR_COMPILED [[-L${libdir} -lhalfscalar_compiled]])
  halfscalar_install_pkg_config(halfscalar-c "C interface" "" [[-L${libdir} -lhalfscalar_c]])

  # Each component can be built and installed alone.
  install(TARGETS halfscalar_c_static EXPORT halfscalar COMPONENT c_static
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(FILES src/capi/include/halfscalar.h TYPE INCLUDE COMPONENT c_static)
  get_property(runtime TARGET halfscalar_c_static PROPERTY INTERFACE_LINK_LIBRARIES)
  list(JOIN runtime " " runtime)
  halfscalar_install_pkg_config(halfscalar-c-static "C interface, static" ""
    "-L\${libdir} -lhalfscalar_c_static ${runtime}" COMPONENT c_static)
  if(TARGET halfscalar_override)
    install(TARGETS halfscalar_override COMPONENT override)
  endif()
  if(TARGET halfscalar_provider)
    install(TARGETS halfscalar_provider COMPONENT provider DESTINATION ${CMAKE_INSTALL_LIBDIR}/ossl-modules)
    install(FILES src/provider/openssl.cnf COMPONENT provider DESTINATION ${CMAKE_INSTALL_DATADIR}/halfscalar)
  endif()
endif()

# With no dependencies to find, the exported targets are the whole package configuration.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/halfscalar)
install(EXPORT halfscalar NAMESPACE halfscalar:: FILE halfscalarConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(halfscalarConfigVersion.cmake
  COMPATIBILITY ${halfscalar_compatibility} ${any_architecture})
install(FILES ${PROJECT_BINARY_DIR}/halfscalarConfigVersion.cmake DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_CONTACT "The halfscalar project")
  set(CPACK_PACKAGE_DESCRIPTION "C++20 headers, a C library and the halfscalar-verify command.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6, libstdc++6")
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES /\\.git/ /\\.venv/ ^${PROJECT_SOURCE_DIR}/build/)
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
