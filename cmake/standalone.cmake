# standalone/scorch: the program's own objects, linked again with nothing left shared.
add_executable(standalone EXCLUDE_FROM_ALL $<TARGET_OBJECTS:scorch>
               src/symbols/elsewhere/debuginfod.c)
add_dependencies(standalone scorch)
set_target_properties(standalone PROPERTIES OUTPUT_NAME scorch RUNTIME_OUTPUT_DIRECTORY standalone)
target_include_directories(standalone PRIVATE src)
pkg_check_modules(standalone_terminal QUIET ncursesw)
# By their files, or scorch_core would bring the shared libraries along.
target_link_libraries(standalone PRIVATE $<TARGET_FILE:scorch_core> scorch_itanium scorch_iberty
                      ${libraries_STATIC_LDFLAGS} ${standalone_terminal_STATIC_LDFLAGS} m)
set_property(TARGET standalone PROPERTY LINK_DEPENDS $<TARGET_FILE:scorch_core>)
# The linker warns of the parts of glibc that would load a shared library after all.
target_link_options(standalone PRIVATE -static -s LINKER:--fatal-warnings)

# emulated/ has the layout of a build folder, with scripts that the command tests can run.
function(scorch_emulate target path)
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
  file(GENERATE OUTPUT emulated/${path}
       CONTENT "#!/bin/sh\nexec ${emulator} '$<TARGET_FILE:${target}>' \"$@\"\n"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE WORLD_READ WORLD_EXECUTE)
endfunction()

if(CMAKE_CROSSCOMPILING_EMULATOR AND SCORCH_TESTS)
  scorch_emulate(standalone scorch)
  scorch_emulate(print_call_tree tests/helpers/print_call_tree)
  scorch_emulate(read_every_cut tests/helpers/read_every_cut)
endif()
