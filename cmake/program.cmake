# The scorch program, with its manual pages and shell completions.
include(GNUInstallDirs)

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS src/cli/*.c)
add_executable(scorch ${cli_sources})
target_link_libraries(scorch PRIVATE scorch_core)
include(${CMAKE_CURRENT_LIST_DIR}/browser.cmake OPTIONAL)
set_source_files_properties(src/cli/help/version.c PROPERTIES COMPILE_DEFINITIONS
                            SC_IS_STATIC=$<BOOL:${SCORCH_STATIC}>)

# The C library stays shared, for dlopen. The archives come before the shared libraries that
# scorch_core asks for, which are then not needed.
if(SCORCH_STATIC)
  set(archives ${libraries_STATIC_LIBRARIES})
  list(REMOVE_ITEM archives c dl m pthread rt)
  list(TRANSFORM archives REPLACE "(.+)" "-l:lib\\1.a")
  target_link_libraries(scorch PRIVATE -Wl,--start-group ${archives} -Wl,--end-group)
  target_link_directories(scorch PRIVATE ${libraries_STATIC_LIBRARY_DIRS})
  target_link_options(scorch PRIVATE -static-libgcc LINKER:--as-needed)
endif()

set(manuals ${PROJECT_BINARY_DIR}/manuals)
add_custom_command(OUTPUT ${manuals}/scorch.1 scorch.bash _scorch
                   COMMAND scorch help --manuals ${manuals}
                   COMMAND scorch help --completions bash > scorch.bash
                   COMMAND scorch help --completions zsh > _scorch
                   DEPENDS scorch
                   COMMENT "Writing the manual pages and shell completions")
add_custom_target(manuals_and_completions ALL DEPENDS ${manuals}/scorch.1)

install(TARGETS scorch)
install(DIRECTORY ${manuals}/ DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/scorch.bash RENAME scorch
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
# Debian's zsh reads one folder under /usr, and another everywhere else.
install(CODE "
  set(folder site-functions)
  if(CMAKE_INSTALL_PREFIX STREQUAL /usr AND EXISTS /etc/debian_version)
    set(folder vendor-completions)
  endif()
  file(INSTALL \"${PROJECT_BINARY_DIR}/_scorch\"
       DESTINATION \"\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_DATADIR}/zsh/\${folder}\")")
