# With COLLIDE_UNITY, compiles each folder of `target` as one file, which reads the standard headers once instead of
# dozens of times. Private names must then be unique within a folder. Files named after the target stay apart.
#
# CMake's own unity files hold absolute paths, which would defeat ccache between checkouts.
function(collide_unity_by_folder target)
  if(NOT COLLIDE_UNITY)
    return()
  endif()
  get_target_property(sources ${target} SOURCES)
  set(compiled "")
  set(groups "")
  foreach(source IN LISTS sources)
    cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE path)
    # Highway includes its file once for each instruction set.
    if(path IN_LIST ARGN OR path MATCHES "_simd\\.cpp$")
      list(APPEND compiled ${source})
      continue()
    endif()
    cmake_path(GET path PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "all_${folder}" group)
    list(APPEND groups ${group})
    string(APPEND ${group} "#include \"${path}\"\n")
  endforeach()
  list(REMOVE_DUPLICATES groups)
  foreach(group IN LISTS groups)
    set(file ${CMAKE_BINARY_DIR}/unity/${target}/${group}.cpp)
    file(CONFIGURE OUTPUT ${file} CONTENT "${${group}}")
    list(APPEND compiled ${file})
  endforeach()
  set_target_properties(${target} PROPERTIES SOURCES "${compiled}" UNITY_BUILD OFF)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  # GCC takes an included source for a header, and warns about its private types.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()
