# Adds to `target` the definition of embedded_file() (support/embedded.hpp) over the files that match the globs.
function(collide_embed target)
  file(GLOB paths CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${ARGN})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})
  set(cases "")
  foreach(path IN LISTS paths)
    # As characters, since Microsoft's compiler limits the length of a string.
    file(READ ${path} text HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," text "${text}")
    string(APPEND cases "    if (path == \"${path}\") {\n        static constexpr char kText[] = {${text}};\n"
                        "        return {kText, sizeof kText};\n    }\n")
  endforeach()
  file(CONFIGURE OUTPUT embedded.cpp @ONLY CONTENT [[
#include "support/embedded.hpp"

std::string_view collide::embedded_file(std::string_view path) {
@cases@    return {};
}
]])
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
endfunction()
