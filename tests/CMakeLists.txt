include(../scripts/cmake/dependencies.cmake)
find_package(Catch2 REQUIRED)
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

# Tests spend their time in the library, so compiling them plainly is the quicker trade.
add_compile_options(-O0)

file(GLOB sources CONFIGURE_DEPENDS */*_test.cpp)
list(FILTER sources EXCLUDE REGEX "/portability/[^/]*$")
file(GLOB helpers CONFIGURE_DEPENDS helpers/*.cpp)
add_executable(collide_tests ${sources} ${helpers})
collide_unity_by_folder(collide_tests helpers/catch_main.cpp)
target_include_directories(collide_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(collide_tests PRIVATE collide_internal collide::GEOS)
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
  target_link_libraries(collide_tests PRIVATE Catch2::Catch2WithMain)
else()
  target_link_libraries(collide_tests PRIVATE Catch2::Catch2)
endif()

# One ctest entry per folder: each test case carries its folder's name as a tag.
set(folders "")
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME folder)
  list(APPEND folders ${folder})
endforeach()
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  add_test(NAME lib.${folder} COMMAND collide_tests "[${folder}]" --warn NoAssertions
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(lib.${folder} PROPERTIES LABELS core FAIL_REGULAR_EXPRESSION "No test cases matched")
  string(APPEND untagged "~[${folder}]")
endforeach()
# A case without such a tag would never run.
add_test(NAME lib.all_are_tagged COMMAND collide_tests ${untagged} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(lib.all_are_tagged PROPERTIES LABELS core PASS_REGULAR_EXPRESSION "No test cases matched")

set(skips ${CMAKE_CURRENT_BINARY_DIR}/skips)
file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/CTestCustom.cmake @ONLY CONTENT [=[
set(CTEST_CUSTOM_PRE_TEST [["@CMAKE_COMMAND@" -E rm -rf "@skips@"]])
set(CTEST_CUSTOM_POST_TEST [["@Python3_EXECUTABLE@" "@CMAKE_CURRENT_SOURCE_DIR@/helpers/list_skips.py" "@skips@"]])
]=])

# `cli` drives the binary alone; `external` also needs engines, editors, validators or a browser.
foreach(folder cli external)
  file(GLOB_RECURSE scripts CONFIGURE_DEPENDS ${folder}/test_*.py)
  foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    string(REPLACE "test_" "${folder}." name ${name})
    add_test(NAME ${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/helpers/run_file.py ${script}
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(REPLACE cli core label ${folder})
    set_tests_properties(${name} PROPERTIES LABELS ${label} SKIP_RETURN_CODE 77 ENVIRONMENT
      "COLLIDE=$<TARGET_FILE:collide>;COLLIDE_SANITIZE=$<BOOL:${COLLIDE_SANITIZE}>;COLLIDE_SKIPS=${skips};PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/helpers")
  endforeach()
endforeach()
