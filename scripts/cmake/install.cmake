# Two components: `program`, and `library` for C++ users.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/collide)
install(TARGETS collide_lib EXPORT collideTargets COMPONENT library INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY lib/api/collide TYPE INCLUDE COMPONENT library)
install(EXPORT collideTargets NAMESPACE collide:: DESTINATION ${package_dir} COMPONENT library)
write_basic_package_version_file(collideConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES scripts/cmake/collideConfig.cmake scripts/cmake/dependencies.cmake
              ${PROJECT_BINARY_DIR}/collideConfigVersion.cmake
        DESTINATION ${package_dir} COMPONENT library)

if(NOT COLLIDE_PROGRAM)
  return()
endif()

install(TARGETS collide COMPONENT program)
install(DIRECTORY lib/schemas/ samples DESTINATION ${CMAKE_INSTALL_DATADIR}/collide COMPONENT program)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)
install(FILES LICENSE README.md TYPE DOC COMPONENT program OPTIONAL)

# Installs what `collide generate WHAT` prints as NAME in FOLDER.
function(collide_install_generated what name folder)
  set(file ${PROJECT_BINARY_DIR}/generated/${what}/${name})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated/${what})
  add_custom_command(OUTPUT ${file} COMMAND collide generate ${what} -o ${file} DEPENDS collide VERBATIM)
  add_custom_target(collide_${what} ALL DEPENDS ${file})
  install(FILES ${file} DESTINATION "${folder}" COMPONENT program)
endfunction()

if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  # Under /usr, Debian's zsh looks in a folder of its own. The prefix is known only when installing.
  install(CODE [[
    set(zsh_folder site-functions)
    if(EXISTS /etc/debian_version AND CMAKE_INSTALL_PREFIX MATCHES "/usr$")
      set(zsh_folder vendor-completions)
    endif()]] COMPONENT program)
  collide_install_generated(man collide.1 ${CMAKE_INSTALL_MANDIR}/man1)
  collide_install_generated(bash collide ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  collide_install_generated(zsh _collide "${CMAKE_INSTALL_DATADIR}/zsh/\${zsh_folder}")
  collide_install_generated(fish collide.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
endif()
