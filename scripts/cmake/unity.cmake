# With CMAKE_UNITY_BUILD, compiles each folder of `target` as one file. Private names are unique only within a folder.
function(collide_unity_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    # Highway includes its file once for each instruction set, and Catch2's main needs a macro before any include.
    if(NOT source MATCHES "_simd\\.cpp$|catch_main\\.cpp$")
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
    endif()
  endforeach()
endfunction()
