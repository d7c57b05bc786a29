find_package(CLI11 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(collide ${sources})
collide_unity_by_folder(collide framework/command_line.cpp)
target_include_directories(collide PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(collide PRIVATE collide_internal CLI11::CLI11)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # Only Highway's headers are used, and loading its library would slow every start.
  target_link_options(collide PRIVATE LINKER:--as-needed)
  # Unlike a RUNPATH, an RPATH also finds the libraries that the tarball's libraries need.
  target_link_options(collide PRIVATE LINKER:--disable-new-dtags)
  set_target_properties(collide PROPERTIES INSTALL_RPATH $ORIGIN/../lib/collide)
elseif(MSVC)
  # As much stack as other systems give the main thread, which the limits on nesting assume.
  target_link_options(collide PRIVATE /STACK:8388608)
endif()
set_target_properties(collide PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_source_files_properties(framework/command_line.cpp PROPERTIES COMPILE_DEFINITIONS COLLIDE_VERSION="${PROJECT_VERSION}")
