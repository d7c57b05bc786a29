find_package(fmt REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(simdjson REQUIRED)
find_package(TBB REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PNG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(COLLIDE_PC REQUIRED IMPORTED_TARGET libhwy geos libzstd)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(collide_lib STATIC ${sources})
add_library(collide::collide ALIAS collide_lib)
set_target_properties(collide_lib PROPERTIES OUTPUT_NAME collide EXPORT_NAME collide)
target_compile_features(collide_lib PUBLIC cxx_std_20)

# What the program and the tests need to include the library's inner headers.
add_library(collide_internal INTERFACE)
target_include_directories(collide_internal INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(collide_internal INTERFACE collide_lib fmt::fmt nlohmann_json::nlohmann_json)

target_include_directories(collide_lib PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(collide_lib PRIVATE
  fmt::fmt
  nlohmann_json::nlohmann_json
  simdjson::simdjson
  TBB::tbb
  pugixml::pugixml
  ZLIB::ZLIB
  PNG::PNG
  PkgConfig::COLLIDE_PC)

include(embed.cmake)
collide_embed(collide_lib writers/viewer/*.html writers/viewer/*.css writers/viewer/*.js)
