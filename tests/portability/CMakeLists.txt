# A project of its own, for scripts/portability: it compiles the sources against Debian's headers, with no libraries.
cmake_minimum_required(VERSION 3.22)
project(collide_portability CXX)

option(COLLIDE_WERROR "Treat compiler warnings as errors" OFF)
option(COLLIDE_UNITY "Compile each folder as one file" ON)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
include(${root}/scripts/cmake/flags.cmake)
include(${root}/scripts/cmake/sources.cmake)
include(${root}/scripts/cmake/unity.cmake)

# Only these, since the rest of /usr/include is Linux's own.
set(headers ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${headers})
foreach(name catch2 CLI fast_float fmt geos geos_c.h hwy libqhull_r meshoptimizer.h nlohmann oneapi pcre2.h png.h pngconf.h
             pnglibconf.h pugiconfig.hpp pugixml.hpp rapidjson simdjson.h tbb webp zconf.h zlib.h zstd.h zstd_errors.h)
  file(CREATE_LINK /usr/include/${name} ${headers}/${name} SYMBOLIC)
endforeach()
include_directories(SYSTEM ${headers})
include_directories(${root}/lib ${root}/lib/api ${root}/cli ${root}/tests)

collide_library_sources(sources ${root}/lib)
file(GLOB_RECURSE program_sources CONFIGURE_DEPENDS ${root}/cli/*.cpp)
add_library(everything OBJECT ${sources} ${program_sources})
collide_unity_by_folder(everything)
target_compile_definitions(everything PRIVATE COLLIDE_VERSION="0")

if(WIN32)
  list(FILTER sources INCLUDE REGEX "/lib/platform/")
  add_library(platform STATIC ${sources})
  collide_unity_by_folder(platform)
  link_libraries(platform -static)
  add_executable(platform_tests ../platform/platform_test.cpp windows_test.cpp ../helpers/catch_main.cpp)
  add_executable(echo_arguments echo_arguments.cpp)
else()
  # Only the standard library differs here, so the front end finds all there is to find.
  target_compile_options(everything PRIVATE -fsyntax-only)
endif()
