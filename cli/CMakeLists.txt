find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(collide ${sources})
collide_unity_by_folder(collide)
target_link_libraries(collide PRIVATE collide_internal CLI11::CLI11)
set_target_properties(collide PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_DEFINITIONS COLLIDE_VERSION="${PROJECT_VERSION}")
