# An overlay port, which builds the checkout that holds it: see docs/packaging.md.

get_filename_component(SOURCE_PATH "${CURRENT_PORT_DIR}/../../.." ABSOLUTE)
set(CHECK ON)
include("${SOURCE_PATH}/cmake/vcpkg/SourceDigest.cmake")
set(VCPKG_POLICY_SKIP_COPYRIGHT_CHECK enabled)

vcpkg_check_features(OUT_FEATURE_OPTIONS options FEATURES compiled HALFSCALAR_TOOLS)
if(NOT "compiled" IN_LIST FEATURES)
  set(VCPKG_BUILD_TYPE release)
endif()

vcpkg_cmake_configure(SOURCE_PATH "${SOURCE_PATH}" OPTIONS ${options} -DBUILD_TESTING=OFF)
vcpkg_cmake_install()
vcpkg_cmake_config_fixup(CONFIG_PATH lib/cmake/halfscalar)
if("compiled" IN_LIST FEATURES)
  vcpkg_copy_tools(TOOL_NAMES halfscalar-verify AUTO_CLEAN)
endif()
vcpkg_fixup_pkgconfig()
file(REMOVE_RECURSE "${CURRENT_PACKAGES_DIR}/debug/include" "${CURRENT_PACKAGES_DIR}/debug/share")
