# `cpack` makes one tarball of everything, and where dpkg is at hand a .deb of each component.
set(CPACK_GENERATOR TGZ)
find_program(COLLIDE_DPKG_SHLIBDEPS dpkg-shlibdeps)
if(COLLIDE_DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()

set(CPACK_PACKAGE_VENDOR "The collide authors")
set(CPACK_PACKAGE_CONTACT "The collide authors")
set(CPACK_PACKAGE_DESCRIPTION "Finds contacts in levels and hitboxes, bakes collision data and guards it in CI.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
string(TOLOWER "collide-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

if(CMAKE_SYSTEM_NAME STREQUAL Linux AND COLLIDE_PROGRAM)
  set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/bundle.cmake)
  # A header of each library that is compiled in, by which to find its licence.
  foreach(header CLI/CLI.hpp fast_float/fast_float.h hwy/highway.h nlohmann/json.hpp rapidjson/rapidjson.h)
    string(MAKE_C_IDENTIFIER COLLIDE_${header} folder)
    find_path(${folder} ${header})
    mark_as_advanced(${folder})
    list(APPEND CPACK_COLLIDE_HEADERS ${${folder}}/${header})
  endforeach()
endif()

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME collide)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libcollide-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)

# A program that links the static library needs the same development packages as its build, but for those
# that are headers alone.
file(STRINGS scripts/packages.txt build_lines REGEX "^build:")
string(REGEX MATCHALL "[^ ;]+-dev|pkg-config" library_needs "${build_lines}")
list(REMOVE_ITEM library_needs libcli11-dev libfast-float-dev rapidjson-dev)
list(JOIN library_needs ", " CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS)

include(CPack)
