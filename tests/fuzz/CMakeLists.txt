# One program holds every target, since linking takes longer than choosing. scripts/fuzz builds and runs it.
add_executable(collide_fuzz EXCLUDE_FROM_ALL targets.cpp)
target_link_libraries(collide_fuzz PRIVATE collide_internal)
target_link_options(collide_fuzz PRIVATE -fsanitize=fuzzer)
set_target_properties(collide_fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
