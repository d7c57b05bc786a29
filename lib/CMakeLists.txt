include(../scripts/cmake/dependencies.cmake)

collide_library_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_library(collide_lib STATIC ${sources})
collide_unity_by_folder(collide_lib api/scene.cpp)
add_library(collide::collide ALIAS collide_lib)
set_target_properties(collide_lib PROPERTIES OUTPUT_NAME collide EXPORT_NAME collide)
target_compile_features(collide_lib PUBLIC cxx_std_20)
target_include_directories(collide_lib INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/api>)
set_source_files_properties(api/scene.cpp PROPERTIES COMPILE_DEFINITIONS COLLIDE_VERSION="${PROJECT_VERSION}")

# What the program and the tests need to include the library's inner headers.
add_library(collide_internal INTERFACE)
target_include_directories(collide_internal INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(collide_internal INTERFACE collide_lib fmt::fmt nlohmann_json::nlohmann_json)

# fmt/core.h is much the lighter header in old versions. From version 11 it gives fmt::format only on request.
if(fmt_VERSION VERSION_GREATER_EQUAL 11)
  target_compile_definitions(collide_lib PRIVATE FMT_DEPRECATED_HEAVY_CORE)
  target_compile_definitions(collide_internal INTERFACE FMT_DEPRECATED_HEAVY_CORE)
endif()

# These two are headers alone, so the installed package does not need them.
find_path(COLLIDE_RAPIDJSON_DIR rapidjson/encodedstream.h REQUIRED)
find_path(COLLIDE_FAST_FLOAT_DIR fast_float/fast_float.h REQUIRED)
target_include_directories(collide_lib SYSTEM PRIVATE ${COLLIDE_RAPIDJSON_DIR} ${COLLIDE_FAST_FLOAT_DIR})

target_include_directories(collide_lib PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(collide_lib PRIVATE ${COLLIDE_LIBRARIES})

include(../scripts/cmake/embed.cmake)
collide_embed(collide_lib render/viewer/*.html render/*/*.css render/viewer/*.js schemas/*.json)
