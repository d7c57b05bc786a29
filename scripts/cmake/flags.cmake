# Options for each compiler. None may fuse a multiplication with an addition, which would make results depend on the CPU.
if(MSVC)
  add_compile_options(/fp:precise /utf-8 /permissive- /bigobj /W3 $<$<BOOL:${COLLIDE_WERROR}>:/WX>)
  add_compile_options($<$<CXX_COMPILER_ID:MSVC>:/Zc:preprocessor> $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
else()
  add_compile_options(-ffp-contract=off -fno-math-errno $<$<BOOL:${COLLIDE_WERROR}>:-Werror>)
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wnon-virtual-dtor
                      -Wno-missing-field-initializers)
  # The hot loops combine tests with & and | on purpose, to avoid branches.
  add_compile_options($<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-bitwise-instead-of-logical>)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  # GCC clears a small struct with a string instruction, which takes several times as long as plain stores.
  add_compile_options(-mmemset-strategy=vector_loop:256:noalign,libcall:-1:noalign)
  if(MINGW)
    # On Windows it does not align the stack for AVX, and a unity file has more sections than a plain object holds.
    add_compile_options(-Wa,-muse-unaligned-vector-move -Wa,-mbig-obj)
  endif()
endif()
if(WIN32)
  add_compile_definitions(WIN32_LEAN_AND_MEAN NOMINMAX=1 NOGDI)
endif()

if(COLLIDE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS -fno-pie)
  # A fixed address spares each of the tests' many runs from relocating the sanitizers' tables.
  add_link_options(-fsanitize=address,undefined -no-pie)
endif()
