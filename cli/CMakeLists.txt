find_package(CLI11 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(collide ${sources})
collide_unity_by_folder(collide framework/command_line.cpp)
target_include_directories(collide PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(collide PRIVATE collide_internal CLI11::CLI11)
# Dependencies outside the system's folders, as conda's are, must still be found once installed. A path that installing
# had to rewrite would be padded with empty entries, each of which loads libraries from the current folder.
set_target_properties(collide PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # Only Highway's headers are used, and loading its library would slow every start.
  target_link_options(collide PRIVATE LINKER:--as-needed)
  # Unlike a RUNPATH, an RPATH also finds the libraries that the tarball's libraries need.
  target_link_options(collide PRIVATE LINKER:--disable-new-dtags)
  set_target_properties(collide PROPERTIES INSTALL_RPATH $ORIGIN/../lib/collide)
elseif(WIN32)
  # As much stack as other systems give the main thread, which the limits on nesting assume.
  target_link_options(collide PRIVATE $<IF:$<BOOL:${MSVC}>,/STACK:8388608,-Wl$<COMMA>--stack$<COMMA>8388608>)
endif()
set_target_properties(collide PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_source_files_properties(framework/command_line.cpp PROPERTIES COMPILE_DEFINITIONS COLLIDE_VERSION="${PROJECT_VERSION}")
