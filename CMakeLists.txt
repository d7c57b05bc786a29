cmake_minimum_required(VERSION 3.22)

if(NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER AND CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  find_program(COLLIDE_CCACHE ccache)
  if(COLLIDE_CCACHE)
    # With paths relative to the checkout, other checkouts share its cache.
    set(CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_BASEDIR=${CMAKE_SOURCE_DIR}" "${COLLIDE_CCACHE}")
  endif()
endif()

project(collide VERSION 0.1.0 DESCRIPTION "Collision batch processor for game levels and hitboxes" LANGUAGES C CXX)

option(COLLIDE_PROGRAM "Build the collide program as well as the library" ${PROJECT_IS_TOP_LEVEL})
option(COLLIDE_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(COLLIDE_TESTS "Build the tests" OFF)
option(COLLIDE_BENCH "Build the benchmarks and their peers" OFF)
option(COLLIDE_FUZZ "Offer the libFuzzer targets, which need clang" OFF)
option(COLLIDE_UNITY "Compile each folder as one file: quicker from scratch, slower after a small edit" ON)
option(COLLIDE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(COLLIDE_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  # -O3 doubles the build time and measures no faster.
  string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# Fused multiply-add would make results depend on the CPU.
add_compile_options(-ffp-contract=off -fno-math-errno)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  # GCC clears a small struct with a string instruction, which takes several times as long as plain stores.
  add_compile_options(-mmemset-strategy=vector_loop:256:noalign,libcall:-1:noalign)
endif()
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wnon-virtual-dtor
                    -Wno-missing-field-initializers)
# The hot loops combine tests with & and | on purpose, to avoid branches.
add_compile_options($<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-bitwise-instead-of-logical>)
if(COLLIDE_WERROR)
  add_compile_options(-Werror)
endif()
if(COLLIDE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS -fno-pie)
  # A fixed address spares each of the tests' many runs from relocating the sanitizers' tables.
  add_link_options(-fsanitize=address,undefined -no-pie)
endif()

include(scripts/cmake/unity.cmake)
add_subdirectory(lib)
if(COLLIDE_PROGRAM OR COLLIDE_TESTS OR COLLIDE_BENCH)
  add_subdirectory(cli)
endif()

if(COLLIDE_INSTALL)
  include(scripts/cmake/install.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    include(scripts/cmake/package.cmake)
  endif()
endif()

if(COLLIDE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(COLLIDE_BENCH)
  add_subdirectory(tests/bench)
endif()
if(COLLIDE_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
